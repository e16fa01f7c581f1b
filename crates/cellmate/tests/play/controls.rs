//! Review, endings, clocks and set-up, as scripts work them and as the record shows them.

use crate::Desk;

const TWO: &str = "--mode two --pgn g.pgn";

fn corner(file: usize, rank: usize) -> (usize, usize) {
    (17 + 56 * file, 17 + 56 * (7 - rank))
}

#[test]
fn looking_back_leaves_the_record_as_it_is() {
    let desk = Desk::new();
    let original = "[Event \"Cellmate console\"]\n\n1. e4 {best by test} e5 2. Nf3 *\n";
    desk.write("g.pgn", original);
    let script =
        "key home\nshot 0.png\nwheel 2\nkey left\nkey right\nshot 2.png\nkey end\nkey escape";
    desk.script(&format!("{TWO} --resume g.pgn"), script).unwrap();
    assert_eq!(desk.read("g.pgn"), original);
    // After two plies e7 is marked as the last move's.
    assert_eq!(["0.png", "2.png"].map(|shot| desk.pixel(shot, corner(4, 6))), [0xbb8866, 0xbbbb55]);
}

#[test]
fn resignations_and_draws_are_recorded() {
    for (arguments, script, game) in [
        (TWO, "drag e2 e4\nmenu resign\ndrag e7 e5", "1. e4 1-0"),
        (TWO, "drag e2 e4\nkey escape\nMENU Draw", "1. e4 1/2-1/2"),
        ("--mode white --pgn g.pgn", "menu resign", "0-1"),
        ("--pgn g.pgn --fen 4k3/8/8/8/8/8/8/Q3K3_w", "menu draw", "1/2-1/2"),
        ("--pgn g.pgn --fen 4k3/8/8/8/8/8/8/Q3K3_b", "menu draw", "*"),
    ] {
        let desk = Desk::new();
        desk.script(arguments, script).unwrap();
        assert_eq!(desk.games("g.pgn"), [game], "{script}");
    }
}

#[test]
fn playing_on_after_a_resignation_keeps_the_resigned_game() {
    let desk = Desk::new();
    desk.script(TWO, "drag e2 e4\nmenu resign\nright\ndrag e7 e5").unwrap();
    assert_eq!(desk.games("g.pgn"), ["1. e4 1-0", "1. e4 e5 *"]);
}

#[test]
fn squares_follow_a_flip_and_a_hint_is_no_move() {
    let desk = Desk::new();
    let script = "menu flip\nmenu hint\nshot hint.png\ndrag a1 a8";
    desk.script(&format!("{TWO} --fen 6k1/5ppp/8/8/8/8/8/R3K3_w"), script).unwrap();
    assert_eq!(desk.games("g.pgn"), ["1. Ra8# 1-0"]);
    assert_eq!(desk.pixel("hint.png", corner(7, 0)), 0x77bbdd);
    assert!(!desk.read("g.pgn").contains("\"Cellmate\""));
}

#[test]
fn clocks_are_recorded_and_go_on_from_the_record() {
    let desk = Desk::new();
    desk.script(&format!("{TWO} --clock 3599+70"), "wait 10\ndrag e2 e4").unwrap();
    desk.script(&format!("{TWO} --resume g.pgn"), "wait 10\ndrag e7 e5\ndrag g1 f3").unwrap();
    assert!(desk.read("g.pgn").contains("[TimeControl \"3599+70\"]"));
    let game = &desk.games("g.pgn")[0];
    assert!(
        game.starts_with(
            "1. e4 { [%clk 1:01:08] } 1... e5 { [%clk 1:01:08] } 2. Nf3 { [%clk 1:02:1"
        ),
        "{game}"
    );
}

#[test]
fn a_fallen_flag_is_recorded_as_a_loss_or_a_draw() {
    for (turn, result) in [("b", "1-0"), ("w", "1/2-1/2")] {
        let desk = Desk::new();
        let arguments = format!("{TWO} --clock 1 --fen 4k3/8/8/8/8/8/8/Q3K3_{turn}");
        desk.script(&arguments, "wait 62").unwrap();
        assert_eq!(desk.games("g.pgn"), [result]);
        assert!(desk.read("g.pgn").contains("[Termination \"time forfeit\"]"));
    }
}

#[test]
fn a_position_that_is_set_up_begins_a_game_of_its_own() {
    let desk = Desk::new();
    let set_up = "key escape\npoint 160 432\nclick\n";
    let play = "point 560 450\nclick\n";
    // The first try has no black king, and the second moves the rook of h1.
    let refused = format!("{set_up}drag e1 e8\n{play}key escape\n");
    let script = format!("drag e2 e4\n{refused}drag e7 e5\n{set_up}drag h1 h3\n{play}drag h3 a3");
    desk.script(TWO, &script).unwrap();
    assert_eq!(desk.games("g.pgn"), ["1. e4 e5 *", "1. Ra3 *"]);
    let fen = "[FEN \"rnbqkbnr/pppp1ppp/8/4p3/4P3/7R/PPPP1PPP/RNBQKBN1 w Qkq - 0 1\"]";
    assert!(desk.read("g.pgn").contains(fen));
}
