//! What the console remembers between sittings: its settings, and where its last unfinished game is.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::ensure;
use cellmate_formats::{atomic, store::games_folder};
use cellmate_sim::console::{Clocks, Preferences, Screen, Snapshot};
use cellmate_sitting::{
    record::Progress,
    settings::{Players, Settings, Times},
};
use serde::{Deserialize, Serialize};

use crate::messages;

const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Unfinished {
    file: PathBuf,
    players: Players,
    /// The clocks belong to a game of this length, and someone may have played on since.
    plies: usize,
    clocks: Option<Times>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Contents {
    version: u32,
    settings: Option<Settings>,
    unfinished: Option<Unfinished>,
}

/// What a sitting may change in the memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Nothing,
    Game,
    GameAndSettings,
}

pub struct Memory {
    /// `None` where nothing is to be written.
    path: Option<PathBuf>,
    reach: Reach,
    contents: Contents,
    saved: Contents,
}

fn read(path: &Path) -> anyhow::Result<Contents> {
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Contents::default()),
        other => other?,
    };
    let value: serde_json::Value = serde_json::from_slice(&bytes)?;
    let version = &value["version"];
    ensure!(*version == VERSION, "its version is {version}, and this program reads {VERSION}");
    let contents = Contents::deserialize(value)?;
    contents.preferences()?;
    Ok(contents)
}

impl Contents {
    fn preferences(&self) -> anyhow::Result<Preferences> {
        self.settings.as_ref().map_or(Ok(Preferences::default()), Settings::preferences)
    }
}

impl Memory {
    /// A file that cannot be read is named in a warning, and left as it is.
    pub fn open(reach: Reach) -> Self {
        let folder = games_folder().filter(|_| reach != Reach::Nothing);
        let mut path = folder.map(|games| games.with_file_name("console.json"));
        let mut contents = Contents::default();
        if let Some(file) = path.take() {
            match read(&file) {
                Ok(found) => (contents, path) = (found, Some(file)),
                Err(error) => messages::warn(format_args!(
                    "{}: {error:#}; the console remembers nothing until it is mended or removed",
                    file.display()
                )),
            }
        }
        contents.version = VERSION;
        Self { path, reach, saved: contents.clone(), contents }
    }

    pub fn preferences(&self) -> Preferences {
        self.contents.preferences().unwrap_or_default()
    }

    /// The file of the last unfinished game, and the preferences with that game's players.
    pub fn unfinished(&self) -> Option<(&Path, Preferences)> {
        let (unfinished, mut preferences) =
            (self.contents.unfinished.as_ref()?, self.preferences());
        unfinished.players.seat(&mut preferences);
        Some((&unfinished.file, preferences))
    }

    /// That game's clocks, or its lack of them, if it still has this length.
    pub fn clocks(&self, plies: usize) -> Option<Option<Clocks>> {
        let unfinished = self.contents.unfinished.as_ref().filter(|game| game.plies == plies)?;
        Some(unfinished.clocks.map(Clocks::from))
    }

    /// Takes note of the console, and of the game that it shows.
    pub fn follow(&mut self, snapshot: Snapshot, progress: Option<Progress>) {
        let preferences = snapshot.preferences();
        if self.reach == Reach::GameAndSettings {
            self.contents.settings = Some(preferences.into());
        }

        // In a menu the players may be those of the next game.
        let Some(Progress { file, plies, is_open }) = progress else { return };
        let file =
            std::path::absolute(file).ok().filter(|file| file.is_file() && file.to_str().is_some());
        let Some(file) = file.filter(|_| snapshot.screen() == Screen::Play) else { return };
        let (players, clocks) = (preferences.into(), snapshot.clocks().map(Times::from));
        if is_open {
            self.contents.unfinished = Some(Unfinished { file, players, plies, clocks });
        } else {
            self.contents.unfinished.take_if(|unfinished| unfinished.file == file);
        }
    }

    /// Writes what has changed. A failure is a warning, once, since the games are saved apart.
    pub fn save(&mut self) {
        let Some(path) = self.path.as_ref().filter(|_| self.contents != self.saved) else { return };
        let write = || -> anyhow::Result<()> {
            path.parent().map(fs::create_dir_all).transpose()?;
            Ok(atomic::write(path, serde_json::to_string_pretty(&self.contents)? + "\n")?)
        };
        match write() {
            Ok(()) => self.saved = self.contents.clone(),
            Err(error) => {
                messages::warn(format_args!("the console cannot remember this sitting: {error:#}"));
                self.path = None;
            }
        }
    }
}
