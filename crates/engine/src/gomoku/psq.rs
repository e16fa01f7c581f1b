//! Piskvork's game files: a header, a line `x,y,milliseconds` for each move with `x` and `y` from
//! 1, the players' names, and `-1`.
//!
//! ```
//! use cellmate_engine::gomoku::psq::Game;
//!
//! let game = Game::new(15, ["h8".parse()?]);
//! assert_eq!(game.to_string(), "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n");
//! assert_eq!(game.to_string().parse::<Game>()?, game);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::{fmt, str::FromStr};

use cellmate_link::gomoku::{Cell, Rule};

use super::IllegalMove;

/// The sizes whose columns have a letter.
const SIZES: std::ops::RangeInclusive<u8> = 5..=26;

const STANDARD: &str = "Standard";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub cell: Cell,
    /// The time that its player took.
    pub milliseconds: u64,
}

/// A recorded game. Black moves first. A [`Record`] has the rule too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub size: u8,
    pub moves: Vec<Move>,
    /// The players' names, if any. Cellmate writes Black's first.
    pub players: Vec<String>,
}

/// A game with its rule. That is freestyle unless a line after the `-1` says `Standard`, alone or,
/// as tournaments write it, after a result and a comma.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    pub game: Game,
    pub rule: Rule,
}

impl Record {
    pub fn new(game: Game, rule: Rule) -> Self {
        Self { game, rule }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ParseError {
    #[error("a .psq file starts with a header such as `Piskvorky 15x15, 11:11, 0`")]
    Header,
    #[error("the board is {0}x{1}, but must be a square of 5 to 26 cells a side")]
    Size(u32, u32),
    #[error("line {0}: a move is `x,y,milliseconds`")]
    Move(usize),
    #[error("line {line}: {x},{y} {cause}")]
    Illegal { line: usize, x: i64, y: i64, cause: IllegalMove },
    #[error("line {0}: a file holds one game, and this line follows its last move")]
    AfterEnd(usize),
}

impl Game {
    /// A game with no times and no names.
    pub fn new(size: u8, cells: impl IntoIterator<Item = Cell>) -> Self {
        let moves = cells.into_iter().map(|cell| Move { cell, milliseconds: 0 }).collect();
        Self { size, moves, players: Vec::new() }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.moves.iter().map(|played| played.cell)
    }

    fn push(&mut self, line: usize, (x, y, milliseconds): Numbers) -> Result<(), ParseError> {
        let illegal = |cause| ParseError::Illegal { line, x, y, cause };
        let cell = Cell::on_board(x.saturating_sub(1), y.saturating_sub(1), self.size)
            .ok_or(illegal(IllegalMove::OffBoard(self.size)))?;
        if self.cells().any(|taken| taken == cell) {
            return Err(illegal(IllegalMove::Occupied));
        }
        self.moves.push(Move { cell, milliseconds });
        Ok(())
    }
}

type Numbers = (i64, i64, u64);

fn parse_size(header: &str) -> Result<u8, ParseError> {
    let sides = || -> Option<(u32, u32)> {
        let (width, height) =
            header.strip_prefix("Piskvorky")?.split(',').next()?.split_once('x')?;
        Some((width.trim().parse().ok()?, height.trim().parse().ok()?))
    };
    let (width, height) = sides().ok_or(ParseError::Header)?;
    let size = u8::try_from(width).ok().filter(|size| SIZES.contains(size) && width == height);
    size.ok_or(ParseError::Size(width, height))
}

fn parse_move(text: &str) -> Option<Numbers> {
    let fields: Vec<&str> = text.split(',').map(str::trim).collect();
    let [x, y, milliseconds] = fields[..] else { return None };
    Some((x.parse().ok()?, y.parse().ok()?, milliseconds.parse().ok()?))
}

/// Whether a line is meant as numbers, and so is no name.
fn is_numeric(text: &str) -> bool {
    let start = text.split(',').next().unwrap_or_default().trim();
    start.parse::<i64>().is_ok()
}

fn names_the_standard_rule(text: &str) -> bool {
    text.split(',').any(|field| field.trim().eq_ignore_ascii_case(STANDARD))
}

impl FromStr for Game {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(|record: Record| record.game)
    }
}

impl FromStr for Record {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim));
        let mut lines = lines.filter(|(_, line)| !line.is_empty());
        let mut game = Game::new(parse_size(lines.next().ok_or(ParseError::Header)?.1)?, []);
        let (mut ended, mut rule) = (false, Rule::Freestyle);
        for (number, line) in lines {
            let numbers = parse_move(line);
            let late = ended || !game.players.is_empty();
            if late && numbers.is_some() || parse_size(line).is_ok() {
                return Err(ParseError::AfterEnd(number));
            }
            match numbers {
                Some(numbers) => game.push(number, numbers)?,
                None if ended && names_the_standard_rule(line) => rule = Rule::Standard,
                // Tournaments add their result after the end mark.
                None if ended => {}
                None if line == "-1" || line == "0" || line == "1" => ended = true,
                None if is_numeric(line) => return Err(ParseError::Move(number)),
                None => game.players.push(line.to_owned()),
            }
        }
        Ok(Self { game, rule })
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Piskvorky {0}x{0}, 11:11, 0", self.size)?;
        for Move { cell, milliseconds } in &self.moves {
            writeln!(f, "{},{},{milliseconds}", cell.column() + 1, cell.row() + 1)?;
        }
        for name in &self.players {
            // A name must stay one line, and must not read as a move or a header.
            let name = name.replace(char::is_control, " ");
            let name = name.trim();
            let plain = !name.is_empty() && !is_numeric(name) && parse_size(name).is_err();
            writeln!(f, "{}{name}", if plain { "" } else { "_" })?;
        }
        writeln!(f, "-1")
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)?;
        if self.rule == Rule::Standard { writeln!(f, "{STANDARD}") } else { Ok(()) }
    }
}
