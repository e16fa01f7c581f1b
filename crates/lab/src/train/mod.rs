//! Trains the chess evaluation on the processor.

mod checkpoint;
mod data;
mod parameters;
mod pass;
mod receipt;
mod shuffle;
pub mod wdl;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use cellmate_formats::store::Store;
use cellmate_model::chess::Network;
use checkpoint::Checkpoint;
use data::{Data, Part};
use parameters::{Parameters, Step, to_network, to_weights};
use pass::{BATCH, Objective, Weights};
use receipt::Receipt;
use serde::Serialize;
use serde_json::json;
use shuffle::Shuffled;

use crate::job::{self, Header};
use crate::{Error, Result};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(5);
/// A smaller share of a batch would cost more to hand over than to compute.
const MOST_SHARES: usize = BATCH / 256;
/// The rate climbs over this part of the steps, and then falls evenly to nothing.
const WARM_UP: f64 = 0.03;
/// The more data, the less a weight needs its like: this is divided by the root of the batches.
const DECAY: f32 = 0.3;

/// All that decides a training's result, besides its data and its first network.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Recipe {
    pub width: usize,
    /// Fits the piece-square values alone, and leaves the network silent.
    pub piece_square_only: bool,
    pub epochs: u32,
    /// The largest step of a weight, in units of its last bit.
    pub rate: f32,
    /// How hard a weight is drawn towards its like, for each unit of the rate.
    /// `None` suits it to the amount of data.
    pub decay: Option<f32>,
    /// The game's result is this part of the target, and the search's score the rest.
    pub result_weight: f32,
    /// The centipawns that multiply the odds of winning by e.
    pub scale: f32,
    pub seed: u64,
}

pub struct Plan {
    pub data: Vec<PathBuf>,
    /// A silent network, or one of another width, gives only its piece-square values. One that is
    /// 32 wide also gives a pooled network the first neuron of each pool.
    pub start: Option<Network>,
    pub recipe: Recipe,
    pub threads: usize,
    pub output: PathBuf,
}

/// The mean squared errors of the expected result, after an epoch.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Epoch {
    /// Epoch 0 is the network before training.
    pub epoch: u64,
    /// The mean over the epoch.
    pub training_loss: Option<f64>,
    pub held_out_loss: f64,
}

impl Recipe {
    fn check(&self) -> Result<()> {
        let rules = [
            (Network::has_width(self.width), "the width must be 8, 16, 32, 64 or 128"),
            (self.rate > 0.0 && self.rate <= 10.0, "the rate must be above 0 and at most 10"),
            (
                self.decay.is_none_or(|decay| (0.0..=0.1).contains(&decay)),
                "the decay must be from 0 to 0.1",
            ),
            ((0.0..=1.0).contains(&self.result_weight), "the result's weight must be from 0 to 1"),
            ((10.0..=2000.0).contains(&self.scale), "the scale must be from 10 to 2000"),
        ];
        rules.iter().find(|rule| !rule.0).map_or(Ok(()), |rule| Err(Error::Options(rule.1.into())))
    }

    fn first_weights(&self, start: &Network) -> Weights {
        let silent = start.output_weights.iter().all(|&weight| weight == 0);
        let given = to_weights(start);
        if self.piece_square_only {
            return Weights { piece_square: given.piece_square, ..Weights::default() };
        } else if start.width == self.width && !silent {
            return given;
        }
        let mut random = fastrand::Rng::with_seed(self.seed);
        let mut draw =
            |count, most: i16| Vec::from_iter((0..count).map(|_| random.i16(-most..=most)));
        let pools = Network::pools(self.width);
        if let Some(wider) = start.widened(self.width).filter(|_| start.width == pools && !silent) {
            // The start's neurons lead the pools, and the others begin as faint noise.
            let (mut weights, faint) = (to_weights(&wider), draw(wider.feature_weights.len(), 2));
            for (index, weight) in weights.features.iter_mut().enumerate() {
                *weight += faint[index] * i16::from(index % self.width >= pools);
            }
            return weights;
        }
        // Opposite outputs for the two sides: what is good for one is bad for the other.
        let mover = draw(pools, if pools < self.width { 8 } else { 16 });
        let both = mover.iter().copied().chain(mover.iter().map(|weight| -weight));
        Weights {
            features: draw(Network::FEATURES * self.width, 4),
            biases: vec![16; self.width],
            output: Vec::from_iter(both).repeat(Network::BUCKETS),
            ..given
        }
    }

    /// `number` counts from 1.
    fn step(&self, number: u64, batches: u64) -> Step {
        let done = (number as f64 - 0.5) / (batches as f64 * f64::from(self.epochs));
        let decay = self.decay.unwrap_or((DECAY / (batches as f32).sqrt()).min(0.1));
        let height = (done / WARM_UP).min((1.0 - done) / (1.0 - WARM_UP));
        Step::new(number, self.rate * height as f32, decay)
    }
}

/// Trains, or goes on from the checkpoint, and writes the network. `report` hears of each epoch.
pub fn run(plan: &Plan, report: impl FnMut(Epoch) -> Result<()>) -> Result<Network> {
    run_in(Store::default(), plan, report)
}

/// Like [`run`], by this store's rules for the output.
pub fn run_in(
    store: Store,
    plan: &Plan,
    mut report: impl FnMut(Epoch) -> Result<()>,
) -> Result<Network> {
    let Plan { recipe, output, .. } = plan;
    recipe.check()?;
    job::check_writable(output)?;
    let data = Data::open(&plan.data)?;
    let start = plan.start.clone().unwrap_or_else(|| Network::first_guess(recipe.width));
    let job = json!({
        "recipe": recipe, "data": data.fingerprint, "start": job::fingerprint(&start.to_bytes()),
    });
    let header = Header::new("train", job);
    let receipt = Receipt::claim(store, output, &header)?;
    let checkpoint = Checkpoint::new(output, header);
    let mut parameters = Parameters::new(&recipe.first_weights(&start));
    let mut progress = checkpoint.load(&mut parameters)?;

    let (positions, mut shuffled) = (data.len(Part::Training), Shuffled::new(&data, recipe.seed));
    let batches = positions.div_ceil(BATCH) as u64;
    let total = batches * u64::from(recipe.epochs);
    let bar = job::progress_bar(progress.steps, total, "batches");
    let objective = Objective::new(recipe.scale, recipe.result_weight);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(plan.threads.clamp(1, MOST_SHARES));
    let pool = pool.build().map_err(|error| Error::Options(error.to_string()))?;
    let (mut saved, resumed_at) = (Instant::now(), progress.steps);
    let weights = loop {
        let (epoch, batch) = (progress.steps / batches, progress.steps % batches);
        // Saving comes before quantising, which clips the parameters.
        if saved.elapsed() >= CHECKPOINT_INTERVAL || batch == 0 && progress.steps > resumed_at {
            checkpoint.save(&parameters, progress)?;
            saved = Instant::now();
        }
        let weights = parameters.quantise();
        if batch == 0 {
            let mut held_out = 0.0;
            data.visit(Part::HeldOut, |boards| {
                held_out +=
                    pass::run_shared(&pool, &weights, &objective, boards, false).squared_error();
            })?;
            let held_out_loss = held_out / data.len(Part::HeldOut) as f64;
            let training = std::mem::take(&mut progress.squared_error) / positions as f64;
            let training_loss = (epoch > 0).then_some(training);
            bar.suspend(|| report(Epoch { epoch, training_loss, held_out_loss }))?;
        }
        if progress.steps >= total {
            break weights;
        }
        let first = batch as usize * BATCH;
        let mut boards = shuffled.batch(epoch, first..positions.min(first + BATCH))?;
        let mut random = job::random(!recipe.seed, progress.steps);
        boards.iter_mut().for_each(|board| board.extra[0] = 7 * u8::from(random.bool()));
        let sums = pass::run_shared(&pool, &weights, &objective, &boards, true);
        progress.steps += 1;
        progress.squared_error += sums.squared_error();
        parameters.step(&sums.gradients, &recipe.step(progress.steps, batches));
        bar.inc(1);
    };
    let network = to_network(&weights, recipe.width);
    receipt.write(&network.to_bytes())?;
    checkpoint.remove();
    Ok(network)
}
