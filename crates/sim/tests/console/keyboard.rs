//! The keyboard's pins.

use std::time::Duration;

use cellmate_link::Game;
use cellmate_sim::console::{Buttons, Key, Screen, layout::Mode};

use crate::{
    rig::{Rig, words},
    screen::{OPTIONS, right_of},
};

const QUIET: Duration = Duration::from_micros(3300);

#[test]
fn escape_lets_go_and_then_opens_and_closes_the_menus() {
    let mut rig = Rig::new(Game::Chess, Mode::Two);
    // A real keyboard's pace.
    rig.console.keyboard().set_bit_time(Duration::from_micros(80));
    let start = rig.look();
    rig.go(rig.at("e2"), Buttons::LEFT);
    rig.key(Key::Escape);
    rig.go(rig.at("e4"), Buttons::NONE);
    assert!(rig.look() == start);

    rig.key(Key::Escape);
    rig.click_at(right_of(OPTIONS, 6));
    for screen in [Screen::Colours, Screen::Options, Screen::Play] {
        assert_eq!(rig.console.snapshot().screen(), screen);
        rig.key(Key::Escape);
    }
}

#[test]
fn a_held_key_repeats_and_other_keys_do_nothing() {
    let mut rig = Rig::after(&words("a2a3 a7a6 b2b3 b7b6"), Mode::Two);
    // Left three times and its release; then A, and Pause.
    let bytes = [0xe0, 0x6b, 0xe0, 0x6b, 0xe0, 0x6b, 0xe0, 0xf0, 0x6b, 0x1c, 0xf0, 0x1c];
    rig.console.keyboard().send(&bytes, None);
    rig.console.keyboard().send(&[0xe1, 0x14, 0x77, 0xe1, 0xf0, 0x14, 0xf0, 0x77], None);
    let screen = rig.look();
    assert_eq!(["a3", "a6"].map(|name| screen.piece(rig.at(name))), [Some('P'), None]);
}

#[test]
fn a_damaged_release_is_never_taken_for_a_press() {
    let mut rig = Rig::new(Game::Chess, Mode::Two);
    for flipped in 0..22 {
        rig.console.keyboard().send(&[0xf0, 0x76], Some(flipped));
        rig.console.keyboard().rest(QUIET);
        rig.settle();
        assert_eq!(rig.console.snapshot().screen(), Screen::Play, "bit {flipped}");
    }
    rig.key(Key::Escape);
    assert_eq!(rig.console.snapshot().screen(), Screen::Options);
}
