//! A match of any game: pairs of games, each opening played from both sides.

mod limit;
mod report;
mod side;
mod statistics;
mod summary;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use cellmate_formats::store::Store;
pub(crate) use limit::Timer;
pub use limit::{Limit, TimeControl};
pub use report::Report;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
pub(crate) use side::distinct_names;
pub use side::{Entrant, Side};
pub use statistics::{Estimate, Pairs, Sprt, elo};
pub use summary::Summary;

use crate::job::{self, Assembled, Header, Journal, Shard};
use crate::{Error, Result};

/// The kind of a match's checkpoint.
pub const KIND: &str = "match";

/// How a game ended for our side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

impl Outcome {
    pub fn half_points(self) -> u8 {
        self as u8
    }
}

/// A finished game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    pub outcome: Outcome,
    /// Who hung, crashed or moved illegally, and how.
    pub forfeit: Option<String>,
    /// The game as it goes into the output file.
    pub text: String,
}

/// The size and shape of a match.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The pairs of the whole match, over all shards.
    pub pairs: u64,
    /// Ends a match that is not split as soon as it is decided.
    pub sprt: Option<Sprt>,
    pub shard: Shard,
    pub threads: usize,
    /// Takes the games, and has the checkpoint beside it.
    pub output: Option<PathBuf>,
}

/// Counts pairs in their own order, not as they finish: short games must not decide a test.
struct Tally {
    report: Report,
    counted: Vec<u64>,
}

impl Tally {
    fn new(names: [String; 2], sprt: Option<Sprt>) -> Self {
        Self {
            report: Report::new(Summary { names, sprt, ..Summary::default() }),
            counted: Vec::new(),
        }
    }

    /// False if the pair is not finished.
    fn count(&mut self, pair: u64, games: &BTreeMap<u64, Game>) -> bool {
        let Some(both) = both_games(pair, games) else { return false };
        self.report.add(pair, both);
        self.counted.push(pair);
        true
    }

    fn finish(self, games: &BTreeMap<u64, Game>, output: Option<Assembled>) -> Result<Report> {
        if let Some(Assembled { mut output, mut held }) = output {
            held.extend(self.counted);
            let text = Vec::from_iter(held.into_iter().flat_map(|pair| text_of(pair, games)));
            output.write(text).map_err(Error::Write)?;
        }
        Ok(self.report)
    }
}

fn both_games(pair: u64, games: &BTreeMap<u64, Game>) -> Option<[&Game; 2]> {
    Some([games.get(&(2 * pair))?, games.get(&(2 * pair + 1))?])
}

/// Empty unless the pair is finished.
fn text_of(pair: u64, games: &BTreeMap<u64, Game>) -> Vec<u8> {
    both_games(pair, games).into_iter().flatten().flat_map(|game| game.text.bytes()).collect()
}

fn begun_pairs(games: &BTreeMap<u64, Game>) -> impl Iterator<Item = u64> {
    games.keys().filter(|unit| unit.is_multiple_of(2)).map(|unit| unit / 2)
}

fn claim(
    store: Store,
    path: Option<&Path>,
    games: &BTreeMap<u64, Game>,
) -> Result<Option<Assembled>> {
    let parts = begun_pairs(games).map(|pair| (pair, text_of(pair, games)));
    path.map(|path| Assembled::claim(store, path, parts)).transpose()
}

/// Plays a match, or what its checkpoint lacks of it.
///
/// `names` are ours and the opponent's, and `conditions` is an object of all else that decides the
/// games. `start` sets up one thread's players. `play` takes them, the pair's number, and whether
/// ours has the first colour.
pub fn run<W>(
    plan: &Plan,
    names: [String; 2],
    conditions: Value,
    start: impl Fn() -> Result<W> + Sync,
    play: impl Fn(&mut W, u64, bool) -> Result<Game> + Sync,
) -> Result<Summary> {
    run_in(Store::default(), plan, names, conditions, start, play).map(|report| report.summary)
}

pub(crate) fn run_in<W>(
    store: Store,
    plan: &Plan,
    names: [String; 2],
    conditions: Value,
    start: impl Fn() -> Result<W> + Sync,
    play: impl Fn(&mut W, u64, bool) -> Result<Game> + Sync,
) -> Result<Report> {
    let header = Header::new(KIND, json!({ "names": names, "conditions": conditions }));
    let mut journal = Journal::open_in(store, plan.output.as_deref(), &header)?;
    let output = claim(store, plan.output.as_deref(), journal.units())?;
    let mut tally = Tally::new(names, plan.sprt);
    let mut uncounted = plan.shard.units(plan.pairs).peekable();
    let mut advance = |tally: &mut Tally, games: &BTreeMap<u64, Game>| loop {
        if plan.shard == Shard::WHOLE && tally.report.summary.passed().is_some() {
            break ControlFlow::Break(());
        }
        if uncounted.next_if(|&pair| tally.count(pair, games)).is_none() {
            break ControlFlow::Continue(());
        }
    };
    if advance(&mut tally, journal.units()).is_continue() {
        let units = plan.shard.units(plan.pairs).flat_map(|pair| [2 * pair, 2 * pair + 1]);
        let done = journal.units().keys().filter(|&unit| plan.shard.contains(unit / 2, plan.pairs));
        let bar = job::progress_bar(done.count() as u64, 2 * plan.shard.share(plan.pairs), "games");
        let play = |players: &mut W, unit: u64| play(players, unit / 2, unit.is_multiple_of(2));
        job::run_units(journal.missing(units), plan.threads, start, play, |unit, game| {
            journal.record(unit, game)?;
            let flow = advance(&mut tally, journal.units());
            bar.set_message(tally.report.summary.brief());
            bar.inc(1);
            Ok(flow)
        })?;
    }
    tally.finish(journal.units(), output)
}

/// Joins the finished pairs in the checkpoints of one match, over whatever `output` holds.
pub fn merge(
    checkpoints: &[PathBuf],
    header: &Header,
    sprt: Option<Sprt>,
    output: Option<&Path>,
) -> Result<Summary> {
    merge_in(job::forcing(), checkpoints, header, sprt, output).map(|report| report.summary)
}

/// Like [`merge`], by the store's rules for the output.
pub fn merge_in(
    store: Store,
    checkpoints: &[PathBuf],
    header: &Header,
    sprt: Option<Sprt>,
    output: Option<&Path>,
) -> Result<Report> {
    let names = serde_json::from_value(header.job["names"].clone())
        .map_err(|_| Error::Options("the checkpoints name no players".into()))?;
    let journal = Journal::merge(checkpoints, header)?;
    let mut tally = Tally::new(names, sprt);
    let output = claim(store, output, journal.units())?;
    for pair in begun_pairs(journal.units()) {
        tally.count(pair, journal.units());
    }
    tally.finish(journal.units(), output)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn plan(pairs: u64, threads: usize, output: Option<PathBuf>) -> Plan {
        Plan { pairs, sprt: None, shard: Shard::WHOLE, threads, output }
    }

    /// A match that we win two games in four and draw one, and that breaks at one pair.
    fn dice(plan: &Plan, broken: impl Fn(u64) -> bool + Sync) -> Result<Summary> {
        let play = |_: &mut (), pair: u64, first: bool| {
            if broken(pair) {
                return Err(Error::Options("broken".into()));
            }
            let roll = job::random(first.into(), pair).usize(..4);
            let outcome = [Outcome::Loss, Outcome::Draw, Outcome::Win, Outcome::Win][roll];
            Ok(Game { outcome, forfeit: None, text: format!("{pair} {first}\n") })
        };
        run(plan, ["a".into(), "b".into()], json!({}), || Ok(()), play)
    }

    #[test]
    fn a_test_stops_at_the_same_pair_on_any_number_of_threads() {
        let sprt = "0,20".parse().ok();
        let on = |threads| dice(&Plan { sprt, ..plan(5000, threads, None) }, |_| false).unwrap();
        let alone = on(1);
        assert_eq!(alone.passed(), Some(true));
        assert!(alone.games() < 1000);
        assert_eq!(on(4), alone);
    }

    #[test]
    fn resumed_and_merged_matches_equal_a_whole_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let whole = dice(&plan(20, 1, Some(path("whole"))), |_| false).unwrap();
        assert_eq!(whole.games(), 40);

        let resumed = plan(20, 1, Some(path("resumed")));
        assert!(dice(&resumed, |pair| pair == 12).is_err());
        assert_eq!(dice(&resumed, |pair| pair < 12).unwrap(), whole);

        let checkpoints = ["2", "1", "3", "1"].map(|index| {
            let shard = format!("{index}/3").parse().unwrap();
            dice(&Plan { shard, ..plan(20, 2, Some(path(index))) }, |_| false).unwrap();
            job::checkpoint_path(&path(index))
        });
        let header = Header::read(&checkpoints[0]).unwrap();
        assert_eq!(merge(&checkpoints, &header, None, Some(&path("merged"))).unwrap(), whole);
        for name in ["resumed", "merged"] {
            assert_eq!(fs::read(path(name)).unwrap(), fs::read(path("whole")).unwrap());
        }
    }
}
