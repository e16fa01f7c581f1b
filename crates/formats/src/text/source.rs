//! Opens what a path names: a file, a compressed file, or standard input.

use std::{
    fs::File,
    io,
    path::{Path, PathBuf},
};

use super::{Input, Lines};
use crate::{Dialect, Problem};

type Unpacker = fn(File) -> io::Result<Input>;

fn unpacker(path: &Path) -> Option<Unpacker> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "gz" => Some(|file| Ok(Box::new(flate2::read::MultiGzDecoder::new(file)))),
        #[cfg(not(target_family = "wasm"))]
        "zst" => Some(|file| Ok(Box::new(zstd::Decoder::new(file)?))),
        _ => None,
    }
}

/// The path without the `.gz` or `.zst` at its end.
pub fn unpacked_name(path: &Path) -> PathBuf {
    if unpacker(path).is_some() { path.with_extension("") } else { path.to_owned() }
}

/// Whether the path is of a file whose bytes are its text.
pub fn is_plain_file(path: &Path) -> bool {
    path != Path::new("-") && path.is_file() && unpacker(path).is_none()
}

/// Opens a file; the path `-` means standard input. A `.gz` or `.zst` is unpacked as it is read.
pub fn open(path: impl AsRef<Path>) -> Result<Lines, Problem> {
    open_with(path, Dialect::default())
}

/// Like [`open`], for a file in another encoding or language.
pub fn open_with(path: impl AsRef<Path>, dialect: Dialect) -> Result<Lines, Problem> {
    let path = path.as_ref();
    if path == Path::new("-") {
        return Ok(Lines::with_dialect("standard input", Box::new(io::stdin()), dialect));
    }
    let name = path.display().to_string();
    let unpack = unpacker(path).unwrap_or(|file| Ok(Box::new(file)));
    let cause = match File::open(path).and_then(unpack) {
        Ok(_) if path.is_dir() => "this is a folder, not a file".to_owned(),
        Ok(input) => return Ok(Lines::with_dialect(&name, input, dialect)),
        Err(error) => format!("cannot be opened: {error}"),
    };
    Err(Problem { file: name.into(), line: None, game: None, cause })
}
