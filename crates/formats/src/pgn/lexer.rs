//! Cuts PGN text into tokens.

use std::io::Read;

use shakmaty::Outcome;

use super::{MAX_GAME_BYTES, words};
use crate::{Language, Problem, chess960::Variant, excerpt, fen, problem::Warnings, text::Lines};

pub enum Token {
    Tag(String, String),
    Comment(String),
    Open,
    Close,
    /// A move number, and whether an ellipsis gives the move to Black.
    Number(u64, bool),
    Glyph(u8),
    /// A glyph that is joined to the move after it.
    LeadingGlyph(u8),
    /// The game's own irregular result, which may also be a move or a glyph.
    Forfeit(String),
    /// What must be a move.
    Word(String),
    Outcome(Outcome),
    /// Text that cannot be read, with the cause.
    Fault(String),
}

/// A token and where it began.
pub struct Lexeme {
    pub token: Token,
    pub line: u64,
    pub starts_line: bool,
    pub after_blank_line: bool,
}

pub struct Lexer<R> {
    lines: Lines<R>,
    text: String,
    at: usize,
    line: u64,
    after_blank_line: bool,
    fault: Option<String>,
    /// The text passed so far, in bytes.
    pub passed: u64,
    pub warnings: Warnings,
    /// The present game's Result tag, if it is one such as `0-0`.
    pub forfeit: Option<String>,
}

impl<R: Read> Lexer<R> {
    pub fn new(lines: Lines<R>) -> Self {
        Self {
            lines,
            text: String::new(),
            at: 0,
            line: 0,
            after_blank_line: false,
            fault: None,
            passed: 0,
            warnings: Warnings::default(),
            forfeit: None,
        }
    }

    pub fn name(&self) -> &str {
        self.lines.name()
    }

    pub fn language(&self) -> Language {
        self.lines.dialect().language
    }

    pub fn variant(&self) -> Variant {
        self.lines.dialect().variant
    }

    pub fn problem(&self, line: u64, cause: impl ToString) -> Problem {
        self.lines.problem(line, cause)
    }

    pub fn warn(&mut self, line: u64, cause: impl ToString) {
        self.warnings.add(self.problem(line, cause));
    }

    /// Passes over titles and other prose, up to something that could belong to a game.
    pub fn skip_prose(&mut self) {
        while self.skip_space() && self.fault.is_none() {
            let rest = self.rest();
            let starts_moves = || words::starts_moves(rest, self.language());
            if rest.starts_with(['[', '{', ';']) || starts_moves() || is_fen(rest) {
                return;
            }
            self.skip_line();
        }
    }

    /// A comment that follows on the same line.
    pub fn trailing_comment(&mut self) -> Option<Lexeme> {
        self.rest().trim_start().starts_with(['{', ';']).then(|| self.next())?
    }

    pub fn next(&mut self) -> Option<Lexeme> {
        while self.skip_space() {
            let starts_line = self.at == 0;
            let (line, after_blank_line) = (self.line, starts_line && self.after_blank_line);
            if let Some(token) =
                self.fault.take().map(Token::Fault).or_else(|| self.token(starts_line))
            {
                return Some(Lexeme { token, line, starts_line, after_blank_line });
            }
        }
        None
    }

    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    fn take(&mut self, bytes: usize) -> &str {
        self.at += bytes;
        self.passed += bytes as u64;
        &self.text[self.at - bytes..self.at]
    }

    fn take_line(&mut self) -> &str {
        self.take(self.rest().len())
    }

    fn skip_line(&mut self) {
        let cause = format!("skipped `{}`, which is not part of a game", excerpt(self.take_line()));
        self.warn(self.line, cause);
    }

    fn load_line(&mut self) -> bool {
        let Some(line) = self.lines.next() else { return false };
        self.after_blank_line = self.text.is_empty();
        (self.line, self.at) = (self.line + 1, 0);
        self.text.clear();
        match line {
            Ok(line) => {
                line.warning.into_iter().for_each(|warning| self.warnings.add(warning));
                self.text += line.text.trim();
            }
            Err(problem) => self.fault = Some(problem.cause),
        }
        true
    }

    /// Stops at the next token or fault. False at the end of the file.
    fn skip_space(&mut self) -> bool {
        loop {
            self.take(self.rest().len() - self.rest().trim_start().len());
            if self.at == 0 && self.text.starts_with('%') {
                self.take_line();
            }
            if self.fault.is_some() || !self.rest().is_empty() {
                return true;
            }
            if !self.load_line() {
                return false;
            }
        }
    }

    /// `None` for text that says nothing.
    fn token(&mut self, starts_line: bool) -> Option<Token> {
        let rest = self.rest();
        let first = rest.chars().next()?;
        if starts_line && (first == '#' || rest.starts_with("//")) {
            self.skip_line();
            return None;
        }
        if starts_line && is_fen(rest) {
            return Some(Token::Tag("FEN".into(), self.take_line().to_owned()));
        }
        if !"[{;().…,".contains(first) {
            return self.word();
        }
        self.take(first.len_utf8());
        match first {
            '[' => Some(self.tag()),
            '{' => Some(self.comment()),
            ';' => Some(Token::Comment(tidy(self.take_line()))),
            '(' => Some(Token::Open),
            ')' => Some(Token::Close),
            _ => None,
        }
    }

    fn word(&mut self) -> Option<Token> {
        let rest = self.rest();
        let is_mark = |c: char| matches!(c, '!' | '?');
        let marks = rest.starts_with(is_mark);
        let ends = |c: char| c.is_whitespace() || "[{;()$*,".contains(c) || is_mark(c) != marks;
        let end = rest.char_indices().skip(1).find(|(_, c)| ends(*c));
        let mut length = end.map_or(rest.len(), |(end, _)| end);
        if let Some((number, tail)) = words::split_number(&rest[..length]) {
            length -= tail.len();
            self.take(length);
            let dots = self.rest().trim_start_matches(' ');
            let dots = dots.strip_prefix('.').unwrap_or(dots).trim_start_matches(' ');
            return Some(Token::Number(number, dots.starts_with(['.', '…'])));
        }
        if self.forfeit.as_deref() == Some(&rest[..length]) {
            return Some(Token::Forfeit(self.take(length).to_owned()));
        }
        let whole = length;
        length = words::first_length(&rest[..whole]);
        let closes_variation = rest[length..].trim_start().starts_with(')');
        let word = self.take(length);
        Some(match (words::outcome(word), words::glyph(word)) {
            (Some(_), _) if closes_variation => Token::Comment(word.to_owned()),
            (Some(outcome), _) => Token::Outcome(outcome),
            (_, Some(glyph)) if length < whole && words::LEADING_GLYPHS.contains(&glyph) => {
                Token::LeadingGlyph(glyph)
            }
            (_, Some(glyph)) => Token::Glyph(glyph),
            _ if words::is_redundant(word) => return None,
            _ => Token::Word(word.to_owned()),
        })
    }

    fn comment(&mut self) -> Token {
        let mut comment = String::new();
        loop {
            if let Some(end) = self.rest().find('}') {
                comment += &self.take(end + 1)[..end];
                return Token::Comment(tidy(&comment));
            }
            comment.extend([self.take_line(), " "]);
            comment.truncate(comment.floor_char_boundary(MAX_GAME_BYTES));
            // A comment that is left open must not swallow the games after it.
            if !self.load_line() || self.after_blank_line && is_tag_line(&self.text) {
                return Token::Fault("a comment opened by `{` is never closed".into());
            }
        }
    }

    fn tag(&mut self) -> Token {
        let rest = self.rest();
        let named = rest.trim_start();
        let value = named.trim_start_matches(is_name_character);
        let name = named[..named.len() - value.len()].to_owned();
        let value = value.trim_start();
        let quoted = value.strip_prefix('"').and_then(split_quoted);
        let assumed = quoted.is_none();
        let bare = || {
            let (text, tail) = value.split_once(']')?;
            Some((text.trim().trim_matches(['"', '“', '”', '\'']), tail))
        };
        let Some((value, tail)) = quoted.or_else(bare).filter(|_| !name.is_empty()) else {
            let text = excerpt(self.take_line());
            return Token::Fault(format!("`[{text}` is not a tag of the form [Name \"value\"]"));
        };
        let value = unescape(value);
        self.take(rest.len() - tail.len());
        if assumed {
            let cause = format!(
                "the {} tag is not quoted; read as \"{}\"",
                excerpt(&name),
                excerpt(&value)
            );
            self.warn(self.line, cause);
        }
        Token::Tag(name, value)
    }
}

pub fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || "_+#=:-".contains(character)
}

/// A FEN on a line of its own stands for a FEN tag.
fn is_fen(line: &str) -> bool {
    line.split_whitespace().next().is_some_and(fen::looks_like_board)
        && !line.starts_with(['[', '{', ';'])
}

pub fn is_tag_line(line: &str) -> bool {
    let after_name = line.strip_prefix('[').map(|rest| rest.trim_start_matches(is_name_character));
    after_name.is_some_and(|rest| rest.starts_with(" \"") && rest.ends_with("\"]"))
}

/// Splits a tag at its closing quote and bracket. Many programs escape nothing, so a value may
/// hold bare quotes or end in a bare backslash.
fn split_quoted(text: &str) -> Option<(&str, &str)> {
    let mut escaped_close = None;
    for (at, _) in text.match_indices('"') {
        let Some(tail) = text[at + 1..].trim_start().strip_prefix(']') else { continue };
        let value = &text[..at];
        if (value.len() - value.trim_end_matches('\\').len()).is_multiple_of(2) {
            return Some((value, tail));
        }
        escaped_close = Some((value, tail));
    }
    escaped_close
}

fn unescape(value: &str) -> String {
    let pieces: Vec<String> =
        value.split("\\\\").map(|piece| piece.replace("\\\"", "\"")).collect();
    pieces.join("\\")
}

/// Line breaks and runs of spaces in a comment are only its layout.
fn tidy(comment: &str) -> String {
    comment.split_whitespace().collect::<Vec<_>>().join(" ")
}
