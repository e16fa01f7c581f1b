//! A game's positions, as the network and the arbiter see them.

use cellmate_link::gomoku::Score;
use cellmate_model::gomoku::{
    Field, Threat,
    network::{COUNTED, SHAPES},
};

use super::{super::record::Game, win_chance};

/// The part of a position's target that comes from the rest of its game.
const HINDSIGHT: f32 = 0.7;

/// The search finds wins this short by itself, so the evaluation need not learn them.
const SHORT_WIN: i16 = 7;

/// The number that stands for no shape.
pub const NO_SHAPE: u8 = SHAPES as u8;

/// A position for the evaluation.
pub struct Valued {
    /// The mover's and the other side's: each shape's number, and the cells that have it.
    pub shapes: [Box<[(u8, u8)]>; 2],
    /// The cells with each counted threat, up to 3.
    pub counts: [u8; COUNTED.len()],
    /// The mover's chance to win.
    pub target: f32,
}

/// A position for the priorities. A cell is the numbers of the mover's and the other side's shapes.
pub struct Chosen {
    /// The cells that the search would consider, and how many are alike.
    pub cells: Box<[([u8; 2], u8)]>,
    pub best: [u8; 2],
}

#[derive(Default)]
pub struct Samples {
    pub valued: Vec<Valued>,
    pub chosen: Vec<Chosen>,
}

/// Equal items and their number, which fits a byte since no shape fills 256 cells.
fn tally<T: Copy + Ord>(items: impl Iterator<Item = T>) -> Box<[(T, u8)]> {
    let mut items = Vec::from_iter(items);
    items.sort_unstable();
    let runs = items.chunk_by(T::eq).flat_map(|run| run.chunks(u8::MAX.into()));
    runs.map(|run| (run[0], run.len() as u8)).collect()
}

impl Samples {
    /// Adds a game's positions. `field` is empty, and is left so.
    pub fn add(&mut self, game: &Game, field: &mut Field) {
        let played = game.opening.iter().copied().chain(game.plies.iter().map(|ply| ply.played));
        for (ply, cell) in played.enumerate() {
            field.place(field.index(cell), ply % 2);
        }
        // Backwards, so that each target can draw on the next.
        let mut later: Option<f32> = None;
        for (index, ply) in game.plies.iter().enumerate().rev() {
            field.remove_last();
            let mover = (game.opening.len() + index) % 2;
            let own = |threat| field.count(mover, threat) != 0;
            let other = |threat| field.count(mover ^ 1, threat) != 0;
            let (forced, plies_to_win) = (other(Threat::Five), ply.score.plies_to_win());
            // A search with only one move stops at once, so its score says little.
            let hindsight = if forced { 1.0 } else { HINDSIGHT };
            let mut target = win_chance(ply.score.0.into());
            if let Some(later) = later.filter(|_| ply.played == ply.best && plies_to_win.is_none())
            {
                target += hindsight * (1.0 - later - target);
            }
            later = Some(target);

            // The search neither evaluates nor chooses where the threats decide.
            if forced || own(Threat::Open) || own(Threat::Fork) && !other(Threat::Four) {
                continue;
            }
            if ply.score.0 < Score::WIN - SHORT_WIN {
                self.valued.push(Valued::new(field, mover, target));
            }
            if ply.score.0 > -Score::WIN_BOUND {
                self.chosen.extend(Chosen::new(field, mover, field.index(ply.best)));
            }
        }
        game.opening.iter().for_each(|_| field.remove_last());
    }
}

fn number(field: &Field, index: usize, colour: usize) -> u8 {
    field.shape(index, colour).number().map_or(NO_SHAPE, |number| number as u8)
}

impl Valued {
    pub fn new(field: &Field, mover: usize, target: f32) -> Self {
        let shapes = [mover, mover ^ 1].map(|colour| {
            let numbers = (0..field.cells()).map(|index| number(field, index, colour));
            tally(numbers.filter(|&number| number != NO_SHAPE))
        });
        Self { shapes, counts: field.counted(mover).map(|count| count.min(3) as u8), target }
    }
}

impl Chosen {
    fn new(field: &Field, mover: usize, best: usize) -> Option<Self> {
        let cell = |index| [mover, mover ^ 1].map(|colour| number(field, index, colour));
        let has = |index, colour, threat: Threat| {
            field.shape(index, colour).threats() >> threat as u8 & 1 != 0
        };
        let passes = |&index: &usize| match field.count(mover ^ 1, Threat::Open) {
            0 => cell(index) != [NO_SHAPE; 2],
            _ => has(index, mover, Threat::Four) || has(index, mover ^ 1, Threat::Stop),
        };
        let cells = tally((0..field.cells()).filter(passes).map(cell));
        passes(&best).then(|| Self { cells, best: cell(best) })
    }
}
