//! Searches one position of a suite, and judges what was found.

use cellmate_engine::{
    chess::{Driver, Error, Game, Limits},
    tablebase::Tablebase,
};
use cellmate_formats::{
    Problem,
    epd::{Record, Row},
    fen, notation,
};
use serde::Serialize;
use shakmaty::{Move, Position};

/// One row of the results. The field names are those of the JSON.
#[derive(Serialize)]
pub struct Verdict {
    pub line: Option<u64>,
    pub id: Option<String>,
    pub solved: bool,
    /// Why the row was refused.
    pub error: Option<String>,
    #[serde(flatten)]
    pub answer: Option<Answer>,
}

#[derive(Serialize)]
pub struct Answer {
    pub fen: String,
    pub bm: Vec<String>,
    pub am: Vec<String>,
    pub dm: Option<i32>,
    #[serde(rename = "move")]
    pub chosen: String,
    /// For the side to move; `None` when a mate was found.
    pub centipawns: Option<i16>,
    pub mate: Option<i16>,
    pub depth: u8,
    pub nodes: u64,
}

/// Why a sound record cannot be a test.
pub fn objection(record: &Record) -> Option<&'static str> {
    if record.best.is_empty() && record.avoid.is_empty() && record.mate.is_none() {
        Some("there is no `bm`, `am` or `dm` to solve")
    } else if record.position.legal_moves().is_empty() {
        Some("the side to move has no legal move")
    } else {
        None
    }
}

impl Verdict {
    pub fn refused(problem: Problem, id: Option<String>) -> Self {
        Self {
            line: problem.line,
            id,
            solved: false,
            error: Some(problem.to_string()),
            answer: None,
        }
    }

    pub fn reach(
        driver: &mut Driver,
        tables: &Tablebase,
        row: &Row,
        limits: &Limits,
    ) -> Result<Self, Error> {
        let record = &row.record;
        // With a move to find as well, a deeper search could still change the verdict.
        let only_mate = record.best.is_empty() && record.avoid.is_empty();
        let mate = record.mate.filter(|_| only_mate).and_then(|moves| moves.try_into().ok());
        // A row's result must not depend on the rows before it.
        driver.new_game();
        let game = Game::new(record.position.clone());
        let found = tables.search(driver, &game, &Limits { mate, ..limits.clone() })?;

        let san = |played: &Move| notation::san(&record.position, *played);
        let line = found.lines.first();
        let answer = line.map(|line| Answer {
            fen: fen::format(&record.position),
            bm: record.best.iter().map(san).collect(),
            am: record.avoid.iter().map(san).collect(),
            dm: record.mate,
            chosen: san(&line.moves[0]),
            centipawns: line.score.mate_in_moves().is_none().then_some(line.score.0),
            mate: line.score.mate_in_moves(),
            depth: line.depth,
            nodes: found.nodes,
        });
        let solved = answer.as_ref().is_some_and(Answer::solves);
        Ok(Self { line: Some(row.line), id: record.id.clone(), solved, error: None, answer })
    }
}

impl Answer {
    fn solves(&self) -> bool {
        let as_near = |wanted: i32| {
            let found = self.mate.map_or(0, i32::from);
            found.signum() == wanted.signum() && found.abs() <= wanted.abs()
        };
        (self.bm.is_empty() || self.bm.contains(&self.chosen))
            && !self.am.contains(&self.chosen)
            && self.dm.is_none_or(as_near)
    }
}
