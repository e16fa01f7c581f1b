//! Scripts, and the files that games are saved in.

use std::{fs, io::Cursor};

use crate::Desk;

const FOOLS_MATE: &str = "drag f2 f3\nclick e7\nclick e5\ndrag g2 g4\ndrag d8 h4\n";

#[test]
fn a_game_is_saved_with_its_result_after_those_already_in_the_file() {
    let desk = Desk::new();
    desk.script("--mode two --pgn g.pgn", FOOLS_MATE).unwrap();
    assert_eq!(desk.games("g.pgn"), ["1. f3 e5 2. g4 Qh4# 0-1"]);

    // The start screen's New game button, by its place.
    let again =
        "drag d2 d4\nmiddle\npoint 320 384\nclick\ndrag e2 e5\ndrag c2 c4\ndrag c7 c5\nright";
    desk.script("--mode two --pgn g.pgn", again).unwrap();
    assert_eq!(desk.games("g.pgn"), ["1. f3 e5 2. g4 Qh4# 0-1", "1. d4 *", "1. c4 *"]);
}

#[test]
fn a_script_repeats_exactly_on_either_backend() {
    let script =
        "\u{feff}# Black's side\r\nDRAG g8 h6  # out of the book\r\n\r\nwait 1\r\nshot a b.png\r\n";
    let [model, sim] = ["model", "sim"].map(|backend| {
        let desk = Desk::new();
        desk.script(&format!("--backend {backend} --mode black --level 1 --pgn g.pgn"), script)
            .unwrap();
        assert!(desk.read("g.pgn").contains("[White \"Cellmate\"]\n[Black \"Human\"]"));
        (desk.games("g.pgn"), fs::read(desk.path("a b.png")).unwrap())
    });
    assert!(model == sim && model.0[0].contains(" Nh6 2. "));

    let mut reader = png::Decoder::new(Cursor::new(model.1)).read_info().unwrap();
    let mut pixels = vec![0; 640 * 480 * 3];
    let frame = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (640, 480));
    assert_eq!(pixels[(17 * 640 + 17) * 3..][..3], [0xee, 0xdd, 0xbb]);
}

#[test]
fn an_unnamed_game_goes_to_the_data_folder_and_resumes_in_place() {
    let desk = Desk::new();
    desk.script("--mode two", "drag e2 e4").unwrap();
    let mut saved = fs::read_dir(desk.path(if cfg!(target_vendor = "apple") {
        "Library/Application Support/cellmate/games"
    } else {
        ".local/share/cellmate/games"
    }))
    .unwrap();
    fs::rename(saved.next().unwrap().unwrap().path(), desk.path("g.pgn")).unwrap();
    desk.script("--mode two --resume g.pgn", "right\ndrag d2 d4\ndrag d7 d5").unwrap();
    assert_eq!(desk.games("g.pgn"), ["1. d4 d5 *"]);
}

#[test]
fn a_game_from_elsewhere_keeps_its_notes_and_its_file() {
    let desk = Desk::new();
    let original =
        "[White \"Ada\"]\n[FEN \"8/1P6/8/k7/7K/8/8/8 b - - 0 40\"]\n\n40... Ka4 {waiting} *\n";
    desk.write("old.pgn", original);
    let script = "drag b7 b8\nclick b6";
    desk.script("--mode two --resume old.pgn", script).unwrap();
    assert_eq!(desk.read("old.pgn"), original);
    desk.script("--mode two --resume old.pgn --pgn old.pgn", script).unwrap();
    assert_eq!(desk.games("old.pgn"), ["40... Ka4 { waiting } 41. b8=R *"]);
    assert!(desk.read("old.pgn").contains("[White \"Ada\"]"));
}

#[test]
fn gomoku_is_saved_as_psq_and_an_earlier_game_moves_aside() {
    let desk = Desk::new();
    let psq = |moves: &str| format!("Piskvorky 15x15, 11:11, 0\n{moves}-1\n");
    desk.script("--game gomoku --mode two --pgn g.psq", "click h8\nclick h8\nclick o15").unwrap();
    desk.script("--mode two --resume g.psq", "right\nclick a2").unwrap();
    assert_eq!(desk.read("g.psq"), psq("8,8,0\n1,2,0\n"));
    desk.script("--mode two --pgn g.psq", "click b1").unwrap();
    assert_eq!([desk.read("g.psq"), desk.read("g-1.psq")], [psq("2,1,0\n"), psq("8,8,0\n1,2,0\n")]);
}

#[test]
fn a_gomoku_game_keeps_its_rule() {
    let desk = Desk::new();
    let moves = "1,1,0\n1,9,0\n2,1,0\n3,9,0\n3,1,0\n5,9,0\n5,1,0\n7,9,0\n6,1,0\n9,9,0\n4,1,0\n";
    let psq = |moves: &str| format!("Piskvorky 15x15, 11:11, 0\n{moves}-1\nStandard\n");
    desk.script("--rule standard --mode two --pgn g.psq", "click h8").unwrap();
    assert_eq!(desk.read("g.psq"), psq("8,8,0\n"));
    // Black has six in a row, which has not ended the game.
    desk.write("g.psq", &psq(moves));
    desk.script("--mode two --resume g.psq", "click h8").unwrap();
    assert_eq!(desk.read("g.psq"), psq(&format!("{moves}8,8,0\n")));
}

#[test]
fn a_bad_line_is_refused_with_its_number_before_anything_is_played() {
    let desk = Desk::new();
    for (arguments, line, cause) in [
        ("", "drag e2 e9", "`e9` is not a square from a1 to h8"),
        ("", "drag e2", "expected `drag FROM TO`"),
        ("", "jump", "`jump` is not a command"),
        ("", "point 640 0", "`640` is not a number from 0 to 639"),
        ("", "wait -1", "`-1` is not a number"),
        ("", "key up", "`up` is not one of left, right, home, end, escape"),
        ("", "wheel 1.5", "`1.5` is not a number from -1023 to 1023"),
        ("", "menu", "expected `menu resign|draw|hint|flip`"),
        ("--game gomoku", "menu flip", "Gomoku has no Flip button"),
        ("", "shot nowhere/a.png", "nowhere/a.png: cannot be written"),
        ("--game gomoku", "click p1", "`p1` is not a cell from a1 to o15"),
    ] {
        let error = desk.script(&format!("--pgn g {arguments}"), &format!("right\n\n{line}\n"));
        assert!(
            error.clone().unwrap_err().contains(&format!("script.txt:3: {cause}")),
            "{error:?}"
        );
        assert!(!desk.path("g").exists());
    }
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let desk = Desk::new();
    desk.write("illegal.pgn", "1. e4 e4 *");
    desk.write("null.pgn", "1. e4 -- 2. d4 *");
    desk.write("empty.pgn", "");
    desk.write("large.psq", "Piskvorky 20x20, 11:11, 0\n1,1,0\n-1\n");
    for (arguments, cause) in [
        ("--resume illegal.pgn", "illegal.pgn:1"),
        ("--resume null.pgn", "null move"),
        ("--resume empty.pgn", "there is no game"),
        ("--resume large.psq", "not 20x20"),
        ("--pgn nowhere/g.pgn", "cannot be written"),
        ("--game gomoku --level 5", "0 to 4"),
        ("--clock 5min", "--clock: expected SECONDS+INCREMENT"),
        ("--clock 0+1", "from 1 to 59999"),
        ("--fen 8/8/8/8/8/8/8/K7_w", "--fen: black has no king"),
        ("--game chess --rule standard", "--rule is for Gomoku"),
        ("--game gomoku --fen x", "--fen is for chess"),
        ("--backend ./port", "sim or model"),
    ] {
        let error = desk.script(arguments, "").unwrap_err();
        assert!(error.contains(cause), "{arguments}: {error}");
    }
}
