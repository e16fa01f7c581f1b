//! Random packets and keys on bad lines.

use std::{collections::BTreeSet, time::Duration};

use cellmate_link::{
    Game, Request,
    chess::{CASTLING_PLANE, Opcode},
};
use cellmate_sim::{
    console::{
        Buttons, Damage, Ending, Key, Motive, Packet, Pins, Screen, Snapshot,
        layout::{Button, CHESS960_BUTTON, MENU_BUTTON, Mode, Start},
    },
    console_pins,
    designs::ConsoleAwake,
};

use crate::{
    rig::{Rig, Twins},
    screen::{LIST, OPTIONS, START, left_of, right_of},
};

const QUIET: Duration = Duration::from_micros(3300);

/// The console without the simulator's shortcut in cm_doze.
#[derive(Default)]
struct Awake(ConsoleAwake);

impl std::ops::Deref for Awake {
    type Target = ConsoleAwake;

    fn deref(&self) -> &ConsoleAwake {
        &self.0
    }
}

impl std::ops::DerefMut for Awake {
    fn deref_mut(&mut self) -> &mut ConsoleAwake {
        &mut self.0
    }
}

console_pins!(Awake);

const KEYS: [Key; 7] =
    [Key::Left, Key::Right, Key::Up, Key::Down, Key::Home, Key::End, Key::Escape];

/// Moves about, mostly in steps of a square or two, and clicks; now and then it turns the wheel or
/// types. One packet in fifty is damaged.
fn jostle(rig: &mut Rig, random: &mut fastrand::Rng) {
    let reach = if random.u8(..8) == 0 { 400 } else { 120 };
    // The pull to the left keeps the cursor over the boards for most of the time.
    let (right, up) = (random.i32(-reach..reach - 8), random.i32(-reach..=reach));
    let buttons = Buttons {
        left: random.bool(),
        right: random.u16(..2000) == 0,
        middle: random.u16(..2000) == 0,
    };
    let (packet, at, mouse) =
        (Packet { right, up, buttons }, random.usize(..33), &mut rig.console.mouse);
    match random.u8(..100) {
        0..2 => {
            let kinds = [Damage::FlippedBit, Damage::LostBit, Damage::DoubledBit, Damage::LostByte];
            mouse.send_damaged(packet, kinds[random.usize(..kinds.len())](at));
            mouse.rest(QUIET);
        }
        2..4 => mouse.roll(packet, random.i8(-8..8)),
        4..6 => rig.console.keyboard().send(&KEYS[at % KEYS.len()].bytes(), None),
        6 if at < 8 => {
            rig.console.keyboard().send(&[random.u8(..), random.u8(..)], Some(at));
            rig.console.keyboard().rest(QUIET);
        }
        _ => mouse.send(packet),
    }
    drain(rig);
}

fn drain(rig: &mut Rig) {
    while !rig.console.mouse.is_idle() || !rig.console.keyboard().is_idle() {
        rig.console.step();
    }
}

/// Finds the cursor in a corner, for the hand has lost count.
fn recover(rig: &mut Rig) {
    for _ in 0..3 {
        rig.console.mouse.send(Packet { right: -255, up: 255, buttons: Buttons::NONE });
    }
    rig.console.mouse.send(Packet { right: 160, up: -240, buttons: Buttons::NONE });
    rig.console.mouse.send(Packet { right: 160, up: 0, buttons: Buttons::NONE });
    rig.console.hand = Default::default();
}

/// Clicks about in the side panel and the menu, which aimless packets seldom reach, and tries moves.
fn fiddle(rig: &mut Rig, random: &mut fastrand::Rng) {
    recover(rig);
    if random.bool() {
        // The way to the colours, or to setting up.
        rig.console.drag(MENU_BUTTON, MENU_BUTTON, Buttons::LEFT);
        rig.click_at(left_of(OPTIONS, if random.bool() { 6 } else { 9 }));
    }
    for _ in 0..8 {
        let top = if random.bool() { 390 } else { 14 };
        let in_panel = (random.i32(488..632), random.i32(top..466));
        let in_menu = (random.i32(112..448), random.i32(190..464));
        let has_menu = !matches!(rig.console.snapshot().screen(), Screen::Play | Screen::SetUp);
        let at = if has_menu { in_menu } else { in_panel };
        (0..random.u8(1..3)).for_each(|_| rig.console.drag(at, at, Buttons::LEFT));
        let (x, y) = (random.i32(16..464), [100, 380][random.usize(..2)]);
        rig.console.drag((x, y), (x, y + (240 - y).signum() * 56), Buttons::LEFT);
        drain(rig);
        (0..8).for_each(|_| rig.console.step());
    }
    // This also lands any piece that glides.
    rig.key(Key::End);
}

fn go_on_in_timed_chess960(rig: &mut Rig) {
    recover(rig);
    rig.tap(Buttons::MIDDLE);
    rig.click_at(CHESS960_BUTTON);
    while rig.console.snapshot().preferences().clock.is_none() {
        rig.click_at(right_of(START, 5));
    }
    rig.click_at(Start::NewGame.right());
}

/// Checks that the noise has worked every control that leaves a trace.
fn assert_all_were_worked(twins: &Twins) {
    let asked = |wanted: &dyn Fn(&Request) -> bool| twins.requests.iter().any(wanted);
    let shown = |wanted: fn(&Snapshot) -> bool| twins.snapshots.iter().any(wanted);
    let is = |request: &Request, opcode: Opcode, motive: Motive| {
        (request.opcode, request.id) == (opcode as u8, motive as u8)
    };
    let ended = |ending| twins.snapshots.iter().any(|snapshot| snapshot.ending() == ending);
    let marks_rooks = |request: &Request| request.arg == CASTLING_PLANE.into() && request.data != 0;
    for (control, was_worked) in [
        ("review", asked(&|request| is(request, Opcode::TakeBack, Motive::Look))),
        ("undo", asked(&|request| is(request, Opcode::TakeBack, Motive::Player))),
        ("shuffle", asked(&|r| is(r, Opcode::SetPlane, Motive::Player) && marks_rooks(r))),
        // Advice has a quarter of the top level's nodes, and its skill.
        ("hint", twins.requests.windows(4).any(|r| r[0].data == 8 && r[3].data == 100_001)),
        ("flip", shown(|snapshot| snapshot.preferences().turned)),
        ("score", shown(|snapshot| snapshot.preferences().score_hidden)),
        ("colours", shown(|snapshot| snapshot.preferences().colours != [0; 3])),
        ("clocks", shown(|snapshot| snapshot.is_ticking())),
        ("draw", ended(Ending::Agreed)),
        ("resign", ended(Ending::WhiteResigned) || ended(Ending::BlackResigned)),
    ] {
        assert!(was_worked, "the noise missed {control}");
    }
}

fn survives(packets: u32) {
    let mut rig = Rig::new(Game::Chess, Mode::Two);
    let mut random = fastrand::Rng::with_seed(1);
    for packet in 0..packets {
        jostle(&mut rig, &mut random);
        if packet == packets / 2 {
            go_on_in_timed_chess960(&mut rig);
        }
        if packet % 100 == 0 {
            fiddle(&mut rig, &mut random);
            assert_eq!(rig.moves(), rig.console.cores.asked_for, "packet {packet}");
        }
    }
    let snapshots = &rig.console.cores.snapshots;
    let screens: BTreeSet<_> = snapshots.iter().map(|snapshot| snapshot.screen()).collect();
    let endings: BTreeSet<_> = snapshots.iter().map(|snapshot| snapshot.ending()).collect();
    let counts = [Opcode::Commit, Opcode::Search, Opcode::SetState]
        .map(|opcode| rig.console.cores.count(opcode as u8));
    println!("moves, searches and set-ups: {counts:?}; {screens:?}; {endings:?}");
    assert!(
        !counts.contains(&0) && screens.len() == Screen::ALL.len(),
        "the noise missed something"
    );
    assert_all_were_worked(&rig.console.cores);

    recover(&mut rig);
    rig.tap(Buttons::MIDDLE);
    rig.click_at((250, Start::Game.right().1));
    for _ in 0..2 {
        if rig.look().menu(START, 2)[1] != "Two players" {
            rig.click_at(Start::Mode.right());
        }
    }
    rig.click_at(Start::NewGame.right());
    rig.play("e2e4 e7e5");
    assert_eq!(rig.moves(), ["e2e4", "e7e5"]);
    assert_eq!(rig.look().chess_panel(LIST), "1 e4 e5");
}

#[test]
fn five_thousand_packets_leave_a_legal_game_and_a_live_console() {
    survives(5_000);
}

#[test]
#[ignore = "takes about a minute"]
fn a_hundred_thousand_packets_leave_a_legal_game_and_a_live_console() {
    survives(100_000);
}

/// The requests so far, whether the console is busy, and its snapshot.
type Line = (usize, bool, Snapshot);

/// Every frame, and the state after each line of the screen, of a sitting with both games.
fn sitting<Design: Pins>() -> (Vec<Vec<u32>>, Vec<Line>, Twins) {
    let mut rig = Rig::<Design>::idle(Twins::models());
    let (mut frames, mut lines) = (Vec::new(), Vec::new());
    let button = |button: Button| button.at(Game::Chess).unwrap();
    let chess = [
        left_of(START, 5),
        Start::NewGame.right(),
        rig.at("e2"),
        rig.at("e4"),
        rig.at("g1"),
        rig.at("h3"),
        button(Button::First),
        button(Button::Hint),
        MENU_BUTTON,
        left_of(OPTIONS, 9),
        (520, 364),
        MENU_BUTTON,
        (560, 424),
        button(Button::Last),
    ];
    let others = [Buttons::RIGHT, Buttons::MIDDLE].map(|buttons| ((9, 9), buttons));
    let gomoku = [Start::Game.right(), Start::NewGame.right(), (110, 30)];
    let left = |at| (at, Buttons::LEFT);
    for (at, buttons) in chess.map(left).into_iter().chain(others).chain(gomoku.map(left)) {
        rig.console.drag(at, at, buttons);
        while rig.console.is_busy() {
            let seen = rig.console.monitor.frames();
            rig.console.step();
            lines.push((
                rig.console.cores.requests.len(),
                rig.console.is_busy(),
                rig.console.snapshot(),
            ));
            if rig.console.monitor.frames() != seen {
                frames.push(rig.console.monitor.picture().to_vec());
            }
        }
    }
    frames.push(rig.glance().0);
    (frames, lines, rig.console.cores)
}

#[test]
fn the_edges_that_the_simulation_skips_change_nothing() {
    let (dozing, mut awake) = (sitting::<cellmate_sim::designs::Console>(), sitting::<Awake>());
    assert_eq!((awake.2.moves().len(), awake.2.stones().len()), (2, 3));
    assert!(dozing.0 == awake.0 && dozing.1 == awake.1);
    assert_eq!(dozing.2.requests, awake.2.requests);
}
