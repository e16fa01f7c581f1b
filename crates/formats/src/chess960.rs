//! Chess960, in which the first ranks are shuffled.
//!
//! ```
//! use cellmate_formats::{chess960::Variant, fen};
//!
//! let first = fen::format(&Variant::Chess960.start(0));
//! assert_eq!(first, "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1");
//! ```

use std::{fmt, str::FromStr};

use shakmaty::{CastlingMode, Chess, Color, File, Position, Role, Setup, Square};

use crate::excerpt;

const FIRST_RANKS: u32 = 960;

/// The number of standard chess's first rank.
const STANDARD: u32 = 518;

/// How a game may begin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    #[default]
    Standard,
    Chess960,
    /// Double Fischer random: each side has a shuffle of its own.
    Double960,
}

impl Variant {
    /// How many start positions it has.
    pub fn starts(self) -> u32 {
        match self {
            Self::Standard => 1,
            Self::Chess960 => FIRST_RANKS,
            Self::Double960 => FIRST_RANKS * FIRST_RANKS,
        }
    }

    /// A start position by its usual number, which wraps round. In double Fischer random that is
    /// White's number plus 960 times Black's.
    pub fn start(self, number: u32) -> Chess {
        let numbers = match self {
            Self::Standard => [STANDARD; 2],
            Self::Chess960 => [number; 2],
            Self::Double960 => [number, number / FIRST_RANKS],
        };
        let mut setup = Setup::default();
        for (color, number) in [Color::White, Color::Black].into_iter().zip(numbers) {
            for (file, role) in File::ALL.into_iter().zip(first_rank(number % FIRST_RANKS)) {
                let square = Square::from_coords(file, color.backrank());
                setup.board.set_piece_at(square, role.of(color));
            }
        }
        setup.castling_rights = setup.board.rooks();
        let mode = CastlingMode::detect(&setup);
        setup.position(mode).expect("a start position is legal")
    }
}

/// The number's digits place the bishops, the queen and the knights. The king goes between the rooks.
fn first_rank(number: u32) -> [Role; 8] {
    let number = number as usize;
    let knights = (0..5).flat_map(|left| (left + 1..5).map(move |right| (left, right)));
    let (left, right) = knights.cycle().nth(number / 96).expect("a cycle has no end");
    let (light, dark) = (2 * (number % 4) + 1, 2 * (number / 4 % 4));
    let mut rank = vec![Role::Rook, Role::King, Role::Rook];
    for (place, role) in [
        (left, Role::Knight),
        (right, Role::Knight),
        (number / 16 % 6, Role::Queen),
        (light.min(dark), Role::Bishop),
        (light.max(dark), Role::Bishop),
    ] {
        rank.insert(place, role);
    }
    std::array::from_fn(|file| rank[file])
}

/// Whether standard chess has castling with a king and a rook on these squares.
pub fn is_standard_castling(king: Square, rook: Square) -> bool {
    king.file() == File::E && matches!(rook.file(), File::A | File::H)
}

/// Whether a side may still castle with its king or rook off the usual square.
pub fn is_needed(position: &Chess) -> bool {
    position.castles().castling_rights().into_iter().any(|rook| {
        let owner = Color::from_white(rook.rank() == Color::White.backrank());
        !position.board().king_of(owner).is_some_and(|king| is_standard_castling(king, rook))
    })
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Standard => "standard",
            Self::Chess960 => "chess960",
            Self::Double960 => "double960",
        })
    }
}

impl FromStr for Variant {
    type Err = String;

    /// Reads the names that PGN's `Variant` tag and other programs use.
    fn from_str(name: &str) -> Result<Self, String> {
        match name.to_lowercase().replace([' ', '-', '_'], "").as_str() {
            "standard" | "chess" | "normal" | "fromposition" => Ok(Self::Standard),
            "chess960" | "960" | "frc" | "fischerandom" | "fischerrandom" | "freestyle" => {
                Ok(Self::Chess960)
            }
            "double960" | "dfrc" | "doublefischerrandom" => Ok(Self::Double960),
            _ => Err(format!("the variant `{}` is not supported", excerpt(name))),
        }
    }
}
