//! Where things are on the console's screen, for whoever works its mouse.

use cellmate_link::{
    Game,
    chess::{MAX_SKILL, Square},
    gomoku::{Cell, MAX_LEVEL},
};

/// Pixels from the left and from the top.
pub type Point = (i32, i32);

/// The cells along a side of the Gomoku board.
pub const GOMOKU_SIZE: u8 = 15;

/// The button that opens the options menu, in either game.
pub const MENU_BUTTON: Point = (592, 450);

/// The start screen's button for Chess960.
pub const CHESS960_BUTTON: Point = (320, 288);

/// The start screen's switch between Gomoku's rules.
pub const RULE_BUTTON: Point = (256, 384);

/// The side that the human takes, in the order in which the menus step through them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    White,
    Black,
    Two,
}

/// The rows of the start screen. A click on the right of a row steps it forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    Game,
    Mode,
    Level,
    NewGame,
    Resume,
}

impl Start {
    pub fn right(self) -> Point {
        (416, 288 + 32 * self as i32)
    }
}

/// The buttons of a game's side panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Button {
    First,
    Previous,
    Next,
    Last,
    Undo,
    Hint,
    Flip,
    Draw,
    Resign,
}

impl Button {
    /// `None` for a button that the game lacks.
    pub fn at(self, game: Game) -> Option<Point> {
        // A column and a row of the chess panel, and of Gomoku's.
        let (chess, gomoku) = match self {
            Self::First => ((2, 13), Some((1, 13))),
            Self::Previous => ((6, 13), Some((3, 13))),
            Self::Next => ((11, 13), Some((6, 13))),
            Self::Last => ((16, 13), Some((9, 13))),
            Self::Undo => ((3, 19), Some((5, 17))),
            Self::Hint => ((9, 19), Some((5, 18))),
            Self::Flip => ((15, 19), None),
            Self::Draw => ((4, 20), Some((5, 19))),
            Self::Resign => ((13, 20), Some((5, 20))),
        };
        let (left, (column, row)) = if game == Game::Chess { (488, chess) } else { (552, gomoku?) };
        Some((left + 8 * column, 24 + 20 * row))
    }
}

/// The middle of a square. The board is flipped when the human takes Black, or turns it.
pub fn chess_square(square: Square, flipped: bool) -> Point {
    let shown = Square::from_bits(square.index() ^ if flipped { 0o07 } else { 0o70 });
    (44 + 56 * i32::from(shown.file()), 44 + 56 * i32::from(shown.rank()))
}

/// The middle of a cell. Row 1 is at the top.
pub fn gomoku_cell(cell: Cell) -> Point {
    (110 + 30 * i32::from(cell.column()), 30 + 30 * i32::from(cell.row()))
}

pub fn top_level(game: Game) -> u8 {
    if game == Game::Chess { MAX_SKILL } else { MAX_LEVEL }
}

/// What a player chooses on the start screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pub game: Game,
    pub mode: Mode,
    /// `None` leaves the middle level.
    pub level: Option<u8>,
    /// Goes on with the game that the core holds.
    pub resume: bool,
}

impl Setup {
    /// Where to click, on a console that has just been reset.
    pub fn clicks(self) -> Vec<Point> {
        let top = top_level(self.game);
        let level_steps =
            self.level.map_or(0, |level| (level.min(top) + top + 1 - top / 2) % (top + 1));
        let steps = [
            (Start::Game, u8::from(self.game == Game::Gomoku)),
            (Start::Mode, self.mode as u8),
            (Start::Level, level_steps),
            (if self.resume { Start::Resume } else { Start::NewGame }, 1),
        ];
        steps.iter().flat_map(|&(row, count)| (0..count).map(move |_| row.right())).collect()
    }
}
