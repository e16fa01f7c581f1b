//! Setting up a position.

use cellmate_link::chess::{Command, Reply, State};
use cellmate_sim::console::{
    Buttons, Key, Screen,
    layout::{MENU_BUTTON, Mode, Point},
};

use crate::{
    rig::{Rig, words},
    screen::{OPTIONS, left_of},
};

const SIDE: Point = (560, 224);
const WHITE_LONG: Point = (600, 284);
const CLEAR: Point = (520, 364);
const INITIAL: Point = (600, 364);
const CANCEL: Point = (560, 424);
const PLAY: Point = MENU_BUTTON;

fn supply(letter: char) -> Point {
    let index = "PNBRQKpnbrqk".find(letter).unwrap() as i32;
    (512 + 48 * (index % 3), 104 + 20 * (index / 3))
}

fn open(game: &str) -> Rig {
    let mut rig = Rig::after(&words(game), Mode::Two);
    rig.click_at(MENU_BUTTON);
    rig.click_at(left_of(OPTIONS, 9));
    rig
}

/// Drags pieces such as `Ke1` from the panel.
fn put(rig: &mut Rig, pieces: &str) {
    for word in pieces.split_whitespace() {
        let (from, to) = (supply(word.chars().next().unwrap()), rig.at(&word[1..]));
        rig.console.drag(from, to, Buttons::LEFT);
        rig.settle();
    }
}

fn board(rig: &mut Rig) -> String {
    rig.look().board(false).to_string()
}

#[test]
fn pieces_are_dragged_on_about_and_off_and_then_played() {
    let mut rig = open("e2e4");
    rig.click_at(CLEAR);
    put(&mut rig, "Ke1 kg8 Ra1 qd4 Nd4");
    rig.go(supply('r'), Buttons::LEFT);
    rig.go((83, 201), Buttons::LEFT);
    assert_eq!(rig.glance().piece((83, 201)), Some('r'));
    rig.go(rig.at("b5"), Buttons::NONE);
    rig.play("b5b6");
    rig.console.drag(rig.at("d4"), (475, 200), Buttons::LEFT);

    // A piece that is clicked in the panel goes on each empty square that is clicked.
    rig.click_at(supply('p'));
    rig.click("f7 g7 h7 e1");
    assert_eq!(board(&mut rig), "6k1/5ppp/1r6/8/8/8/8/R3K3");
    assert_eq!(rig.moves(), ["e2e4"]);

    rig.click_at(SIDE);
    rig.click_at(PLAY);
    rig.play("e1c1 b6b1");
    let screen = rig.look();
    assert_eq!(screen.listed(), ["O-O-O", "Rb1+"]);
    assert_eq!(screen.board(false).to_string(), "6k1/5ppp/8/8/8/8/8/1rKR4");
}

#[test]
fn the_side_to_move_and_the_castling_rights_reach_the_core() {
    let mut rig = open("e2e4 e7e5");
    for at in [INITIAL, SIDE, WHITE_LONG, PLAY] {
        rig.click_at(at);
    }
    let wanted = State::START.to_bits() ^ 0b101;
    assert_eq!(rig.console.cores.ask(Command::ReadState), Reply::Value(wanted.into()));
    assert_eq!(rig.look_at_board().chess_panel(0), "Black to move");
}

#[test]
fn a_position_that_the_core_refuses_is_explained_and_the_game_is_kept() {
    let game = "e2e4 a7a6 e4e5 d7d5 h2h4 h7h5 h1h3";
    let mut rig = open(game);
    for (start, pieces, cause) in [
        (CLEAR, "Ke1", "Each side needs exactly one king"),
        (CLEAR, "Ke1 ke8 ka8", "Each side needs exactly one king"),
        (INITIAL, "ne4", "No side may have over 16 pieces"),
        (CLEAR, "Ke1 ke8 Pa1", "No pawn may stand on an end rank"),
        (CLEAR, "Ke1 ke8 re5", "The side not to move is in check"),
    ] {
        rig.click_at(start);
        put(&mut rig, pieces);
        let drafted = board(&mut rig);
        rig.click_at(PLAY);
        let screen = rig.look();
        assert_eq!([1, 2].map(|row| screen.chess_panel(row)).join(" "), cause);
        assert_eq!((screen.board(false).to_string(), rig.moves()), (drafted, words(game)));
    }
    rig.click_at(CANCEL);
    assert_eq!(rig.look_at_board().listed().len(), 7);
    rig.key(Key::Home);
    assert_eq!(board(&mut rig), shakmaty::Board::new().to_string());
    // Black is to move, and only the rook of h1 has lost its right.
    assert_eq!(rig.console.cores.ask(Command::ReadState), Reply::Value(1 << 9 | 0b11101));
}

#[test]
fn escape_cancels_with_a_piece_in_hand() {
    let mut rig = open("e2e4");
    rig.go(rig.at("e1"), Buttons::LEFT);
    rig.key(Key::Escape);
    rig.go(rig.at("e5"), Buttons::NONE);
    assert_eq!(rig.console.snapshot().screen(), Screen::Play);
    rig.look_at_board();
}
