//! The option that names endgame tables.

use std::ffi::OsString;

use cellmate_engine::tablebase::Tablebase;

use crate::messages;

#[derive(clap::Args)]
pub struct Tables {
    /// Folders of Syzygy tables, separated as in PATH, to decide the endings that they hold
    #[arg(long, value_name = "FOLDERS")]
    pub syzygy: Option<OsString>,
}

impl Tables {
    /// With no folder given, the set is empty.
    pub fn open(&self) -> Tablebase {
        let tables = self.syzygy.as_ref().map(Tablebase::open).unwrap_or_default();
        tell_warnings(&tables);
        tables
    }
}

pub fn tell_warnings(tables: &Tablebase) {
    tables.take_warnings().into_iter().for_each(messages::warn);
}
