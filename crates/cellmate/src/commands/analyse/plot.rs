//! The picture of `--plot`: one panel a game.

use std::io;

use cellmate_formats::{
    store::Output,
    svg::{self, Plot, Series},
};
use shakmaty::Position;

use super::evaluation::Step;
use crate::messages::warn;

/// A taller picture is of no use, and this keeps memory level however many games there are.
const MOST_GAMES: usize = 100;

/// Larger advantages, and mates, are drawn at the edge.
const MOST_PAWNS: f64 = 8.0;

pub struct Plots {
    output: Output,
    panels: Vec<Plot>,
    left_out: u64,
}

impl Plots {
    pub fn new(output: Output) -> Self {
        Self { output, panels: Vec::new(), left_out: 0 }
    }

    pub fn add(&mut self, title: String, steps: &[Step]) {
        if self.panels.len() == MOST_GAMES {
            self.left_out += 1;
            return;
        }
        let points = steps.iter().map(|Step { position, evaluation, .. }| {
            let played = f64::from(position.fullmoves().get()) - position.turn().fold_wb(1.0, 0.5);
            (played, evaluation.pawns())
        });
        self.panels.push(Plot {
            title,
            x_label: "moves played".into(),
            y_label: "White's advantage in pawns".into(),
            y_range: Some((-MOST_PAWNS, MOST_PAWNS)),
            series: vec![Series { name: "evaluation".into(), points: points.collect() }],
        });
    }

    pub fn save(mut self) -> io::Result<()> {
        if self.left_out > 0 {
            warn(format_args!(
                "the plot leaves out {} games after the first {MOST_GAMES}",
                self.left_out
            ));
        }
        match self.panels.is_empty() {
            true => Ok(()),
            false => self.output.write(svg::render(&self.panels)),
        }
    }
}
