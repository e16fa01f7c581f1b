//! The simulated board, played from a file of events or in a window.

mod events;
mod picture;
mod pieces;
mod window;

use std::{path::Path, time::Duration};

use anyhow::Result;
use cellmate_formats::store::{Kind, Output, Store};
use cellmate_sensor::{Setting, protocol::Command};
use cellmate_sim::sensor::{Chip, SensorBoard};
use cellmate_tracker::{Orientation, timing::QUIET};
use shakmaty::{Board, Position, Square};

use super::session::{Opponent, Session};
use events::Script;
use pieces::Pieces;

use crate::{messages, screenshot};

/// How often a file's board is heard while something may still settle.
const STRIDE: Duration = Duration::from_millis(200);
const SETTLED: Duration = Duration::from_millis(QUIET);
/// Long enough for the lights to answer the last event.
const EXPOSURE: Duration = Duration::from_millis(100);

/// The board, the pieces on it, and the host at the end of its cable.
struct Table {
    board: SensorBoard,
    pieces: Pieces,
    session: Session,
}

impl Table {
    fn new(mut session: Session, standing: Board) -> Result<Self> {
        let board = SensorBoard::new(Chip::Apa102, standing.occupied().0);
        session.connect();
        session.client.send(&Command::Set(Setting::White(Orientation::Near)));
        let mut table = Self { board, pieces: Pieces::new(standing), session };
        table.exchange(true)?;
        Ok(table)
    }

    /// Lifts the piece on a square, or puts one there.
    fn touch(&mut self, square: Square) {
        self.pieces.touch(square);
        self.board.set_occupied(self.pieces.standing.occupied().0);
    }

    /// Carries bytes both ways; with `thoroughly`, until neither end has more to say.
    fn exchange(&mut self, thoroughly: bool) -> Result<()> {
        loop {
            let outgoing = self.session.client.take_outgoing();
            self.board.write(&outgoing);
            let mut incoming = self.board.read();
            if thoroughly && !(incoming.is_empty() && outgoing.is_empty()) {
                self.board.run_until_idle();
                incoming.extend(self.board.read());
            }
            if incoming.is_empty() {
                return Ok(());
            }
            self.session.receive(&incoming)?;
            if let Some(view) = &self.session.view {
                self.pieces.identify(view.game.position().board());
            }
        }
    }

    /// Whether the opponent has the word. A file's time stands still for it.
    fn must_wait(&self) -> bool {
        match &self.session.opponent {
            Opponent::Nobody(_) => false,
            Opponent::Engine(engine) => engine.is_thinking(),
            Opponent::Gui(gui) => !gui.wants_a_move() && !gui.has_quit,
        }
    }

    fn run_until(&mut self, time: Duration) -> Result<()> {
        let quiet_from = self.board.now() + SETTLED;
        loop {
            self.session.poll(Duration::ZERO)?;
            self.exchange(true)?;
            let now = self.board.now();
            if self.must_wait() {
                self.session.poll(STRIDE)?;
            } else if now >= time || self.session.has_quit() {
                return Ok(());
            } else {
                self.board.run_until(if now < quiet_from { time.min(now + STRIDE) } else { time });
            }
        }
    }

    fn play(&mut self, script: &Script, picture: Option<Output>) -> Result<()> {
        for (time, square) in script.touches(self.pieces.standing.occupied())? {
            self.run_until(time)?;
            self.touch(square);
        }
        if let Some(mut output) = picture {
            self.run_until(self.board.now() + EXPOSURE)?;
            let pixels = picture::draw(&self.board.colours(), &self.pieces, None);
            screenshot::save(&mut output, &pixels, picture::SIDE)?;
        }
        self.run_until(self.board.now() + SETTLED)?;
        if let Opponent::Gui(gui) = &mut self.session.opponent {
            gui.quit()?;
        }
        Ok(())
    }
}

pub fn run(
    mut session: Session,
    events: Option<&Path>,
    picture: Option<&Path>,
    store: Store,
) -> Result<()> {
    let resumed = session.record.unfinished().map(|game| game.position().board().clone());
    let Some(events) = events else {
        return window::run(|| Table::new(session, resumed.unwrap_or_default()));
    };
    let picture = picture.map(|path| store.output(path, Kind::PNG)).transpose()?;
    let script = Script::read(events)?;
    let fits = |board: &Board| script.touches(board.occupied());
    let standing = match resumed {
        Some(board) if fits(&board).is_ok() || fits(&Board::new()).is_err() => board,
        Some(_) => {
            messages::say(
                "These events cannot continue the unfinished game, so they begin a new one.",
            );
            session.record.abandon();
            Board::new()
        }
        None => Board::new(),
    };
    fits(&standing)?;
    Table::new(session, standing)?.play(&script, picture)
}
