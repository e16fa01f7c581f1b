//! What a console starts from: the sitting that the browser has stored, or a user's text.

use anyhow::{Context, ensure};
use cellmate_engine::gomoku::psq;
use cellmate_formats::{
    fen, pgn,
    text::{self, Lines},
};
use cellmate_link::Game;
use cellmate_sim::console::{
    Clocks, Preferences, Screen, Snapshot,
    layout::{Mode, Start},
};
use cellmate_sitting::{
    record::Records,
    settings::{Settings, Times},
};
use serde::{Deserialize, Serialize};
use shakmaty::Chess;

use super::today;

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    settings: Settings,
    clocks: Option<Times>,
    /// A game was under way on the screen.
    playing: bool,
    pgn: Option<String>,
    psq: Option<String>,
}

#[derive(Clone, Default)]
pub struct Sitting {
    pub preferences: Preferences,
    pub clocks: Option<Clocks>,
    /// The row to click on the start screen.
    pub start: Option<Start>,
    pub chess: Option<pgn::Game>,
    pub gomoku: Option<psq::Record>,
}

pub fn is_worth_keeping(game: &pgn::Game) -> bool {
    !game.main.plies.is_empty() || game.has_ended() || game.start != Chess::default()
}

fn last_game(name: &str, bytes: &[u8]) -> anyhow::Result<pgn::Entry> {
    let last = pgn::Reader::new(Lines::new(name, bytes)).last();
    Ok(last.with_context(|| format!("{name}: there is no game or position in it"))??)
}

impl Sitting {
    pub fn of(snapshot: Snapshot, records: &Records) -> Self {
        let preferences = snapshot.preferences();
        let playing = snapshot.screen() != Screen::Start && !records.has_ended(preferences.game);
        Self {
            preferences,
            clocks: snapshot.clocks(),
            start: playing.then_some(Start::Resume),
            chess: Some(records.pgn().clone()),
            gomoku: Some(records.psq().clone()),
        }
    }

    pub fn read(stored: &str) -> anyhow::Result<Self> {
        let value: serde_json::Value = serde_json::from_str(stored)?;
        let version = &value["version"];
        ensure!(*version == VERSION, "its version is {version}, and this page reads {VERSION}");
        let stored = Stored::deserialize(value)?;
        let chess = stored.pgn.map(|text| last_game("its PGN", text.as_bytes())).transpose()?;
        Ok(Self {
            preferences: stored.settings.preferences()?,
            clocks: stored.clocks.map(Clocks::from),
            start: stored.playing.then_some(Start::Resume),
            chess: chess.map(|entry| entry.game),
            gomoku: stored.psq.as_deref().map(str::parse).transpose()?,
        })
    }

    pub fn write(self) -> serde_json::Result<String> {
        serde_json::to_string(&Stored {
            version: VERSION,
            settings: self.preferences.into(),
            clocks: self.clocks.map(Times::from),
            playing: self.start.is_some(),
            // A game that has not begun gets its date when it does.
            pgn: self.chess.filter(is_worth_keeping).map(|game| game.to_string()),
            psq: self.gomoku.map(|game| game.to_string()),
        })
    }

    pub fn records(self) -> anyhow::Result<Records> {
        Records::in_memory(self.preferences.game, self.chess, self.gomoku, today)
    }

    /// Turns to the game in a user's text, with the human on the side to move. Returns warnings.
    pub fn open(&mut self, name: &str, bytes: &[u8]) -> anyhow::Result<Vec<String>> {
        let (whole, _) = Lines::new(name, bytes).read_all()?;
        let (first_word, mut notes) = (text::first_word(&whole).0, Vec::new());
        self.preferences.game = Game::Chess;
        if first_word == "Piskvorky" {
            self.gomoku = Some(whole.parse().with_context(|| name.to_owned())?);
            self.preferences.game = Game::Gomoku;
        } else if fen::looks_like_board(first_word) {
            let start = fen::parse(&whole).with_context(|| name.to_owned())?;
            (self.chess, notes) = (Some(pgn::Game::new(start.position, [])), start.warnings);
        } else {
            let entry = last_game(name, bytes)?;
            notes.extend(entry.warnings.iter().map(ToString::to_string));
            if entry.number > 1 {
                notes.push(format!("{name} holds {} games, and this is the last", entry.number));
            }
            self.chess = Some(entry.game);
        }

        let records = self.clone().records().with_context(|| name.to_owned())?;
        if self.preferences.mode != Mode::Two {
            self.preferences.mode = if records.black_to_move() { Mode::Black } else { Mode::White };
        }
        (self.clocks, self.start) = (records.clocks(), Some(Start::Resume));
        Ok(notes)
    }
}
