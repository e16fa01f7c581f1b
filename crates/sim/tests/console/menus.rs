//! The start screen, the options menu and the colour menu.

use std::time::Duration;

use cellmate_engine::chess::rating::RATINGS;
use cellmate_link::Game;
use cellmate_sim::console::{
    Buttons, Clocks, Preferences, Snapshot,
    layout::{Button, MENU_BUTTON, Mode, Point, Start},
};

use crate::{
    rig::{Rig, Twins},
    screen::{LIGHT, OPTIONS, START, TOP_PLAYER, left_of, right_of},
};

const COLOURS: Point = (112, 160);

fn rated(level: usize) -> String {
    format!("Level {level}: about {}", RATINGS[level - 1])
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
        screen.menu(START, 6),
        ["Chess Chess960 Gomoku", "You play White", &rated(4), "New game", "Resume", "Clock: none"]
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
    assert_eq!(screen.menu(OPTIONS, 6)[2..], ["Resume", "New game", "Two players", &rated(4)]);
    assert_eq!([5, 6].map(|row| screen.at(left_of(OPTIONS, row))), [0x446, 0x669]);

    // A press that slides off its item does nothing, and neither does the board beneath.
    rig.console.drag(right_of(OPTIONS, 3), right_of(OPTIONS, 4), Buttons::LEFT);
    rig.click_at(right_of(OPTIONS, 4));
    rig.click_at(left_of(OPTIONS, 5));
    assert_eq!(rig.look().menu(OPTIONS, 6)[4..], ["You play White", &rated(3)]);
    assert_eq!(rig.moves(), ["e2e4"]);

    rig.click_at(right_of(OPTIONS, 2));
    assert_eq!(
        (rig.look_at_board().chess_panel(TOP_PLAYER), rig.moves().len()),
        ("Level 3".into(), 2)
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

#[test]
fn the_left_button_alone_takes_back_and_leaves_for_the_start_screen() {
    let mut rig = Rig::new(Game::Chess, Mode::White);
    rig.play("e2e4 g1f3");
    rig.push(Button::Undo);
    assert_eq!(rig.moves().len(), 2);
    rig.click_at(MENU_BUTTON);
    assert_eq!(
        rig.look().menu(OPTIONS, 10)[7..],
        ["Clock: none", "Score: shown", "Set up Start screen"]
    );
    rig.click_at(right_of(OPTIONS, 9));
    assert_eq!(rig.look().menu(START, 5)[4], "Resume");
}

#[test]
fn a_restored_snapshot_shows_in_the_menus_and_comes_back_whole() {
    let mut rig: Rig = Rig::idle(Twins::models());
    let mut chosen = Preferences::default();
    assert_eq!(rig.console.snapshot().preferences(), chosen);
    (chosen.game, chosen.mode, chosen.levels) = (Game::Gomoku, Mode::Black, [7, 1]);
    (chosen.colours, chosen.turned, chosen.score_hidden) = ([1, 2, 3], true, true);
    for (control, name) in [("600+5", "Clock: 10 min + 5 s"), ("59999+999", "Clock: your own")] {
        chosen.clock = control.parse().ok();
        let mut clocks = Clocks::from(chosen.clock.unwrap());
        clocks.left[1] = Duration::from_millis(61_700);
        rig.console.restore(Snapshot::new(chosen, Some(clocks)));
        let menu = rig.look().menu(START, 6);
        assert_eq!([&menu[1], &menu[2], &menu[5]], ["You play Black", "Level 1", name]);
        let snapshot = rig.console.snapshot();
        assert_eq!((snapshot.preferences(), snapshot.clocks()), (chosen, Some(clocks)));
    }
}
