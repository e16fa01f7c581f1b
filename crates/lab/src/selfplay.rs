//! Self-play as a job, in either game.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use cellmate_formats::store::Store;
use serde::{Serialize, de::DeserializeOwned};

use crate::job::{self, Assembled, Header, Journal, Shard};
use crate::{Error, Result};

/// The size of a run.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The games of the whole job, over all shards.
    pub games: u64,
    /// No game is begun after this time.
    pub time: Option<Duration>,
    /// No iteration starts after this many nodes.
    pub nodes: u64,
    /// In chess. Half of the games get one more.
    pub random_plies: u8,
    pub seed: u64,
    pub shard: Shard,
    pub threads: usize,
    pub output: PathBuf,
}

/// What was written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Harvest {
    pub games: u64,
    pub positions: u64,
    pub white_wins: u64,
    pub draws: u64,
    pub black_wins: u64,
}

/// A game, as the checkpoint holds it.
pub trait Played: Serialize + DeserializeOwned + Send {
    fn positions(&self) -> u64;
    fn white_half_points(&self) -> u8;
}

/// A game's part of the output, or `None` when its record is damaged.
pub type Export<'a, R> = &'a dyn Fn(&R) -> Option<Vec<u8>>;

/// Plays the games that the checkpoint lacks, then writes all.
pub fn run<W, R: Played>(
    store: Store,
    plan: &Plan,
    header: &Header,
    start: impl Fn() -> Result<W> + Sync,
    play: impl Fn(&mut W, u64) -> Result<R> + Sync,
    export: Export<R>,
) -> Result<Harvest> {
    let Plan { shard, games, .. } = *plan;
    let mut journal = Journal::<R>::open_in(store, Some(&plan.output), header)?;
    let output = claim(store, &plan.output, &journal, export)?;
    let wanted = |unit| shard.contains(unit, games);
    let done = journal.units().iter().filter(|(unit, _)| wanted(**unit));
    let mut positions: u64 = done.clone().map(|(_, record)| record.positions()).sum();
    let bar = job::progress_bar(done.count() as u64, shard.share(games), "games");
    let started = Instant::now();
    let missing = journal.missing(shard.units(games));
    job::run_units(missing, plan.threads, start, play, |unit, record| {
        positions += record.positions();
        journal.record(unit, record)?;
        bar.set_message(format!("{positions} positions"));
        bar.inc(1);
        let late = plan.time.is_some_and(|time| started.elapsed() >= time);
        Ok(if late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    })?;
    write(&journal, wanted, output, export)
}

/// Writes the finished games in the checkpoints of one job.
pub fn merge<R: Played>(
    store: Store,
    checkpoints: &[PathBuf],
    header: &Header,
    output: &Path,
    export: Export<R>,
) -> Result<Harvest> {
    let journal = Journal::merge(checkpoints, header)?;
    write(&journal, |_| true, claim(store, output, &journal, export)?, export)
}

fn claim<R: Played>(
    store: Store,
    path: &Path,
    journal: &Journal<R>,
    export: Export<R>,
) -> Result<Assembled> {
    let part = |(&unit, record)| (unit, export(record).unwrap_or_default());
    Assembled::claim(store, path, journal.units().iter().map(part))
}

fn write<R: Played>(
    journal: &Journal<R>,
    wanted: impl Fn(u64) -> bool,
    target: Assembled,
    export: Export<R>,
) -> Result<Harvest> {
    let Assembled { mut output, held } = target;
    let wanted = |unit| wanted(unit) || held.contains(&unit);
    let mut harvest = Harvest::default();
    let written = output.write_with(|out| {
        for (unit, record) in journal.units().iter().filter(|(unit, _)| wanted(**unit)) {
            let damaged = || io::Error::other(format!("the checkpoint's game {unit} is damaged"));
            out.write_all(&export(record).ok_or_else(damaged)?)?;
            harvest.games += 1;
            harvest.positions += record.positions();
            *match record.white_half_points() {
                0 => &mut harvest.black_wins,
                1 => &mut harvest.draws,
                _ => &mut harvest.white_wins,
            } += 1;
        }
        Ok(())
    });
    written.map(|()| harvest).map_err(Error::Write)
}
