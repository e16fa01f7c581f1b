//! Reads a frame as a player would: its text, its pieces and its cursor.

use std::sync::LazyLock;

use cellmate_link::chess::Square;
use cellmate_sim::console::{
    HEIGHT, WIDTH,
    layout::{Point, chess_square},
};
use shakmaty::{Board, Color, Role};

pub const LIGHT: u16 = 0xedb;
pub const DARK: u16 = 0xb86;
/// A hint on a dark square, and on a light one.
pub const HINTED: [u16; 2] = [0x7ac, 0x7bd];

/// Rows of the side panel.
pub const TOP_PLAYER: i32 = 2;
pub const LIST: i32 = 4;
pub const LIST_ROWS: i32 = 9;
pub const BOTTOM_PLAYER: i32 = 14;
pub const SCORE: i32 = 16;
pub const LINE: i32 = 17;

/// The corners of the chess menus.
pub const START: Point = (192, 272);
pub const OPTIONS: Point = (112, 128);

/// The font's code of the pawn's left half. The other pieces follow, two codes each.
const FIRST_FIGURE: u8 = 11;

pub fn right_of((left, top): Point, row: i32) -> Point {
    (left + 228, top + 16 + 32 * row)
}

pub fn left_of((left, top): Point, row: i32) -> Point {
    (left + 18, top + 16 + 32 * row)
}

/// The outline and the body of the default pieces.
const WHITE_INKS: [u16; 2] = [0x111, 0xffe];
const BLACK_INKS: [u16; 2] = [0x000, 0x444];
const OUTLINE: u8 = 4;
const BODY: u8 = 10;

/// The pixels in a generated ROM.
fn pixels(rom: &str, bits: usize) -> Vec<u8> {
    let words = rom.split(['{', '}']).nth(1).unwrap().split(',');
    let words = words.map(|word| {
        word.trim().strip_prefix("16'h").map_or(0, |hex| u16::from_str_radix(hex, 16).unwrap())
    });
    words
        .flat_map(|word| {
            (0..16).step_by(bits).map(move |low| (word >> low) as u8 & ((1 << bits) - 1))
        })
        .collect()
}

static FONT: LazyLock<Vec<u8>> =
    LazyLock::new(|| pixels(include_str!("../../../../hw/console/rom/cm_font_rom.sv"), 2));
static SPRITES: LazyLock<Vec<u8>> =
    LazyLock::new(|| pixels(include_str!("../../../../hw/console/rom/cm_sprite_rom.sv"), 4));
static CURSOR: LazyLock<Vec<u8>> =
    LazyLock::new(|| pixels(include_str!("../../../../hw/console/rom/cm_cursor_rom.sv"), 4));

#[derive(Clone, PartialEq, Eq)]
pub struct Screen(pub Vec<u32>);

impl Screen {
    /// In RGB444; black off the screen.
    pub fn at(&self, (x, y): Point) -> u16 {
        let inside = (0..WIDTH as i32).contains(&x) && (0..HEIGHT as i32).contains(&y);
        let pixel = if inside { self.0[y as usize * WIDTH + x as usize] } else { 0 };
        (pixel >> 8 & 0xf00 | pixel >> 4 & 0xf0 | pixel & 0xf) as u16
    }

    /// A run of characters, with single spaces. A piece's figure reads as its letter, and the other
    /// symbols that are not ASCII as spaces.
    pub fn text(&self, (left, top): Point, columns: i32) -> String {
        let character = |column: i32| {
            let x = left + 8 * column;
            let inked: Vec<_> = (0..128)
                .map(|i| self.at((x + i % 8, top + i / 8)) != self.at((x, top + 15)))
                .collect();
            let matches = |&code: &u8| {
                (16..128).all(|i| (FONT[usize::from(code) * 128 + i] != 0) == inked[i])
            };
            let mut figures = (FIRST_FIGURE..).step_by(2).zip("PNBRQK".chars());
            match (b' '..127).find(matches) {
                Some(b'^') => '#',
                Some(code) => code.into(),
                None => figures.find(|(code, _)| matches(code)).map_or(' ', |(_, letter)| letter),
            }
        };
        let text: String = (0..columns).map(character).collect();
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    pub fn chess_panel(&self, row: i32) -> String {
        self.text((488, 16 + 20 * row), 18)
    }

    pub fn gomoku_panel(&self, row: i32) -> String {
        self.text((552, 16 + 20 * row), 10)
    }

    /// The chess moves in the list, without their numbers.
    pub fn listed(&self) -> Vec<String> {
        let places = (0..2 * LIST_ROWS).map(|at| (520 + 56 * (at % 2), 16 + 20 * (LIST + at / 2)));
        places.map(|at| self.text(at, 7)).filter(|text| !text.is_empty()).collect()
    }

    /// The rows of a menu whose first row has this corner.
    pub fn menu(&self, (left, top): Point, rows: i32) -> Vec<String> {
        (0..rows).map(|row| self.text((left + 24, top + 8 + 32 * row), 26)).collect()
    }

    /// The share of a sprite's outline and body that shows, centred on a point.
    fn likeness(&self, sprite: usize, colour: Color, (x, y): Point) -> f32 {
        let inks = colour.fold_wb(WHITE_INKS, BLACK_INKS);
        let share = |(value, ink): (u8, u16)| {
            let places = (0..48 * 48).filter(|&i| SPRITES[sprite * 48 * 48 + i as usize] == value);
            let hits: Vec<_> =
                places.map(|i| self.at((x - 24 + i % 48, y - 24 + i / 48)) == ink).collect();
            hits.iter().filter(|&&hit| hit).count() as f32 / hits.len().max(1) as f32
        };
        (share((OUTLINE, inks[0])) + share((BODY, inks[1]))) / 2.0
    }

    /// The piece centred on a point, as its letter in FEN. The cursor may hide a little of it.
    pub fn piece(&self, at: Point) -> Option<char> {
        let pieces =
            Role::ALL.into_iter().flat_map(|role| Color::ALL.map(|colour| role.of(colour)));
        let scored =
            pieces.map(|piece| (self.likeness(piece.role as usize, piece.color, at), piece.char()));
        scored.filter(|piece| piece.0 > 0.6).max_by(|a, b| a.0.total_cmp(&b.0)).map(|piece| piece.1)
    }

    pub fn stone(&self, (x, y): Point) -> Option<Color> {
        let body = self.at((x + 2, y - 7));
        Color::ALL.into_iter().find(|colour| body == colour.fold_wb(WHITE_INKS, BLACK_INKS)[1])
    }

    pub fn board(&self, flipped: bool) -> Board {
        let piece = |square: shakmaty::Square| {
            let letter = self.piece(chess_square(Square::from_bits(square as u8), flipped))?;
            Some((square, shakmaty::Piece::from_char(letter)?))
        };
        shakmaty::Square::ALL.into_iter().filter_map(piece).collect()
    }

    pub fn has_cursor_at(&self, (x, y): Point) -> bool {
        let shows = |value: u8, colour: u16| {
            let mut places = (0..16 * 24).filter(|&i| CURSOR[i as usize] == value);
            places.all(|i| self.at((x - 1 + i % 16, y - 1 + i / 16)) == colour)
        };
        shows(OUTLINE, 0x000) && shows(12, 0xfff)
    }
}
