//! Chess between two players.

use cellmate_link::{Game, chess::LOG_PLIES};
use cellmate_sim::console::{
    Buttons,
    layout::{MENU_BUTTON, Mode},
};
use shakmaty::{CastlingMode, Chess, Position, Role};

use crate::{
    rig::Rig,
    screen::{DARK, LIGHT, LIST, OPTIONS},
};

const LAST_MOVE_ON_LIGHT: u16 = 0xdd8;

fn two_players() -> Rig {
    Rig::new(Game::Chess, Mode::Two)
}

#[test]
fn a_dragged_piece_follows_the_cursor_over_its_marked_targets() {
    let mut rig = two_players();
    rig.play("e2e4 d7d5");
    let before = rig.look_at_board();
    assert_eq!(["a1", "h1"].map(|name| rig.ground(&before, name)), [DARK, LIGHT]);
    assert_eq!(rig.ground(&before, "d7"), LAST_MOVE_ON_LIGHT);
    assert_eq!(rig.ground(&before, "d5"), LAST_MOVE_ON_LIGHT);
    assert_eq!([0, LIST].map(|row| before.chess_panel(row)), ["White to move", "1 e4 d5"]);
    assert_eq!([before.text((4, 428), 1), before.text((40, 464), 1)], ["1", "a"]);

    rig.go(rig.at("e4"), Buttons::LEFT);
    rig.go((83, 201), Buttons::LEFT);
    let during = rig.glance();
    assert_eq!((during.piece((83, 201)), during.piece(rig.at("e4"))), (Some('P'), None));
    assert!(during.has_cursor_at((83, 201)));
    let dotted = ["e5", "e6", "f5"].map(|name| during.at(rig.at(name)) != before.at(rig.at(name)));
    assert_eq!(dotted, [true, false, false]);
    let cornered = ["d5", "d7"].map(|name| rig.ground(&during, name) != rig.ground(&before, name));
    assert_eq!(cornered, [true, false]);

    rig.go(rig.at("d5"), Buttons::NONE);
    assert_eq!(rig.moves(), ["e2e4", "d7d5", "e4d5"]);
    let after = rig.look_at_board();
    assert_eq!([0, LIST + 1].map(|row| after.chess_panel(row)), ["Black to move", "2 exd5"]);
}

#[test]
fn an_illegal_drop_glides_back() {
    let mut rig = two_players();
    let before = rig.look();
    rig.start_drag("g1g4");
    rig.console.run_frames(2).unwrap();
    let (screen, (x, home), (_, dropped)) = (rig.glance(), rig.at("g1"), rig.at("g4"));
    assert!((dropped + 20..home - 20).any(|y| screen.piece((x, y)) == Some('N')));
    assert!(rig.look() == before);

    // The other side's piece, an empty square, and a drop off the board.
    rig.play("e7e5 e4e5");
    rig.console.drag(rig.at("h2"), (470, rig.at("h2").1 - 56), Buttons::LEFT);
    assert!(rig.look() == before && rig.moves().is_empty());
}

#[test]
fn a_click_selects_and_a_second_moves_or_lets_go() {
    let mut rig = two_players();
    rig.click("e2 e2 e4 e2 e5 e4");
    assert!(rig.moves().is_empty());
    rig.click("e2 g1");
    let screen = rig.look_at_board();
    assert_ne!(rig.ground(&screen, "g1"), DARK);
    assert_eq!((screen.at(rig.at("f3")) != LIGHT, screen.at(rig.at("e4"))), (true, LIGHT));
    rig.click("f3");
    assert_eq!(rig.moves(), ["g1f3"]);
}

#[test]
fn castling_is_two_squares_along_or_onto_the_rook() {
    let mut rig = two_players();
    rig.play("e2e4 d7d5 g1f3 b8c6 f1e2 c8e6 a2a3 d8d7");
    for (white, black) in [("e1g1", "e8c8"), ("e1h1", "e8a8")] {
        rig.play(&format!("{white} {black}"));
        assert_eq!(rig.moves()[8..], ["e1h1", "e8a8"]);
        let screen = rig.look_at_board();
        assert_eq!(screen.chess_panel(LIST + 4), "5 O-O O-O-O");
        assert_eq!(["c8", "a8"].map(|name| rig.ground(&screen, name)), [LAST_MOVE_ON_LIGHT, LIGHT]);
        rig.tap(Buttons::RIGHT);
        rig.tap(Buttons::RIGHT);
    }
    rig.click("e1 h1");
    rig.play("d5d4 c2c4 d4c3");
    assert_eq!(rig.moves()[8..], ["e1h1", "d5d4", "c2c4", "d4c3"]);
    assert_eq!(rig.look_at_board().chess_panel(LIST + 5), "6 c4 dxc3");
}

#[test]
fn the_chooser_offers_four_promotions() {
    let mut rig = Rig::from_fen("8/1P6/8/k7/7K/8/5p2/8 w - - 0 1", Mode::Two);
    rig.play("b7b8");
    let screen = rig.look();
    assert_eq!(
        ["b8", "b7", "b6", "b5"].map(|name| screen.piece(rig.at(name)).unwrap()),
        ['Q', 'N', 'R', 'B']
    );
    rig.click("b4");
    assert!(rig.moves().is_empty());

    for (square, letter) in [("b8", 'q'), ("b7", 'n'), ("b6", 'r'), ("b5", 'b')] {
        rig.tap(Buttons::RIGHT);
        rig.play("b7b8");
        rig.click(square);
        assert_eq!(rig.moves(), [format!("b7b8{letter}")]);
    }
    rig.click("f2 f1 f3");
    let screen = rig.look();
    assert_eq!(
        (screen.piece(rig.at("f1")), screen.chess_panel(LIST)),
        (Some('r'), "1 b8=B f1=R".into())
    );
}

#[test]
fn a_king_in_check_glows_and_mate_opens_the_menu() {
    let mut rig = two_players();
    rig.play("e2e4 f7f6 d1h5");
    let (screen, (x, y)) = (rig.look(), rig.at("e8"));
    assert_eq!((screen.chess_panel(1), screen.at((x - 8, y - 12))), ("Check".into(), 0xf00));

    rig.tap(Buttons::RIGHT);
    rig.play("a2a3 g7g5 d1h5 a7a6");
    assert_eq!(rig.moves().len(), 5);
    let screen = rig.look_at_board();
    assert_eq!([0, 1].map(|row| screen.chess_panel(row)), ["White wins", "Checkmate"]);
    rig.console.run_frames(90).unwrap();
    assert_eq!(rig.glance().menu(OPTIONS, 3), ["Checkmate", "White wins", "Resume"]);

    rig.tap(Buttons::RIGHT);
    assert_eq!(rig.look_at_board().chess_panel(0), "White to move");
}

#[test]
fn each_draw_is_announced_by_name() {
    for (fen, moves, [short, name]) in [
        ("k7/8/8/2Q5/8/8/8/7K w - - 0 1", "c5b6", ["Stalemate"; 2]),
        ("k7/8/8/8/8/8/6r1/N6K w - - 0 1", "h1g2", ["No mating material", "Insufficient material"]),
        ("k7/8/8/8/8/8/1R6/7K w - - 99 90", "h1g1", ["Fifty-move rule"; 2]),
        (
            "k7/8/8/8/8/8/2R5/7K b - - 0 1",
            "a8b8 h1g1 b8a8 g1h1 a8b8 h1g1 b8a8 g1h1",
            ["Repetition", "Threefold repetition"],
        ),
    ] {
        let mut rig = Rig::from_fen(fen, Mode::Two);
        rig.play(moves);
        let screen = rig.look();
        assert_eq!([0, 1].map(|row| screen.chess_panel(row)), ["Draw", short]);
        rig.click_at(MENU_BUTTON);
        assert_eq!(rig.glance().menu(OPTIONS, 2), [name, "Draw"]);
    }
}

#[test]
fn the_list_keeps_its_columns_when_black_begins() {
    let mut rig = Rig::from_fen("k7/8/8/8/8/8/2R5/7K b - - 0 1", Mode::Two);
    rig.play("a8b8 h1g1");
    let screen = rig.look();
    assert_eq!([(520, 96), (576, 96), (520, 116)].map(|at| screen.text(at, 7)), ["", "Kb8", "Kg1"]);
}

/// A game with no capture, no promotion and no repeated position, and a pawn move when one is due.
fn long_game(plies: usize) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(5);
    let (mut positions, mut moves) = (vec![Chess::default()], Vec::new());
    while moves.len() < plies {
        let position = positions.last().unwrap();
        let pawn_due = position.halfmoves() > 90 || moves.len() < 4;
        let mut choices = position.legal_moves();
        random.shuffle(&mut choices);
        choices.retain(|played| !played.is_capture() && !played.is_promotion());
        choices.sort_by_key(|played| (played.role() == Role::Pawn) != pawn_due);
        let mut outcomes =
            choices.iter().map(|&played| (played, position.clone().play(played).unwrap()));
        let (played, next) =
            outcomes.find(|(_, next)| !next.is_check() && !positions.contains(next)).unwrap();
        moves.push(played.to_uci(CastlingMode::Chess960).to_string());
        positions.push(next);
    }
    moves
}

#[test]
fn a_game_that_fills_the_log_is_taken_back_to_its_start() {
    let mut rig = two_players();
    let start = rig.look();
    let game = long_game(usize::from(LOG_PLIES) + 1);
    rig.play(&game.join(" "));
    assert_eq!(rig.moves(), game[..LOG_PLIES.into()]);
    let screen = rig.look_at_board();
    assert_eq!(screen.chess_panel(1), "Game log is full");
    assert!(
        screen.chess_panel(LIST).starts_with("504 ")
            && screen.chess_panel(LIST + 8).starts_with("512 ")
    );

    for plies in (0..usize::from(LOG_PLIES)).rev() {
        rig.tap(Buttons::RIGHT);
        if plies % 400 == 1 {
            assert_eq!(rig.moves(), game[..plies]);
            rig.look_at_board();
        }
    }
    rig.tap(Buttons::RIGHT);
    assert!(rig.look() == start);
}
