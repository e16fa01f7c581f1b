//! A locked file whose last game is being written. What comes before it is never touched.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Seek},
    mem,
    path::{Path, PathBuf},
};

use super::{Kind, Store, names};
use crate::{
    Dialect, Encoding,
    atomic::{
        self, leftovers,
        lock::{self, Locked},
        splice::{self, Splice, read_at},
    },
    text,
};

enum Place {
    Named(PathBuf),
    /// The first free number after this name, chosen when there is something to save.
    Numbered(PathBuf),
    /// Likewise, after today's date in the games folder.
    Dated,
    /// Nothing is ever written, so closed games gather in the backlog.
    Memory,
}

/// A file of games, held against other programs from its opening or its first save.
///
/// The *open game* is the one that [`save`](Self::save) replaces. If another program has changed the
/// file's end, the open game is added after that. A file of a kind that holds one game moves its
/// earlier game to a numbered file.
pub struct GameFile {
    pub(super) store: Store,
    kind: Kind,
    place: Place,
    pub(super) held: Option<Locked>,
    /// The open game as the file has it.
    saved: String,
    /// The open game as it should be, while that could not be written.
    unsaved: Option<String>,
    /// Closed games that could not be written yet.
    backlog: String,
}

/// The encoding that a file's text is in, and is added in.
pub(super) fn encoding_of(file: &File, dialect: Dialect) -> io::Result<Encoding> {
    let marked = encoding_rs::Encoding::for_bom(&read_at(file, 0, 3)?);
    let marked = marked.map(|(encoding, _)| Encoding(encoding));
    Ok(marked.or(dialect.encoding).unwrap_or(Encoding(encoding_rs::UTF_8)))
}

impl Store {
    /// Opens and checks the file now. One that is missing is made by the first save.
    pub fn game_file(&self, path: &Path, kind: Kind) -> io::Result<GameFile> {
        let mut file = self.spare_game_file(path, kind);
        file.hold(path, false)?;
        Ok(file)
    }

    /// A file that may never be needed, and so is not looked at before the first save.
    pub fn spare_game_file(&self, path: &Path, kind: Kind) -> GameFile {
        GameFile::new(*self, kind, Place::Named(path.to_owned()))
    }

    /// A new file in the [games folder](super::games_folder), made by the first save.
    pub fn dated_game_file(&self, kind: Kind) -> GameFile {
        GameFile::new(*self, kind, Place::Dated)
    }
}

impl GameFile {
    fn new(store: Store, kind: Kind, place: Place) -> Self {
        let (saved, backlog) = Default::default();
        Self { store, kind, place, held: None, saved, unsaved: None, backlog }
    }

    /// Stands in for a file where there are none, as in a web page.
    pub fn in_memory(kind: Kind) -> Self {
        Self::new(Store::default(), kind, Place::Memory)
    }

    /// A new numbered file beside this one, made by its first save.
    pub fn sibling(&self) -> Self {
        let place = match &self.place {
            Place::Named(path) => Place::Numbered(path.clone()),
            Place::Numbered(_) | Place::Dated => Place::Dated,
            Place::Memory => Place::Memory,
        };
        Self::new(self.store, self.kind, place)
    }

    /// `None` until a file that the user did not name has been made.
    pub fn path(&self) -> Option<&Path> {
        let Place::Named(path) = &self.place else { return None };
        Some(path)
    }

    /// Whether the file holds, or is to hold, anything but the open game.
    pub fn has_earlier_games(&self) -> bool {
        let start = self.held.as_ref().and_then(|file| self.start_of(file, &self.saved).ok());
        !self.backlog.is_empty() || start.is_some_and(|start| start != Some(0))
    }

    /// Makes this text the open game, if the file ends with it.
    pub fn reopen(&mut self, text: &str) -> bool {
        let start = self.held.as_ref().and_then(|file| self.start_of(file, text).ok().flatten());
        start.inspect(|_| text.clone_into(&mut self.saved)).is_some()
    }

    /// Leaves the open game as it is for good. The next save begins another.
    pub fn close_game(&mut self) {
        match self.unsaved.as_mut().filter(|_| !self.kind.holds_one_game) {
            Some(text) => self.backlog += &mem::take(text),
            None => self.saved.clear(),
        }
    }

    /// Hands over the closed games that are not written. In memory, that is all of them.
    pub(super) fn take_closed(&mut self) -> String {
        mem::take(&mut self.backlog)
    }

    /// Replaces the open game; an empty text removes it. What fails is tried again by the next save.
    pub fn save(&mut self, text: &str) -> io::Result<()> {
        if text.is_empty() && self.saved.is_empty() && self.backlog.is_empty() {
            self.unsaved = None;
            return Ok(());
        }
        self.unsaved = Some(text.to_owned());
        let Some(path) = self.settle_name()? else { return Ok(()) };
        self.hold(&path, true)?;
        let whole = [&self.backlog, text].concat();
        match &self.held {
            Some(file) => match self.replace_open_game(file, &path, &whole) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {
                    self.replace_open_game(file, &path, &whole)
                }
                other => other,
            },
            // A device or a pipe is only written to.
            None => fs::write(&path, whole),
        }
        .map_err(|error| atomic::unwritable(&path, &error))?;
        self.saved = self.unsaved.take().unwrap_or_default();
        self.backlog.clear();
        Ok(())
    }

    /// `None` in memory.
    fn settle_name(&mut self) -> io::Result<Option<PathBuf>> {
        let pattern = match &self.place {
            Place::Named(path) => return Ok(Some(path.clone())),
            Place::Memory => return Ok(None),
            Place::Numbered(pattern) => pattern.clone(),
            Place::Dated => names::dated(self.kind.extension)?,
        };
        leftovers::clear(atomic::folder_of(&pattern));
        let (file, path) = names::create_numbered(&pattern)?;
        (self.store.tell)(&format!("Saving to {}", path.display()));
        (self.held, self.place) = (Some(file), Place::Named(path.clone()));
        Ok(Some(path))
    }

    /// Locks and checks the file, again if another has taken its place.
    fn hold(&mut self, path: &Path, create: bool) -> io::Result<()> {
        if self.held.as_ref().is_some_and(|file| file.is_at(path)) {
            return Ok(());
        }
        self.held = None;
        let unwritable = |error| atomic::unwritable(path, &error);
        if text::unpacked_name(path) != path {
            return Err(unwritable(io::Error::other("games cannot be added to a compressed file")));
        }
        atomic::check_writable(path)?;
        if !path.is_file() && (path.exists() || !create) {
            return Ok(());
        }
        let file = lock::for_editing(path, create).map_err(unwritable)?;
        if !self.store.force && !self.kind.fits(&file, self.store.dialect).map_err(unwritable)? {
            let (path, kind) = (path.display(), self.kind.name);
            let message =
                format!("{path}: it is not {kind}, and is left alone; --force uses it anyway");
            return Err(io::Error::new(ErrorKind::InvalidData, message));
        }
        self.held = Some(file);
        Ok(())
    }

    /// Where this text begins, if the file ends with it.
    fn start_of(&self, file: &File, text: &str) -> io::Result<Option<u64>> {
        let bytes = encoding_of(file, self.store.dialect)?.encode(text);
        let Some(start) = file.metadata()?.len().checked_sub(bytes.len() as u64) else {
            return Ok(None);
        };
        Ok((read_at(file, start, bytes.len())? == bytes).then_some(start))
    }

    fn replace_open_game(&self, file: &File, path: &Path, text: &str) -> io::Result<()> {
        let real_path = atomic::real_path(path);
        splice::recover(file, &real_path)?;
        let (mut offset, mut old) = match self.start_of(file, &self.saved)? {
            Some(start) => (start, self.saved.as_str()),
            None => {
                let path = path.display();
                (self.store.tell)(&format!("{path} has been changed, so the game is saved anew"));
                (file.metadata()?.len(), "")
            }
        };
        if self.kind.holds_one_game && offset > 0 {
            self.move_aside(file, path)?;
            (offset, old) = (0, "");
        }
        let encoding = encoding_of(file, self.store.dialect)?;
        let gap =
            if old.is_empty() && !text.is_empty() { gap(file, offset, encoding)? } else { "" };
        let [old, new, line_end] = [old, &[gap, text].concat(), "\n"].map(|s| encoding.encode(s));
        if old == new {
            return Ok(());
        }
        Splice { offset, old: &old, new: &new, line_end: &line_end }.apply(file, &real_path)
    }

    fn move_aside(&self, mut file: &File, path: &Path) -> io::Result<()> {
        let (aside, name) = names::create_numbered(path)?;
        file.rewind()?;
        let copied = io::copy(&mut file, &mut &*aside).and_then(|_| aside.sync_all());
        copied.inspect_err(|_| _ = fs::remove_file(&name))?;
        (self.store.tell)(&format!("The earlier game is now in {}", name.display()));
        file.set_len(0)
    }
}

/// What it takes to leave a blank line before `offset`.
fn gap(file: &File, offset: u64, encoding: Encoding) -> io::Result<&'static str> {
    let length = offset.min(8);
    let before = read_at(file, offset - length, length as usize)?;
    let ends_with = |text| before.ends_with(&encoding.encode(text));
    if before.is_empty() || ends_with("\n\n") || ends_with("\n\r\n") {
        return Ok("");
    }
    Ok(if ends_with("\n") { "\n" } else { "\n\n" })
}

impl Drop for GameFile {
    fn drop(&mut self) {
        // The disk may have room by now. The failure has been reported.
        _ = self.unsaved.take().map(|text| self.save(&text));
    }
}
