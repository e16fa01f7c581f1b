//! Failures to read a network or a settings file.

use std::path::Path;

type Cause = Box<dyn std::error::Error + Send + Sync>;

/// A file's name, and why it cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{path}: {cause}")]
pub struct FileError {
    path: String,
    cause: Cause,
}

impl FileError {
    pub(super) fn reading<T>(
        path: &Path,
        read: impl FnOnce() -> Result<T, Cause>,
    ) -> Result<T, Self> {
        // Opening a pipe would wait for a writer.
        let result = match path.metadata() {
            Ok(found) if found.is_file() => read(),
            Ok(_) => Err("it is not a file".into()),
            Err(error) => Err(error.into()),
        };
        result.map_err(|cause| Self { path: path.display().to_string(), cause })
    }
}
