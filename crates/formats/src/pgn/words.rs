//! What the words of movetext mean.

use shakmaty::Outcome;

use crate::notation;

const GLYPHS: [(u8, &[&str]); 24] = [
    (1, &["!"]),
    (2, &["?"]),
    (3, &["!!", "‼"]),
    (4, &["??", "⁇"]),
    (5, &["!?", "⁉"]),
    (6, &["?!", "⁈"]),
    (7, &["□"]),
    (10, &["="]),
    (13, &["∞", "~"]),
    (14, &["+=", "+/=", "⩲"]),
    (15, &["=+", "=/+", "⩱"]),
    (16, &["+/-", "±"]),
    (17, &["-/+", "∓"]),
    (18, &["+-", "+−", "+–"]),
    (19, &["-+", "−+", "–+"]),
    (22, &["⨀"]),
    (32, &["⟳"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=∞", "=/∞"]),
    (132, &["⇆"]),
    (140, &["∆"]),
    (142, &["⌓"]),
    (146, &["N", "TN"]),
];

/// The number of `$3`, `!!` or the like.
pub fn glyph(word: &str) -> Option<u8> {
    match word.strip_prefix('$') {
        Some(number) => number.parse().ok(),
        None => GLYPHS.iter().find(|(_, forms)| forms.contains(&word)).map(|(number, _)| *number),
    }
}

pub fn outcome(word: &str) -> Option<Outcome> {
    if !word.starts_with(['0', '1', '½', '*']) {
        return None;
    }
    let plain = word.replace(['–', '—', '‑', '−', ':'], "-").replace('½', "1/2");
    let plain = plain.replace("0.5", "1/2");
    if plain == "1/2" { "1/2-1/2" } else { &plain }.parse().ok()
}

pub fn is_null_move(word: &str) -> bool {
    matches!(word, "--" | "Z0" | "0000" | "@@@@")
}

/// Marks that only repeat what the move before them says.
pub fn is_redundant(word: &str) -> bool {
    matches!(word, "+" | "++" | "#" | "ep" | "e.p." | "e.p.+" | "e.p.#")
}

/// Splits `12...Nf6` into its number and the rest.
pub fn split_number(word: &str) -> Option<(u64, &str)> {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = word[..word.len() - rest.len()].parse().ok()?;
    let numbered = rest.is_empty() || rest.starts_with(['.', '…']);
    (numbered && !is_null_move(word) && outcome(word).is_none()).then_some((number, rest))
}

/// Whether text outside any game is the start of one with no tags, rather than a title.
pub fn starts_moves(text: &str) -> bool {
    let before_comment = text.split(['{', ';']).next().unwrap_or(text);
    let words = before_comment.split(|c: char| c.is_whitespace() || ".…,()$*".contains(c));
    let (mut moves, mut others) = (0, 0);
    for word in words.take(40) {
        if notation::looks_like_move(word) || is_null_move(word) && !text.starts_with('-') {
            moves += 1;
        } else if word.contains(char::is_alphabetic) {
            others += 1;
        }
    }
    moves > others || moves > 0 && moves == others && text.starts_with(|c: char| c.is_ascii_digit())
}
