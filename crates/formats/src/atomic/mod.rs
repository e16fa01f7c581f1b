//! Writing a file so that a crash leaves the old contents or the new, never a part.

pub(crate) mod leftovers;
pub(crate) mod lock;
pub(crate) mod splice;

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

/// Replaces a file's contents, unless it is read-only or a game is being recorded in it. An error
/// names the path.
pub fn write(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    write_with(path, |out| out.write_all(contents.as_ref()))
}

/// Replaces a file's contents with what `fill` writes, unless `fill` fails.
pub fn write_with(
    path: impl AsRef<Path>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let path = path.as_ref();
    replace(path, fill).map_err(|error| unwritable(path, &error))
}

/// Fails where [`write`] would, so that a long job can refuse before it starts.
pub fn check_writable(path: impl AsRef<Path>) -> io::Result<()> {
    let path = path.as_ref();
    let outcome = match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok(()),
        _ => {
            let target = real_path(path);
            leftovers::clear(folder_of(&target));
            lock::for_replacing(&target).and(tempfile::tempfile_in(folder_of(&target))).map(drop)
        }
    };
    outcome.map_err(|error| unwritable(path, &error))
}

pub(crate) fn unwritable(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: cannot be written: {error}", path.display()))
}

/// Where a link leads.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(file);
        fill(&mut out)?;
        out.flush()
    };
    let old = fs::metadata(path).ok();
    // A device or a pipe is written to, not replaced.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill(&File::create(path)?);
    }
    let target = real_path(path);
    let _held = lock::for_replacing(&target)?;
    let draft = tempfile::Builder::new()
        .prefix(leftovers::DRAFT_PREFIX)
        .make_in(folder_of(&target), lock::create)?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    fill(draft.as_file())?;
    draft.as_file().sync_all()?;
    draft.persist(&target).map_err(|failure| failure.error)?;
    Ok(())
}
