//! Where records go.

use std::{
    env, fs,
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use anyhow::Context;

use crate::messages;

/// A file that the user named, or one in the data folder that gets its name when first needed.
pub struct Place {
    path: Option<PathBuf>,
    extension: &'static str,
}

impl Place {
    pub fn new(path: Option<PathBuf>, extension: &'static str) -> Self {
        Self { path, extension }
    }

    pub fn is_known(&self) -> bool {
        self.path.is_some()
    }

    pub fn set(&mut self, path: &Path) {
        self.path = Some(path.to_owned());
    }

    pub fn path(&mut self) -> anyhow::Result<&Path> {
        let path = match self.path.take() {
            Some(path) => path,
            None => {
                let folder =
                    data_folder().context("there is no data folder: set HOME, or give --pgn")?;
                let folder = folder.join("cellmate").join("games");
                fs::create_dir_all(&folder)
                    .with_context(|| format!("cannot make {}", folder.display()))?;
                let [year, month, day] = today();
                let path = claim_numbered(
                    &folder.join(format!("{year}-{month:02}-{day:02}.{}", self.extension)),
                )?;
                messages::say(format_args!("Saving to {}", path.display()));
                path
            }
        };
        Ok(self.path.insert(path))
    }
}

/// Makes the first of `NAME-1.EXT`, `NAME-2.EXT` and so on that does not exist yet.
pub fn claim_numbered(path: &Path) -> anyhow::Result<PathBuf> {
    let mut number = 0;
    loop {
        number += 1;
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        let numbered =
            path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default());
        match fs::File::create_new(&numbered) {
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {}
            made => {
                return made
                    .with_context(|| format!("cannot make {}", numbered.display()))
                    .and(Ok(numbered));
            }
        }
    }
}

fn data_folder() -> Option<PathBuf> {
    let variable = |name| env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual =
        if cfg!(target_vendor = "apple") { "Library/Application Support" } else { ".local/share" };
    variable("XDG_DATA_HOME")
        .or_else(|| variable("APPDATA"))
        .or_else(|| Some(variable("HOME")?.join(usual)))
}

/// The year, month and day in UTC.
pub fn today() -> [u64; 3] {
    date(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs() / 86_400)
}

fn date(mut days: u64) -> [u64; 3] {
    let (mut year, mut month) = (1970u64, 0);
    loop {
        let leap =
            year.is_multiple_of(4) && (!year.is_multiple_of(100) || year.is_multiple_of(400));
        let length = [31, 28 + u64::from(leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if days < length {
            return [year, month as u64 + 1, days + 1];
        }
        days -= length;
        month = (month + 1) % 12;
        year += u64::from(month == 0);
    }
}

#[test]
fn dates_count_leap_days() {
    assert_eq!([0, 11_016, 19_722].map(date), [[1970, 1, 1], [2000, 2, 29], [2023, 12, 31]]);
}
