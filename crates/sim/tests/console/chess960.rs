//! Chess960: the shuffle, and castling from other files.

use std::collections::HashSet;

use cellmate_engine::chess::convert::{position_to_link, set_up_commands};
use cellmate_formats::{chess960::Variant, fen};
use cellmate_link::{
    Game,
    chess::{CASTLING_PLANE, Command, Reply},
};
use cellmate_sim::console::{
    Buttons,
    layout::{CHESS960_BUTTON, MENU_BUTTON, Mode, Setup, Start},
};
use shakmaty::Position;

use crate::{
    rig::{Rig, Twins},
    screen::{OPTIONS, START, left_of, right_of},
};

fn planes(rig: &mut Rig) -> [Reply; 5] {
    [0, 1, 2, 3, CASTLING_PLANE].map(|index| rig.console.cores.ask(Command::ReadPlane { index }))
}

/// The number of the start position that the core holds, with all its rights.
fn number(rig: &mut Rig) -> u32 {
    let held = planes(rig);
    let is_held = |&number: &u32| {
        let start = Variant::Chess960.start(number);
        let wanted = position_to_link(&start).0.0.into_iter().chain([start.board().rooks().0]);
        wanted.map(Reply::Value).eq(held)
    };
    (0..960).find(is_held).expect("no start position")
}

#[test]
fn each_new_game_is_another_shuffle_until_chess_is_chosen_again() {
    let mut rig: Rig = Rig::idle(Twins::models());
    rig.click_at(CHESS960_BUTTON);
    assert_eq!(rig.look().menu(START, 4)[3], "New Chess960 game");
    rig.click_at(Start::NewGame.right());
    let first = Variant::Chess960.start(number(&mut rig));
    assert_eq!(&rig.look().board(false), first.board());

    let mut seen = HashSet::new();
    for _ in 0..24 {
        rig.click_at(MENU_BUTTON);
        rig.click_at(right_of(OPTIONS, 3));
        seen.insert(number(&mut rig));
    }
    // The low digits are the bishops' files.
    let bishops = HashSet::<_>::from_iter(seen.iter().map(|number| number % 16));
    assert!(seen.len() > 20 && bishops.len() > 8, "{seen:?}");

    rig.tap(Buttons::MIDDLE);
    rig.click_at(left_of(START, 0));
    rig.click_at(Start::NewGame.right());
    assert_eq!(number(&mut rig), 518);
}

#[test]
fn the_king_castles_onto_its_rook_and_a_refused_set_up_keeps_the_rights() {
    let start = fen::parse("1rk2r2/8/8/8/8/8/P7/1R2K1R1 w GBfb -").unwrap().position;
    let mut twins = Twins::models();
    set_up_commands(&start).into_iter().for_each(|command| _ = twins.ask(command));
    let setup = Setup { game: Game::Chess, mode: Mode::Two, level: None, resume: true };
    let mut rig = Rig::with(twins, setup);
    rig.play("a2a3 f8h8");

    let before = planes(&mut rig);
    // Set up, Clear, Play and Cancel.
    for at in [MENU_BUTTON, left_of(OPTIONS, 9), (520, 364), MENU_BUTTON, (560, 424)] {
        rig.click_at(at);
    }
    assert_eq!(planes(&mut rig), before);

    rig.play("e1g1 c8b8");
    let screen = rig.look();
    assert_eq!(screen.listed(), ["a3", "Rh8", "O-O", "O-O-O"]);
    assert_eq!(screen.board(false).to_string(), "2kr3r/8/8/8/8/P7/8/1R3RK1");
    // The king has stayed on its square, which is still marked as the move's.
    assert_ne!(rig.ground(&screen, "c8"), rig.ground(&screen, "a8"));
    assert_eq!(rig.ground(&screen, "g8"), rig.ground(&screen, "a8"));
}
