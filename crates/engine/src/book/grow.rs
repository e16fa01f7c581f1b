//! Decides which position a growing book needs next, and which of its moves to keep.

use std::collections::HashSet;

use shakmaty::Position;

use super::{BookMove, LineBook, polyglot};
use crate::chess::{Game, Line};

/// A move this many centipawns worse than the best is not kept.
const MARGIN: i32 = 30;

/// The loss, in centipawns, that halves a move's weight.
const HALVING: f64 = 12.0;

/// How likely each first move is taken to be at least, so that Black has an answer to all.
const ANY_FIRST_MOVE: f64 = 0.03;

/// The chance that an opponent stays in the book for one more ply.
const STAYING: f64 = 0.9;

/// Walks a book from the start, likeliest position first. The order depends on the book alone,
/// so a run that is resumed grows the same book as one that never stopped.
pub struct Growth {
    /// Games that lead to positions not yet passed, each with its chance.
    frontier: Vec<(f64, Game)>,
    passed: HashSet<u64>,
}

impl Default for Growth {
    fn default() -> Self {
        Self { frontier: vec![(1.0, Game::default())], passed: HashSet::new() }
    }
}

impl Growth {
    /// The most moves that a position keeps.
    pub const WIDTH: usize = 3;

    /// The likeliest position that the book lacks. It stays so until the book has it.
    pub fn next(&mut self, book: &LineBook) -> Option<Game> {
        loop {
            let chances = self.frontier.iter().map(|(chance, _)| *chance).enumerate();
            let (place, chance) = chances.max_by(|a, b| a.1.total_cmp(&b.1))?;
            let game = &self.frontier[place].1;
            let (position, moves) = (game.position(), book.moves(game.position()));
            if moves.is_empty() && !position.is_game_over() {
                return Some(game.clone());
            }
            let (_, game) = self.frontier.remove(place);
            if self.passed.insert(polyglot::key(game.position())) {
                self.branch(chance, &game, moves);
            }
        }
    }

    fn branch(&mut self, chance: f64, game: &Game, moves: &[BookMove]) {
        let total: f64 = moves.iter().map(|entry| f64::from(entry.weight)).sum();
        let least = if game.moves().is_empty() { ANY_FIRST_MOVE } else { 0.0 };
        for played in game.position().legal_moves() {
            let entry = moves.iter().find(|entry| entry.played == played);
            let share = entry.map_or(0.0, |entry| f64::from(entry.weight) / total).max(least);
            if share > 0.0 {
                let mut longer = game.clone();
                longer.play(played);
                self.frontier.push((chance * share * STAYING, longer));
            }
        }
    }
}

/// The first moves of the lines that are nearly as good as the best, heaviest first.
pub fn weigh(lines: &[Line]) -> Vec<BookMove> {
    let best = lines.iter().map(|line| i32::from(line.score.0)).max().unwrap_or(0);
    let mut moves: Vec<BookMove> = lines
        .iter()
        .map(|line| (line.moves[0], best - i32::from(line.score.0)))
        .filter(|(_, loss)| *loss <= MARGIN)
        .map(|(played, loss)| {
            let weight = 255.0 * (-f64::from(loss) / HALVING).exp2();
            BookMove { played, weight: weight.round() as u16 }
        })
        .collect();
    moves.sort_by_key(|entry| std::cmp::Reverse(entry.weight));
    moves
}
