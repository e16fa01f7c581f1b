//! Makes a Polyglot book from games.

use std::collections::BTreeMap;

use cellmate_formats::pgn::Game;
use shakmaty::Position;

use super::polyglot::{self, Entry};

#[derive(Default)]
struct Record {
    games: u64,
    half_points: u64,
}

/// Weighs each move by the half points that it scored. An unfinished game counts as a draw.
#[derive(Default)]
pub struct Builder {
    /// By position and move.
    records: BTreeMap<(u64, u16), Record>,
}

impl Builder {
    /// Counts the first `plies` of a game's main line.
    pub fn add(&mut self, game: &Game, plies: usize) {
        let mut position = game.start.clone();
        let mut seen = std::collections::HashSet::new();
        for played in game.moves().take(plies) {
            let place = (polyglot::key(&position), polyglot::encode_move(played));
            // A repetition is not a second game.
            if seen.insert(place) {
                let record = self.records.entry(place).or_default();
                record.games += 1;
                record.half_points += game
                    .outcome
                    .winner()
                    .map_or(1, |winner| 2 * u64::from(winner == position.turn()));
            }
            position.play_unchecked(played);
        }
    }

    /// The book's bytes and its number of moves. A move needs this many games, and must have scored.
    pub fn finish(mut self, least_games: u64) -> (Vec<u8>, usize) {
        self.records.retain(|_, record| record.games >= least_games && record.half_points > 0);
        let records: Vec<_> = self.records.into_iter().collect();
        let mut entries = Vec::new();
        for moves in records.chunk_by(|a, b| a.0.0 == b.0.0) {
            let most = moves.iter().map(|(_, record)| record.half_points).max().unwrap_or(1);
            let divisor = most.div_ceil(u16::MAX.into());
            entries.extend(moves.iter().map(|&((key, code), ref record)| Entry {
                key,
                code,
                weight: record.half_points.div_ceil(divisor) as u16,
            }));
        }
        let moves = entries.len();
        (polyglot::encode(entries), moves)
    }
}
