//! The start screen, the options menu and the colour menu.

use cellmate_link::Game;
use cellmate_sim::console::{
    Buttons,
    layout::{MENU_BUTTON, Mode, Point, Start},
};

use crate::{
    rig::{Rig, Twins},
    screen::LIGHT,
};

const START: Point = (192, 272);
const OPTIONS: Point = (112, 128);
const COLOURS: Point = (112, 160);

fn right_of((left, top): Point, row: i32) -> Point {
    (left + 228, top + 16 + 32 * row)
}

fn left_of((left, top): Point, row: i32) -> Point {
    (left + 18, top + 16 + 32 * row)
}

#[test]
fn the_start_screen_shows_its_picture_and_its_choices() {
    let mut rig: Rig = Rig::idle(Twins::models());
    let screen = rig.look();
    assert_eq!(
        [(0, 0), (90, 200), (160, 150), (639, 60)].map(|at| screen.at(at)),
        [0x124, 0x012, 0xfec, 0x257]
    );
    assert_eq!(
        screen.menu(START, 5),
        ["Chess Gomoku", "You play White", "Level 4", "New game", "Resume"]
    );

    rig.click_at(Start::Game.right());
    rig.click_at(left_of(START, 1));
    for _ in 0..3 {
        rig.click_at(left_of(START, 2));
    }
    let screen = rig.look();
    assert_eq!(screen.menu(START, 3)[1..], ["Two players", "Level 4"]);
    assert_eq!([left_of(START, 0), right_of(START, 0)].map(|at| screen.at(at)), [0x446, 0x374]);
}

#[test]
fn a_middle_click_leaves_a_game_that_can_be_resumed() {
    let mut rig = Rig::new(Game::Chess, Mode::Two);
    rig.play("e2e4");
    let game = rig.look();
    rig.tap(Buttons::MIDDLE);
    rig.tap(Buttons::RIGHT);
    assert_eq!(rig.look().menu(START, 2)[1], "Two players");
    rig.click_at(Start::Resume.right());
    assert!(rig.look() == game);
    rig.tap(Buttons::MIDDLE);
    rig.click_at(Start::NewGame.right());
    assert!(rig.moves().is_empty());
}

#[test]
fn the_options_menu_hovers_and_acts() {
    let mut rig = Rig::new(Game::Chess, Mode::Two);
    rig.play("e2e4");
    rig.click_at(MENU_BUTTON);
    rig.go(right_of(OPTIONS, 6), Buttons::NONE);
    let screen = rig.glance();
    assert_eq!(screen.menu(OPTIONS, 6)[2..], ["Resume", "New game", "Two players", "Level 4"]);
    assert_eq!([5, 6].map(|row| screen.at(left_of(OPTIONS, row))), [0x446, 0x669]);

    // A press that slides off its item does nothing, and neither does the board beneath.
    rig.console.drag(right_of(OPTIONS, 3), right_of(OPTIONS, 4), Buttons::LEFT);
    rig.click_at(right_of(OPTIONS, 4));
    rig.click_at(left_of(OPTIONS, 5));
    assert_eq!(rig.look().menu(OPTIONS, 6)[4..], ["You play White", "Level 3"]);
    assert_eq!(rig.moves(), ["e2e4"]);

    rig.click_at(right_of(OPTIONS, 2));
    assert_eq!(
        (rig.look_at_board().chess_panel(3), rig.moves().len()),
        ("Computer, level 3".into(), 2)
    );
    rig.click_at(MENU_BUTTON);
    rig.click_at(right_of(OPTIONS, 3));
    rig.look_at_board();
    assert!(rig.moves().is_empty());
}

#[test]
fn the_colour_menu_changes_the_squares_and_each_side_apart() {
    let mut rig = Rig::new(Game::Chess, Mode::Two);
    rig.click_at(MENU_BUTTON);
    rig.click_at(right_of(OPTIONS, 6));
    let colours = |rig: &mut Rig| {
        let (screen, white, black) = (rig.look(), rig.at("a1"), rig.at("a8"));
        [rig.ground(&screen, "a8"), screen.at(white), screen.at(black)]
    };
    assert_eq!(colours(&mut rig), [LIGHT, 0xffe, 0x444]);
    rig.click_at(left_of(COLOURS, 1));
    assert_eq!(colours(&mut rig), [0xdce, 0xffe, 0x444]);
    rig.click_at(right_of(COLOURS, 2));
    assert_eq!(colours(&mut rig), [0xdce, 0xeef, 0x444]);
    rig.click_at(right_of(COLOURS, 3));
    assert_eq!(
        rig.look().menu(COLOURS, 4)[1..],
        ["Squares: Heather", "White: Snow", "Black: Navy"]
    );
    rig.click_at(right_of(COLOURS, 4));
    rig.click_at((10, 10));
    assert_eq!(colours(&mut rig), [0xdce, 0xeef, 0x236]);
}
