//! The menus' settings and the clocks, as they are stored between sittings.

use std::time::Duration;

use anyhow::Context;
use cellmate_link::Game;
use cellmate_sim::console::{Clocks, Preferences, layout::Mode};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Game", rename_all = "lowercase")]
pub enum GameName {
    Chess,
    Gomoku,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Mode", rename_all = "lowercase")]
pub enum ModeName {
    White,
    Black,
    Two,
}

/// Who plays what.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Players {
    #[serde(with = "GameName")]
    game: Game,
    #[serde(with = "ModeName")]
    mode: Mode,
    /// In chess, then in Gomoku.
    levels: [u8; 2],
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    players: Players,
    colours: [u8; 3],
    turned: bool,
    score_hidden: bool,
    clock: Option<String>,
    #[serde(default)]
    chess960: bool,
    #[serde(default)]
    exact_five: bool,
}

/// White's time, Black's and the increment, in milliseconds.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Times([u64; 3]);

impl From<Preferences> for Players {
    fn from(Preferences { game, mode, levels, .. }: Preferences) -> Self {
        Self { game, mode, levels }
    }
}

impl Players {
    pub fn seat(self, preferences: &mut Preferences) {
        (preferences.game, preferences.mode, preferences.levels) =
            (self.game, self.mode, self.levels);
    }
}

impl From<Preferences> for Settings {
    fn from(preferences: Preferences) -> Self {
        let Preferences { colours, turned, score_hidden, clock, chess960, exact_five, .. } =
            preferences;
        let (players, clock) = (preferences.into(), clock.map(|clock| clock.to_string()));
        Self { players, colours, turned, score_hidden, clock, chess960, exact_five }
    }
}

impl Settings {
    pub fn preferences(&self) -> anyhow::Result<Preferences> {
        let mut preferences = Preferences::default();
        self.players.seat(&mut preferences);
        preferences.colours = self.colours;
        preferences.turned = self.turned;
        preferences.score_hidden = self.score_hidden;
        preferences.chess960 = self.chess960;
        preferences.exact_five = self.exact_five;
        preferences.clock = self.clock.as_deref().map(str::parse).transpose().context("clock")?;
        Ok(preferences)
    }
}

impl From<Clocks> for Times {
    fn from(Clocks { left: [white, black], increment, .. }: Clocks) -> Self {
        Self([white, black, increment].map(|time| time.as_millis() as u64))
    }
}

impl From<Times> for Clocks {
    fn from(times: Times) -> Self {
        let [white, black, increment] = times.0.map(Duration::from_millis);
        Self::new([white, black], increment)
    }
}
