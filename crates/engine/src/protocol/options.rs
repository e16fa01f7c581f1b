//! The engine's options, which both protocols offer.

use std::{
    path::Path,
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use cellmate_formats::{chess960::Variant, excerpt};
use cellmate_link::chess::{Build, Knob, MAX_SKILL};
use cellmate_model::chess::Network;
use shakmaty::{Chess, Position};

use crate::{
    backend::Backend,
    book::Book,
    chess::{
        Settings, load_network,
        rating::{RATINGS, level_rated},
    },
    tablebase::Tablebase,
    time::{Budget, Clock},
};

const DEFAULT_OVERHEAD_MS: u32 = 30;
const MAX_OVERHEAD_MS: u32 = 10_000;

/// More than the legal moves of any position.
const MAX_LINES: u32 = 256;

/// GUIs refuse a value beyond the range offered, so these are wider than any backend has.
const MAX_THREADS: u32 = 1024;
const MAX_HASH_MB: u32 = 1 << 20;
const MIN_ELO: u32 = 100;
const MAX_ELO: u32 = 4000;
const DEFAULT_ELO: u32 = 1500;

/// All that a core can use.
const DEFAULT_HASH_MB: u32 = 1 << (Build::MAX_MEMORY_BITS - Build::MEGABYTE_BITS);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name {
    Backend,
    Threads,
    Hash,
    Skill,
    Lines,
    Overhead,
    Ponder,
    OwnBook,
    BookFile,
    EvalFile,
    SettingsFile,
    SyzygyPath,
    ClearHash,
    ShowWdl,
    Opponent,
    Chess960,
    LimitStrength,
    Elo,
}

/// What a GUI shows for an option, with its present value.
pub enum Widget {
    Check(bool),
    Spin { value: u32, min: u32, max: u32 },
    Text(String),
    File,
    Button,
}

impl Name {
    pub const ALL: [(Self, &str); 18] = [
        (Self::Backend, "Backend"),
        (Self::Threads, "Threads"),
        (Self::Hash, "Hash"),
        (Self::Skill, "Skill Level"),
        (Self::Lines, "MultiPV"),
        (Self::Overhead, "Move Overhead"),
        (Self::Ponder, "Ponder"),
        (Self::OwnBook, "OwnBook"),
        (Self::BookFile, "BookFile"),
        (Self::EvalFile, "EvalFile"),
        (Self::SettingsFile, "SettingsFile"),
        (Self::SyzygyPath, "SyzygyPath"),
        (Self::ClearHash, "Clear Hash"),
        (Self::ShowWdl, "UCI_ShowWDL"),
        (Self::Opponent, "UCI_Opponent"),
        (Self::Chess960, "UCI_Chess960"),
        (Self::LimitStrength, "UCI_LimitStrength"),
        (Self::Elo, "UCI_Elo"),
    ];

    /// Case and spaces do not matter.
    pub fn find(text: &str) -> Result<Self, String> {
        let plain = |text: &str| text.replace(char::is_whitespace, "").to_ascii_lowercase();
        let wanted = plain(text);
        let found = Self::ALL.iter().find(|(_, label)| plain(label) == wanted);
        found
            .map(|&(name, _)| name)
            .ok_or_else(|| format!("there is no option `{}`", excerpt(text)))
    }

    fn label(self) -> &'static str {
        Self::ALL[self as usize].1
    }
}

#[derive(Clone)]
pub struct Options {
    pub backend: Backend,
    skill: u8,
    limit_strength: bool,
    elo: u32,
    pub chess960: bool,
    pub lines: usize,
    pub ponder: bool,
    pub show_wdl: bool,
    /// `None` for the core's own.
    pub network: Option<Arc<Network>>,
    pub settings: Settings,
    pub tablebase: Option<Arc<Tablebase>>,
    /// These two are as asked for.
    pub hash_mb: u32,
    threads: Option<u32>,
    overhead_ms: u32,
    own_book: bool,
    /// `None` after a book failed to open, so that no other is played in its place.
    book: Option<Arc<Mutex<Book>>>,
}

impl Options {
    pub fn new(backend: Backend) -> Self {
        Self {
            backend,
            skill: MAX_SKILL,
            limit_strength: false,
            elo: DEFAULT_ELO,
            chess960: false,
            lines: 1,
            ponder: false,
            show_wdl: false,
            network: None,
            settings: Settings::default(),
            tablebase: None,
            hash_mb: DEFAULT_HASH_MB,
            threads: None,
            overhead_ms: DEFAULT_OVERHEAD_MS,
            own_book: false,
            book: Some(Arc::new(Book::built_in().into())),
        }
    }

    pub fn widget(&self, name: Name) -> Widget {
        match name {
            Name::Backend => Widget::Text(self.backend.to_string()),
            Name::Threads => {
                Widget::Spin { value: self.searches(Build::ENGINE), min: 1, max: MAX_THREADS }
            }
            Name::Hash => Widget::Spin { value: self.hash_mb, min: 1, max: MAX_HASH_MB },
            Name::Skill => Widget::Spin { value: self.skill.into(), min: 0, max: MAX_SKILL.into() },
            Name::Lines => Widget::Spin { value: self.lines as u32, min: 1, max: MAX_LINES },
            Name::Overhead => {
                Widget::Spin { value: self.overhead_ms, min: 0, max: MAX_OVERHEAD_MS }
            }
            Name::Ponder => Widget::Check(self.ponder),
            Name::OwnBook => Widget::Check(self.own_book),
            Name::BookFile | Name::EvalFile | Name::SettingsFile | Name::SyzygyPath => Widget::File,
            Name::ClearHash => Widget::Button,
            Name::ShowWdl => Widget::Check(self.show_wdl),
            Name::Opponent => Widget::Text("<empty>".into()),
            Name::Chess960 => Widget::Check(self.chess960),
            Name::LimitStrength => Widget::Check(self.limit_strength),
            Name::Elo => Widget::Spin { value: self.elo, min: MIN_ELO, max: MAX_ELO },
        }
    }

    /// A value that is refused changes nothing, except that a bad book leaves no book.
    pub fn set(&mut self, name: Name, value: &str) -> Result<(), String> {
        let outcome = if name == Name::BookFile { "no book is used" } else { "it stays as it was" };
        self.assign(name, value).map_err(|cause| format!("{}: {cause}; {outcome}", name.label()))
    }

    fn assign(&mut self, name: Name, value: &str) -> Result<(), Box<dyn std::error::Error>> {
        match name {
            Name::Backend => self.backend = unquoted(value).parse()?,
            Name::Threads => self.threads = Some(whole(value, 1, u32::MAX)?.min(MAX_THREADS)),
            Name::Hash => self.hash_mb = whole(value, 1, u32::MAX)?.min(MAX_HASH_MB),
            Name::Skill => self.skill = whole(value, 0, MAX_SKILL.into())? as u8,
            Name::Lines => self.lines = whole(value, 1, u32::MAX)?.min(MAX_LINES) as usize,
            Name::Overhead => self.overhead_ms = whole(value, 0, MAX_OVERHEAD_MS)?,
            Name::Ponder => self.ponder = check(value)?,
            Name::OwnBook => self.own_book = check(value)?,
            Name::BookFile => {
                self.book = None;
                let book = path(value).map_or_else(|| Ok(Book::built_in()), Book::open)?;
                self.book = Some(Arc::new(book.into()));
            }
            Name::EvalFile => {
                self.network = path(value).map(load_network).transpose()?.map(Arc::new)
            }
            Name::SettingsFile => {
                self.settings = path(value).map(Settings::load).transpose()?.unwrap_or_default();
            }
            Name::SyzygyPath => self.tablebase = path(value).map(Tablebase::open).map(Arc::new),
            Name::ShowWdl => self.show_wdl = check(value)?,
            Name::Chess960 => self.chess960 = check(value)?,
            Name::LimitStrength => self.limit_strength = check(value)?,
            Name::Elo => self.elo = whole(value, MIN_ELO, MAX_ELO)?,
            Name::ClearHash | Name::Opponent => {}
        }
        Ok(())
    }

    /// What has come of an option's value, where the user may expect something else.
    pub fn remark(&self, name: Name) -> Option<String> {
        match name {
            Name::SyzygyPath => {
                let tables = self.tablebase.as_ref().filter(|tables| tables.files() > 0)?;
                Some(format!("SyzygyPath: {} files, of up to {} men", tables.files(), tables.men()))
            }
            Name::Elo if self.limit_strength => {
                let (elo, level) = (self.elo, self.level());
                let rating = RATINGS[usize::from(level - 1)];
                Some(format!("UCI_Elo: {elo} is played as level {level}, rated about {rating}"))
            }
            _ => None,
        }
    }

    /// The searches wanted of a core. A board runs them all in the time of one, but a computer does not.
    pub fn searches(&self, build: Build) -> u32 {
        self.threads.unwrap_or(match self.backend {
            Backend::Port(_) => build.searches.into(),
            Backend::Sim | Backend::Model => self.settings.value(Knob::SEARCHES).max(1).into(),
        })
    }

    /// The level to play at. A limit on the strength overrules `Skill Level`.
    pub fn level(&self) -> u8 {
        if self.limit_strength { level_rated(self.elo) } else { self.skill }
    }

    pub fn variant(&self) -> Variant {
        if self.chess960 { Variant::Chess960 } else { Variant::Standard }
    }

    /// The book to play from, if any.
    pub fn book(&self) -> Option<MutexGuard<'_, Book>> {
        self.book.as_ref().filter(|_| self.own_book)?.lock().ok()
    }

    /// The time for a move in this position on this clock.
    pub fn budget(&self, clock: Clock, position: &Chess) -> Budget {
        let Budget { soft, hard } = clock.allocate(self.overhead());
        let soft = match position.legal_moves().len() {
            1 => Duration::ZERO,
            // Each move guessed right will be partly paid for by the opponent.
            _ if self.ponder => (soft * 5 / 4).min(hard),
            _ => soft,
        };
        Budget { soft, hard }
    }

    /// The time for a move that must arrive within `limit`. The overhead takes at most half.
    pub fn budget_within(&self, limit: Duration) -> Budget {
        Budget::fixed(limit - self.overhead().min(limit / 2))
    }

    fn overhead(&self) -> Duration {
        Duration::from_millis(self.overhead_ms.into())
    }
}

fn whole(value: &str, min: u32, max: u32) -> Result<u32, String> {
    let number = value.parse().ok().filter(|number| (min..=max).contains(number));
    let range = if max == u32::MAX { "up".into() } else { format!("to {max}") };
    number.ok_or_else(|| format!("`{}` is not a whole number from {min} {range}", excerpt(value)))
}

fn check(value: &str) -> Result<bool, String> {
    match value.to_ascii_lowercase().as_str() {
        "true" | "1" | "on" => Ok(true),
        "false" | "0" | "off" => Ok(false),
        _ => Err(format!("`{}` is neither true nor false", excerpt(value))),
    }
}

fn unquoted(value: &str) -> &str {
    value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(value)
}

/// `None` for the built-in one.
fn path(value: &str) -> Option<&Path> {
    match unquoted(value) {
        "" | "<empty>" => None,
        // To the readers of files this name means standard input, which carries the protocol.
        "-" => Some(Path::new("./-")),
        name => Some(Path::new(name)),
    }
}
