//! Where games start: the lines of a file, or random moves.

use std::path::Path;

use cellmate_engine::chess::{self as engine, Driver, Game, Limits};
use cellmate_formats::chess960::Variant;
use cellmate_formats::text::{self, Lines};
use cellmate_formats::{Dialect, Problem, epd, fen, pgn};
use cellmate_link::chess::Outcome;
use serde_json::{Value, json};
use shakmaty::{Chess, Move, Position};

use super::Setup;
use crate::{Error, Result, job};

const RANDOM_PLIES: usize = 8;
/// A match's random openings are this near to level, in centipawns.
const MATCH_MARGIN: i16 = 120;
const SCREENING_NODES: u64 = 1000;
/// A poor network may call no opening level, so the search for one must end.
const SCREENINGS: u32 = 50;

/// The number of one of the variant's start positions. Standard chess draws nothing.
pub(super) fn random_start(variant: Variant, random: &mut fastrand::Rng) -> u32 {
    if variant.starts() > 1 { random.u32(..variant.starts()) } else { 0 }
}

/// Random moves from a start position that leave the score within `margin`, and empty tables.
pub(super) fn random_opening(
    driver: &mut Driver,
    start: &Chess,
    random: &mut fastrand::Rng,
    plies: usize,
    margin: i16,
) -> Result<Game, engine::Error> {
    driver.new_game();
    let mut screenings = 0;
    loop {
        let mut game = Game::new(start.clone());
        while game.moves().len() < plies
            && let Some(legal) = random.choice(game.position().legal_moves())
        {
            game.play(legal);
        }
        if game.outcome() != Outcome::Ongoing {
            continue;
        }
        screenings += 1;
        let score = driver.search(&game, &Limits::nodes(SCREENING_NODES))?.score();
        if screenings == SCREENINGS || score.is_some_and(|score| score.0.abs() <= margin) {
            driver.new_game();
            return Ok(game);
        }
    }
}

/// A first position and moves from it.
struct Opening(Chess, Vec<Move>);

impl Opening {
    fn game(&self) -> Game {
        let mut game = Game::new(self.0.clone());
        self.1.iter().for_each(|&played| game.play(played));
        game
    }

    fn playable(self) -> Result<Self, &'static str> {
        if self.game().outcome() != Outcome::Ongoing {
            Err("the game is already over")
        } else {
            Ok(self)
        }
    }
}

/// An opening for every pair of games.
pub struct Openings {
    /// Shuffled; empty for random openings.
    lines: Vec<Opening>,
    /// That of random openings.
    variant: Variant,
    seed: u64,
}

impl Openings {
    pub fn random(seed: u64) -> Self {
        Self::random_in(Variant::Standard, seed)
    }

    /// Random moves from a random one of the variant's start positions.
    pub fn random_in(variant: Variant, seed: u64) -> Self {
        Self { lines: Vec::new(), variant, seed }
    }

    /// Reads EPD, FENs, or the first `plies` of each game of a PGN file. `warn` hears of every
    /// opening that is left out, and of all that had to be assumed.
    pub fn read(
        path: &Path,
        plies: Option<usize>,
        seed: u64,
        warn: impl FnMut(Problem),
    ) -> Result<Self> {
        Self::read_in(Dialect::default(), path, plies, seed, warn)
    }

    /// Like [`read`](Self::read), for a file in another encoding or language.
    pub fn read_in(
        dialect: Dialect,
        path: &Path,
        plies: Option<usize>,
        seed: u64,
        mut warn: impl FnMut(Problem),
    ) -> Result<Self> {
        let mut text = String::new();
        for line in text::open_with(path, dialect)? {
            let line = line?;
            line.warning.into_iter().for_each(&mut warn);
            text.extend([&line.text, "\n"]);
        }
        let mut decoded = dialect;
        decoded.encoding = None;
        let source = Lines::with_dialect(&path.display().to_string(), text.as_bytes(), decoded);
        let mut lines = Vec::new();
        let mut take = |read: Result<(Vec<Problem>, Result<Opening, Problem>), Problem>| {
            let (warnings, opening) = read.unwrap_or_else(|problem| (Vec::new(), Err(problem)));
            warnings.into_iter().for_each(&mut warn);
            match opening {
                Ok(opening) => lines.push(opening),
                Err(problem) => warn(Problem { cause: problem.cause + "; left out", ..problem }),
            }
        };
        if is_pgn(&text) {
            let mut games = pgn::Reader::new(source);
            while let Some(entry) = games.next() {
                take(entry.map(|pgn::Entry { game, line, warnings, .. }| {
                    let moves = game.moves().take(plies.unwrap_or(usize::MAX)).collect();
                    let opening = Opening(game.start, moves).playable();
                    (warnings, opening.map_err(|cause| games.problem(line, cause)))
                }));
            }
        } else {
            let mut rows = epd::Reader::new(source);
            while let Some(row) = rows.next() {
                take(row.map(|epd::Row { record, line, warnings }| {
                    let opening = Opening(record.position, Vec::new()).playable();
                    (warnings, opening.map_err(|cause| rows.problem(line, cause)))
                }));
            }
        }
        if lines.is_empty() {
            return Err(Error::file(path, "it holds no opening that can be played"));
        }
        job::random(seed, 0).shuffle(&mut lines);
        Ok(Self { lines, variant: Variant::Standard, seed })
    }

    /// The number of pairs after which the openings come round again.
    pub fn period(&self) -> Option<u64> {
        Some(self.lines.len() as u64).filter(|&count| count > 0)
    }

    pub(super) fn describe(&self) -> Result<Value> {
        if self.lines.is_empty() {
            let mut random =
                json!({ "seed": self.seed, "screened_by": Setup::default().describe()? });
            if self.variant != Variant::Standard {
                random["variant"] = self.variant.to_string().into();
            }
            return Ok(random);
        }
        let line = |Opening(first, moves): &Opening| format!("{} {moves:?}", fen::format(first));
        let text: String = self.lines.iter().map(line).collect();
        Ok(json!({ "seed": self.seed, "fingerprint": job::fingerprint(text.as_bytes()) }))
    }

    pub(super) fn get(&self, pair: u64) -> Result<Game> {
        if let Some(period) = self.period() {
            return Ok(self.lines[(pair % period) as usize].game());
        }
        // The stream differs from the one that an evolution draws this pair's mutation from.
        let mut random = job::random(!self.seed, pair);
        let start = self.variant.start(random_start(self.variant, &mut random));
        random_opening(
            &mut Setup::default().model()?,
            &start,
            &mut random,
            RANDOM_PLIES,
            MATCH_MARGIN,
        )
        .map_err(|error| Error::player("the model", error))
    }
}

/// True unless a bare FEN comes before any tag.
fn is_pgn(text: &str) -> bool {
    let kind = |line: &str| {
        let line = line.trim_start();
        if line.starts_with('[') {
            return Some(true);
        }
        let mut words = line.split(|c: char| c.is_whitespace() || "\";,".contains(c));
        if words.any(fen::looks_like_board) { Some(false) } else { None }
    };
    text.lines().filter(|line| !text::is_blank_or_comment(line)).find_map(kind).unwrap_or(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The openings' final positions, sorted, and the warnings.
    fn read(text: &str, plies: Option<usize>) -> Result<(Vec<String>, Vec<String>)> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("openings");
        std::fs::write(&path, text).unwrap();
        let mut warnings = Vec::new();
        let openings = Openings::read(&path, plies, 1, |problem| {
            warnings.push(format!("{}: {}", problem.line.unwrap(), problem.cause));
        })?;
        let mut ends =
            Vec::from_iter(openings.lines.iter().map(|o| fen::format(o.game().position())));
        ends.sort();
        Ok((ends, warnings))
    }

    #[test]
    fn the_contents_tell_pgn_from_epd() {
        let after_e4 = "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1";
        for text in [
            format!("\u{feff}# one line\r\n{after_e4}\r\n"),
            format!("[FEN \"{after_e4}\"]\n\n*\n"),
            "1. e4 e5 2. Nf3 *\n".to_owned(),
        ] {
            assert_eq!(read(&text, Some(1)).unwrap().0, [after_e4], "{text}");
        }
    }

    #[test]
    fn what_cannot_be_played_is_named_and_left_out() {
        let mated = "k6R/8/1K6/8/8/8/8/8 b - - 0 1";
        let (ends, warnings) = read(&format!("k7/8/8/8/8/8/8/KR6 w - -\n{mated}\n"), None).unwrap();
        assert_eq!(ends, ["k7/8/8/8/8/8/8/KR6 w - - 0 1"]);
        assert_eq!(warnings, ["2: the game is already over; left out"]);
        for text in ["", mated] {
            assert!(read(text, None).unwrap_err().to_string().contains("holds no opening"));
        }
    }
}
