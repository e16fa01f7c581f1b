//! An evolution strategy for the integer settings of any game's player.
//!
//! A generation is a population of mutants in mirrored couples: the current settings plus and minus
//! a random step in every gene. Each couple plays a pair of games, and the settings move towards
//! the winners. This is SPSA, in batches.

mod chart;
mod outputs;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use cellmate_formats::store::Store;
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
    Job { store: Store::default(), plan, genes, settings: None }.run(conditions, start, play)
}

/// The text of a settings file with these values of the genes.
pub(crate) type Settings<'a> = &'a dyn Fn(&[i32]) -> Result<String>;

pub(crate) struct Job<'a> {
    pub store: Store,
    pub plan: &'a Plan,
    pub genes: &'a [Gene],
    /// `None` leaves the plan's output to the caller.
    pub settings: Option<Settings<'a>>,
}

impl Job<'_> {
    /// As [`run`].
    pub fn run<W>(
        &self,
        conditions: Value,
        start: impl Fn() -> Result<W> + Sync,
        play: impl Fn(&mut W, [&[i32]; 2], u64, bool) -> Result<Outcome> + Sync,
    ) -> Result<Vec<i32>> {
        let Self { store, plan, genes, .. } = *self;
        check(plan, genes)?;
        let Plan { couples, rate, seed, .. } = *plan;
        let job = json!({
            "genes": genes, "couples": couples, "rate": rate, "seed": seed, "conditions": conditions,
        });
        // A refusal must not leave a checkpoint behind, to which a corrected job would not belong.
        if !job::checkpoint_path(&plan.output).exists() {
            self.claim_chart(&[])?;
        }
        let mut journal = Journal::open_in(store, Some(&plan.output), &Header::new("evolve", job))?;
        let mut history = Vec::new();
        while let Some(generation) = self.next_generation(&history, journal.units()) {
            history.push(generation);
        }
        let (mut chart, output) = (self.claim_chart(&history)?, self.claim_settings(&history)?);
        history.truncate(plan.generations as usize);

        let size = self.pairs_a_generation();
        let done = journal.units().len() as u64;
        let bar = job::progress_bar(done, (2 * size).saturating_mul(plan.generations), "games");
        let first = rounded(&self.values_after(&[]));
        while let generation = history.len() as u64
            && generation < plan.generations
        {
            let values = self.values_after(&history);
            let play = |players: &mut W, unit: u64| {
                let pair = unit / 2;
                let [ours, theirs] = if pair % size >= couples {
                    [rounded(&values), first.clone()]
                } else {
                    [1.0, -1.0].map(|sign| mutant(genes, &values, mutation(seed, pair), sign))
                };
                play(players, [&ours, &theirs], pair, unit.is_multiple_of(2))
            };
            let missing = journal.missing(2 * generation * size..2 * (generation + 1) * size);
            job::run_units(missing, plan.threads, &start, play, |unit, outcome| {
                bar.inc(1);
                journal.record(unit, outcome).map(ControlFlow::Continue)
            })?;
            history.extend(self.next_generation(&history, journal.units()));
            chart.write(chart::draw(genes, &history)).map_err(Error::Write)?;
        }
        chart.write(chart::draw(genes, &history)).map_err(Error::Write)?;
        let values = rounded(&self.values_after(&history));
        if let Some((mut output, settings)) = output.zip(self.settings) {
            output.write(settings(&values)?).map_err(Error::Write)?;
        }
        Ok(values)
    }

    /// The couples' pairs, and then the probes.
    fn pairs_a_generation(&self) -> u64 {
        self.plan.couples + self.plan.couples.div_ceil(COUPLES_PER_PROBE)
    }

    fn values_after(&self, history: &[Generation]) -> Vec<f64> {
        let first = || self.genes.iter().map(|gene| gene.start.into()).collect();
        history.last().map_or_else(first, |generation| generation.values.clone())
    }

    /// `None` until all its games are played.
    fn next_generation(
        &self,
        history: &[Generation],
        games: &BTreeMap<u64, Outcome>,
    ) -> Option<Generation> {
        let Plan { couples, rate, seed, .. } = *self.plan;
        let (generation, size) = (history.len() as u64, self.pairs_a_generation());
        let rate = rate / (1.0 + (generation * couples) as f64 / SETTLING_COUPLES).sqrt();
        let (mut values, mut probes) = (self.values_after(history), Pairs::default());
        for pair in generation * size..(generation + 1) * size {
            let half_points = |game| Some(games.get(&(2 * pair + game))?.half_points());
            let half_points = half_points(0)? + half_points(1)?;
            if pair % size >= couples {
                probes.add(half_points);
                continue;
            }
            let lead = f64::from(half_points) - 2.0;
            for ((value, gene), (direction, _)) in
                values.iter_mut().zip(self.genes).zip(mutation(seed, pair))
            {
                *value += rate * lead * direction * gene.step;
            }
        }
        for (value, gene) in values.iter_mut().zip(self.genes) {
            *value = value.clamp(gene.min.into(), gene.max.into());
        }
        Some(Generation { values, probes })
    }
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
    fn evolve(folder: &Path, generations: u64, threads: usize) -> Result<Vec<i32>> {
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
        let text = |values: &[i32]| Ok(format!("{values:?}"));
        let job =
            Job { store: Store::default(), plan: &plan, genes: &genes, settings: Some(&text) };
        job.run(json!({}), || Ok(()), play)
    }

    #[test]
    fn poor_settings_evolve_to_the_best_and_a_resumed_run_to_the_same() {
        let [whole, resumed] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let found = evolve(whole.path(), 60, 1).unwrap();
        for ((found, best), tolerance) in found.iter().zip(BEST).zip([15, 1, 8]) {
            assert!((found - best).abs() <= tolerance, "{found} for {best}");
        }
        assert_ne!(evolve(resumed.path(), 10, 2).unwrap(), found);
        assert_eq!(evolve(resumed.path(), 60, 3).unwrap(), found);
        let shorter = evolve(resumed.path(), 10, 1).unwrap_err().to_string();
        assert!(shorter.contains("out.toml: it holds the settings of a later generation"));
        let chart = fs::read_to_string(whole.path().join("out.svg")).unwrap();
        assert_eq!(chart, fs::read_to_string(resumed.path().join("out.svg")).unwrap());
        assert!(chart.contains(&format!("a&lt;b: 30 to {}", found[0])), "{chart}");
    }
}
