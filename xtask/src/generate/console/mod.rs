//! The console's ROMs, from the editable sources in art/ and the built-in book.

mod book;
mod colours;
mod font;
mod host;
mod phrases;
mod picture;
mod raster;
mod rom;
mod sprites;

use std::fs;

use anyhow::Context;

use super::{Generated, package::Package};

const FOLDER: &str = "hw/console/rom";

pub fn files() -> anyhow::Result<Vec<Generated>> {
    let purpose = "The names, palettes and sizes that go with the console's ROMs.";
    let mut package = Package::new(FOLDER, "cm_art_pkg", purpose, "art/");
    let colours = parse("art/colours.txt", colours::Colours::parse)?;
    let font = parse("art/font.txt", font::Font::parse)?;
    colours.declare(&mut package);

    let mut files = vec![
        font.rom(&mut package)?,
        parse("art/sprites.svg", |text| sprites::sheet(text, &colours, &mut package))?,
        parse("art/cursor.svg", |text| sprites::cursor(text, &colours))?,
        parse("art/phrases.txt", |text| phrases::rom(text, &font, &colours, &mut package))?,
        parse(book::SOURCE, book::rom)?,
        host::package(),
    ];
    files.extend(parse("art/start.svg", |text| picture::roms(text, &font, &mut package))?);
    files.push(package.finish());
    Ok(files)
}

/// Reads a source, and names it in any error.
fn parse<T>(path: &str, read: impl FnOnce(&str) -> anyhow::Result<T>) -> anyhow::Result<T> {
    let text = fs::read_to_string(crate::root().join(path)).map_err(anyhow::Error::from);
    text.and_then(|text| read(&text)).with_context(|| path.to_owned())
}

/// Gives `read` each line that is not blank or a comment, and numbers any error.
fn each_line<'a>(
    text: &'a str,
    mut read: impl FnMut(&'a str) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if !line.is_empty() && !line.starts_with('#') {
            read(line).with_context(|| format!("line {number}"))?;
        }
    }
    Ok(())
}
