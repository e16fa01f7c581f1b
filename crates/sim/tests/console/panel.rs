//! Resigning, draws, hints, flipping, captures and the score's switch.

use cellmate_link::{
    Game,
    chess::{MAX_SKILL, Register},
};
use cellmate_sim::console::{
    Buttons, Ending, Key,
    layout::{Button, MENU_BUTTON, Mode, Setup, Start},
};

use crate::{
    rig::{Rig, Twins, words},
    screen::{BOTTOM_PLAYER, HINTED, LINE, OPTIONS, SCORE, START, TOP_PLAYER, left_of, right_of},
};

const WHITE_MATES: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

fn headline(rig: &mut Rig) -> [String; 2] {
    let screen = rig.look();
    [0, 1].map(|row| screen.chess_panel(row))
}

#[test]
fn resigning_takes_two_clicks_and_ends_the_game_until_it_is_undone() {
    let mut rig = Rig::after(&words("e2e4"), Mode::Two);
    rig.push(Button::Resign);
    assert_eq!(rig.look().chess_panel(20), "Draw Sure?");
    rig.push(Button::Last);
    rig.push(Button::Resign);
    assert_eq!(rig.console.snapshot().ending(), Ending::None);
    rig.push(Button::Resign);
    assert_eq!(headline(&mut rig), ["White wins", "By resignation"]);
    rig.play("e7e5");
    assert_eq!(rig.moves(), ["e2e4"]);

    rig.push(Button::Undo);
    rig.play("e7e5");
    assert_eq!(rig.moves(), ["e2e4", "e7e5"]);
}

#[test]
fn the_human_resigns_even_while_the_computer_thinks() {
    let mut rig = Rig::after(&words("a2a4 h7h5"), Mode::White);
    rig.console.cores.ponder = true;
    rig.start_drag("a1a3");
    let at = Button::Resign.at(Game::Chess).unwrap();
    rig.console.drag(at, at, Buttons::LEFT);
    rig.click_at(at);
    assert_eq!((rig.console.snapshot().ending(), rig.moves().len()), (Ending::WhiteResigned, 3));
}

#[test]
fn each_game_keeps_its_own_ending() {
    let mut rig = Rig::new(Game::Gomoku, Mode::Two);
    rig.click("h8");
    rig.push(Button::Resign);
    rig.push(Button::Resign);
    rig.click("a1");
    let screen = rig.look();
    assert_eq!([0, 1].map(|row| screen.gomoku_panel(row)), ["Black", "wins"]);
    assert_eq!(rig.console.cores.stones().len(), 1);

    rig.tap(Buttons::MIDDLE);
    for (at, ending) in [
        (left_of(START, 0), Ending::None),
        (Start::Game.right(), Ending::WhiteResigned),
        (Start::NewGame.right(), Ending::None),
    ] {
        rig.click_at(at);
        assert_eq!(rig.console.snapshot().ending(), ending);
    }
}

#[test]
fn two_players_agree_a_draw_and_a_move_declines_it() {
    let mut rig = Rig::new(Game::Chess, Mode::Two);
    rig.push(Button::Draw);
    assert_eq!(rig.look().chess_panel(20), "Accept? Resign");
    rig.play("e2e4");
    rig.push(Button::Draw);
    assert_eq!(rig.console.snapshot().ending(), Ending::None);
    rig.push(Button::Draw);
    assert_eq!(headline(&mut rig), ["Draw", "Agreed"]);
}

#[test]
fn the_computer_takes_a_draw_unless_it_is_ahead() {
    for (pieces, mode, accepts) in [
        ("4k3/pppp4/8/8/8/8/PPPP4/R3K3 w", Mode::White, true),
        ("r3k3/pppp4/8/8/8/8/PPPP4/4K3 w", Mode::White, false),
        ("4k3/pppp4/8/8/8/8/PPPP4/R3K3 b", Mode::Black, false),
        ("r3k3/pppp4/8/8/8/8/PPPP4/4K3 b", Mode::Black, true),
    ] {
        let mut rig = Rig::from_fen(&format!("{pieces} - - 0 1"), mode);
        rig.push(Button::Draw);
        let news = if accepts { "Agreed" } else { "Draw declined" };
        assert_eq!((&*headline(&mut rig)[1], rig.moves().len()), (news, 0), "{pieces}");
    }
}

#[test]
fn a_hint_is_at_full_strength_and_lasts_for_one_move() {
    let setup = Setup { game: Game::Chess, mode: Mode::White, level: Some(0), resume: true };
    let mut rig: Rig = Rig::with(Twins::at(WHITE_MATES), setup);
    rig.push(Button::Hint);
    let screen = rig.look();
    assert_eq!(["a1", "a8"].map(|name| rig.ground(&screen, name)), HINTED);
    assert_eq!(rig.console.cores.written(Register::Skill), Some(MAX_SKILL.into()));
    assert!(rig.moves().is_empty());

    rig.play("a1a2");
    let screen = rig.look();
    assert!(HINTED.iter().all(|&colour| (16..464).all(|i| screen.at((17, i)) != colour)));
    assert_eq!(rig.console.cores.written(Register::Skill), Some(0));
}

#[test]
fn flipping_turns_the_board_and_the_players() {
    let mut rig = Rig::new(Game::Chess, Mode::White);
    let players = |rig: &mut Rig| {
        let screen = rig.look_at_board();
        [
            screen.chess_panel(TOP_PLAYER),
            screen.chess_panel(BOTTOM_PLAYER),
            screen.text((40, 464), 1),
        ]
    };
    assert_eq!(players(&mut rig), ["Level 4", "You", "a"]);
    rig.push(Button::Flip);
    rig.play("e2e4");
    assert_eq!(
        (players(&mut rig), &*rig.moves()[0]),
        (["You", "Level 4", "h"].map(String::from), "e2e4")
    );
}

#[test]
fn captures_and_the_balance_follow_the_position_on_view() {
    // With a capture in passing, and a promotion.
    let game = words("e2e4 d7d5 e4d5 c7c5 d5c6 d8d2 b1d2 h7h6 c6b7 h6h5 b7a8q");
    let mut rig = Rig::after(&game, Mode::Two);
    let captures = |rig: &mut Rig| {
        let screen = rig.look();
        [BOTTOM_PLAYER, TOP_PLAYER].map(|row| screen.chess_panel(row + 1))
    };
    assert_eq!(captures(&mut rig), ["P 3R Q +24", "P"]);
    rig.roll(-5);
    assert_eq!(captures(&mut rig), ["P 2 +1", "P"]);
    rig.key(Key::Home);
    assert_eq!(captures(&mut rig), ["", ""]);

    let mut rig = Rig::from_fen("r3k3/8/8/8/8/8/N7/4K3 b - - 0 1", Mode::Two);
    rig.play("a8a2");
    assert_eq!(captures(&mut rig), ["", "N +5"]);
}

#[test]
fn the_switch_hides_the_score_the_line_and_the_bar() {
    let mut rig = Rig::from_fen("6k1/5ppp/8/8/8/8/5PPP/1R4K1 b - - 0 1", Mode::White);
    for shown in [true, false, true] {
        let screen = rig.look();
        let rows = [SCORE, LINE].map(|row| !screen.chess_panel(row).is_empty());
        assert_eq!((rows, screen.at((475, 460)) == 0xeee), ([shown; 2], shown));
        rig.click_at(MENU_BUTTON);
        rig.click_at(right_of(OPTIONS, 8));
        rig.key(Key::Escape);
    }
}
