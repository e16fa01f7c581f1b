//! What the console must never do to a saved game.

use std::fs;

use cellmate_formats::store::{Kind, Store};

use crate::Desk;

#[test]
fn looking_back_changes_no_record_and_a_branch_is_another_game() {
    let desk = Desk::new();
    let finished = "[Event \"Cellmate console\"]\n[Result \"0-1\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n\n";
    desk.write("g.pgn", finished);
    desk.script("--mode two --resume g.pgn", "right\nright\ndrag g2 g4").unwrap();
    assert_eq!(desk.read("g.pgn"), finished);
    desk.script("--mode two --resume g.pgn", "right\ndrag d7 d5").unwrap();
    assert_eq!(desk.games("g.pgn"), ["1. f3 e5 2. g4 Qh4# 0-1", "1. f3 e5 2. g4 d5 *"]);

    desk.write("g.pgn", "1. d4 d5 1-0\n\n");
    desk.script("--mode two --resume g.pgn --pgn g.pgn", "drag c2 c4\nright").unwrap();
    assert_eq!(desk.read("g.pgn"), "1. d4 d5 1-0\n\n");
}

#[test]
fn a_branch_from_a_won_gomoku_game_gets_a_file_of_its_own() {
    let desk = Desk::new();
    let psq = |last| {
        let fours = String::from_iter((1..=4).map(|x| format!("{x},1,0\n{x},2,0\n")));
        format!("Piskvorky 15x15, 11:11, 0\n{fours}{last},0\n-1\n")
    };
    desk.write("g.psq", &psq("5,1"));
    desk.script("--mode two --resume g.psq", "right\nclick h8").unwrap();
    assert_eq!([desk.read("g.psq"), desk.read("g-1.psq")], [psq("5,1"), psq("8,8")]);
    desk.script("--mode two --resume g-1.psq", "right\nclick e1\nright\nclick i9").unwrap();
    assert_eq!([desk.read("g-1.psq"), desk.read("g-1-1.psq")], [psq("5,1"), psq("9,9")]);
}

#[test]
fn a_file_in_use_or_of_another_kind_is_refused_by_name() {
    let desk = Desk::new();
    let files = [("g.pgn", "1. e4 *\n"), ("g.psq", "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n")];
    files.iter().for_each(|(name, text)| desk.write(name, text));
    let refusal = |arguments, script| desk.script(arguments, script).unwrap_err();
    assert!(refusal("", "shot g.pgn").contains("g.pgn: it is not a PNG picture"));
    assert!(refusal("--game chess --pgn g.psq", "").contains("g.psq: it is not a PGN"));
    assert!(refusal("--game gomoku --pgn g.pgn", "").contains("g.pgn: it is not a .psq"));
    for ((name, text), kind) in files.into_iter().zip([Kind::PGN, Kind::PSQ]) {
        let _held = Store::default().game_file(&desk.path(name), kind).unwrap();
        let refusal = desk.script(&format!("--pgn {name}"), "").unwrap_err();
        assert!(refusal.contains(&format!("{name}: cannot be written: another program")));
        assert_eq!(desk.read(name), text);
    }
    desk.script("--force", "shot g.pgn").unwrap();
    assert!(fs::read(desk.path("g.pgn")).unwrap().starts_with(b"\x89PNG"));
}
