//! Another program as a player, whichever protocol it speaks.

use std::str::FromStr;
use std::time::Instant;

use cellmate_engine::chess::Game;
use cellmate_engine::chess::convert::needs_chess960;
use cellmate_formats::excerpt;
use serde::Serialize;
use shakmaty::{ByColor, Position};

use super::dialect::{Dialect, Thinking};
use super::uci::Uci;
use super::xboard::Xboard;
use super::{Choice, Failure, Player};
use crate::contest::Timer;
use crate::process::Process;
use crate::{Error, Result};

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
