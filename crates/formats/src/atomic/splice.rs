//! Replaces the end of a file in place, so that neither a kill nor a full disk damages it.
//!
//! The old end and the new are padded with line ends to one length. The file first grows by padding,
//! which takes the space; then one write changes the text; then the padding is cut off. Only that
//! write can tear, so a note of both texts lies beside the file while it lasts.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

pub const PENDING_SUFFIX: &str = ".cellmate-pending";

/// A note is this, the offset and the length as eight little-endian bytes each, and the two texts.
const MAGIC: &[u8] = b"cellmate-pending 1\n";

/// Leaves room for the suffix in the 255 bytes that file systems allow.
const LONGEST_NAME: usize = 200;

pub fn pending_path(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = &name[..name.floor_char_boundary(LONGEST_NAME)];
    path.with_file_name(format!(".{name}{PENDING_SUFFIX}"))
}

/// Up to `length` bytes.
pub fn read_at(mut file: &File, offset: u64, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(offset))?;
    file.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn write_at(mut file: &File, offset: u64, bytes: &[u8]) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(bytes)
}

/// A change to the end of a locked file.
pub struct Splice<'a> {
    pub offset: u64,
    pub old: &'a [u8],
    pub new: &'a [u8],
    /// In the file's encoding.
    pub line_end: &'a [u8],
}

impl Splice<'_> {
    /// `path` is the file's own, and no link. After an error the file holds the old text, or
    /// [`recover`] will make it hold the new. `Interrupted` means that the file has just changed.
    pub fn apply(&self, file: &File, path: &Path) -> io::Result<()> {
        let length = self.old.len().max(self.new.len());
        let padded = |text: &[u8]| -> Vec<u8> {
            text.iter().chain(self.line_end.iter().cycle()).take(length).copied().collect()
        };
        let (old, new) = (padded(self.old), padded(self.new));
        let end_of = |text: &[u8]| self.offset + text.len() as u64;
        let pending = pending_path(path);
        let [offset, size] = [self.offset, length as u64].map(u64::to_le_bytes);
        let noted = File::create_new(&pending).and_then(|mut note| {
            note.write_all(&[MAGIC, &offset, &size, &old, &new].concat())?;
            note.sync_data()?;
            let is_unchanged = file.metadata()?.len() == end_of(self.old);
            is_unchanged.then_some(()).ok_or(ErrorKind::Interrupted.into())
        });
        noted.inspect_err(|_| _ = fs::remove_file(&pending))?;
        let written = write_at(file, end_of(self.old), &old[self.old.len()..])
            .and_then(|()| write_at(file, self.offset, &new))
            .and_then(|()| file.sync_data());
        let kept = if written.is_ok() { self.new } else { self.old };
        if written.is_err() {
            // This may stop where the first write did, and so still undo all of it.
            _ = write_at(file, self.offset, self.old);
            if read_at(file, self.offset, self.old.len())? != self.old {
                return written;
            }
        }
        // A longer file has had something added by a program that heeds no lock.
        if file.metadata()?.len() <= end_of(&new) {
            file.set_len(end_of(kept))?;
        }
        written.and(fs::remove_file(pending))
    }
}

/// `None` for a note that is not whole, which no write has followed.
fn parse_note(note: &[u8]) -> Option<(u64, &[u8], &[u8])> {
    let (offset, rest) = note.strip_prefix(MAGIC)?.split_first_chunk()?;
    let (length, texts) = rest.split_first_chunk()?;
    let (old, new) = texts.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    (old.len() == new.len()).then_some((u64::from_le_bytes(*offset), old, new))
}

/// Finishes a write that was torn, if the file's bytes are still as it left them.
pub fn recover(file: &File, path: &Path) -> io::Result<()> {
    let pending = pending_path(path);
    let note = match fs::read(&pending) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        other => other?,
    };
    if let Some((offset, old, new)) = parse_note(&note) {
        let found = read_at(file, offset, new.len()).unwrap_or_default();
        let is_mixture = found.len() == new.len()
            && found.iter().zip(old.iter().zip(new)).all(|(is, (was, to))| is == was || is == to);
        if is_mixture && found != old {
            write_at(file, offset, new)?;
            file.sync_data()?;
        }
    }
    fs::remove_file(pending)
}
