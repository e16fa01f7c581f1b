//! The flags that say how files are read and written.

use cellmate_formats::{Dialect, Encoding, Language, chess960::Variant, store::Store};

use crate::messages;

#[derive(clap::Args, Clone, Copy)]
pub struct Reading {
    /// The encoding of the files read, such as windows-1251 [default: UTF-8]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// The language of the piece letters in the moves read, such as de, fr, es or ru
    #[arg(long, value_name = "CODE", default_value_t)]
    language: Language,
}

impl Reading {
    pub fn dialect(self) -> Dialect {
        Dialect::new(self.encoding, self.language)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct Rules {
    /// standard, chess960, or double960 for a shuffle of each side's own. Most Chess960 positions
    /// are known without it
    #[arg(long, value_name = "NAME", default_value_t)]
    pub variant: Variant,
}

impl Rules {
    pub fn applied_to(self, mut dialect: Dialect) -> Dialect {
        dialect.variant = self.variant;
        dialect
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct Writing {
    /// Write even to a file that holds something else
    #[arg(long)]
    force: bool,
}

impl Writing {
    pub fn store(self) -> Store {
        let mut store = Store::default();
        store.force = self.force;
        store.tell = |notice| messages::say(notice);
        store
    }
}

/// For a command that both reads and writes.
#[derive(clap::Args, Clone, Copy)]
pub struct Files {
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    writing: Writing,
}

impl Files {
    pub fn store(self) -> Store {
        let mut store = self.writing.store();
        store.dialect = self.reading.dialect();
        store
    }
}
