use std::io::{self, Read};

use cellmate_formats::{
    pgn::{self, Game, MAX_PLIES, MAX_VARIATION_DEPTH},
    text::Lines,
};

use crate::{GAMES, lines, savings};

fn rewritten(bytes: &[u8]) -> String {
    pgn::Reader::new(lines(bytes)).map(|entry| entry.unwrap().game.to_string()).collect()
}

/// Each game's warnings, and then its movetext on one line or its error.
fn read(text: &str) -> Vec<String> {
    let mut said = Vec::new();
    for entry in pgn::Reader::new(lines(text.as_bytes())) {
        match entry {
            Ok(entry) => {
                said.extend(entry.warnings.iter().map(|warning| format!("({warning})")));
                let text = entry.game.to_string();
                said.push(text.split_once("\n\n").unwrap().1.trim().replace('\n', " "));
            }
            Err(problem) => said.push(problem.to_string()),
        }
    }
    said
}

fn only_game(text: &str) -> Game {
    pgn::Reader::new(lines(text.as_bytes())).next().unwrap().unwrap().game
}

#[test]
fn however_games_are_saved_they_are_written_back_whole() {
    assert_eq!(rewritten(GAMES.as_bytes()), GAMES);
    for (name, bytes) in savings(GAMES) {
        assert_eq!(rewritten(&bytes), GAMES, "{name}");
    }
}

#[test]
fn loose_movetext_is_read_as_meant() {
    for (loose, meant) in [
        ("1.e4,e5 2.♘f3 2…Nc6 ½–½", "1. e4 e5 2. Nf3 Nc6 1/2-1/2"),
        ("e2e4 e7-e5 Ng1-f3*", "1. e4 e5 2. Nf3 *"),
        ("1 e4 Z0 2. 0000 -- 0:1", "1. e4 -- 2. -- -- 0-1"),
        ("1. e4!? +- e5$2$13 1-0 {time}", "1. e4 $5 $18 e5 $2 $13 { time } 1-0"),
        ("1. e4 ;a } b\n%escaped\ne5 {c\n\nd} *", "1. e4 ; a } b 1... e5 { c d } *"),
        ("{a} 1. e4 (1. d4 1-0) ({b}) () *", "{ a } 1. e4 ( 1. d4 { 1-0 } ) { b } *"),
        ("1. e4 a6 2. e5 d5 3. exd6 e.p. *", "1. e4 a6 2. e5 d5 3. exd6 *"),
        ("1. e4 e5 2. Nf3 (\n1. Nc3) *", "1. e4 e5 2. Nf3 ( 2. Nc3 ) *"),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 9\n9.0-0 *", "9. O-O *"),
    ] {
        assert_eq!(read(loose), [meant]);
    }
}

#[test]
fn games_are_told_apart_without_results_or_tags() {
    let unended = "(f:1: game 1: no result ends the moves; took *)";
    assert_eq!(read("1. e4 e5\n1. d4 d5 *"), [unended, "1. e4 e5 *", "1. d4 d5 *"]);
    assert_eq!(read("1. e4\n1. d4 *"), [unended, "1. e4 *", "1. d4 *"]);
    assert_eq!(read("1. e5\n\n1. d4 *"), ["f:1: game 1: e5 is illegal at move 1", "1. d4 *"]);
    assert_eq!(read("1. e4\n1... e5 *"), ["1. e4 e5 *"]);
    assert_eq!(read("1. e4\n[Event \"b\"] 1. d4 *"), [unended, "1. e4 *", "1. d4 *"]);
    assert_eq!(read("[Event \"a\"]\n\n[Event \"b\"]\n1. d4 *"), ["*", "1. d4 *"]);
    let kings = "4k3/8/8/8/8/8/8/4K3 w - - 0 1\n";
    assert_eq!(
        read(&format!("8/8/8/8/8/8/8/4K3 w\n{kings}{kings}")),
        ["f:1: game 1: black has no king", "*", "*"]
    );
}

#[test]
fn each_assumption_has_a_warning() {
    for (text, warning) in [
        ("1. Round one\n1. e4 *", "f:1: skipped `1. Round one`"),
        ("e4 and other openings\n1. e4 *", "f:1: skipped `e4 and other openings`"),
        ("{ mine }\n[Event \"a\"]\n1. e4 *", "f:1: skipped the comment `mine`"),
        ("[Event Paris]\n1. e4 *", "f:1: the Event tag is not quoted"),
        ("[Result \"0-1\"]\n1. e4", "f:2: game 1: no result ends the moves; took 0-1"),
        ("[Result \"0-1\"]\n1. e4 1-0", "the moves end in 1-0 but the tag says `0-1`; took 0-1"),
        ("1. e4 e5 3. Nf3 Nc6 4. Bb5 *", "move number 3 is out of sequence"),
        ("[FEN \"4k3/8/8/8/8/8/8/4K3 w - -\"]\n7. Ke2 *", "lacks a move counter"),
        ("[FEN \"4k3/8/8/8/8/8/8/4K3 w K - 0 1\"]\n*", "dropped the castling right K"),
    ] {
        let said = read(text);
        assert!(said.len() == 2 && said[0].contains(warning), "{text} gave {said:?}");
    }
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    for (text, error) in [
        ("1. e4 e5\n2. Ke3 Nc6 *", "f:2: game 1: Ke3 is illegal at move 2"),
        ("1. e4 e5 2. Sf3 *", "f:1: game 1: `Sf3` is not a move at move 2"),
        ("1. Sf3 d5 *", "f:1: game 1: `Sf3` is not a move at move 1"),
        ("1. e4 (1. e5) *", "f:1: game 1: e5 is illegal at move 1"),
        ("1. e4 (1. d4 *", "f:1: game 1: a variation opened by `(` is never closed"),
        ("1. e4 ) *", "f:1: game 1: a `)` closes no variation"),
        ("1. e4 {oh\nno *", "f:1: game 1: a comment opened by `{` is never closed"),
        ("1. e4 f5 2. Qh5+ -- *", "f:1: game 1: a null move leaves the king in check at move 2"),
        ("[Variant \"Atomic\"]\n1. e4 *", "f:1: game 1: the variant `Atomic` is not supported"),
        (
            "[White \"a\n1. e4 *",
            "f:1: game 1: `[White \"a` is not a tag of the form [Name \"value\"]",
        ),
    ] {
        assert_eq!(
            read(&format!("{text}\n\n[Event \"b\"]\n\n1. d4 {{c}} *")),
            [error, "1. d4 { c } *"]
        );
    }
}

#[test]
fn tags_that_nobody_escaped_are_read() {
    let game = only_game("[A \"Cup \\\"]\n[B \"the \"Rock\"\"][C \"C:\\games\"]\n*");
    assert_eq!(
        ["A", "B", "C"].map(|name| game.tag(name).unwrap()),
        ["Cup \\", "the \"Rock\"", "C:\\games"]
    );
}

#[test]
fn limits_hold_exactly() {
    let longest = "Nf3 Nf6 Ng1 Ng8 ".repeat(MAX_PLIES / 4);
    assert_eq!(only_game(&longest).main.plies.len(), MAX_PLIES);
    assert_eq!(read(&(longest + "e4")), ["f:1: game 1: the game is longer than 20000 plies"]);

    let nested = |depth| format!("e4 {}{} *", "(d4 ".repeat(depth), ")".repeat(depth));
    assert_eq!(read(&nested(MAX_VARIATION_DEPTH))[0].matches('(').count(), MAX_VARIATION_DEPTH);
    let refusal = "f:1: game 1: variations are nested more than 200 deep";
    assert_eq!(read(&nested(MAX_VARIATION_DEPTH + 1)), [refusal]);

    let wordy = format!("1. e4 {{{}}} *\n1. d4 *", "several words\n".repeat(400_000));
    assert_eq!(
        read(&wordy),
        ["f:1: game 1: the game's text is longer than 4194304 bytes", "1. d4 *"]
    );
}

#[test]
fn games_stream() {
    let endless = GAMES.as_bytes().chain(io::repeat(b'\n'));
    let games = pgn::Reader::new(Lines::new("f", endless)).take(2);
    assert_eq!(games.map(|entry| entry.unwrap().line).collect::<Vec<_>>(), [1, 13]);
}
