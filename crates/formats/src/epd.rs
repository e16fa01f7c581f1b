//! Extended Position Description: a position a line, with best moves, mates or perft counts.
//!
//! ```
//! use cellmate_formats::epd;
//!
//! let record = epd::parse("k7/8/1K6/8/8/8/8/7R w - - bm Rh8#; id \"first\"; D1 19").unwrap();
//! assert_eq!(record.id.as_deref(), Some("first"));
//! assert_eq!((record.best.len(), &record.perft[..]), (1, &[(1, 19)][..]));
//! ```

use std::{io::Read, num::NonZeroU32, path::Path};

use shakmaty::{Chess, EnPassantMode, Move, Position};

use crate::{
    Dialect, Language, Problem, excerpt,
    fen::{self, FenError},
    notation::{self, MoveError},
    problem::Warnings,
    text::{self, Input, Lines},
};

/// A position and what its line says of it.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub position: Chess,
    pub id: Option<String>,
    /// The moves of `bm`.
    pub best: Vec<Move>,
    /// The moves of `am`.
    pub avoid: Vec<Move>,
    /// Moves to mate, from `dm 3` or `bm #3`; negative when the side to move is mated.
    pub mate: Option<i32>,
    /// Depths and their counts, from `D1 20`.
    pub perft: Vec<(u8, u64)>,
    /// What was assumed.
    pub warnings: Vec<String>,
}

/// Why a line is no record.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EpdError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("in `{0}`: {1}{hint}", hint = notation::language_hint(.1))]
    Move(&'static str, MoveError),
    #[error("`{0}` needs {1}")]
    Operand(String, &'static str),
    #[error("`{0}` is not an operation")]
    Operation(String),
    #[error("a quotation mark is never closed")]
    Quote,
}

/// A record and its place in a file.
#[derive(Clone, Debug)]
pub struct Row {
    pub line: u64,
    pub record: Record,
    /// The record's warnings with their place, and those about the lines above it.
    pub warnings: Vec<Problem>,
}

/// The rows of an EPD file, or of a list of FENs. Each `Err` is one refused row.
pub struct Reader<R = Input> {
    lines: Lines<R>,
    warnings: Warnings,
    in_heading: bool,
}

/// Opens a file; the path `-` means standard input.
pub fn open(path: impl AsRef<Path>) -> Result<Reader, Problem> {
    text::open(path).map(Reader::new)
}

impl<R: Read> Reader<R> {
    pub fn new(lines: Lines<R>) -> Self {
        Self { lines, warnings: Warnings::default(), in_heading: true }
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        self.lines.name()
    }

    /// A problem at a line of this file.
    pub fn problem(&self, line: u64, cause: impl ToString) -> Problem {
        self.lines.problem(line, cause)
    }

    /// The warnings that no row has carried; ask after the last one.
    pub fn take_warnings(&mut self) -> Vec<Problem> {
        self.warnings.take()
    }

    fn read_row(&mut self) -> Result<Option<Row>, Problem> {
        while let Some(line) = self.lines.next().transpose()? {
            line.warning.into_iter().for_each(|warning| self.warnings.add(warning));
            if text::is_blank_or_comment(&line.text) {
                continue;
            }
            let mut words = line.text.split(|c: char| c.is_whitespace() || "\";,".contains(c));
            if self.in_heading && !words.any(fen::looks_like_board) {
                let cause = format!("skipped `{}` as a title", excerpt(line.text.trim()));
                self.warnings.add(self.problem(line.number, cause));
                continue;
            }
            self.in_heading = false;
            let record = parse_in(&line.text, self.lines.dialect());
            let record = record.map_err(|error| self.problem(line.number, error))?;
            for cause in &record.warnings {
                self.warnings.add(self.lines.problem(line.number, cause));
            }
            return Ok(Some(Row { line: line.number, record, warnings: self.warnings.take() }));
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Row, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_row().transpose()
    }
}

/// Reads one line. Operations that [`Record`] has no place for are passed over.
pub fn parse(line: &str) -> Result<Record, EpdError> {
    parse_in(line, Dialect::default())
}

fn parse_in(line: &str, Dialect { language, variant, .. }: Dialect) -> Result<Record, EpdError> {
    let (fen::Parsed { position, warnings }, mut rest) = fen::parse_prefix(line, variant)?;
    // Some suites write a dash for each move counter that they leave out.
    while let (word, tail) = text::first_word(rest)
        && fen::is_dash(word.trim_end_matches(';'))
    {
        rest = tail;
    }
    let mut record = Record { position, warnings, ..Record::default() };
    while !rest.is_empty() {
        let mut quoted = false;
        let end = rest.find(|c| {
            quoted ^= is_quote(c);
            !quoted && c == ';'
        });
        if quoted {
            return Err(EpdError::Quote);
        }
        let mut operations = &rest[..end.unwrap_or(rest.len())];
        while !operations.is_empty() {
            let (first, others) = operations.split_at(operation_length(operations));
            record.apply(first.trim(), language)?;
            operations = others;
        }
        rest = end.map_or("", |end| &rest[end + 1..]);
    }
    Ok(record)
}

/// Where an operation ends that lacks its semicolon: moves and numbers are never opcodes.
fn operation_length(text: &str) -> usize {
    const BEFORE: [&str; 9] = ["bm", "am", "dm", "pv", "ce", "acd", "acn", "hmvc", "fmvn"];
    let is_among = |opcodes: &[&str], word| opcodes.iter().any(|o| o.eq_ignore_ascii_case(word));
    let (opcode, mut rest) = text::first_word(text);
    while is_among(&BEFORE, opcode) && !rest.is_empty() {
        let (word, tail) = text::first_word(rest);
        let is_comment =
            matches!(word.as_bytes(), [b'c', b'0'..=b'9']) && tail.starts_with(is_quote);
        if is_among(&BEFORE, word) || is_among(&["id"], word) || is_comment {
            return text.trim_end().len() - rest.len();
        }
        rest = tail;
    }
    text.len()
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”')
}

impl Record {
    fn apply(&mut self, operation: &str, language: Language) -> Result<(), EpdError> {
        if text::is_blank_or_comment(operation) {
            return Ok(());
        }
        let (opcode, operands) =
            operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
        let needs = |what| EpdError::Operand(excerpt(operation), what);
        // Otherwise the next operation would be lost inside this one.
        if operands.trim_start().starts_with(is_quote) && !operands.ends_with(is_quote) {
            return Err(needs("a semicolon after its text"));
        }
        let operands = operands.trim().trim_matches(is_quote);
        let mate = |text: &str| {
            let distance =
                text.parse().ok().filter(|moves: &i32| (1..=9999).contains(&moves.unsigned_abs()));
            distance.ok_or_else(|| needs("a number of moves to mate"))
        };
        match opcode.to_ascii_lowercase().as_str() {
            "id" => self.id = Some(operands.to_owned()),
            "dm" => self.mate = Some(mate(operands)?),
            "bm" if operands.starts_with('#') => self.mate = Some(mate(&operands[1..])?),
            "bm" => self.best.extend(moves(&self.position, "bm", operands, language)?),
            "am" => self.avoid.extend(moves(&self.position, "am", operands, language)?),
            counter @ ("hmvc" | "fmvn") => {
                self.set_counter(counter, operands.parse().map_err(|_| needs("a number"))?);
            }
            _ => match opcode.strip_prefix(['D', 'd']).and_then(|depth| depth.parse().ok()) {
                Some(depth) => {
                    self.perft.push((depth, operands.parse().map_err(|_| needs("a count"))?));
                }
                None if is_opcode(opcode) => {}
                None => return Err(EpdError::Operation(excerpt(operation))),
            },
        }
        Ok(())
    }

    fn set_counter(&mut self, opcode: &str, value: u32) {
        let mut setup = self.position.to_setup(EnPassantMode::Always);
        match opcode {
            "hmvc" => setup.halfmoves = value,
            _ => setup.fullmoves = NonZeroU32::new(value).unwrap_or(NonZeroU32::MIN),
        }
        let position = setup.position(self.position.castles().mode());
        if let Some(position) = position.map_or_else(fen::accept_unreachable, Some) {
            self.position = position;
        }
    }
}

fn is_opcode(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn moves(
    position: &Chess,
    opcode: &'static str,
    operands: &str,
    language: Language,
) -> Result<Vec<Move>, EpdError> {
    let words = operands.split(|c: char| c.is_whitespace() || c == ',');
    let moves = words
        .filter(|word| !word.chars().all(|c| "+#!?".contains(c)) && *word != "e.p.")
        .map(|word| {
            notation::parse_move_in(position, word, language).map_err(|e| EpdError::Move(opcode, e))
        })
        .collect::<Result<Vec<_>, _>>()?;
    if moves.is_empty() {
        return Err(EpdError::Operand(opcode.into(), "a move"));
    }
    Ok(moves)
}
