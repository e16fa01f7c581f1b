//! Games of the model against itself, with every search's move and score.

use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
};

use cellmate_engine::{
    backend::Backend,
    gomoku::{Board, Limits},
};
use cellmate_formats::store::Store;
use cellmate_link::gomoku::{Cell, Outcome};
use cellmate_model::gomoku::{Field, Parameters, Threat, Weight};
use serde_json::json;

use super::{
    Openings, Setup,
    record::{Ply, Record},
    setup::Ours,
};
pub use crate::selfplay::{Harvest, Plan};
use crate::{
    Error, Result,
    job::{self, Header},
    selfplay,
};

/// The kind of its checkpoint.
pub const KIND: &str = "gomoku-selfplay";

/// One move in this many is a random one: most positions in a search follow a poor move.
const WANDERING: u32 = 10;
/// It is one of so many cells of the highest priority.
const WANDERING_CELLS: usize = 20;
/// A game that lasts longer is a draw, with little left to learn from.
const MAX_PLIES: usize = 120;
/// An iteration is cut off at this many times the soft limit.
const HARD_LIMIT_FACTOR: u64 = 4;

/// Plays the games that the checkpoint lacks, then writes all, a line each.
pub fn run(store: Store, plan: &Plan, setup: &Setup, openings: &Openings) -> Result<Harvest> {
    let job = json!({
        "player": setup.describe(), "nodes": plan.nodes, "seed": plan.seed,
        "openings": openings.describe(),
    });
    let start = || setup.open(&Backend::Model, openings.size(), None, false);
    let work = |player: &mut Ours, unit| {
        let random = job::random(plan.seed, unit);
        play(player, &setup.parameters, openings.get(unit)?, plan.nodes, random)
    };
    selfplay::run(store, plan, &Header::new(KIND, job), start, work, &line)
}

/// Writes the finished games in the checkpoints of one job.
pub fn merge(
    store: Store,
    checkpoints: &[PathBuf],
    header: &Header,
    output: &Path,
) -> Result<Harvest> {
    selfplay::merge(store, checkpoints, header, output, &line)
}

fn line(record: &Record) -> Option<Vec<u8>> {
    Some(job::json_line(record))
}

fn play(
    player: &mut Ours,
    parameters: &Parameters,
    mut board: Board,
    nodes: u64,
    mut random: fastrand::Rng,
) -> Result<Record> {
    let limits = Limits {
        level: player.level,
        nodes: Some(nodes.saturating_mul(HARD_LIMIT_FACTOR)),
        soft_nodes: Some(nodes),
        time: None,
    };
    let mut field = Field::new(board.size(), board.rule(), parameters);
    for (ply, &cell) in board.moves().iter().enumerate() {
        field.place(field.index(cell), ply % 2);
    }
    player.driver.new_game();
    let mut plies = Vec::new();
    while board.outcome() == Outcome::Ongoing && board.moves().len() < MAX_PLIES {
        let choice = player.driver.search(&board, &limits, || false);
        let choice = choice.map_err(|error| Error::player("the model", error))?;
        let mover = board.moves().len() % 2;
        let wanders = random.u32(..WANDERING) == 0 && choice.score.plies_to_win().is_none();
        let others = if wanders { free_choices(&field, mover, parameters) } else { Vec::new() };
        let played = random.choice(others).unwrap_or(choice.cell);
        board.place(played).map_err(|cause| Error::player("the model", cause))?;
        field.place(field.index(played), mover);
        plies.push(Ply { played, best: choice.cell, score: choice.score });
    }
    Ok(Record::new(&board, &plies))
}

/// The cells of the highest priority, or none if the mover must answer a threat.
fn free_choices(field: &Field, mover: usize, parameters: &Parameters) -> Vec<Cell> {
    if field.count(mover ^ 1, Threat::Open) != 0 {
        return Vec::new();
    }
    let weight = |index, colour| Weight::of(field.shape(index, colour), parameters);
    let priority = |index| weight(index, mover).attack + weight(index, mover ^ 1).defence;
    let mut cells = Vec::from_iter((0..field.cells()).filter(|&index| priority(index) != 0));
    cells.sort_by_cached_key(|&index| Reverse(priority(index)));
    cells.into_iter().take(WANDERING_CELLS).map(|index| field.cell(index)).collect()
}
