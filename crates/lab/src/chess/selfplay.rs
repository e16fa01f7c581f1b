//! Training positions from the model's games against itself.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use bulletformat::{BulletFormat, ChessBoard};
use cellmate_engine::chess::convert::{move_from_link, move_to_link};
use cellmate_engine::chess::{self as engine, Driver, Limits};
use cellmate_formats::chess960::Variant;
use cellmate_formats::{fen, store::Store};
use cellmate_link::chess::{self as link, Outcome};
use serde::{Deserialize, Serialize};
use serde_json::json;
use shakmaty::{Chess, Color, KnownOutcome, Position, Role};

use super::Setup;
use super::adjudication::Adjudicator;
use super::hindsight::Hindsight;
use super::openings::{random_opening, random_start};
use super::referee::ending_by_rule;
use crate::job::{self, Assembled, Header, Journal, Shard};
use crate::{Error, Result};

/// The kind of self-play's checkpoint.
pub const KIND: &str = "selfplay";

/// Openings may be this lopsided, in centipawns: the network must learn unequal material too.
const OPENING_MARGIN: i16 = 500;
/// One game in this many is played to its end, so that the data holds won endgames.
const PLAYED_OUT: u32 = 16;
/// An iteration is cut off at this many times the soft limit.
const HARD_LIMIT_FACTOR: u64 = 8;

/// The size of a run.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The games of the whole job, over all shards.
    pub games: u64,
    /// No game is begun after this time.
    pub time: Option<Duration>,
    /// No iteration starts after this many nodes.
    pub nodes: u64,
    /// Half of the games get one more.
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
#[derive(Serialize, Deserialize)]
struct Record {
    /// Each move, and the mover's score where the position before it is worth learning.
    plies: Vec<(u16, Option<i16>)>,
    white_half_points: u8,
    /// The FEN of a start position other than the standard one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    start: Option<String>,
}

impl Record {
    fn positions(&self) -> u64 {
        self.plies.iter().filter(|(_, score)| score.is_some()).count() as u64
    }

    /// `None` when the record is damaged.
    fn boards(&self, hindsight: Hindsight) -> Option<Vec<ChessBoard>> {
        let result = *[0.0, 0.5, 1.0].get(usize::from(self.white_half_points))?;
        let start = self.start.as_deref().map(fen::parse).transpose().ok()?;
        let mut position = start.map(|parsed| parsed.position).unwrap_or_default();
        let mut boards = Vec::new();
        let scores = hindsight.revise(self.plies.iter().map(|&(_, score)| score).collect());
        for (&(bits, _), score) in self.plies.iter().zip(scores) {
            if let Some(score) = score {
                boards.push(to_bulletformat(&position, score, result)?);
            }
            position.play_unchecked(move_from_link(link::Move::from_bits(bits), &position)?);
        }
        Some(boards)
    }
}

/// `score` is the mover's and `result` is White's.
pub(crate) fn to_bulletformat(position: &Chess, score: i16, result: f32) -> Option<ChessBoard> {
    let board = position.board();
    let [pawn, knight, bishop, rook, queen, king] = Role::ALL.map(|role| board.by_role(role));
    let planes = [board.white(), board.black(), pawn, knight, bishop, rook, queen, king];
    let (side, for_white) = position.turn().fold_wb((0, score), (1, score.saturating_neg()));
    ChessBoard::from_raw(planes.map(u64::from), side, for_white, result).ok()
}

/// Plays the games that the checkpoint lacks, then writes the positions of all.
pub fn run(plan: &Plan, setup: &Setup) -> Result<Harvest> {
    run_in(Store::default(), plan, setup)
}

/// Like [`run`], by this store's rules for the output.
pub fn run_in(store: Store, plan: &Plan, setup: &Setup) -> Result<Harvest> {
    run_variant(store, plan, setup, Variant::Standard)
}

/// Like [`run_in`], from the variant's start positions.
pub fn run_variant(store: Store, plan: &Plan, setup: &Setup, variant: Variant) -> Result<Harvest> {
    let Plan { nodes, random_plies, seed, shard, games, .. } = *plan;
    let mut job = json!({
        "player": setup.describe()?, "nodes": nodes, "random_plies": random_plies, "seed": seed,
    });
    if variant != Variant::Standard {
        job["variant"] = variant.to_string().into();
    }
    let mut journal = Journal::open_in(store, Some(&plan.output), &Header::new(KIND, job))?;
    let output = claim(store, &plan.output, &journal, Hindsight::NONE)?;
    let wanted = |unit| shard.contains(unit, games);
    let done = journal.units().iter().filter(|(unit, _)| wanted(**unit));
    let mut positions: u64 = done.clone().map(|(_, record)| Record::positions(record)).sum();
    let bar = job::progress_bar(done.count() as u64, shard.share(games), "games");
    let started = Instant::now();
    let work = |driver: &mut Driver, unit| {
        play(driver, plan, variant, unit).map_err(|error| Error::player("the model", error))
    };
    let missing = journal.missing(shard.units(games));
    job::run_units(
        missing,
        plan.threads,
        || setup.model(),
        work,
        |unit, record| {
            positions += record.positions();
            journal.record(unit, record)?;
            bar.set_message(format!("{positions} positions"));
            bar.inc(1);
            let late = plan.time.is_some_and(|time| started.elapsed() >= time);
            Ok(if late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        },
    )?;
    export(&journal, wanted, output, Hindsight::NONE)
}

/// Writes the positions of the finished games in the checkpoints of one job, over whatever
/// `output` holds.
pub fn merge(checkpoints: &[PathBuf], header: &Header, output: &Path) -> Result<Harvest> {
    merge_in(job::forcing(), checkpoints, header, output)
}

/// Like [`merge`], by the store's rules for the output.
pub fn merge_in(
    store: Store,
    checkpoints: &[PathBuf],
    header: &Header,
    output: &Path,
) -> Result<Harvest> {
    merge_with(store, checkpoints, header, output, Hindsight::NONE)
}

/// Like [`merge_in`], with every score revised by those that follow it.
pub fn merge_with(
    store: Store,
    checkpoints: &[PathBuf],
    header: &Header,
    output: &Path,
    hindsight: Hindsight,
) -> Result<Harvest> {
    let journal = Journal::merge(checkpoints, header)?;
    export(&journal, |_| true, claim(store, output, &journal, hindsight)?, hindsight)
}

fn play(
    driver: &mut Driver,
    plan: &Plan,
    variant: Variant,
    unit: u64,
) -> Result<Record, engine::Error> {
    let mut random = job::random(plan.seed, unit);
    let plies = usize::from(plan.random_plies) + random.usize(..2);
    let start = variant.start(random_start(variant, &mut random));
    let mut game = random_opening(driver, &start, &mut random, plies, OPENING_MARGIN)?;
    let mut scores = vec![None; game.moves().len()];
    let mut adjudicator = (random.u32(..PLAYED_OUT) != 0).then(Adjudicator::default);
    let hard_limit = plan.nodes.saturating_mul(HARD_LIMIT_FACTOR);
    let limits = Limits { soft_nodes: Some(plan.nodes), ..Limits::nodes(hard_limit) };
    let outcome = loop {
        if game.outcome() != Outcome::Ongoing {
            break ending_by_rule(&game).0;
        }
        let found = driver.search(&game, &limits)?;
        let (line, position) = (&found.lines[0], game.position());
        let (best, mover) = (line.moves[0], position.turn());
        // A static evaluation cannot see, and should not learn, what a forcing move changes.
        let quiet = !position.is_check() && !best.is_capture() && !best.is_promotion();
        let exact = line.complete && line.score.mate_in_moves().is_none();
        scores.push((quiet && exact).then_some(line.score.0));
        game.play(best);
        if let Some(outcome) = adjudicator.as_mut().and_then(|a| a.judge(mover, Some(line.score))) {
            break outcome;
        }
    };
    let moves = game.moves().iter().map(|&played| move_to_link(played).bits());
    let white_half_points = match outcome {
        KnownOutcome::Decisive { winner } => 2 * u8::from(winner == Color::White),
        KnownOutcome::Draw => 1,
    };
    let start = (start != Chess::default()).then(|| fen::format(&start));
    Ok(Record { plies: moves.zip(scores).collect(), white_half_points, start })
}

fn claim(
    store: Store,
    path: &Path,
    journal: &Journal<Record>,
    hindsight: Hindsight,
) -> Result<Assembled> {
    let bytes = |record: &Record| {
        ChessBoard::as_bytes_slice(&record.boards(hindsight).unwrap_or_default()).to_vec()
    };
    Assembled::claim(
        store,
        path,
        journal.units().iter().map(|(&unit, record)| (unit, bytes(record))),
    )
}

fn export(
    journal: &Journal<Record>,
    wanted: impl Fn(u64) -> bool,
    target: Assembled,
    hindsight: Hindsight,
) -> Result<Harvest> {
    let Assembled { mut output, held } = target;
    let wanted = |unit| wanted(unit) || held.contains(&unit);
    let mut harvest = Harvest::default();
    let written = output.write_with(|out| {
        for (unit, record) in journal.units().iter().filter(|(unit, _)| wanted(**unit)) {
            let damaged = || io::Error::other(format!("the checkpoint's game {unit} is damaged"));
            let boards = record.boards(hindsight).ok_or_else(damaged)?;
            out.write_all(ChessBoard::as_bytes_slice(&boards))?;
            harvest.games += 1;
            harvest.positions += boards.len() as u64;
            *match record.white_half_points {
                0 => &mut harvest.black_wins,
                1 => &mut harvest.draws,
                _ => &mut harvest.white_wins,
            } += 1;
        }
        Ok(())
    });
    written.map(|()| harvest).map_err(Error::Write)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_gives_the_boards_that_the_format_reads_from_text() {
        let ply = |text: &str, score| (text.parse::<link::Move>().unwrap().bits(), score);
        let plies = vec![ply("e2e4", None), ply("c7c5", Some(-30)), ply("g1f3", Some(25))];
        let expected = [
            "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1 | 30 | 1.0",
            "rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2 | 25 | 1.0",
        ];
        let boards =
            Record { plies, white_half_points: 2, start: None }.boards(Hindsight::NONE).unwrap();
        assert_eq!(boards, expected.map(|text| text.parse::<ChessBoard>().unwrap()));
        assert!(
            Record { plies: vec![ply("e2e5", None)], white_half_points: 2, start: None }
                .boards(Hindsight::NONE)
                .is_none()
        );
    }
}
