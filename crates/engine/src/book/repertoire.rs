//! Written-down lines for a book to grow from. They give the moves, and the engine weighs them.

use cellmate_formats::pgn;
use shakmaty::{ByColor, Chess, Move, Position};

use super::{BookMove, polyglot};
use crate::chess::{Driver, Error, Game, Limits};

/// The glyphs `?`, `??` and `?!`.
const DOUBTS: [u8; 3] = [2, 4, 6];

/// The loss, in centipawns, that counts as much against a move as half the lines through it.
const HALVING: f64 = 24.0;

/// A position, and the moves that the lines play there.
pub struct Choice {
    game: Game,
    /// Each with the number of its lines.
    moves: Vec<(Move, u32)>,
}

/// The positions of some lines, in the order in which they first come.
#[derive(Default)]
pub struct Repertoire {
    choices: Vec<(u64, Choice)>,
}

impl Repertoire {
    /// Adds a game's main line. From a doubtful move on, that side's moves are answered and not
    /// played. A game that does not begin at the start position is refused.
    pub fn add(&mut self, line: &pgn::Game) -> Result<(), &'static str> {
        if line.start != Chess::default() {
            return Err("a book's lines begin at the start position");
        }
        let (mut game, mut doubted) = (Game::default(), ByColor::<bool>::default());
        for (ply, played) in line.main.plies.iter().zip(line.moves()) {
            let doubted = doubted.get_mut(game.position().turn());
            *doubted |= ply.nags.iter().any(|nag| DOUBTS.contains(nag));
            if !*doubted {
                self.count(&game, played);
            }
            game.play(played);
        }
        Ok(())
    }

    fn count(&mut self, game: &Game, played: Move) {
        let key = polyglot::key(game.position());
        let place = self.choices.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
            self.choices.push((key, Choice { game: game.clone(), moves: Vec::new() }));
            self.choices.len() - 1
        });
        let moves = &mut self.choices[place].1.moves;
        match moves.iter_mut().find(|(other, _)| *other == played) {
            Some((_, lines)) => *lines += 1,
            None => moves.push((played, 1)),
        }
    }

    pub fn choices(&self) -> impl ExactSizeIterator<Item = &Choice> {
        self.choices.iter().map(|(_, choice)| choice)
    }
}

impl Choice {
    /// One way to the position.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moves, heaviest first. Where there are several, each is searched within `limits`.
    pub fn weigh(&self, driver: &mut Driver, limits: &Limits) -> Result<Vec<BookMove>, Error> {
        let mut merits = Vec::new();
        for &(played, lines) in &self.moves {
            let mut merit = f64::from(lines).log2();
            if self.moves.len() > 1 {
                let alone = Limits { root_moves: vec![played], ..limits.clone() };
                let score = driver.search(&self.game, &alone)?.score();
                merit += score.map_or(0.0, |score| f64::from(score.0) / HALVING);
            }
            merits.push((played, merit));
        }
        merits.sort_by(|a, b| b.1.total_cmp(&a.1));
        let weight = |merit: f64| (255.0 * (merit - merits[0].1).exp2()).round() as u16;
        let moves =
            merits.iter().map(|&(played, merit)| BookMove { played, weight: weight(merit) });
        Ok(moves.filter(|entry| entry.weight > 0).collect())
    }
}
