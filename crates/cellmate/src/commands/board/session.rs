//! Joins the board to the record and the opponent.

use std::{
    io::{self, Write},
    time::Duration,
};

use anyhow::Result;
use cellmate_engine::chess::Game;
use cellmate_formats::notation;
use cellmate_sensor::protocol::Command;
use cellmate_tracker::{Ending, State};
use shakmaty::{Chess, KnownOutcome, Move, Position};

use super::{
    client::{Cause, Client, News, View},
    opponent::Engine,
    record::{self, Record},
    uci::Gui,
};
use crate::messages;

/// Starts the engine.
pub type Summons = Box<dyn Fn() -> Result<Engine> + Send>;

pub enum Opponent {
    /// Two people need the engine only once they ask for a hint.
    Nobody(Summons),
    Engine(Engine),
    Gui(Gui),
}

pub struct Session {
    pub client: Client,
    pub record: Record,
    pub opponent: Opponent,
    /// The game as the board last told it.
    pub view: Option<View>,
    preamble: Vec<Command>,
    /// The board's own game is to be dropped.
    start_anew: bool,
}

/// A move with its number, such as `12... Nf6`.
fn numbered(before: &Chess, m: Move) -> String {
    let dots = before.turn().fold_wb(".", "...");
    format!("{}{dots} {}", before.fullmoves(), notation::san(before, m))
}

impl Session {
    pub fn new(
        record: Record,
        opponent: Opponent,
        preamble: Vec<Command>,
        start_anew: bool,
    ) -> Self {
        Self { client: Client::default(), record, opponent, view: None, preamble, start_anew }
    }

    /// Introduces the host, at first and whenever the cable has come back.
    pub fn connect(&mut self) {
        self.client.connect();
        self.preamble.iter().for_each(|command| self.client.send(command));
        match &mut self.opponent {
            Opponent::Nobody(_) => {}
            Opponent::Engine(engine) => engine.cancel(),
            Opponent::Gui(gui) => gui.seat_the_person(&mut self.client),
        }
        self.client.greet();
    }

    pub fn receive(&mut self, bytes: &[u8]) -> Result<()> {
        for &byte in bytes {
            match self.client.receive(byte)? {
                Some(News::Game(view)) => self.follow(view)?,
                Some(News::Hint(turn)) => self.seek_hint(turn),
                Some(News::Sensors(occupied)) => {
                    let squares: String =
                        occupied.into_iter().map(|square| format!(" {square}")).collect();
                    self.say(&format!("Occupied:{squares}"))?;
                }
                Some(News::Trouble(cause)) => messages::warn(format_args!("the board: {cause}")),
                None => {}
            }
        }
        Ok(())
    }

    /// Hears the opponent, if it speaks in time.
    pub fn poll(&mut self, patience: Duration) -> Result<()> {
        match &mut self.opponent {
            Opponent::Nobody(_) => {}
            Opponent::Gui(gui) => gui.poll(&mut self.client, patience)?,
            Opponent::Engine(engine) => {
                if let (Some(m), Some(view)) = (engine.answer(patience)?, &self.view) {
                    let verb = if view.state == State::Wait {
                        self.client.reply(view.turn, m);
                        "chooses"
                    } else {
                        self.client.advise(view.turn, m);
                        "suggests"
                    };
                    self.say(&format!("Cellmate {verb} {}", numbered(view.game.position(), m)))?;
                }
            }
        }
        Ok(())
    }

    pub fn has_quit(&self) -> bool {
        matches!(&self.opponent, Opponent::Gui(gui) if gui.has_quit)
    }

    /// A GUI owns its game, and gets no hints.
    fn seek_hint(&mut self, turn: u32) {
        let Some(view) = self.view.as_ref().filter(|view| view.turn == turn) else { return };
        if let Opponent::Nobody(summon) = &self.opponent {
            match summon() {
                Ok(engine) => self.opponent = Opponent::Engine(engine),
                Err(error) => messages::warn(format_args!("there is no hint: {error:#}")),
            }
        }
        if let Opponent::Engine(engine) = &mut self.opponent {
            engine.advise(&view.game);
        }
    }

    fn follow(&mut self, view: View) -> Result<()> {
        let is_blank = view.game == Game::default();
        if view.cause == Cause::Greeting && std::mem::take(&mut self.start_anew) && !is_blank {
            self.client.load(&Game::default(), 0);
            return Ok(());
        }
        let seats_itself = !matches!(self.opponent, Opponent::Gui(_));
        let may_resume = view.cause == Cause::Greeting && is_blank && seats_itself;
        if let Some(game) = self.record.unfinished().filter(|_| may_resume) {
            self.client.load(&game, game.moves().len());
            return self.say(&format!("Resuming the game at move {}", game.position().fullmoves()));
        }
        let (had, kept) = self.record.follow(&view)?;
        self.narrate(&view, had, kept)?;
        match &mut self.opponent {
            Opponent::Nobody(_) => {}
            Opponent::Engine(engine) if view.state == State::Wait => engine.think(&view.game),
            Opponent::Engine(engine) => engine.cancel(),
            Opponent::Gui(gui) => gui.follow(&view, &mut self.client)?,
        }
        self.view = Some(view);
        Ok(())
    }

    fn narrate(&self, view: &View, had: usize, kept: usize) -> Result<()> {
        if view.cause == Cause::NewGame {
            self.say("New game")?;
        }
        match had - kept {
            0 => {}
            1 => self.say("Taken back: 1 ply")?,
            plies => self.say(&format!("Taken back: {plies} plies"))?,
        }
        for (before, &m) in view.game.positions().iter().zip(view.game.moves()).skip(kept) {
            self.say(&numbered(before, m))?;
        }
        match view.signalled {
            Some(KnownOutcome::Draw) => return self.say("1/2-1/2 by agreement"),
            Some(decisive) => return self.say(&format!("{decisive} by resignation")),
            None => {}
        }
        let State::Over(ending) = view.state else { return Ok(()) };
        let reason = match ending {
            Ending::Checkmate => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::Material => "insufficient material",
            Ending::Repetition => "threefold repetition",
            Ending::FiftyMoves => "the fifty-move rule",
        };
        self.say(&format!("{} by {reason}", record::outcome(view)))
    }

    /// Standard output belongs to the GUI when there is one.
    fn say(&self, line: &str) -> Result<()> {
        match self.opponent {
            Opponent::Gui(_) => messages::say(line),
            _ => writeln!(io::stdout(), "{line}")?,
        }
        Ok(())
    }
}
