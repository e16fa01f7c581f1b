//! A game of self-play, and the line of JSON that holds it.

use cellmate_engine::gomoku::Board;
use cellmate_link::gomoku::{Cell, Configuration, Outcome, Rule, Score};
use serde::{Deserialize, Serialize};

use crate::selfplay::Played;

const VERSION: u64 = 1;

pub struct Game {
    pub size: u8,
    pub rule: Rule,
    pub opening: Vec<Cell>,
    pub plies: Vec<Ply>,
}

pub struct Ply {
    pub played: Cell,
    /// The search's choice, and its score for the mover.
    pub best: Cell,
    pub score: Score,
}

/// A game as it is stored.
#[derive(Serialize, Deserialize)]
pub struct Record {
    cellmate_gomoku_game: u64,
    size: u8,
    rule: String,
    white_half_points: u8,
    opening: Vec<String>,
    plies: Vec<(String, String, i16)>,
}

impl Played for Record {
    fn positions(&self) -> u64 {
        self.plies.len() as u64
    }

    fn white_half_points(&self) -> u8 {
        self.white_half_points
    }
}

impl Record {
    /// `board` is where the plies led.
    pub fn new(board: &Board, plies: &[Ply]) -> Self {
        let opening = &board.moves()[..board.moves().len() - plies.len()];
        let ply = |ply: &Ply| (ply.played.to_string(), ply.best.to_string(), ply.score.0);
        Self {
            cellmate_gomoku_game: VERSION,
            size: board.size(),
            rule: board.rule().name().into(),
            white_half_points: match board.outcome() {
                Outcome::BlackWins => 0,
                Outcome::WhiteWins => 2,
                Outcome::Draw | Outcome::Ongoing => 1,
            },
            opening: opening.iter().map(Cell::to_string).collect(),
            plies: plies.iter().map(ply).collect(),
        }
    }
}

impl std::str::FromStr for Game {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Versioned {
            cellmate_gomoku_game: u64,
        }
        let foreign = |error| format!("this is no game of `lab selfplay --game gomoku`: {error}");
        let Versioned { cellmate_gomoku_game: version } =
            serde_json::from_str(line).map_err(foreign)?;
        if version != VERSION {
            return Err(format!(
                "the game has version {version}, and this program reads {VERSION}"
            ));
        }
        let Record { size, rule, opening, plies, .. } =
            serde_json::from_str(line).map_err(foreign)?;
        let rule = *(Rule::ALL.iter().find(|known| known.name() == rule))
            .ok_or_else(|| format!("there is no rule {rule:?}"))?;
        if !Configuration::SIZES.contains(&size) {
            return Err(cellmate_engine::gomoku::Error::Size(size.into()).to_string());
        }
        let cell = |name: &String| {
            let cell = name.parse().ok().filter(|cell: &Cell| cell.fits(size));
            cell.ok_or_else(|| format!("{name:?} is no cell of the board"))
        };
        let ply = |(played, best, score): &(String, String, i16)| {
            if !(-Score::WIN..=Score::WIN).contains(score) {
                return Err(format!("{score} is no score"));
            }
            Ok(Ply { played: cell(played)?, best: cell(best)?, score: Score(*score) })
        };
        let opening = opening.iter().map(cell).collect::<Result<Vec<_>, _>>()?;
        let plies = plies.iter().map(ply).collect::<Result<Vec<_>, _>>()?;
        let mut board = Board::new(size, rule);
        for cell in opening.iter().copied().chain(plies.iter().map(|ply| ply.played)) {
            board.place(cell).map_err(|cause| format!("{cell} {cause}"))?;
        }
        Ok(Self { size, rule, opening, plies })
    }
}

#[test]
fn a_game_is_read_back_and_a_fault_in_it_is_named() {
    let [h8, h9, j10] = ["h8", "h9", "j10"].map(|name| name.parse().unwrap());
    let mut board = Board::new(20, Rule::Standard);
    board.place(h8).and(board.place(h9)).unwrap();
    let record = Record::new(&board, &[Ply { played: h9, best: j10, score: Score(-35) }]);
    let line = serde_json::to_string(&record).unwrap();
    let Game { size, rule, opening, plies } = line.parse().unwrap();
    assert_eq!((size, rule, opening), (20, Rule::Standard, vec![h8]));
    assert_eq!((plies[0].played, plies[0].best, plies[0].score), (h9, j10, Score(-35)));
    for (old, new, cause) in [
        ("game\":1", "game\":2", "version 2"),
        (":20", ":19", "size 19"),
        ("Standard", "Renju", "no rule"),
        ("j10", "z10", "no cell"),
        ("h9", "h8", "h8 is"),
        ("-35", "-32768", "no score"),
        ("]]", "]", "no game of"),
    ] {
        let error = line.replace(old, new).parse::<Game>().err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
