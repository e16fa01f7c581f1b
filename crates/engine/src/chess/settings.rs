//! The settings file: values for the core's tunable registers.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    fs::File,
    path::Path,
    str::FromStr,
};

use cellmate_formats::{excerpt, text::Lines};
use cellmate_link::chess::{Knob, Tunable};

use super::FileError;

/// The version of the settings file that this program writes.
pub const SETTINGS_VERSION: i64 = 1;

/// A value for every [`Knob`]. Its text form is TOML, in which a missing name has its default.
///
/// ```
/// use cellmate_engine::chess::Settings;
/// use cellmate_link::chess::Tunable;
///
/// let settings: Settings = "version = 1\n[tunables]\nTempo = 20".parse()?;
/// assert_eq!(settings.get(Tunable::Tempo), 20);
/// assert_eq!(settings.to_string().parse::<Settings>()?, settings);
/// # Ok::<(), cellmate_engine::chess::SettingsError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Only the values that differ from their defaults.
    changed: BTreeMap<Knob, u16>,
}

/// What is wrong with a settings file.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error("line {line}: {message}")]
    Syntax { line: usize, message: String },
    #[error("a settings file starts with `version = {SETTINGS_VERSION}`")]
    NoVersion,
    #[error("the file has `version = {0}`, and this program reads `version = {SETTINGS_VERSION}`")]
    Version(String),
    #[error("`{0}` is out of place: a settings file holds `version` and the table [tunables]")]
    Stray(String),
    #[error("`{0}` is not a tunable; they are {names}", names = tunable_names())]
    Unknown(String),
    #[error("{0} is given twice")]
    Twice(&'static str),
    #[error("{} is {value}, and must be a whole number from 0 to {}", .tunable.name(), .tunable.max_value())]
    Range { tunable: Tunable, value: String },
}

/// A value that a knob's register cannot hold.
#[derive(Debug, thiserror::Error)]
#[error("{} is {value}, and must be a whole number from 0 to {}", .knob.name(), .knob.max_value())]
pub struct OutOfRange {
    knob: Knob,
    value: String,
}

impl OutOfRange {
    /// [`SettingsError::Range`] can name only a [`Tunable`], so any other knob is named by its line.
    fn in_file(self, text: &str) -> SettingsError {
        if let Some(tunable) = self.knob.tunable() {
            return SettingsError::Range { tunable, value: self.value };
        }
        let name = self.knob.name().to_ascii_lowercase();
        let holds_it = |line: &str| {
            line.split('#').next().is_some_and(|code| code.to_ascii_lowercase().contains(&name))
        };
        let line = 1 + text.lines().position(holds_it).unwrap_or(0);
        SettingsError::Syntax { line, message: self.to_string() }
    }
}

fn tunable_names() -> String {
    Knob::all().map(Knob::name).collect::<Vec<_>>().join(", ")
}

impl Settings {
    /// The knob of this name, in any case.
    pub fn knob(name: &str) -> Result<Knob, SettingsError> {
        let known = Knob::all().find(|knob| knob.name().eq_ignore_ascii_case(name));
        known.ok_or_else(|| SettingsError::Unknown(excerpt(name)))
    }

    pub fn value(&self, knob: Knob) -> u16 {
        self.changed.get(&knob).copied().unwrap_or(knob.default_value())
    }

    /// Sets a knob to a number, or to one written out. Refuses what the register cannot hold.
    pub fn turn(&mut self, knob: Knob, value: impl ToString) -> Result<(), OutOfRange> {
        let text = value.to_string();
        let fitting = text.parse().ok().filter(|&value| value <= knob.max_value());
        let value = fitting.ok_or_else(|| OutOfRange { knob, value: excerpt(&text) })?;
        if value == knob.default_value() {
            self.changed.remove(&knob);
        } else {
            self.changed.insert(knob, value);
        }
        Ok(())
    }

    /// Every knob with its value.
    pub fn knobs(&self) -> impl Iterator<Item = (Knob, u16)> {
        Knob::all().map(|knob| (knob, self.value(knob)))
    }

    /// [`knob`](Self::knob), among those of link version 1.
    pub fn tunable(name: &str) -> Result<Tunable, SettingsError> {
        Self::knob(name)?.tunable().ok_or_else(|| SettingsError::Unknown(excerpt(name)))
    }

    pub fn get(&self, tunable: Tunable) -> u16 {
        self.value(tunable.into())
    }

    /// Refuses a value that the register cannot hold.
    pub fn set(&mut self, tunable: Tunable, value: i64) -> Result<(), SettingsError> {
        let out_of_range = |OutOfRange { value, .. }| SettingsError::Range { tunable, value };
        self.turn(tunable.into(), value).map_err(out_of_range)
    }

    pub(crate) fn with_searches(&self, searches: u8) -> Self {
        let mut settings = self.clone();
        settings.turn(Knob::SEARCHES, searches).expect("no build has more than the register holds");
        settings
    }

    /// The same, with every technique off that can pass a move over or search it less deeply.
    pub(super) fn full_width(&self) -> Self {
        use Tunable::*;
        let pruning = [ReverseFutilityDepth, NullMoveDepth, LateMoveDepth, FutilityDepth];
        let reducing =
            [MissingHintDepth, ReductionBase, ReductionScale, ReductionWorsening, ReductionHistory];
        let later = [Knob::SINGULAR_DEPTH, Knob::REDUCTION_CUT_NODE];
        let knobs = pruning.into_iter().chain(reducing).map(Knob::from).chain(later);
        let mut settings = self.clone();
        settings.changed.extend(knobs.map(|knob| (knob, 0)));
        settings
    }

    /// [`knobs`](Self::knobs), among those of link version 1.
    pub fn iter(&self) -> impl Iterator<Item = (Tunable, u16)> {
        Tunable::ALL.iter().map(|&tunable| (tunable, self.get(tunable)))
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        FileError::reading(path, || {
            let lines = Lines::new("settings", File::open(path)?);
            let text = lines.read_settings().map_err(|problem| match problem.line {
                Some(line) => format!("line {line}: {}", problem.cause),
                None => problem.cause,
            })?;
            Ok(text.parse()?)
        })
    }
}

impl FromStr for Settings {
    type Err = SettingsError;

    fn from_str(text: &str) -> Result<Self, SettingsError> {
        let mut file = text.parse::<toml::Table>().map_err(|error| {
            let before = &text.as_bytes()[..error.span().map_or(0, |at| at.start.min(text.len()))];
            let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
            SettingsError::Syntax { line, message: error.message().to_owned() }
        })?;
        let version = file.remove("version").ok_or(SettingsError::NoVersion)?;
        if version.as_integer() != Some(SETTINGS_VERSION) {
            return Err(SettingsError::Version(excerpt(&version.to_string())));
        }
        let (mut settings, mut named) = (Self::default(), BTreeSet::new());
        for (key, entry) in file {
            let Some(table) = entry.as_table().filter(|_| key == "tunables") else {
                return Err(SettingsError::Stray(excerpt(&key)));
            };
            for (name, value) in table {
                let knob = Self::knob(name)?;
                if named.replace(knob).is_some() {
                    return Err(SettingsError::Twice(knob.name()));
                }
                settings.turn(knob, value).map_err(|error| error.in_file(text))?;
            }
        }
        Ok(settings)
    }
}

impl fmt::Display for Settings {
    /// Writes every value, so that the file means the same when a default changes.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version = {SETTINGS_VERSION}\n\n[tunables]")?;
        self.knobs().try_for_each(|(knob, value)| writeln!(f, "{} = {value}", knob.name()))
    }
}
