//! The board as a GUI sees it.

use std::{
    io::{BufRead, BufReader, Lines, Write},
    process::{Child, ChildStdout},
};

use crate::Folder;

struct Gui {
    child: Child,
    output: Lines<BufReader<ChildStdout>>,
}

impl Gui {
    fn seat(folder: &Folder, words: &str) -> Self {
        folder.script(words);
        let mut child = folder.board("--uci --events game.txt --pgn games.pgn").spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, output }
    }

    /// Sends lines, and returns the next line that comes back.
    fn ask(&mut self, lines: &str) -> String {
        self.child.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
        self.output.next().unwrap().unwrap()
    }

    fn close(mut self) {
        drop(self.child.stdin.take());
        assert!(self.child.wait().unwrap().success());
        assert!(self.output.next().is_none());
    }
}

#[test]
fn the_person_plays_black_and_makes_whites_moves_too() {
    let folder = Folder::new();
    let mut gui = Gui::seat(&folder, "-e2 +e4 -c7 +c5 -g1 +f3 -d7 +d6");
    assert!(gui.ask("uci\n").starts_with("id name Cellmate sensor board"));
    assert!(gui.ask("").starts_with("id author"));
    assert_eq!([gui.ask(""), gui.ask("ucinewgame\nisready\n")], ["uciok", "readyok"]);
    assert_eq!(gui.ask("position startpos moves e2e4\ngo wtime 1 btime 1\n"), "bestmove c7c5");
    assert_eq!(gui.ask("position startpos moves e2e4 c7c5 g1f3\ngo\n"), "bestmove d7d6");
    gui.close();
    assert_eq!(folder.games(), ["1. e4 c5 2. Nf3 d6 *"]);
}

#[test]
fn the_pieces_are_guided_to_the_guis_opening() {
    let folder = Folder::new();
    let mut gui = Gui::seat(&folder, "-d7 +d5 -c2 +c4 -d2 +d4 -e7 +e6 -b1 +c3");
    assert_eq!(gui.ask("position startpos moves d2d4 d7d5 c2c4 e7e6\ngo\n"), "bestmove b1c3");
    gui.close();
}

#[test]
fn no_move_is_made_up() {
    let folder = Folder::new();
    let mut gui = Gui::seat(&folder, "-e2 +e4");
    assert_eq!(gui.ask("position startpos moves f2f3 e7e5 g2g4 d8h4\ngo\n"), "bestmove 0000");
    assert!(gui.ask("position startpos moves e2e5\n").starts_with("info string bad position"));
    assert_eq!(gui.ask("go infinite\nisready\n"), "readyok");
    assert_eq!(gui.ask("stop\n"), "bestmove 0000");
    assert_eq!(gui.ask("position startpos\ngo\n"), "bestmove e2e4");
    // The events run out.
    assert_eq!(gui.ask("position startpos moves e2e4 e7e5\ngo\n"), "bestmove 0000");
    gui.close();
}
