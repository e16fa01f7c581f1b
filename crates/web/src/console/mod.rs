//! The console in a worker, with its cores in others.

mod gesture;
mod ports;
mod saved;
#[cfg(test)]
mod tests;
mod transcript;

use std::{cell::Cell, mem, time::Duration};

use cellmate_sim::console::{Console, Screen, Snapshot, layout::Start};
use cellmate_sitting::{
    live::{Input, Live},
    settings::Players,
};
use serde::Serialize;

pub use gesture::Gesture;
use ports::Ports;
use saved::Sitting;
use transcript::Transcript;

/// The lines that are scanned between two looks at the worker's messages.
const LINES_A_CALL: usize = 64;

thread_local! {
    static TODAY: Cell<[u64; 3]> = const { Cell::new([0; 3]) };
}

/// The module has no clock of its own.
pub fn set_today(date: [u64; 3]) {
    TODAY.set(date);
}

fn today() -> [u64; 3] {
    TODAY.get()
}

/// What has changed in a frame.
#[derive(Default, Serialize)]
pub struct News {
    asleep: bool,
    /// What a later visit starts from.
    saved: Option<String>,
    /// The PGN of games that have been left.
    closed: String,
    transcript: Option<Transcript>,
}

pub struct PageConsole {
    live: Live<Ports>,
    /// The console is being clicked from its start screen into a game, so its state is not yet
    /// one to save.
    starting: bool,
    closed: String,
    saved: String,
    transcript: Option<Transcript>,
}

/// A console fresh from its reset, with a click on a row of the start screen under way.
fn seat(sitting: Sitting, before: Option<&mut Ports>) -> anyhow::Result<Live<Ports>> {
    let (snapshot, start) = (Snapshot::new(sitting.preferences, sitting.clocks), sitting.start);
    let mut console = Console::new(Ports::new(sitting.records()?, before));
    console.restore(snapshot);
    let mut live = Live::new(console);
    live.push(start.into_iter().flat_map(|row| Input::click(row.right())));
    Ok(live)
}

impl PageConsole {
    pub fn new(saved: Option<&str>) -> anyhow::Result<Self> {
        let sitting = saved.map_or(Ok(Sitting::default()), Sitting::read)?;
        let (starting, closed, saved) = (sitting.start.is_some(), String::new(), String::new());
        Ok(Self { live: seat(sitting, None)?, starting, closed, saved, transcript: None })
    }

    pub fn ports(&mut self) -> &mut Ports {
        &mut self.live.console.cores
    }

    pub fn picture(&self) -> &[u32] {
        self.live.console.monitor.picture()
    }

    pub fn act(&mut self, gesture: Gesture) -> anyhow::Result<()> {
        let console = &self.live.console;
        // These inputs would wait behind the click that starts the game.
        let screen = if self.starting { Screen::Play } else { console.snapshot().screen() };
        let inputs = gesture.inputs(screen, console.snapshot(), &console.cores.records)?;
        self.live.push(inputs);
        Ok(())
    }

    /// Goes on from a PGN, a FEN or a .psq file, and returns what the user should hear about it.
    /// After an error, all is as it was.
    pub fn open(&mut self, name: &str, bytes: &[u8]) -> anyhow::Result<Vec<String>> {
        let mut sitting = self.sitting();
        let left = sitting.chess.clone();
        let notes = sitting.open(name, bytes)?;
        let left = left.filter(|left| Some(left) != sitting.chess.as_ref());
        self.restart(sitting)?;
        self.closed.extend(left.filter(saved::is_worth_keeping).map(|game| game.to_string()));
        Ok(notes)
    }

    pub fn new_game(&mut self, players: Players) -> anyhow::Result<()> {
        let mut sitting = Sitting { start: Some(Start::NewGame), clocks: None, ..self.sitting() };
        players.seat(&mut sitting.preferences);
        self.restart(sitting)
    }

    /// Scans some lines. It returns soon while the console waits for a core's prompt answer, since
    /// that can only arrive between two calls. True if a frame is complete.
    pub fn scan(&mut self) -> bool {
        for _ in 0..LINES_A_CALL {
            if self.live.step() {
                return true;
            }
            if self.ports().expects_answer_soon() {
                break;
            }
        }
        false
    }

    pub fn end_frame(&mut self, took: Duration) -> anyhow::Result<News> {
        self.live.end_frame(took)?;
        let snapshot = self.live.console.snapshot();
        self.starting &= snapshot.screen() == Screen::Start;
        let mut news = News { asleep: self.live.is_asleep(), ..News::default() };
        if self.starting || !self.ports().take_change()? {
            return Ok(news);
        }
        news.closed = mem::take(&mut self.closed) + &self.ports().records.take_closed();
        let saved = self.sitting().write()?;
        if saved != self.saved {
            self.saved.clone_from(&saved);
            news.saved = Some(saved);
        }
        let transcript = Some(Transcript::new(snapshot, self.ports()));
        if transcript != self.transcript {
            self.transcript.clone_from(&transcript);
            news.transcript = transcript;
        }
        Ok(news)
    }

    fn sitting(&self) -> Sitting {
        Sitting::of(self.live.console.snapshot(), &self.live.console.cores.records)
    }

    fn restart(&mut self, sitting: Sitting) -> anyhow::Result<()> {
        let live = seat(sitting, Some(self.ports()))?;
        let mut before = mem::replace(&mut self.live, live);
        self.closed += &before.console.cores.records.take_closed();
        self.starting = true;
        Ok(())
    }
}
