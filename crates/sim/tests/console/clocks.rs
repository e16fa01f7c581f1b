//! The players' clocks. Most tests hurry them along by the pins for outside time.

use std::time::Duration;

use cellmate_link::Game;
use cellmate_sim::console::{
    Buttons, Ending, Key,
    layout::{Button, Mode, Setup},
};
use shakmaty::{CastlingMode, Chess, Color, Position, fen::Fen};

use crate::{
    rig::{Rig, Twins},
    screen::{BOTTOM_PLAYER, START, TOP_PLAYER, right_of},
};

struct Timed {
    rig: Rig,
    now: Duration,
}

impl Timed {
    fn new(twins: Twins, setup: Setup, control: &str) -> Self {
        let mut rig = Rig::timed(twins, control, setup.resume);
        rig.console.set_time(Duration::ZERO);
        rig.console.run_frames(1).unwrap();
        rig.start(setup);
        Self { rig, now: Duration::ZERO }
    }

    fn chess(mode: Mode, control: &str) -> Self {
        let setup = Setup { game: Game::Chess, mode, level: Some(0), resume: false };
        Self::new(Twins::models(), setup, control)
    }

    fn pass(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        self.rig.console.set_time(self.now);
        self.rig.console.run_frames(2).unwrap();
    }

    /// White's and Black's, in milliseconds.
    fn left(&self) -> [u128; 2] {
        self.rig.console.snapshot().clocks().unwrap().left.map(|left| left.as_millis())
    }

    fn faces(&mut self) -> [String; 2] {
        let screen = self.rig.look();
        [BOTTOM_PLAYER, TOP_PLAYER].map(|row| screen.text((568, 16 + 20 * row), 8))
    }
}

#[test]
fn a_preset_from_the_menu_runs_by_the_pixel_clock() {
    let mut rig: Rig = Rig::idle(Twins::models());
    rig.click_at(right_of(START, 5));
    rig.click_at(right_of(START, 5));
    assert_eq!(rig.look().menu(START, 6)[5], "Clock: 3 min + 2 s");
    rig.start(Setup { game: Game::Chess, mode: Mode::Two, level: None, resume: false });
    // Half a second, at 59.5 frames a second.
    rig.console.run_frames(30).unwrap();
    let left = rig.console.snapshot().clocks().unwrap().left.map(|left| left.as_millis());
    assert!([179_400, 179_500].contains(&left[0]) && left[1] == 180_000, "{left:?}");
}

#[test]
fn the_mover_is_charged_and_gains_the_increment() {
    let mut timed = Timed::chess(Mode::Two, "6001+75");
    assert_eq!(timed.faces(), ["100:01"; 2]);
    timed.pass(2500);
    timed.rig.play("e2e4");
    timed.pass(20_000);
    assert_eq!(timed.left(), [6_073_500, 5_981_000]);
    assert_eq!(timed.faces(), ["101:13", "99:41"]);

    // Looking back costs time, and a menu does not.
    timed.rig.key(Key::Left);
    timed.pass(1000);
    timed.rig.key(Key::End);
    timed.rig.key(Key::Escape);
    timed.pass(9000);
    timed.rig.key(Key::Escape);
    timed.pass(0);
    assert_eq!(timed.left(), [6_073_500, 5_980_000]);
}

#[test]
fn a_fallen_flag_loses_even_with_a_piece_in_hand() {
    let mut timed = Timed::chess(Mode::Two, "10+5");
    timed.pass(9900);
    assert_eq!(timed.faces(), ["0.1", "10.0"]);
    timed.rig.go(timed.rig.at("e2"), Buttons::LEFT);
    timed.pass(100);
    let rig = &mut timed.rig;
    rig.go(rig.at("e4"), Buttons::NONE);
    let screen = rig.look_at_board();
    assert_eq!([0, 1].map(|row| screen.chess_panel(row)), ["Black wins", "On time"]);
    assert!(rig.moves().is_empty());

    // The game can go on, without clocks.
    rig.push(Button::Undo);
    rig.play("e2e4");
    assert_eq!((rig.moves().len(), rig.console.snapshot().clocks()), (1, None));
}

#[test]
fn a_fallen_flag_draws_against_a_side_that_cannot_mate() {
    let mut endings = Vec::new();
    for pieces in [
        "k7/8/8/8/8/8/1Q6/7K w",
        "k7/8/8/8/8/8/1Q6/7K b",
        "kn6/8/8/8/8/8/1Q6/7K w",
        "kn6/8/8/8/8/8/1P6/7K w",
        "knn5/8/8/8/8/8/1Q6/7K w",
        "kb6/8/8/8/8/8/1R6/7K w",
        "kb6/8/8/8/8/8/1N6/7K w",
        "kb6/8/8/8/8/8/1R6/1B5K w",
        "k7/r7/8/8/8/8/8/B1B4K b",
    ] {
        let fen = format!("{pieces} - - 0 1");
        let setup = Setup { game: Game::Chess, mode: Mode::Two, level: None, resume: true };
        let mut timed = Timed::new(Twins::at(&fen), setup, "1");
        timed.pass(1000);
        let position: Chess =
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap();
        let wanted = match position.turn() {
            mover if position.has_insufficient_material(!mover) => Ending::FlagDrawn,
            Color::White => Ending::WhiteFlagged,
            Color::Black => Ending::BlackFlagged,
        };
        assert_eq!(timed.rig.console.snapshot().ending(), wanted, "{pieces}");
        endings.push(wanted);
    }
    assert_eq!(endings.iter().filter(|&&ending| ending == Ending::FlagDrawn).count(), 4);
}

#[test]
fn the_computer_moves_when_its_share_of_the_clock_is_used() {
    // A fortieth of the time and most of the increment, but under half of what is left.
    for (control, least, most) in
        [("120+0", 2500, 3500), ("60+5", 5000, 6000), ("4+60", 1000, 2000)]
    {
        let mut timed = Timed::chess(Mode::White, control);
        timed.rig.console.cores.ponder = true;
        timed.rig.start_drag("e2e4");
        timed.pass(0);
        timed.pass(least);
        assert_eq!(timed.rig.moves().len(), 1, "{control}");
        timed.pass(most - least);
        assert_eq!(timed.rig.moves().len(), 2, "{control}");
    }
}

#[test]
fn gomoku_has_clocks_too() {
    let setup = Setup { game: Game::Gomoku, mode: Mode::Two, level: None, resume: false };
    let mut timed = Timed::new(Twins::models(), setup, "20+10");
    timed.rig.click("h8");
    timed.pass(20_000);
    assert_eq!(timed.faces(), ["0.0", "0:30"]);
    assert_eq!(timed.rig.console.snapshot().ending(), Ending::WhiteFlagged);
}
