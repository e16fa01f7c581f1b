use std::io::{self, Read};

use cellmate_formats::{
    Dialect,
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
        ("1. d4 d5 2. c4!?±→ e6∞ *", "1. d4 d5 2. c4 $5 $16 $40 e6 $13 *"),
        ("1. e4+= f5+- 2. Qh5++/- g6 ⩲↑ *", "1. e4 $14 f5 $18 2. Qh5+ $16 g6 $14 $36 *"),
        ("1. e4 e5 (⌓c5 2. ∆Nf3) 2. f4=∞ *", "1. e4 e5 ( 1... c5 $142 2. Nf3 $140 ) 2. f4 $44 *"),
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
        ("1. e4 e5 2. Zf3 *", "f:1: game 1: `Zf3` is not a move at move 2"),
        (
            "1. Sf3 d5 *",
            "f:1: game 1: `Sf3` is not a move at move 1; if the piece letters are another \
             language's, name it with --language",
        ),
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
fn a_forfeit_is_no_move_and_its_tag_is_kept() {
    let opening = "1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    for (result, rest, meant) in [
        ("0-0", "0-0", "*"),
        ("0-0", "0-0 {both late}\n\n[Event \"b\"] *", "{ both late } *"),
        ("0-0", "4. 0-0 0-0 {castles} 5. d3 0-0", "4. O-O O-O { castles } 5. d3 *"),
        ("0-0", "4. d3 0-0 *", "4. d3 O-O *"),
        ("+/-", "+/- 4. d3 +/-", "$16 4. d3 *"),
        ("0-1/2", "0-1/2", "*"),
    ] {
        let text = format!("[Result \"{result}\"]\n{opening} {rest}");
        assert_eq!(read(&text)[0], format!("{opening} {meant}"));
        let game = only_game(&text);
        assert!(game.has_ended() && only_game(&game.to_string()) == game, "{game}");
    }
}

#[test]
fn a_game_whose_last_moves_are_illegal_is_refused_but_gives_its_legal_part() {
    for (text, legal) in [
        ("1. e4 e5 2. Ke4 1-0", Some("1. e4 e5 { Not legal: Ke4 } 1-0")),
        ("1. e4 e5 2. Ke4 {end} Kd5 1-0", Some("1. e4 e5 { end } { Not legal: Ke4 Kd5 } 1-0")),
        ("1. e4 e5 2. Ke4 Kd5 3. d4 1-0", None),
        ("1. e4 e5 2. Ke4 (2. d4) 1-0", None),
        ("1. e4 e5 (1... Ke5) 1-0", None),
        ("1. e4 e5 2. Sf3 1-0", None),
    ] {
        let mut games = pgn::Reader::new(lines(text.as_bytes()));
        assert!(games.next().unwrap().is_err());
        let part = games.take_legal_part().map(|entry| entry.game.to_string());
        assert_eq!(part.as_deref().and_then(|text| text.lines().nth(2)), legal, "{text}");
    }
}

#[test]
fn each_language_has_its_own_piece_letters_and_no_others() {
    let read = |code: &str, text: &str| {
        let dialect = Dialect::new(None, code.parse().unwrap());
        let entry = pgn::Reader::new(Lines::with_dialect("f", text.as_bytes(), dialect)).next();
        entry.unwrap().map(|entry| entry.game)
    };
    let game = |[k, q, r, b, n]: [&str; 5]| {
        format!(
            "1. e4 {n}f6 2. {b}c4 d5 3. exd5 {k}d7 4. {n}f3 c6 5. O-O {q}e8 6. dxc6+ {k}d8 \
             7. cxb7 {r}g8 8. bxa8={q} *"
        )
    };
    let english = game(["K", "Q", "R", "B", "N"]);
    for (code, letters) in [
        ("de", ["K", "D", "T", "L", "S"]),
        ("fr", ["R", "D", "T", "F", "C"]),
        ("ES", ["R", "D", "T", "A", "C"]),
        ("nl", ["K", "D", "T", "L", "P"]),
        ("hu", ["K", "V", "B", "F", "H"]),
        ("tr", ["Ş", "V", "K", "F", "A"]),
        ("ru", ["Кр", "Ф", "Л", "С", "К"]),
        ("ru", ["Kp", "Ф", "Л", "C", "K"]),
    ] {
        assert_eq!(read(code, &game(letters)), Ok(only_game(&english)), "{code}");
        assert!(read(code, &english).is_err(), "{code}");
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
