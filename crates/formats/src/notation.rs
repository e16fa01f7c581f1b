//! Moves as people and programs write them: `Nf3`, `Ng1-f3`, `g1f3`, `♘f3`, `0-0`, `exd6ep`.

use shakmaty::{
    CastlingSide, Chess, File, Move, Position, Rank, Role, Square, san::SanPlus, uci::UciMove,
};

use crate::{Language, excerpt, fen};

/// Why text names no move in a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    #[error("`{0}` is not a move")]
    Syntax(String),
    #[error("{0} is illegal")]
    Illegal(String),
    #[error("{0} is ambiguous")]
    Ambiguous(String),
    #[error("{0} names no piece to promote to")]
    NoPromotion(String),
}

/// The one legal move that the text can mean.
pub fn parse_move(position: &Chess, text: &str) -> Result<Move, MoveError> {
    parse_move_in(position, text, Language::default())
}

/// Like [`parse_move`], with a language's own piece letters.
pub fn parse_move_in(position: &Chess, text: &str, language: Language) -> Result<Move, MoveError> {
    let pattern = Pattern::parse_in(text, language);
    let pattern = pattern.ok_or_else(|| MoveError::Syntax(excerpt(text)))?;
    let mut moves = position.legal_moves();
    moves.retain(|candidate| pattern.fits(*candidate));
    let promotion = match pattern {
        Pattern::Plain { promotion, .. } => promotion,
        Pattern::Castle(_) => None,
    };
    if promotion.is_none() && moves.iter().any(|candidate| candidate.is_promotion()) {
        return Err(MoveError::NoPromotion(excerpt(text)));
    }
    moves.retain(|candidate| candidate.promotion() == promotion);
    match moves[..] {
        [only] => Ok(only),
        [] => Err(MoveError::Illegal(excerpt(text))),
        _ => Err(MoveError::Ambiguous(excerpt(text))),
    }
}

/// Whether the text could be a move in some position.
pub fn looks_like_move(text: &str) -> bool {
    Pattern::parse(text).is_some()
}

pub(crate) fn looks_like_move_in(text: &str, language: Language) -> bool {
    Pattern::parse_in(text, language).is_some()
}

/// What to add to the refusal of a move whose piece letter may be another language's.
pub(crate) fn language_hint(error: &MoveError) -> &'static str {
    match error {
        MoveError::Syntax(text) if Language::all().any(|other| looks_like_move_in(text, other)) => {
            "; if the piece letters are another language's, name it with --language"
        }
        _ => "",
    }
}

/// Standard algebraic notation, with its mark for check or mate.
pub fn san(position: &Chess, played: Move) -> String {
    SanPlus::from_move(position.clone(), played).to_string()
}

/// The position after a null move, unless the side to move is in check.
pub fn after_null_move(position: &Chess) -> Option<Chess> {
    let mut setup = position.to_setup(shakmaty::EnPassantMode::Legal);
    setup.swap_turn();
    setup.halfmoves = setup.halfmoves.saturating_add(1);
    setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.is_white().into());
    setup.position(position.castles().mode()).map_or_else(fen::accept_unreachable, Some)
}

#[derive(Clone, Copy)]
enum Pattern {
    Castle(CastlingSide),
    Plain {
        /// `None` when the origin square stands for the piece.
        role: Option<Role>,
        file: Option<File>,
        rank: Option<Rank>,
        to: Square,
        promotion: Option<Role>,
    },
}

impl Pattern {
    fn parse_in(text: &str, language: Language) -> Option<Self> {
        Self::parse(&language.translate(text)?)
    }

    fn parse(text: &str) -> Option<Self> {
        let text = text.trim_end_matches(['+', '#', '!', '?']);
        let text = text.strip_suffix("e.p.").or(text.strip_suffix("ep")).unwrap_or(text);
        let text = text.trim_end_matches(['+', '#']);
        if text.len() > 16 {
            return None;
        }
        let letters = text.chars().filter(|c| !"x×:-–—‑=".contains(*c)).map(unfigure);
        let mut letters: Vec<char> = letters.collect();
        if letters.iter().all(|c| "Oo0".contains(*c)) {
            let dashed = text.chars().count() == 2 * letters.len().max(1) - 1;
            return match letters.len() {
                _ if !dashed && text.contains('0') => None,
                2 => Some(Self::Castle(CastlingSide::KingSide)),
                3 => Some(Self::Castle(CastlingSide::QueenSide)),
                _ => None,
            };
        }
        if let ['A'..='H', '1'..='8', 'A'..='H', '1'..='8', ..] = letters[..] {
            letters.iter_mut().for_each(char::make_ascii_lowercase);
        }
        Self::plain(&letters)
    }

    fn plain(mut letters: &[char]) -> Option<Self> {
        let mut promotion = None;
        if let [rest @ .., last] = letters
            && last.is_alphabetic()
        {
            (promotion, letters) = (Some(Role::from_char(*last)?), rest);
        }
        let [origin @ .., to_file, to_rank] = letters else { return None };
        let to = Square::from_coords(File::from_char(*to_file)?, Rank::from_char(*to_rank)?);
        let (role, origin) = match origin {
            [piece, rest @ ..] if "KQRBNPkqrn".contains(*piece) => (Role::from_char(*piece), rest),
            [_, _] => (None, origin),
            _ => (Some(Role::Pawn), origin),
        };
        let (file, rank) = match *origin {
            [] => ((role == Some(Role::Pawn)).then_some(to.file()), None),
            [rank @ '1'..='8'] if role != Some(Role::Pawn) => (None, Rank::from_char(rank)),
            [file] => (Some(File::from_char(file)?), None),
            [file, rank] => (Some(File::from_char(file)?), Some(Rank::from_char(rank)?)),
            _ => return None,
        };
        Some(Self::Plain { role, file, rank, to, promotion })
    }

    fn fits(self, candidate: Move) -> bool {
        let (role, file, rank, to) = match self {
            Self::Castle(side) => return candidate.castling_side() == Some(side),
            Self::Plain { role, file, rank, to, .. } => (role, file, rank, to),
        };
        let UciMove::Normal { from, to: lands, .. } = UciMove::from_standard(candidate) else {
            return false;
        };
        // Only coordinates may spell castling as the king's move, or as the king taking its rook.
        // In Chess960, a king that moves one square has not castled.
        (!candidate.is_castle() || file.is_some() && rank.is_some())
            && (to == candidate.to() || to == lands && from.distance(lands) > 1)
            && role.is_none_or(|role| role == candidate.role())
            && file.is_none_or(|file| file == from.file())
            && rank.is_none_or(|rank| rank == from.rank())
    }
}

/// The letter of a chess figurine; any other character unchanged.
fn unfigure(character: char) -> char {
    match character {
        '♔'..='♟' => char::from(b"KQRBNP"[(character as usize - '♔' as usize) % 6]),
        other => other,
    }
}
