//! An evolution strategy for the integer settings of any game's player.
//!
//! A generation is a population of mutants in mirrored couples: the current settings plus and minus
//! a random step in every gene. Each couple plays a pair of games, and the settings move towards
//! the winners. This is SPSA, in batches.

mod chart;

use std::ops::ControlFlow;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::{Value, json};

use crate::contest::{Outcome, Pairs};
use crate::job::{self, Header, Journal};
use crate::{Error, Result};

/// The rate has halved after three times this many couples.
const SETTLING_COUPLES: f64 = 100.0;
/// One pair in this many measures progress.
const COUPLES_PER_PROBE: u64 = 4;

/// One setting that evolves.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Gene {
    pub name: String,
    pub start: i32,
    pub min: i32,
    pub max: i32,
    /// How far a mutant lies from the current value.
    pub step: f64,
}

/// The size of a run.
#[derive(Clone, Debug)]
pub struct Plan {
    pub generations: u64,
    /// Half the population.
    pub couples: u64,
    /// The steps that a couple's lead of one game moves the settings, at first.
    pub rate: f64,
    pub seed: u64,
    pub threads: usize,
    /// The settings file that the caller will write. The checkpoint lies beside it.
    pub output: PathBuf,
    /// The SVG of progress, written after every generation.
    pub chart: PathBuf,
}

/// The settings after a generation, and how those before it did against the starting ones.
struct Generation {
    values: Vec<f64>,
    probes: Pairs,
}

/// Evolves the genes, or goes on from the checkpoint, and returns their final values.
///
/// `conditions` is an object of all else that decides the games, and `start` sets up one thread's
/// players. `play` takes them, two lists of values, the pair's number, and whether the first list
/// has the first colour; it returns the outcome for that list.
pub fn run<W>(
    plan: &Plan,
    genes: &[Gene],
    conditions: Value,
    start: impl Fn() -> Result<W> + Sync,
    play: impl Fn(&mut W, [&[i32]; 2], u64, bool) -> Result<Outcome> + Sync,
) -> Result<Vec<i32>> {
    check(plan, genes)?;
    let Plan { couples, rate, seed, .. } = *plan;
    let job = json!({
        "genes": genes, "couples": couples, "rate": rate, "seed": seed, "conditions": conditions,
    });
    let mut journal = Journal::open(Some(&plan.output), &Header::new("evolve", job))?;
    let size = couples + couples.div_ceil(COUPLES_PER_PROBE);
    let done = journal.units().len() as u64;
    let bar = job::progress_bar(done, (2 * size).saturating_mul(plan.generations), "games");
    let first: Vec<i32> = genes.iter().map(|gene| gene.start).collect();
    let mut values: Vec<f64> = first.iter().map(|&value| value.into()).collect();
    let mut history = Vec::new();

    for generation in 0..plan.generations {
        let pairs = generation * size..(generation + 1) * size;
        let is_probe = |pair: u64| pair % size >= couples;
        let play = |players: &mut W, unit: u64| {
            let pair = unit / 2;
            let [ours, theirs] = if is_probe(pair) {
                [rounded(&values), first.clone()]
            } else {
                [1.0, -1.0].map(|sign| mutant(genes, &values, mutation(seed, pair), sign))
            };
            play(players, [&ours, &theirs], pair, unit.is_multiple_of(2))
        };
        let missing = journal.missing(2 * pairs.start..2 * pairs.end);
        let mut played = false;
        job::run_units(missing, plan.threads, &start, play, |unit, outcome| {
            played = true;
            bar.inc(1);
            journal.record(unit, outcome).map(ControlFlow::Continue)
        })?;

        let rate = rate / (1.0 + (generation * couples) as f64 / SETTLING_COUPLES).sqrt();
        let mut probes = Pairs::default();
        for pair in pairs {
            let half_points = [0, 1].map(|game| journal.units()[&(2 * pair + game)].half_points());
            let half_points = half_points[0] + half_points[1];
            if is_probe(pair) {
                probes.add(half_points);
                continue;
            }
            let lead = f64::from(half_points) - 2.0;
            for ((value, gene), (direction, _)) in
                values.iter_mut().zip(genes).zip(mutation(seed, pair))
            {
                *value += rate * lead * direction * gene.step;
            }
        }
        for (value, gene) in values.iter_mut().zip(genes) {
            *value = value.clamp(gene.min.into(), gene.max.into());
        }
        history.push(Generation { values: values.clone(), probes });
        if played || generation + 1 == plan.generations {
            job::write(&plan.chart, chart::draw(genes, &history).as_bytes())?;
        }
    }
    Ok(rounded(&values))
}

fn check(plan: &Plan, genes: &[Gene]) -> Result<()> {
    let refuse = |problem: String| Err(Error::Options(problem));
    if genes.is_empty() || plan.couples == 0 {
        return refuse("evolution needs a setting to tune and a population of two".into());
    }
    if !(plan.rate > 0.0 && plan.rate.is_finite()) {
        return refuse("the rate must be above zero".into());
    }
    if [&plan.output, &job::checkpoint_path(&plan.output)].contains(&&plan.chart) {
        return refuse("the chart and the settings need different files".into());
    }
    job::check_writable(&plan.chart)?;
    if std::fs::read(&plan.chart).is_ok_and(|old| !old.is_empty() && !old.starts_with(b"<svg")) {
        return Err(Error::file(&plan.chart, "it exists and is not a chart; choose another name"));
    }
    for (index, Gene { name, start, min, max, step }) in genes.iter().enumerate() {
        if genes[..index].iter().any(|earlier| earlier.name == *name) {
            return refuse(format!("{name} is listed twice"));
        }
        if !(min..=max).contains(&start) {
            return refuse(format!("{name} starts at {start}, outside {min} to {max}"));
        }
        if !(*step > 0.0 && step.is_finite()) {
            return refuse(format!("the step of {name} must be above zero"));
        }
    }
    Ok(())
}

/// For each gene, the direction of a couple's first mutant and a fraction to round by.
fn mutation(seed: u64, pair: u64) -> impl Iterator<Item = (f64, f64)> {
    let mut random = job::random(seed, pair);
    std::iter::repeat_with(move || (if random.bool() { 1.0 } else { -1.0 }, random.f64()))
}

/// Rounding by chance lets steps and movements smaller than one count.
fn mutant(
    genes: &[Gene],
    values: &[f64],
    mutation: impl Iterator<Item = (f64, f64)>,
    sign: f64,
) -> Vec<i32> {
    let mutate = |((gene, value), (direction, fraction)): ((&Gene, &f64), (f64, f64))| {
        let moved = value + sign * direction * gene.step + fraction;
        (moved.floor() as i32).clamp(gene.min, gene.max)
    };
    genes.iter().zip(values).zip(mutation).map(mutate).collect()
}

fn rounded(values: &[f64]) -> Vec<i32> {
    values.iter().map(|value| value.round() as i32).collect()
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;

    const BEST: [i32; 3] = [120, 3, 0];

    /// A game of chance that favours the side nearer to `BEST`.
    fn evolve(folder: &Path, generations: u64, threads: usize) -> Vec<i32> {
        let gene =
            |name: &str, start, max, step| Gene { name: name.into(), start, min: 0, max, step };
        let genes = [gene("a<b", 30, 255, 15.0), gene("c", 9, 15, 1.0), gene("d", 40, 63, 8.0)];
        let (output, chart) = (folder.join("out.toml"), folder.join("out.svg"));
        let plan = Plan { generations, couples: 8, rate: 0.1, seed: 3, threads, output, chart };
        let play = |_: &mut (), sides: [&[i32]; 2], pair, first: bool| {
            let [ours, theirs] = sides.map(|values| -> f64 {
                assert!(values.iter().zip(&genes).all(|(v, g)| (g.min..=g.max).contains(v)));
                (0..3).map(|i| (f64::from(values[i] - BEST[i]) / genes[i].step).abs()).sum()
            });
            let won = job::random(first.into(), pair).f64() < 0.5 + 0.05 * (theirs - ours);
            Ok(if won { Outcome::Win } else { Outcome::Loss })
        };
        run(&plan, &genes, json!({}), || Ok(()), play).unwrap()
    }

    #[test]
    fn poor_settings_evolve_to_the_best_and_a_resumed_run_to_the_same() {
        let [whole, resumed] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let found = evolve(whole.path(), 60, 1);
        for ((found, best), tolerance) in found.iter().zip(BEST).zip([15, 1, 8]) {
            assert!((found - best).abs() <= tolerance, "{found} for {best}");
        }
        assert_ne!(evolve(resumed.path(), 10, 2), found);
        assert_eq!(evolve(resumed.path(), 60, 3), found);
        let chart = fs::read_to_string(whole.path().join("out.svg")).unwrap();
        assert_eq!(chart, fs::read_to_string(resumed.path().join("out.svg")).unwrap());
        assert!(chart.contains(&format!("a&lt;b: 30 to {}", found[0])), "{chart}");
    }
}
