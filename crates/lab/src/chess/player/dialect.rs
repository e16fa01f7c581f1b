//! What the protocols that another program may speak have in common.

use std::time::{Duration, Instant};

use cellmate_engine::chess::Game;
use cellmate_link::chess::Score;
use shakmaty::ByColor;

use super::Failure;
use crate::contest::Timer;
use crate::process::{Process, Silence};

/// How long a program may take to start, or to get ready for a game.
const PATIENCE: Duration = Duration::from_secs(20);

/// What a program has said about the move that it is looking for.
#[derive(Default)]
pub(super) struct Thinking {
    pub score: Option<Score>,
    pub depth: Option<u8>,
}

/// A protocol's side of a running program.
pub(super) trait Dialect {
    /// The name that the program gave itself.
    fn name(&self) -> Option<&str>;

    fn plays_chess960(&self) -> bool;

    /// Whether the program can play another game without being started again.
    fn reusable(&self) -> bool;

    fn new_game(
        &mut self,
        process: &mut Process,
        opening: &Game,
        timer: &Timer,
    ) -> Result<(), Silence>;

    fn go(&mut self, process: &Process, game: &Game, timers: &ByColor<Timer>);

    /// Takes in a line, and returns the text of the move when it has come.
    fn hear(&mut self, line: &str, thinking: &mut Thinking) -> Result<Option<String>, Failure>;
}

/// The deadline for an answer that needs no thought.
pub(super) fn soon() -> Instant {
    Instant::now() + PATIENCE
}

/// Skips lines up to the one of these words.
pub(super) fn await_line(process: &mut Process, wanted: &str) -> Result<(), Silence> {
    let deadline = soon();
    while !process.receive(deadline)?.split_whitespace().eq(wanted.split(' ')) {}
    Ok(())
}

/// The program's own spelling of an option's name.
pub(super) fn offered<'a>(offers: &'a [String], name: &str) -> Result<&'a str, String> {
    let found = offers.iter().find(|offer| offer.eq_ignore_ascii_case(name));
    let missing = || format!("it has no option `{name}`; it offers: {}", offers.join(", "));
    found.map(String::as_str).ok_or_else(missing)
}

/// Centipawns, kept clear of the mate scores.
pub(super) fn centipawns(value: i64) -> Score {
    let limit = i64::from(Score::MATE_BOUND - 1);
    Score(value.clamp(-limit, limit) as i16)
}

/// Mate in so many moves, which are negative for the side that is mated.
pub(super) fn mate_in(moves: i64) -> Score {
    let plies = 2 * moves.unsigned_abs().min(127) as i16;
    Score(if moves > 0 { Score::MATE - plies + 1 } else { plies - Score::MATE })
}
