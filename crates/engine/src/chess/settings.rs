//! The settings file: values for the core's tunable registers.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
    fs::File,
    path::Path,
    str::FromStr,
};

use cellmate_formats::{excerpt, text::Lines};
use cellmate_link::chess::Tunable;

use super::FileError;

/// The version of the settings file that this program writes.
pub const SETTINGS_VERSION: i64 = 1;

/// A value for every [`Tunable`]. Its text form is TOML, in which a missing name has its default.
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
    changed: BTreeMap<Tunable, u16>,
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

fn tunable_names() -> String {
    Tunable::ALL.iter().map(|tunable| tunable.name()).collect::<Vec<_>>().join(", ")
}

impl Settings {
    /// The tunable of this name, in any case.
    pub fn tunable(name: &str) -> Result<Tunable, SettingsError> {
        let known = Tunable::ALL.iter().find(|tunable| tunable.name().eq_ignore_ascii_case(name));
        known.copied().ok_or_else(|| SettingsError::Unknown(excerpt(name)))
    }

    pub fn get(&self, tunable: Tunable) -> u16 {
        self.changed.get(&tunable).copied().unwrap_or(tunable.default_value())
    }

    /// Refuses a value that the register cannot hold.
    pub fn set(&mut self, tunable: Tunable, value: i64) -> Result<(), SettingsError> {
        let fitting = u16::try_from(value).ok().filter(|&value| value <= tunable.max_value());
        let value =
            fitting.ok_or_else(|| SettingsError::Range { tunable, value: value.to_string() })?;
        if value == tunable.default_value() {
            self.changed.remove(&tunable);
        } else {
            self.changed.insert(tunable, value);
        }
        Ok(())
    }

    /// The same, with every technique off that can pass a move over or search it less deeply.
    pub(super) fn full_width(&self) -> Self {
        use Tunable::*;
        let pruning = [ReverseFutilityDepth, NullMoveDepth, LateMoveDepth, FutilityDepth];
        let reducing =
            [MissingHintDepth, ReductionBase, ReductionScale, ReductionWorsening, ReductionHistory];
        let mut settings = self.clone();
        settings.changed.extend(pruning.into_iter().chain(reducing).map(|tunable| (tunable, 0)));
        settings
    }

    /// Every tunable with its value.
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
                let tunable = Self::tunable(name)?;
                if named.replace(tunable).is_some() {
                    return Err(SettingsError::Twice(tunable.name()));
                }
                let not_whole =
                    || SettingsError::Range { tunable, value: excerpt(&value.to_string()) };
                settings.set(tunable, value.as_integer().ok_or_else(not_whole)?)?;
            }
        }
        Ok(settings)
    }
}

impl fmt::Display for Settings {
    /// Writes every value, so that the file means the same when a default changes.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "version = {SETTINGS_VERSION}\n\n[tunables]")?;
        self.iter().try_for_each(|(tunable, value)| writeln!(f, "{} = {value}", tunable.name()))
    }
}
