//! A fixed search, whose node count is the signature of a build and whose time is its speed.

use std::time::Duration;

use cellmate_formats::fen;

use super::{Driver, Error, Found, Game, Limits};

/// The depth of every search.
pub const DEPTH: u8 = 12;

/// Openings, middlegames open and closed, and endings of every kind of piece, in FEN.
pub const POSITIONS: [&str; 16] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "rnbqk1nr/pp2b1pp/4p3/2ppPp2/3P4/2NB1N2/PPP2PPP/R1BQK2R w KQkq f6 0 7",
    "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2P1PN1P/PP1N1PP1/R2QKB1R w KQ - 1 8",
    "r3k2r/pp1b1ppp/1qn1p3/3pPn2/3P4/P1N2N2/1P2BPPP/R1BQ1RK1 b kq - 2 11",
    "r2qk2r/1b1nbppp/p2ppn2/1p6/3NP1P1/2N1BP2/PPPQ3P/2KR1B1R w kq - 1 12",
    "r1bq1rk1/ppp1n1bp/3p1np1/3Pp3/2P1Pp2/2NN1P2/PP1BB1PP/R2Q1RK1 w - - 0 13",
    "2rq1rk1/pb2bppp/1p2pn2/n5B1/3P4/P1NQ1N2/1PB2PPP/3RR1K1 b - - 4 16",
    "2kr3r/ppq2pp1/2pbpn1p/4N2P/2PP4/2B5/PP2QPP1/1K1R3R b - - 3 18",
    "r1b2rk1/2q2ppp/p2b1n2/1p2n3/4PB2/1BN3Q1/PPP3PP/3R1RNK w - - 2 19",
    "3r2k1/1p3pp1/p1n1b2p/4P3/2p2B2/P1P2N1P/1P4P1/4R1K1 w - - 1 26",
    "2r3k1/3q1pb1/3p2pp/2pP4/2N1P3/1P3NP1/5PKP/R3R3 b - - 0 28",
    "8/3k1pp1/1p2p2p/p2nP3/P2P1P2/1P1B2P1/4K2P/8 w - - 0 34",
    "8/pp3k2/2p3p1/3p3p/1P1P1P1P/P3K3/8/8 b - - 0 36",
    "6k1/5p2/4q1p1/1p5p/1P1Q3P/P5P1/5PK1/8 b - - 3 38",
    "8/5pk1/r5p1/P6p/7P/6P1/5PK1/R7 w - - 4 41",
    "8/2P3k1/1K4p1/5p2/7r/1R6/5p2/8 w - - 0 52",
];

/// The work of one search, or of them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub nodes: u64,
    /// From the core's own counter; the model gives an estimate.
    pub cycles: u64,
    pub elapsed: Duration,
}

impl Work {
    pub fn nodes_per_second(self) -> u64 {
        Found { nodes: self.nodes, elapsed: self.elapsed, lines: Vec::new() }.nodes_per_second()
    }
}

/// [`POSITIONS`] as games.
pub fn games() -> impl Iterator<Item = Game> {
    POSITIONS.iter().map(|text| Game::new(fen::parse(text).expect("a bench position").position))
}

/// Searches one position with empty tables. Emptying them counts for neither time nor cycles.
pub fn search(driver: &mut Driver, game: &Game, depth: u8) -> Result<(Found, Work), Error> {
    driver.new_game();
    driver.set_game(game)?;
    let found = driver.search(game, &Limits::depth(depth))?;
    let work = Work { nodes: found.nodes, cycles: driver.cycles()?, elapsed: found.elapsed };
    Ok((found, work))
}

/// Searches every position, and returns the total.
pub fn run(driver: &mut Driver, depth: u8) -> Result<Work, Error> {
    games().try_fold(Work::default(), |total, game| Ok(total + search(driver, &game, depth)?.1))
}

impl std::ops::Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            cycles: self.cycles + other.cycles,
            elapsed: self.elapsed + other.elapsed,
        }
    }
}
