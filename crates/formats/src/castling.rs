//! A FEN's castling field, which may be stale or may describe Chess960.

use shakmaty::{Bitboard, Board, Color, File, Square};

use crate::fen::FenError;

/// A right, with the king and the rook that could use it.
struct Claim {
    color: Color,
    king: Square,
    rook: Square,
}

impl Claim {
    fn find(board: &Board, letter: char) -> Option<Self> {
        let color = Color::from_white(letter.is_ascii_uppercase());
        let king = board.king_of(color).filter(|king| king.rank() == color.backrank())?;
        let rooks = board.by_piece(color.rook()) & color.backrank();
        let rook = match letter.to_ascii_lowercase() {
            'k' => rooks.last().filter(|rook| *rook > king),
            'q' => rooks.first().filter(|rook| *rook < king),
            file => (rooks & File::from_char(file)?).first(),
        }?;
        Some(Self { color, king, rook })
    }

    fn is_standard(&self) -> bool {
        self.king.file() == File::E && matches!(self.rook.file(), File::A | File::H)
    }

    fn mirrors(&self, other: &Self) -> bool {
        self.color != other.color && self.rook.file() == other.rook.file()
    }
}

/// The rooks that may castle.
pub fn rooks(board: &Board, field: &str, warnings: &mut Vec<String>) -> Result<Bitboard, FenError> {
    let mut letters: Vec<char> = field.chars().filter(char::is_ascii_alphabetic).collect();
    letters.sort_unstable();
    letters.dedup();
    let claims: Vec<_> = letters.iter().map(|letter| Claim::find(board, *letter)).collect();
    let names_files = letters.iter().any(|letter| !"KQkq".contains(*letter));
    let found: Vec<&Claim> = claims.iter().flatten().collect();
    if found.len() == claims.len() && is_chess960(&found, names_files) {
        return Err(FenError::Chess960);
    }
    let mut rooks = Bitboard::EMPTY;
    for (letter, claim) in letters.iter().zip(&claims) {
        match claim {
            Some(claim) if claim.is_standard() => rooks.add(claim.rook),
            _ => warnings.push(format!(
                "dropped the castling right {letter}, whose king or rook is not on its square"
            )),
        }
    }
    Ok(rooks)
}

/// Chess960 starts from mirrored ranks, whereas a stale right has just a rook or a king astray.
fn is_chess960(claims: &[&Claim], names_files: bool) -> bool {
    let kings_face = claims.windows(2).all(|pair| pair[0].king.file() == pair[1].king.file());
    claims.iter().filter(|claim| !claim.is_standard()).any(|claim| {
        let mirrored = claims.iter().any(|other| claim.mirrors(other));
        names_files || kings_face && (claim.king.file() != File::E || mirrored)
    })
}
