//! Gateware and C sources that are generated from their one source in Rust or in art files.
//!
//! They are committed, so that the gateware can be used with no Rust; a test keeps them current.

mod c_header;
mod chess;
mod console;
mod gomoku;
mod link;
mod package;

use std::fs;

use anyhow::Context;

/// A file's path from the repository's root, and its text.
pub struct Generated {
    pub path: String,
    pub text: String,
}

fn files() -> anyhow::Result<Vec<Generated>> {
    let mut files = vec![link::common_package(), link::chess_package(), c_header::file()];
    files.extend(chess::files());
    files.extend(console::files()?);
    files.extend(gomoku::files()?);
    Ok(files)
}

fn is_current(file: &Generated) -> bool {
    fs::read_to_string(crate::root().join(&file.path)).is_ok_and(|text| text == file.text)
}

pub fn write_all() -> anyhow::Result<()> {
    for Generated { path, text } in files()?.into_iter().filter(|file| !is_current(file)) {
        fs::write(&path, text).with_context(|| format!("cannot write {path}"))?;
        println!("wrote {path}");
    }
    Ok(())
}

#[test]
fn generated_sources_are_current() {
    for file in files().unwrap() {
        assert!(is_current(&file), "{} is stale: run `cargo xtask generate`", file.path);
    }
}
