//! Files that this program holds against every other.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io::{self, ErrorKind},
    ops::Deref,
    path::Path,
};

use same_file::Handle;

/// An open file, locked until it is dropped or the program dies.
pub struct Locked(File);

impl Deref for Locked {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

impl Drop for Locked {
    fn drop(&mut self) {
        // Closing is not enough: a child that is just being started shares the lock.
        _ = self.0.unlock();
    }
}

impl Locked {
    /// False once the file has been removed, or replaced as editors do.
    pub fn is_at(&self, path: &Path) -> bool {
        let held = self.0.try_clone().and_then(Handle::from_file);
        held.is_ok_and(|held| Handle::from_path(path).is_ok_and(|found| found == held))
    }
}

fn in_use() -> io::Error {
    io::Error::new(ErrorKind::ResourceBusy, "another program is using it")
}

/// Permissions do not stop an administrator, nor a file's replacement, so they are looked at here.
fn check_permissions(path: &Path) -> io::Result<()> {
    match fs::metadata(path).is_ok_and(|found| found.permissions().readonly()) {
        true => Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only")),
        false => Ok(()),
    }
}

pub fn open(path: &Path, options: &OpenOptions) -> io::Result<Locked> {
    let file = options.open(path)?;
    // A file system without locks, as on some clusters, is no reason to stop.
    if let Err(TryLockError::WouldBlock) = file.try_lock() {
        return Err(in_use());
    }
    Some(Locked(file)).filter(|locked| locked.is_at(path)).ok_or_else(in_use)
}

/// Opens a file to change it in place.
pub fn for_editing(path: &Path, create: bool) -> io::Result<Locked> {
    check_permissions(path)?;
    open(path, File::options().read(true).write(true).create(create))
}

/// Holds a file, if there is one, while another takes its place.
pub fn for_replacing(path: &Path) -> io::Result<Option<Locked>> {
    check_permissions(path)?;
    match open(path, File::options().read(true)) {
        Err(error) if error.kind() == ErrorKind::ResourceBusy => Err(error),
        other => Ok(other.ok()),
    }
}

/// Makes a file. `AlreadyExists` means that another name should be tried.
pub fn create(path: &Path) -> io::Result<Locked> {
    let file = Locked(File::options().read(true).write(true).create_new(true).open(path)?);
    // Until it is locked, another program may take it for a leftover.
    _ = file.lock();
    Some(file).filter(|file| file.is_at(path)).ok_or(ErrorKind::AlreadyExists.into())
}
