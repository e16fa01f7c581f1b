//! Where Gomoku games start: the lines of a file, or random stones.

use std::path::Path;

use cellmate_engine::{
    backend::Backend,
    gomoku::{self, Board, Limits, psq},
};
use cellmate_formats::{Dialect, Problem, text};
use cellmate_link::gomoku::{Cell, Configuration, Outcome, Rule};
use serde_json::{Value, json};

use super::Setup;
use crate::{Error, Result, job};

/// A random opening's stones lie in a square of this side, anywhere on the board.
const PATCH: u8 = 7;
const STONES: std::ops::RangeInclusive<usize> = 3..=6;
/// A random opening scores within this of level.
const MARGIN: i16 = 80;
const SCREENING_NODES: u64 = 600;

/// A board, a rule, and an opening for every pair of games.
pub struct Openings {
    empty: Board,
    /// Shuffled; none for random openings.
    lines: Vec<Board>,
    seed: u64,
}

impl Openings {
    /// Level positions of three to six stones.
    pub fn random(size: u8, rule: Rule, seed: u64) -> Result<Self> {
        if !Configuration::SIZES.contains(&size) {
            return Err(Error::Options(gomoku::Error::Size(size.into()).to_string()));
        }
        Ok(Self { empty: Board::new(size, rule), lines: Vec::new(), seed })
    }

    /// Reads Piskvork's openings, each a line of `x,y` offsets from the centre with Black's first,
    /// c-gomoku-cli's lines such as `h8i9g10`, or one .psq game. `warn` hears of every opening that is left out.
    pub fn read(
        path: &Path,
        size: u8,
        rule: Rule,
        seed: u64,
        warn: impl FnMut(Problem),
    ) -> Result<Self> {
        Self::read_in(Dialect::default(), path, size, rule, seed, warn)
    }

    /// Like [`read`](Self::read), for a file in another encoding.
    pub fn read_in(
        dialect: Dialect,
        path: &Path,
        size: u8,
        rule: Rule,
        seed: u64,
        mut warn: impl FnMut(Problem),
    ) -> Result<Self> {
        let mut openings = Self::random(size, rule, seed)?;
        let (text, warning) = text::open_with(path, dialect)?.read_all()?;
        warning.into_iter().for_each(&mut warn);
        if text.trim_start().starts_with("Piskvorky") {
            let board = openings.of_game(&text).map_err(|cause| Error::file(path, cause))?;
            openings.lines.push(board);
            return Ok(openings);
        }
        let source = text::Lines::new(&path.display().to_string(), text.as_bytes());
        for (number, line) in (1..).zip(text.lines()) {
            if !text::is_blank_or_comment(line) {
                let is_named = line.trim_start().starts_with(char::is_alphabetic);
                match if is_named { openings.of_names(line) } else { openings.of_offsets(line) } {
                    Ok(board) => openings.lines.push(board),
                    Err(cause) => warn(source.problem(number, cause + "; left out")),
                }
            }
        }
        if openings.lines.is_empty() {
            return Err(Error::file(path, "it holds no opening that can be played"));
        }
        job::random(seed, 0).shuffle(&mut openings.lines);
        Ok(openings)
    }

    /// The number of pairs after which the openings come round again.
    pub fn period(&self) -> Option<u64> {
        Some(self.lines.len() as u64).filter(|&count| count > 0)
    }

    pub(super) fn size(&self) -> u8 {
        self.empty.size()
    }

    pub(super) fn describe(&self) -> Value {
        let lines = Vec::from_iter(self.lines.iter().map(Board::moves));
        let source = match self.period() {
            Some(_) => job::fingerprint(format!("{lines:?}").as_bytes()).into(),
            None => Setup::default().describe(),
        };
        let rule = self.empty.rule().name();
        json!({ "size": self.size(), "rule": rule, "seed": self.seed, "source": source })
    }

    pub(super) fn get(&self, pair: u64) -> Result<Board> {
        if let Some(period) = self.period() {
            return Ok(self.lines[(pair % period) as usize].clone());
        }
        // The stream differs from the one that an evolution draws this pair's mutation from.
        let mut random = job::random(!self.seed, pair);
        let mut judge = Setup::default().open(&Backend::Model, self.size(), None, false)?.driver;
        let limits = Limits { nodes: Some(SCREENING_NODES), ..Limits::default() };
        loop {
            let [left, top] = [(); 2].map(|()| random.u8(..=self.size() - PATCH));
            let stones = random.usize(STONES);
            let cell = |_| Cell::new(left + random.u8(..PATCH), top + random.u8(..PATCH));
            let Ok(board) = self.of_cells((0..stones).map(cell)) else { continue };
            let choice = judge.search(&board, &limits, || false);
            if choice.map_err(|error| Error::player("the model", error))?.score.0.abs() <= MARGIN {
                return Ok(board);
            }
        }
    }

    fn of_game(&self, text: &str) -> Result<Board, String> {
        let game: psq::Game = text.parse().map_err(|error: psq::ParseError| error.to_string())?;
        if game.size != self.size() {
            return Err(format!("its board has size {}, not {}", game.size, self.size()));
        }
        self.of_cells(game.cells())
    }

    fn of_names(&self, line: &str) -> Result<Board, String> {
        let mut spaced = String::new();
        for character in line.chars() {
            spaced.extend(character.is_alphabetic().then_some(' ').into_iter().chain([character]));
        }
        let cells: Result<Vec<Cell>, _> = words(&spaced).map(str::parse).collect();
        self.of_cells(cells.map_err(|_| "an opening is cells, such as `h8i9g10`")?)
    }

    fn of_offsets(&self, line: &str) -> Result<Board, String> {
        let (size, centre) = (self.size(), i64::from(self.size() / 2));
        let numbers: Option<Vec<i32>> = words(line).map(|word| word.parse().ok()).collect();
        let numbers = numbers.filter(|numbers| !numbers.is_empty() && numbers.len() % 2 == 0);
        let numbers = numbers.ok_or("an opening is pairs of whole numbers, such as `0,0, 1,-1`")?;
        let cell = |pair: &[i32]| {
            let [x, y] = [pair[0], pair[1]].map(i64::from);
            Cell::on_board(centre + x, centre + y, size)
                .ok_or_else(|| format!("{x},{y} is off the {size}x{size} board"))
        };
        self.of_cells(numbers.chunks(2).map(cell).collect::<Result<Vec<_>, _>>()?)
    }

    fn of_cells(&self, cells: impl IntoIterator<Item = Cell>) -> Result<Board, String> {
        let mut board = self.empty.clone();
        for cell in cells {
            board.place(cell).map_err(|cause| format!("{cell} {cause}"))?;
        }
        match board.outcome() {
            Outcome::Ongoing => Ok(board),
            _ => Err("the game is already over".into()),
        }
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty())
}

#[test]
fn cells_and_offsets_give_the_same_opening() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "h8i9g10f7\nH8, I9 g10 f7\n0,0, 1,1, -1,2, -2,-1\nh8p1\nh8 i\n").unwrap();
    let mut causes = Vec::new();
    let warn = |problem: Problem| causes.push(problem.cause);
    let lines = Openings::read(file.path(), 15, Rule::Freestyle, 1, warn).unwrap().lines;
    assert!(lines.len() == 3 && lines.iter().all(|board| board == &lines[0]));
    assert!(causes[0].starts_with("p1 is off") && causes[1].contains("`h8i9g10`"), "{causes:?}");
}
