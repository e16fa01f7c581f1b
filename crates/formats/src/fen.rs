//! Positions in Forsyth-Edwards Notation, as people really write them.
//!
//! ```
//! use cellmate_formats::fen;
//!
//! let read = fen::parse("4k3/8/8/8/8/8/8/4K2R  w KQ -").unwrap();
//! assert_eq!(fen::format(&read.position), "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
//! assert_eq!(read.warnings.len(), 1);
//! ```

use std::num::NonZeroU32;

use shakmaty::{
    Board, CastlingMode, Chess, Color, EnPassantMode, Position, PositionError, PositionErrorKinds,
    Setup, Square, fen::Fen,
};

use crate::{
    castling,
    chess960::{self, Variant},
    excerpt,
};

/// A position, and what was assumed to get it.
#[derive(Clone, Debug)]
pub struct Parsed {
    pub position: Chess,
    pub warnings: Vec<String>,
}

/// Why text gives no position that the core can hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FenError {
    #[error("the FEN is empty")]
    Empty,
    #[error("the FEN's board `{0}` is not 8 ranks of 8 squares")]
    Board(String),
    #[error("the FEN needs the side to move, w or b, after the board")]
    SideToMove,
    #[error(
        "`{0}` does not belong in a FEN: after the side to move come castling rights, an en passant square and two counters"
    )]
    Unexpected(String),
    #[error("{0} has no king")]
    NoKing(Color),
    #[error("{0} has more than one king")]
    TooManyKings(Color),
    #[error("{0} has more than 16 pieces")]
    TooManyPieces(Color),
    #[error("a pawn stands on the first or last rank")]
    PawnOnBackRank,
    #[error("the side not to move is in check")]
    OppositeCheck,
    /// From a user of positions that plays only standard chess.
    #[error("the castling rights are those of Chess960, which is not supported here")]
    Chess960,
}

/// Reads a FEN. Every field after the side to move may be missing. Castling rights may be
/// Chess960's, as Shredder-FEN's files or as X-FEN, unless they look more like stale ones.
pub fn parse(text: &str) -> Result<Parsed, FenError> {
    parse_in(text, Variant::Standard)
}

/// Like [`parse`]. In Chess960, every right counts that has a king and a rook on their first rank.
pub fn parse_in(text: &str, variant: Variant) -> Result<Parsed, FenError> {
    match parse_prefix(text, variant)? {
        (parsed, "") => Ok(parsed),
        (_, rest) => Err(FenError::Unexpected(excerpt(rest))),
    }
}

/// The six-field FEN. It has an en passant square only where the capture is legal. Castling rights
/// that need Chess960 are written as files, which no reader takes for stale ones.
pub fn format(position: &Chess) -> String {
    let fen = Fen::from_position(position, EnPassantMode::Legal).to_string();
    let mut fields = Vec::from_iter(fen.split(' '));
    let files = chess960::is_needed(position).then(|| castling::files(position));
    fields[2] = files.as_deref().unwrap_or(fields[2]);
    fields.join(" ")
}

/// Whether a word was meant as a FEN's board, rightly written or not.
pub fn looks_like_board(word: &str) -> bool {
    let pieces = word.chars().filter(|c| "pnbrqkPNBRQK12345678/".contains(*c)).count();
    word.matches('/').count() >= 2 && word.len() > 10 && pieces * 10 >= word.len() * 9
}

/// Reads the FEN that starts a text, and returns the rest.
pub(crate) fn parse_prefix(text: &str, variant: Variant) -> Result<(Parsed, &str), FenError> {
    let mut fields = Fields(text.trim());
    let mut warnings = Vec::new();
    let mut setup = Setup::empty();

    let board = fields.take(Some).ok_or(FenError::Empty)?;
    setup.board = Board::from_ascii_board_fen(board.trim_end_matches('/').as_bytes())
        .map_err(|_| FenError::Board(excerpt(board)))?;
    let side =
        fields.take(|word| Color::from_char(word.parse::<char>().ok()?.to_ascii_lowercase()));
    setup.turn = side.ok_or(FenError::SideToMove)?;
    check_pieces(&setup.board)?;

    let is_rights = |word: &str| word.chars().all(|c| "KQkqABCDEFGHabcdefgh-".contains(c));
    match fields.take(|word| (is_dash(word) || is_rights(word)).then_some(word)) {
        Some(rights) => {
            setup.castling_rights = castling::rooks(&setup.board, rights, variant, &mut warnings)
        }
        None => warnings.push("the FEN has no castling field; assumed no rights".into()),
    }
    let square = |word: &str| word.to_ascii_lowercase().parse::<Square>().ok().map(Some);
    setup.ep_square = fields.take(|word| is_dash(word).then_some(None).or(square(word))).flatten();
    setup.halfmoves = fields.take(|word| word.parse().ok()).unwrap_or(0);
    let number = fields.take(|word| word.parse().ok());
    setup.fullmoves = number.and_then(NonZeroU32::new).unwrap_or(NonZeroU32::MIN);

    let position = set_up(setup, &mut warnings)?;
    Ok((Parsed { position, warnings }, fields.0))
}

pub(crate) fn is_dash(word: &str) -> bool {
    matches!(word, "-" | "–" | "—")
}

/// What is left of a FEN. A semicolon ends it.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    /// Takes the next field if `read` accepts it.
    fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let end = self.0.find(|c: char| c.is_whitespace() || c == ';').unwrap_or(self.0.len());
        let (word, rest) = self.0.split_at(end);
        let value = read(Some(word).filter(|word| !word.is_empty())?)?;
        self.0 = rest.trim_start();
        Some(value)
    }
}

fn check_pieces(board: &Board) -> Result<(), FenError> {
    for color in Color::ALL {
        match (board.kings() & board.by_color(color)).count() {
            0 => return Err(FenError::NoKing(color)),
            1 if board.by_color(color).count() > 16 => return Err(FenError::TooManyPieces(color)),
            1 => {}
            _ => return Err(FenError::TooManyKings(color)),
        }
    }
    Ok(())
}

fn set_up(setup: Setup, warnings: &mut Vec<String>) -> Result<Chess, FenError> {
    let en_passant = setup.ep_square;
    let mode = CastlingMode::detect(&setup);
    let error = match setup.position::<Chess>(mode) {
        Ok(position) => return Ok(position),
        Err(error) => error,
    };
    let kinds = error.kinds();
    let position = accept_unreachable(error).ok_or(
        if kinds.contains(PositionErrorKinds::PAWNS_ON_BACKRANK) {
            FenError::PawnOnBackRank
        } else {
            FenError::OppositeCheck
        },
    )?;
    if let Some(square) = en_passant.filter(|_| position.maybe_ep_square().is_none()) {
        warnings.push(format!("no pawn has just passed {square}; dropped the en passant square"));
    }
    if kinds
        .intersects(PositionErrorKinds::IMPOSSIBLE_CHECK | PositionErrorKinds::TOO_MUCH_MATERIAL)
    {
        warnings.push("no game can reach this position; taken as it stands".into());
    }
    Ok(position)
}

/// The position, if the rules can be applied to it although no game leads there.
pub(crate) fn accept_unreachable(error: PositionError<Chess>) -> Option<Chess> {
    error
        .ignore_invalid_ep_square()
        .or_else(PositionError::ignore_impossible_check)
        .or_else(PositionError::ignore_too_much_material)
        .ok()
}
