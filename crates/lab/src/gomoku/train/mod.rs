//! Learns Gomoku's evaluation and priorities from games of self-play.

mod evaluation;
mod policy;
mod sample;
mod weights;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use cellmate_formats::{Problem, store::Store, text};
use cellmate_model::gomoku::{Field, Parameters, Shape};
use evaluation::Evaluation;
use policy::Policy;
use sample::Samples;
use serde::Serialize;
use weights::Weights;

use super::{Setup, record::Game};
use crate::{Error, Result, job};

/// So many points multiply the odds of winning by e.
const SCALE: f32 = 200.0;
const BATCH: usize = 512;
/// One game in this many is held out, the first among them.
const HELD_OUT: usize = 16;
/// The rate climbs over this part of the steps, and then falls evenly to nothing.
const WARM_UP: f32 = 0.02;
/// The priorities have few weights, and take one pass for so many of the evaluation's.
const POLICY_SHARE: u32 = 5;

/// What to learn from, and for how long.
#[non_exhaustive]
pub struct Plan {
    pub data: Vec<PathBuf>,
    pub output: PathBuf,
    pub epochs: u32,
    pub seed: u64,
}

impl Plan {
    pub fn new(data: Vec<PathBuf>, output: PathBuf, epochs: u32, seed: u64) -> Self {
        Self { data, output, epochs, seed }
    }
}

/// The losses on the games that were held out, of the parameters as they are written.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Losses {
    /// The positions that the evaluation learned from.
    pub positions: usize,
    /// The mean squared error of the chance to win, with nothing learned and at the end.
    pub evaluation: [f32; 2],
    /// The mean cross-entropy of the search's move, likewise.
    pub priorities: [f32; 2],
}

/// Weights that learn by gradient descent.
trait Learner {
    type Sample;

    fn loss(&self, sample: &Self::Sample) -> f32;
    /// Adds the sample's gradients to the weights'.
    fn learn(&mut self, sample: &Self::Sample);
    fn weights(&mut self) -> Vec<&mut Weights>;
}

fn win_chance(score: f32) -> f32 {
    1.0 / (1.0 + (-score / SCALE).exp())
}

/// In the order of their numbers.
fn shapes() -> impl Iterator<Item = Shape> {
    (0..Shape::CODES as u16).map(Shape).filter(|shape| shape.number().is_some())
}

/// Writes the setup's parameters with all that is learned in them learned afresh. `warn` hears of
/// every line that is left out.
pub fn run(
    store: Store,
    plan: &Plan,
    setup: &Setup,
    mut warn: impl FnMut(Problem),
) -> Result<Losses> {
    if plan.epochs == 0 {
        return Err(Error::Options("Gomoku's training needs an epoch or more".into()));
    }
    let mut output = job::claim_new(store, &plan.output)?;
    let mut parameters = setup.parameters.unlearned();
    let mut data = Data::default();
    plan.data.iter().try_for_each(|path| data.read(path, &parameters, &mut warn))?;
    let Data { mut training, held_out, .. } = data;
    if [&training, &held_out].iter().any(|part| part.valued.is_empty() || part.chosen.is_empty()) {
        let cause = "the data has too few games to learn from some and hold others out";
        return Err(Error::Options(cause.into()));
    }

    let mut random = job::random(plan.seed, 0);
    let start = Evaluation::new(&parameters, &mut random);
    let mut evaluation = start.clone();
    fit(&mut evaluation, &mut training.valued, plan.epochs, &mut random);
    let first_policy = Policy::new(&parameters);
    let mut policy = first_policy.clone();
    fit(&mut policy, &mut training.chosen, plan.epochs.div_ceil(POLICY_SHARE), &mut random);

    for (name, values) in evaluation.lists(&start).into_iter().chain(policy.lists(&first_policy)) {
        parameters.set(name, &values).map_err(|error| Error::Options(error.to_string()))?;
    }
    output.write(parameters.to_string()).map_err(Error::Write)?;
    Ok(Losses {
        positions: training.valued.len(),
        evaluation: [&start, &evaluation].map(|learner| mean_loss(learner, &held_out.valued)),
        priorities: [&first_policy, &policy].map(|learner| mean_loss(learner, &held_out.chosen)),
    })
}

#[derive(Default)]
struct Data {
    training: Samples,
    held_out: Samples,
    games: usize,
}

impl Data {
    fn read(
        &mut self,
        path: &Path,
        parameters: &Parameters,
        warn: &mut dyn FnMut(Problem),
    ) -> Result<()> {
        let (mut lines, mut fields, earlier) = (text::open(path)?, BTreeMap::new(), self.games);
        while let Some(line) = lines.next().transpose()? {
            match line.text.parse::<Game>() {
                Ok(game) => {
                    let empty = || Field::new(game.size, game.rule, parameters);
                    let held = self.games.is_multiple_of(HELD_OUT);
                    let samples = if held { &mut self.held_out } else { &mut self.training };
                    samples.add(&game, fields.entry((game.size, game.rule)).or_insert_with(empty));
                    self.games += 1;
                }
                Err(_) if text::is_blank_or_comment(&line.text) => {}
                // Another kind of file would give a warning for every line.
                Err(cause) if self.games == earlier => Err(lines.problem(line.number, cause))?,
                Err(cause) => warn(lines.problem(line.number, cause + "; left out")),
            }
        }
        if self.games == earlier { Err(Error::file(path, "it holds no game")) } else { Ok(()) }
    }
}

fn fit<L: Learner>(
    learner: &mut L,
    samples: &mut [L::Sample],
    epochs: u32,
    random: &mut fastrand::Rng,
) {
    let steps = u64::from(epochs) * samples.len().div_ceil(BATCH) as u64;
    let mut step = 0_u64;
    for _ in 0..epochs {
        random.shuffle(samples);
        for batch in samples.chunks(BATCH) {
            batch.iter().for_each(|sample| learner.learn(sample));
            step += 1;
            let done = step as f32 / steps as f32;
            let rate = (1.0 - done).min(done / WARM_UP);
            learner.weights().into_iter().for_each(|weights| weights.step(rate, done));
        }
    }
}

fn mean_loss<L: Learner>(learner: &L, samples: &[L::Sample]) -> f32 {
    let sum: f64 = samples.iter().map(|sample| f64::from(learner.loss(sample))).sum();
    (sum / samples.len() as f64) as f32
}
