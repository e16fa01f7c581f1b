use cellmate_engine::book::{Book, LineBook};
use cellmate_formats::{pgn, text::Lines};
use shakmaty::{Chess, Position};

use crate::{Desk, finish, shared_data};

fn shown(desk: &Desk, book: &str, moves: &str) -> Vec<String> {
    let run = finish(desk.command(format!("book show {book}").trim_end()).args(["--moves", moves]));
    run.out
        .lines()
        .map(|line| line.split_whitespace().take(2).collect::<Vec<_>>().join(" "))
        .collect()
}

#[test]
fn a_built_book_weighs_moves_by_their_results() {
    let games = "1. e4 e5 2. Nf3 1-0\n1. e4 c5 1/2-1/2\n1. d4 d5 0-1\n1. e5 *\n1. c4 *\n";
    let desk = Desk::with(&[("a.pgn", games)]);
    let run = desk.run("book build a.pgn --plies 2");
    assert!(
        run.status == 1 && run.err.contains("game 4") && run.err.contains("from 4 games"),
        "{run:?}"
    );
    assert_eq!(shown(&desk, "a.bin", ""), ["e4 3", "c4 1"]);
    assert_eq!(shown(&desk, "a.bin", "1. e4"), ["c5 1"]);
    assert_eq!(shown(&desk, "a.bin", "d2d4"), ["d5 2"]);
    assert!(shown(&desk, "a.bin", "e4 e5").is_empty());
    desk.run("book build a.pgn --min-games 2 -o a.bin");
    assert_eq!(shown(&desk, "a.bin", ""), ["e4 3"]);
}

#[test]
fn growth_resumes_to_the_same_book() {
    let desk = Desk::with(&[]);
    for (name, positions) in [("whole", 12), ("parts", 5), ("parts", 12), ("parts", 3)] {
        let run = desk.run(&format!("book grow {name}.txt --positions {positions} --nodes 2000"));
        assert_eq!(run.status, 0, "{run:?}");
    }
    let text = desk.read("whole.txt");
    assert_eq!(desk.read("parts.txt"), text);
    assert_eq!(LineBook::read(Lines::new("whole", text.as_bytes())).unwrap().positions(), 12);
    assert!(shown(&desk, "whole.txt", "")[0].ends_with(" 255"));
}

#[test]
fn a_book_grown_from_lines_plays_their_moves_and_only_answers_the_doubtful() {
    let lines = "1. e4 e5 2. Nf3 *\n1. e4 d5?! 2. exd5 Qxd5 *\n1. e4 e5 2. Ba6 *\n1. d4 *\n";
    let desk = Desk::with(&[("lines.pgn", lines), ("bad.pgn", "1. e4 e4 *\n")]);
    let run = desk.run("book grow a.txt --lines lines.pgn --positions 1 --nodes 2000");
    assert!(run.status == 0 && run.err.contains("has 4 positions"), "{run:?}");
    let first = shown(&desk, "a.txt", "");
    assert!(first.len() == 2 && first[0] == "e4 255", "{first:?}");
    assert_eq!(shown(&desk, "a.txt", "e4"), ["e5 255"]);
    assert_eq!(shown(&desk, "a.txt", "e4 d5"), ["exd5 255"]);
    // The engine sees that the bishop is lost.
    assert_eq!(shown(&desk, "a.txt", "e4 e5"), ["Nf3 255"]);

    let before = desk.read("a.txt");
    let run = desk.run("book grow a.txt --lines bad.pgn");
    assert!(run.status == 1 && run.err.contains("bad.pgn:1"), "{run:?}");
    assert_eq!(desk.read("a.txt"), before);
}

#[test]
fn the_built_in_book_knows_the_main_lines() {
    let desk = Desk::with(&[]);
    for (line, reply) in [
        ("e4 e5 Nf3", "Nc6"),
        ("e4 e5 Nf3 Nc6", "Bb5"),
        ("e4 c6", "d4"),
        ("d4 Nf6 c4", "e6"),
        ("e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6 Be3", "e5"),
    ] {
        assert_eq!(shown(&desk, "", line)[0], format!("{reply} 255"), "{line}");
    }
}

#[test]
fn a_damaged_grown_book_is_left_alone() {
    for (text, cause) in [
        ("cellmate-book 1\n9 e2e4 e2e4\n", "a.txt:2: e2e4 is illegal"),
        ("cellmate-book 2\n", "a.txt:1: found `cellmate-book 2` in place of `cellmate-book 1`"),
        ("cellmate-book 1\ne2e4\n", "a.txt:2: an entry starts with a weight"),
    ] {
        let desk = Desk::with(&[("a.txt", text)]);
        let run = desk.run("book grow a.txt --nodes 1");
        assert!(run.status == 1 && run.err.contains(cause), "{run:?}");
        assert_eq!(desk.read("a.txt"), text);
    }
}

#[test]
fn the_built_in_book_answers_every_first_move() {
    let (book, start) = (Book::built_in(), Chess::default());
    for first in start.legal_moves() {
        assert!(!book.moves(&start.clone().play(first).unwrap()).unwrap().is_empty(), "{first}");
    }
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_books_are_read() {
    let start = Chess::default();
    assert_eq!(
        Book::open(shared_data("books/g-fun.bin")).unwrap().moves(&start).unwrap().len(),
        20
    );

    let trap = Book::open(shared_data("books/lasker-trap.bin")).unwrap();
    let line = "d4 d5 c4 e5 dxe5 d4 e3 Bb4+ Bd2 dxe3 Bxb4 exf2+ Ke2 fxg1=N+ *";
    let game = pgn::Reader::new(Lines::new("trap", line.as_bytes())).next().unwrap().unwrap().game;
    let mut position = start;
    for played in game.moves() {
        let chosen = trap.choose(&position, &[], &mut fastrand::Rng::with_seed(1)).unwrap();
        assert_eq!(chosen, position.turn().is_black().then_some(played));
        position.play_unchecked(played);
    }
}
