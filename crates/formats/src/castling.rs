//! A FEN's castling field, which may be stale or may describe Chess960.

use shakmaty::{Bitboard, Board, CastlingSide, Chess, Color, File, Position, Square};

use crate::chess960::{Variant, is_standard_castling};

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
        is_standard_castling(self.king, self.rook)
    }

    fn shares_wing(&self, other: &Self) -> bool {
        self.color == other.color && (self.rook < self.king) == (other.rook < other.king)
    }

    fn mirrors(&self, other: &Self) -> bool {
        self.color != other.color && self.rook.file() == other.rook.file()
    }
}

/// The rooks that may castle.
pub fn rooks(board: &Board, field: &str, variant: Variant, warnings: &mut Vec<String>) -> Bitboard {
    let mut letters: Vec<char> = field.chars().filter(char::is_ascii_alphabetic).collect();
    letters.sort_unstable();
    letters.dedup();
    let claims: Vec<_> = letters.iter().map(|letter| Claim::find(board, *letter)).collect();
    let names_files = letters.iter().any(|letter| !"KQkq".contains(*letter));
    let found: Vec<&Claim> = claims.iter().flatten().collect();
    let shuffled = variant != Variant::Standard
        || found.len() == claims.len() && is_chess960(board, &found, names_files);
    let mut kept: Vec<&Claim> = Vec::new();
    for (letter, claim) in letters.iter().zip(&claims) {
        match claim.as_ref().filter(|claim| shuffled || claim.is_standard()) {
            Some(claim) if kept.iter().any(|k| k.shares_wing(claim) && k.rook != claim.rook) => {
                warnings.push(format!("dropped the castling right {letter}, a second on its wing"));
            }
            Some(claim) => kept.push(claim),
            None => warnings.push(format!(
                "dropped the castling right {letter}, whose king or rook is not on its square"
            )),
        }
    }
    kept.iter().map(|claim| claim.rook).collect()
}

/// The field as Shredder-FEN writes it: the rooks' files, White's in capitals.
pub fn files(position: &Chess) -> String {
    let letters = |color: Color| {
        let sides = [CastlingSide::KingSide, CastlingSide::QueenSide].into_iter();
        let rooks = sides.filter_map(move |side| position.castles().rook(color, side));
        rooks.map(move |rook| color.fold_wb(rook.file().upper_char(), rook.file().char()))
    };
    letters(Color::White).chain(letters(Color::Black)).collect()
}

/// Chess960 starts from full or mirrored ranks, whereas a stale right has just a rook or a king astray.
fn is_chess960(board: &Board, claims: &[&Claim], names_files: bool) -> bool {
    let undeveloped = Bitboard::BACKRANKS.is_subset(board.occupied());
    let kings_face = claims.windows(2).all(|pair| pair[0].king.file() == pair[1].king.file());
    claims.iter().filter(|claim| !claim.is_standard()).any(|claim| {
        let mirrored = claims.iter().any(|other| claim.mirrors(other));
        names_files || undeveloped || kings_face && (claim.king.file() != File::E || mirrored)
    })
}
