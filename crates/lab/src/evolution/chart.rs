//! The SVG of an evolution: its score against the starting settings, then the genes' paths.

use cellmate_formats::svg::{self, Plot, Series};

use super::{Gene, Generation};
use crate::contest::Pairs;

const GENES_PER_PLOT: usize = 3;
/// The score is averaged over this part of the generations.
const SMOOTHING: usize = 5;

/// A line through `first` at generation 0 and a point after each generation.
fn series(name: String, first: f64, later: impl Iterator<Item = f64>) -> Series {
    let points = [first].into_iter().chain(later).zip(0u32..).map(|(y, x)| (x.into(), y));
    Series { name, points: points.collect() }
}

fn plot(title: String, y_label: &str, series: Vec<Series>) -> Plot {
    Plot { title, x_label: "Generation".into(), y_label: y_label.into(), y_range: None, series }
}

fn score_plot(history: &[Generation]) -> Plot {
    let window = history.len().div_ceil(SMOOTHING);
    let percent = |end: usize| {
        let recent = &history[end.saturating_sub(window)..end];
        100.0 * Pairs(std::array::from_fn(|i| recent.iter().map(|g| g.probes.0[i]).sum())).score()
    };
    let title = format!("Against the starting settings, over the last {window} generations");
    plot(title, "Score, %", vec![series(String::new(), 50.0, (1..=history.len()).map(percent))])
}

pub(super) fn draw(genes: &[Gene], history: &[Generation]) -> String {
    let path = |(index, gene): (usize, &Gene)| {
        let values = history.iter().map(|generation| generation.values[index]);
        let last = values.clone().next_back().map_or(gene.start, |value| value.round() as i32);
        let name = format!("{}: {} to {last}", gene.name, gene.start);
        series(name, 0.0, values.map(|value| (value - f64::from(gene.start)) / gene.step))
    };
    let paths: Vec<Series> = genes.iter().enumerate().map(path).collect();
    let gene_plots = paths.chunks(GENES_PER_PLOT).map(|paths| {
        // A plot of one line has no legend.
        let title = if let [only] = paths { only.name.clone() } else { "Settings".into() };
        plot(title, "Steps from the start", paths.to_vec())
    });
    svg::render(&Vec::from_iter([score_plot(history)].into_iter().chain(gene_plots)))
}
