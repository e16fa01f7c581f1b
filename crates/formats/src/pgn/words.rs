//! What the words of movetext mean.

use shakmaty::Outcome;

use crate::{Language, notation};

const GLYPHS: &[(u8, &[&str])] = &[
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
    (22, &["⨀", "⊙"]),
    (26, &["○"]),
    (32, &["⟳", "↻"]),
    (36, &["↑"]),
    (40, &["→"]),
    (44, &["=∞", "=/∞", "∞/=", "⯹", "©"]),
    (132, &["⇆", "⇄"]),
    (138, &["⨁", "⊕"]),
    (140, &["∆", "Δ", "△"]),
    (141, &["∇"]),
    (142, &["⌓", "≥"]),
    (143, &["≤"]),
    (146, &["N", "TN"]),
    (239, &["⇔"]),
    (240, &["⇗"]),
    (241, &["⊞"]),
    (242, &["⟫"]),
    (243, &["⟪"]),
    (244, &["✕"]),
    (245, &["⊥"]),
];

/// The glyphs that speak of the move after them, such as "better is".
pub const LEADING_GLYPHS: std::ops::RangeInclusive<u8> = 140..=143;

/// The longest symbol that starts a text: its number and its length.
pub fn first_symbol(text: &str) -> Option<(u8, usize)> {
    let forms = GLYPHS.iter().flat_map(|(number, forms)| forms.iter().map(|form| (*number, *form)));
    let symbols = forms.filter(|(_, form)| text.starts_with(form) && !form.ends_with('N'));
    symbols.map(|(number, form)| (number, form.len())).max_by_key(|(_, length)| *length)
}

fn is_symbols(mut text: &str) -> bool {
    while let Some((_, length)) = first_symbol(text) {
        text = &text[length..];
    }
    text.is_empty()
}

/// The length of the first word of several that stand without spaces, as in `c4±→` or `⌓Nf3`.
pub fn first_length(text: &str) -> usize {
    // No move with its symbols is longer, and the search below is quadratic.
    if text.len() > 64 || text.ends_with(|c: char| c.is_ascii_digit()) && text.is_ascii() {
        return text.len();
    }
    if let Some((number, length)) = first_symbol(text)
        && (is_symbols(text) || LEADING_GLYPHS.contains(&number))
    {
        return length;
    }
    let mut splits = text.char_indices().skip(1).map(|(at, _)| at);
    splits.find(|&at| is_symbols(&text[at..])).unwrap_or(text.len())
}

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

/// The results of forfeits and penalties, as tournament programs write them.
pub fn is_irregular_result(text: &str) -> bool {
    let plain = text.replace(['–', '—', '‑', '−'], "-").replace('½', "1/2").replace(' ', "");
    ["0-0", "0:0", "1-1", "1/2-0", "0-1/2"].contains(&plain.as_str())
        || ["+/-", "-/+", "-/-", "+:-", "-:+", "-:-", "+--", "--+", "---"].contains(&plain.as_str())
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
pub fn starts_moves(text: &str, language: Language) -> bool {
    let before_comment = text.split(['{', ';']).next().unwrap_or(text);
    let words = before_comment.split(|c: char| c.is_whitespace() || ".…,()$*".contains(c));
    let (mut moves, mut others) = (0, 0);
    for word in words.take(40) {
        let is_move =
            |word| notation::looks_like_move(word) || notation::looks_like_move_in(word, language);
        let bare = word.trim_end_matches(|c: char| !c.is_alphanumeric());
        if is_move(word) || is_move(bare) || is_null_move(word) && !text.starts_with('-') {
            moves += 1;
        } else if word.contains(char::is_alphabetic) {
            others += 1;
        }
    }
    moves > others || moves > 0 && moves == others && text.starts_with(|c: char| c.is_ascii_digit())
}
