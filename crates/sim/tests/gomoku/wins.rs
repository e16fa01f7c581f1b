//! Win detection, on every line of five and six.

use cellmate_link::{
    Refusal,
    gomoku::{Cell, Command, Direction, Line, Outcome, Reply, Rule, Score},
};

use crate::lockstep::Lockstep;

/// Lays one colour's stones, the one at `last` last, and returns the outcome. Before that stone,
/// the patterns must see the five just when the referee then does.
fn lay(both: &mut Lockstep, cells: &[Cell], last: usize, white: bool) -> Outcome {
    both.rewind();
    if white {
        both.ask(Command::Pass);
    }
    for (_, &cell) in cells.iter().enumerate().filter(|&(index, _)| index != last) {
        both.place(cell);
        assert_eq!(both.ask(Command::Pass), Reply::Played(Cell::NONE), "won early at {cell}");
    }
    let choice = both.search(0);
    both.place(cells[last]);
    let outcome = both.status().outcome;
    let seen = choice.score == Score(Score::WIN - 1);
    match outcome {
        Outcome::Ongoing => assert!(!seen || !cells.contains(&choice.cell), "{cells:?}"),
        _ => assert!(seen, "{cells:?}"),
    }
    outcome
}

#[test]
fn every_line_of_five_wins_and_of_six_only_in_freestyle() {
    for (mut both, rule) in Lockstep::every_kind() {
        let (size, mut count) = (both.size, 0);
        for (first, &direction, length) in Cell::all(size)
            .flat_map(|cell| Direction::ALL.iter().map(move |direction| (cell, direction)))
            .flat_map(|(cell, direction)| [5, 6].map(|length| (cell, direction, length)))
            .filter(|&(cell, &way, length)| cell.step(way, i64::from(length) - 1, size).is_some())
        {
            count += 1;
            let line = Line { first, direction, length };
            let cells: Vec<Cell> = line.cells().collect();
            let (white, last) =
                (count % 3 == 0, if length == 5 { count % 5 } else { 1 + count % 4 });
            let wins = length == 5 || rule == Rule::Freestyle;
            let winner = if white { Outcome::WhiteWins } else { Outcome::BlackWins };
            let expected = if wins { winner } else { Outcome::Ongoing };
            assert_eq!(lay(&mut both, &cells, last, white), expected, "{line:?}");
            assert_eq!(both.status().winning, wins.then_some(line));
            let row = (count % usize::from(size)) as u8;
            for row in [first.row(), row] {
                let Reply::Row(read) = both.ask(Command::ReadRow { row }) else { panic!() };
                assert_eq!(read.winning, if wins { read.black | read.white } else { 0 });
            }
        }
        assert_eq!(count, if size == 15 { 572 + 500 } else { 1152 + 1050 });
    }
}

#[test]
fn no_line_wraps_around_an_edge() {
    for size in [15, 20] {
        let mut both = Lockstep::new(size, Rule::Freestyle);
        let side = i64::from(size);
        for (first, &direction) in
            Cell::all(size).flat_map(|cell| Direction::ALL.iter().map(move |way| (cell, way)))
        {
            if first.step(direction, 4, size).is_some() {
                continue;
            }
            let (across, up) = direction.offset();
            let at = |step: i64| {
                let column = i64::from(first.column()) + i64::from(across) * step;
                (column, i64::from(first.row()) + i64::from(up) * step)
            };
            // As on a torus, and as if the rows were laid end to end.
            for carry in [0, 1] {
                let wrap = |(column, row): (i64, i64)| {
                    let row = row + carry * column.div_euclid(side);
                    Cell::new(column.rem_euclid(side) as u8, row.rem_euclid(side) as u8)
                };
                let cells: Vec<Cell> = (0..5).map(at).map(wrap).collect();
                assert_eq!(lay(&mut both, &cells, 2, false), Outcome::Ongoing, "{cells:?}");
            }
        }
    }
}

#[test]
fn a_full_board_is_a_draw() {
    for (mut both, _) in Lockstep::every_kind() {
        // Pairs of columns, shifted in each row, leave no run longer than two.
        for cell in Cell::all(both.size) {
            let white = (cell.column() / 2 + cell.row()) % 2 == 1;
            assert_eq!(both.status().outcome, Outcome::Ongoing);
            if both.status().white_to_move != white {
                both.ask(Command::Pass);
            }
            if cell.row() >= both.size - 2 {
                both.search(2);
            }
            both.place(cell);
        }
        assert_eq!(both.status().outcome, Outcome::Draw);
        assert_eq!(both.ask(Command::Search { level: 1 }), Reply::Refused(Refusal::IllegalMove));
        both.ask(Command::TakeBack);
        assert_eq!(both.status().outcome, Outcome::Ongoing);
    }
}
