//! Training positions from the model's games against itself.

use std::path::{Path, PathBuf};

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
use crate::job::{self, Header};
use crate::selfplay::{self, Played};
pub use crate::selfplay::{Harvest, Plan};
use crate::{Error, Result};

/// The kind of self-play's checkpoint.
pub const KIND: &str = "selfplay";

/// Openings may be this lopsided, in centipawns: the network must learn unequal material too.
const OPENING_MARGIN: i16 = 500;
/// One game in this many is played to its end, so that the data holds won endgames.
const PLAYED_OUT: u32 = 16;
/// An iteration is cut off at this many times the soft limit.
const HARD_LIMIT_FACTOR: u64 = 8;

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

impl Played for Record {
    fn positions(&self) -> u64 {
        self.plies.iter().filter(|(_, score)| score.is_some()).count() as u64
    }

    fn white_half_points(&self) -> u8 {
        self.white_half_points
    }
}

impl Record {
    fn bytes(&self, hindsight: Hindsight) -> Option<Vec<u8>> {
        Some(ChessBoard::as_bytes_slice(&self.boards(hindsight)?).to_vec())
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
    let Plan { nodes, random_plies, seed, .. } = *plan;
    let mut job = json!({
        "player": setup.describe()?, "nodes": nodes, "random_plies": random_plies, "seed": seed,
    });
    if variant != Variant::Standard {
        job["variant"] = variant.to_string().into();
    }
    let work = |driver: &mut Driver, unit| {
        play(driver, plan, variant, unit).map_err(|error| Error::player("the model", error))
    };
    let export = |record: &Record| record.bytes(Hindsight::NONE);
    selfplay::run(store, plan, &Header::new(KIND, job), || setup.model(), work, &export)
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
    selfplay::merge(store, checkpoints, header, output, &|record: &Record| record.bytes(hindsight))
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
