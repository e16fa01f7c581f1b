//! A file that is written whole.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{Kind, Store};
use crate::atomic;

/// A path that a command may write, checked before the work starts.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    force: bool,
    /// The file as it was when it was checked or last written.
    seen: Option<Stamp>,
}

type Stamp = (u64, Option<SystemTime>);

/// `None` where there is nothing to lose: no file, an empty one, or a device.
fn stamp(path: &Path) -> Option<Stamp> {
    let found = fs::metadata(path).ok().filter(|found| found.is_file() && found.len() > 0)?;
    Some((found.len(), found.modified().ok()))
}

fn refusal(path: &Path, cause: &str) -> io::Error {
    let message = format!("{}: {cause}, and is left alone; --force replaces it", path.display());
    io::Error::new(ErrorKind::AlreadyExists, message)
}

impl Store {
    /// An output that the user named, which may replace a file of its own kind.
    pub fn output(&self, path: &Path, kind: Kind) -> io::Result<Output> {
        self.output_unless(path, |file| {
            Ok((!kind.fits(&file, self.dialect)?).then(|| format!("it is not {}", kind.name)))
        })
    }

    /// An output that may replace a file unless `objection` gives a cause, such as "it is another
    /// job's".
    pub fn output_unless(
        &self,
        path: &Path,
        objection: impl FnOnce(File) -> io::Result<Option<String>>,
    ) -> io::Result<Output> {
        atomic::check_writable(path)?;
        let seen = stamp(path);
        if seen.is_some() && !self.force {
            let objection = File::open(path).and_then(objection);
            if let Some(cause) = objection.map_err(|error| atomic::unwritable(path, &error))? {
                return Err(refusal(path, &cause));
            }
        }
        Ok(Output { path: path.to_owned(), force: self.force, seen })
    }
}

impl Output {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&mut self, contents: impl AsRef<[u8]>) -> io::Result<()> {
        self.write_with(|out| out.write_all(contents.as_ref()))
    }

    /// Replaces the file in one step, unless something else has written it in the meantime.
    pub fn write_with(
        &mut self,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if !self.force && stamp(&self.path).is_some_and(|found| Some(found) != self.seen) {
            return Err(refusal(&self.path, "it was changed during the work"));
        }
        atomic::write_with(&self.path, fill)?;
        self.seen = stamp(&self.path);
        Ok(())
    }
}
