//! Each format as people really write it.

mod chess960;
mod epd;
mod fen;
mod output;
mod pgn;
mod properties;
mod shared_data;
mod text;

use cellmate_formats::text::Lines;

const GAMES: &str = include_str!("../samples/games.pgn");
const SUITE: &str = include_str!("../samples/suite.epd");

fn lines(bytes: &[u8]) -> Lines<&[u8]> {
    Lines::new("f", bytes)
}

/// The same text as different systems save it, each with a name.
fn savings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        ("no last line end", text.trim_end().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("NUL", text.replace('\n', "\0\n").into()),
        ("DOS end mark", format!("{windows}\x1a").into()),
        ("blank lines", text.replace('\n', " \t\n\n").into()),
        ("title", format!("Club night, 14/03/2026\n\n{text}").into()),
        ("comment", format!("; saved by me\n# twice\n{text}").into()),
        ("Latin-1", text.chars().map(|c| u8::try_from(c).unwrap()).collect()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("byte-order mark", marked.into()),
        ("CR LF", windows.into()),
    ]
}
