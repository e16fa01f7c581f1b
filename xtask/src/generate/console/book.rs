//! The built-in opening book, keyed as the chess core keys its positions.

use anyhow::{bail, ensure};
use cellmate_engine::{book::LineBook, chess::convert::move_to_link};
use cellmate_formats::text::Lines;
use cellmate_link::chess::{Command, Move, Reply};
use cellmate_model::chess::ChessModel;

use super::{Generated, rom::Rom};

pub const SOURCE: &str = "crates/engine/src/book/built_in.txt";

const ENTRIES: usize = 1024;
const KEY_MASK: u64 = (1 << 21) - 1;
const CHANCES: u32 = 8;

struct Position {
    line: Vec<Move>,
    choices: Vec<(Move, u32)>,
}

impl Position {
    fn key(&self, model: &mut ChessModel) -> anyhow::Result<u64> {
        for &played in &self.line {
            let replies = model.ask(Command::Commit(played));
            ensure!(matches!(replies[..], [Reply::Played(_)]), "{played} is illegal");
        }
        let [Reply::Value(key)] = model.ask(Command::ReadKey)[..] else { bail!("no key") };
        for _ in &self.line {
            model.ask(Command::TakeBack);
        }
        Ok(key & KEY_MASK)
    }

    /// Each move with the last of the eight chances that picks it. A very light move gets none.
    fn shares(&self) -> Vec<(Move, u32)> {
        let total: u32 = self.choices.iter().map(|choice| choice.1).sum();
        let (mut sum, mut given) = (0, 0);
        let shares = self.choices.iter().filter_map(|&(played, weight)| {
            sum += weight;
            let before = std::mem::replace(&mut given, (sum * CHANCES + total / 2) / total);
            (given > before).then(|| (played, given - 1))
        });
        shares.collect()
    }
}

pub fn rom(text: &str) -> anyhow::Result<Generated> {
    let book = LineBook::read(Lines::new(SOURCE, text.as_bytes()))?;
    let mut positions = Vec::from_iter(book.pages().map(|(path, moves)| Position {
        line: path.iter().copied().map(move_to_link).collect(),
        choices: moves.iter().map(|m| (move_to_link(m.played), m.weight.into())).collect(),
    }));

    // Should the book outgrow the ROM, its deepest positions are left out.
    positions.sort_by_key(|position| position.line.len());
    let mut model = ChessModel::default();
    let mut words = Vec::new();
    for position in &positions {
        let (key, shares) = (position.key(&mut model)?, position.shares());
        if words.len() + shares.len() > ENTRIES {
            break;
        }
        let entry = |(played, last): (Move, u32)| {
            key << 15 | u64::from(last << 12) | u64::from(played.bits() & 0xfff)
        };
        words.extend(shares.into_iter().map(entry));
    }
    let rom = Rom {
        name: "cm_book_rom",
        purpose: "The opening book, as cm_chess_book's entries.",
        source: SOURCE,
        bits: 36,
        depth: ENTRIES,
        two_ports: false,
    };
    rom.holding(&words)
}

#[test]
fn chances_follow_the_weights() {
    let [e4, d4, a3] = ["e2e4", "d2d4", "a2a3"].map(|text| text.parse().unwrap());
    let position = Position { line: vec![], choices: vec![(e4, 190), (d4, 60), (a3, 5)] };
    assert_eq!(position.shares(), [(e4, 5), (d4, 7)]);
}
