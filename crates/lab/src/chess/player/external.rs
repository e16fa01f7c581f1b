//! Another program as a player, whichever protocol it speaks.

use std::str::FromStr;
use std::time::{Duration, Instant};

use cellmate_engine::chess::Game;
use cellmate_engine::chess::convert::needs_chess960;
use cellmate_formats::excerpt;
use cellmate_link::chess::Score;
use serde::Serialize;
use shakmaty::{ByColor, Position};

use super::uci::Uci;
use super::xboard::Xboard;
use super::{Choice, Failure, Player};
use crate::contest::Timer;
use crate::process::{Process, Silence};
use crate::{Error, Result};

/// How long a program may take to start, or to get ready for a game.
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Protocol {
    #[default]
    Uci,
    Xboard,
}

impl FromStr for Protocol {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.to_ascii_lowercase().as_str() {
            "uci" => Ok(Self::Uci),
            "xboard" => Ok(Self::Xboard),
            _ => Err("the protocol is uci or xboard"),
        }
    }
}

/// How to run another chess program.
#[derive(Clone, Debug, Serialize)]
pub struct Engine {
    /// A path, or a command line with a shell's quoting.
    pub command: String,
    pub protocol: Protocol,
    /// Names and values. Without them it gets one thread, no book and no pondering.
    pub options: Vec<(String, String)>,
}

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

struct Session {
    process: Process,
    dialect: Box<dyn Dialect>,
}

impl Session {
    fn start(engine: &Engine) -> Result<Self, String> {
        let mut process = Process::spawn(&engine.command)
            .map_err(|error| format!("cannot be started: {error}"))?;
        let dialect: Box<dyn Dialect> = match engine.protocol {
            Protocol::Uci => Box::new(Uci::greet(&mut process, &engine.options)?),
            Protocol::Xboard => Box::new(Xboard::greet(&mut process, &engine.options)?),
        };
        Ok(Self { process, dialect })
    }
}

/// A program that is started again after it has failed.
pub struct External<'a> {
    engine: &'a Engine,
    session: Option<Session>,
}

impl<'a> External<'a> {
    /// A program that is started for its first game.
    pub fn new(engine: &'a Engine) -> Self {
        Self { engine, session: None }
    }

    /// Starts the program once, so that a wrong command is an error and not a lost match.
    pub fn ask_name(engine: &Engine) -> Result<String> {
        let mut session =
            Session::start(engine).map_err(|why| Error::player(&engine.command, why))?;
        session.process.quit("quit");
        Ok(excerpt(session.dialect.name().unwrap_or(&engine.command)))
    }
}

impl Player for External<'_> {
    fn new_game(&mut self, opening: &Game, timer: &Timer, _seed: u32) -> Result<(), Failure> {
        let session = match self.session.take().filter(|old| old.dialect.reusable()) {
            Some(session) => session,
            None => Session::start(self.engine).map_err(Failure::Crashed)?,
        };
        let Session { process, dialect } = self.session.insert(session);
        if needs_chess960(&opening.positions()[0]) && !dialect.plays_chess960() {
            let cause = "it does not offer Chess960, which an opening needs";
            return Err(Failure::Broken(Error::player(&self.engine.command, cause)));
        }
        Ok(dialect.new_game(process, opening, timer)?)
    }

    fn think(&mut self, game: &Game, timers: &ByColor<Timer>) -> Result<Choice, Failure> {
        let Session { process, dialect } = self.session.as_mut().expect("a game has begun");
        let timer = timers[game.position().turn()];
        let (started, mut thinking) = (Instant::now(), Thinking::default());
        dialect.go(process, game, timers);
        let text = loop {
            let line = process.receive(started + timer.allowance())?;
            if let Some(text) = dialect.hear(&line, &mut thinking)? {
                break text;
            }
        };
        let illegal =
            |_| Failure::Misbehaved(format!("made the illegal move `{}`", excerpt(&text)));
        Ok(Choice {
            played: game.parse_move(&text).map_err(illegal)?,
            score: thinking.score,
            depth: thinking.depth,
            spent: timer.limit.is_time().then(|| process.last_arrival() - started),
        })
    }

    fn abandon(&mut self) {
        self.session = None;
    }
}

impl Drop for External<'_> {
    fn drop(&mut self) {
        if let Some(session) = &mut self.session {
            session.process.quit("quit");
        }
    }
}
