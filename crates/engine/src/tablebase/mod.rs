//! Syzygy endgame tables. The host looks up the root's moves and bars the worse ones in the core,
//! so they serve every backend alike.
//!
//! ```
//! use cellmate_engine::{backend::Backend, chess::{Driver, Game, Limits}, tablebase::Tablebase};
//!
//! let tables = Tablebase::open("no such folder");
//! assert!(tables.take_warnings()[0].contains("no such folder"));
//! let mut driver = Driver::open(&Backend::Model)?;
//! assert!(tables.search(&mut driver, &Game::default(), &Limits::depth(2))?.best().is_some());
//! # Ok::<(), cellmate_engine::chess::Error>(())
//! ```

mod ranking;
mod search;

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fmt, io,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use shakmaty::{Chess, KnownOutcome, Move, Position};
use shakmaty_syzygy::{AmbiguousWdl, Metric, ProbeError, SyzygyError};

pub(crate) use ranking::Ranking;

use crate::chess::{Driver, Error, Found, Game, Limits, Watcher};

type Tables = shakmaty_syzygy::Tablebase<Chess>;

/// A set of tables, which by default is empty. No fault in it stops play: the position is then
/// searched as usual, and [`take_warnings`](Self::take_warnings) tells why.
#[derive(Default)]
pub struct Tablebase {
    tables: Tables,
    files: usize,
    /// Each with whether it has been taken, so that none is given twice.
    warnings: Mutex<BTreeMap<String, bool>>,
}

impl Tablebase {
    /// Takes the tables in these folders, which are separated as in `PATH`.
    pub fn open(folders: impl AsRef<OsStr>) -> Self {
        let mut tablebase = Self::default();
        for folder in std::env::split_paths(&folders).filter(|path| path != Path::new("")) {
            match tablebase.add_folder(&folder) {
                Ok(0) => tablebase.warn(format!("{} holds no tables", folder.display())),
                Ok(files) => tablebase.files += files,
                Err(error) => tablebase.warn(format!("{}: {error}", folder.display())),
            }
        }
        tablebase
    }

    /// The library's own way gives up on a folder at its first bad file, and does not name it.
    fn add_folder(&mut self, folder: &Path) -> io::Result<usize> {
        let mut files = 0;
        for entry in folder.read_dir()? {
            let path = entry?.path();
            match self.tables.add_file(&path) {
                Ok(()) => files += 1,
                Err(error) if error.kind() == io::ErrorKind::InvalidInput => {}
                Err(error) => self.warn(format!("{} is left out: {error}", path.display())),
            }
        }
        Ok(files)
    }

    pub fn files(&self) -> usize {
        self.files
    }

    /// The men in the largest table, kings included.
    pub fn men(&self) -> usize {
        self.tables.max_pieces()
    }

    /// What has gone wrong since the last call.
    pub fn take_warnings(&self) -> Vec<String> {
        let mut warnings = self.warnings();
        let fresh = warnings.iter_mut().filter_map(|(text, taken)| {
            (!std::mem::replace(taken, true)).then(|| format!("Syzygy: {text}"))
        });
        fresh.collect()
    }

    /// Like [`Driver::search`]. In a position that the tables hold, the move keeps its result
    /// under the fifty-move rule, and the score is that result: 0, a mate, or 10,000 either way.
    pub fn search(
        &self,
        driver: &mut Driver,
        game: &Game,
        limits: &Limits,
    ) -> Result<Found, Error> {
        self.search_watched(driver, game, limits, &mut ())
    }

    /// Like [`search`](Self::search), with a watcher that sees progress and can stop it.
    pub fn search_watched(
        &self,
        driver: &mut Driver,
        game: &Game,
        limits: &Limits,
        watcher: &mut dyn Watcher,
    ) -> Result<Found, Error> {
        match self.rank(game, &limits.root_moves) {
            Some(ranking) => ranking.search(driver, game, limits, watcher),
            None => driver.search_watched(game, limits, watcher),
        }
    }

    /// The result with best play under the fifty-move rule, where the tables leave no doubt of it.
    pub fn outcome(&self, position: &Chess) -> Option<KnownOutcome> {
        let result = self.look_up(position, || match position.halfmoves() {
            0 => Ok(self.tables.probe_wdl_after_zeroing(position)?.into()),
            _ => Ok(self.tables.probe_wdl(position)?),
        })?;
        match result {
            AmbiguousWdl::Win => Some(KnownOutcome::Decisive { winner: position.turn() }),
            AmbiguousWdl::Loss => Some(KnownOutcome::Decisive { winner: !position.turn() }),
            AmbiguousWdl::MaybeWin | AmbiguousWdl::MaybeLoss => None,
            _ => Some(KnownOutcome::Draw),
        }
    }

    /// Ranks these moves, or with none given all.
    pub(crate) fn rank(&self, game: &Game, root_moves: &[Move]) -> Option<Ranking> {
        let rank = |metric| Ranking::probe(&self.tables, game, root_moves, metric);
        self.look_up(game.position(), || match rank(Metric::Dtz) {
            Err(
                fault @ Fault::Probe(
                    SyzygyError::MissingTable { metric: Metric::Dtz, .. }
                    | SyzygyError::ProbeFailed { metric: Metric::Dtz, .. },
                ),
            ) => {
                self.warn(format!("{fault}; without it a win may be lost to the fifty-move rule"));
                rank(Metric::Wdl)
            }
            ranking => ranking,
        })?
    }

    fn look_up<T>(&self, position: &Chess, probe: impl FnOnce() -> Result<T, Fault>) -> Option<T> {
        if position.board().occupied().count() > self.men() || position.castles().any() {
            return None;
        }
        // Few people have every table of their largest size, so that is worth no warning.
        let absent = || {
            matches!(
                self.tables.probe_wdl_after_zeroing(position),
                Err(SyzygyError::MissingTable { .. })
            )
        };
        let failed = |fault: &Fault| {
            if !absent() {
                self.warn(format!("{fault}; play goes on without it"));
            }
        };
        probe().inspect_err(failed).ok()
    }

    fn warn(&self, text: String) {
        self.warnings().entry(text).or_default();
    }

    fn warnings(&self) -> MutexGuard<'_, BTreeMap<String, bool>> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tablebase({} files)", self.files)
    }
}

enum Fault {
    Probe(SyzygyError),
    /// A position's result is not the best of its moves' results.
    Contradiction(shakmaty_syzygy::Material),
}

impl From<SyzygyError> for Fault {
    fn from(error: SyzygyError) -> Self {
        Self::Probe(error)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let extension =
            |metric: &Metric| if matches!(metric, Metric::Wdl) { "rtbw" } else { "rtbz" };
        match self {
            Self::Contradiction(men) => {
                write!(f, "{men}.rtbw, or a table that it leads to, is damaged")
            }
            Self::Probe(SyzygyError::MissingTable { metric, material }) => {
                write!(f, "{material}.{} is missing", extension(metric))
            }
            Self::Probe(SyzygyError::ProbeFailed { metric, material, error }) => {
                write!(f, "{material}.{} ", extension(metric))?;
                match &**error {
                    ProbeError::Read { error } => write!(f, "cannot be read: {error}"),
                    _ => f.write_str("is damaged"),
                }
            }
            Self::Probe(other) => other.fmt(f),
        }
    }
}
