//! Random packets on a bad line.

use std::time::Duration;

use cellmate_link::{Game, chess::Opcode};
use cellmate_sim::{
    console::{
        Buttons, Damage, Packet, Pins,
        layout::{Mode, Start},
    },
    console_pins,
    designs::ConsoleAwake,
};

use crate::rig::{Rig, Twins, position_after};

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

/// Moves about, mostly in steps of a square or two, and clicks. One packet in fifty is damaged.
fn jostle<Design: Pins>(rig: &mut Rig<Design>, random: &mut fastrand::Rng) {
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
    if random.u8(..50) != 0 {
        mouse.send(packet);
    } else {
        let kinds = [Damage::FlippedBit, Damage::LostBit, Damage::DoubledBit, Damage::LostByte];
        mouse.send_damaged(packet, kinds[random.usize(..kinds.len())](at));
        mouse.rest(QUIET);
    }
    while !rig.console.mouse.is_idle() {
        rig.console.step();
    }
}

fn survives(packets: u32) {
    let mut rig = Rig::new(Game::Chess, Mode::Two);
    let mut random = fastrand::Rng::with_seed(1);
    for packet in 0..packets {
        jostle(&mut rig, &mut random);
        if packet % 250 == 0 {
            position_after(&rig.moves());
        }
    }
    let requests = &rig.console.cores.requests;
    let [lifts, moves] = [Opcode::Targets, Opcode::Commit]
        .map(|opcode| requests.iter().filter(|request| request.opcode == opcode as u8).count());
    println!("{lifts} pieces were lifted, and {moves} moves made");
    assert!(lifts > 0 && moves >= packets as usize / 20_000, "the noise never played");
    position_after(&rig.moves());

    // The hand has lost count, so it finds the cursor in a corner.
    for _ in 0..3 {
        rig.console.mouse.send(Packet { right: -255, up: 255, buttons: Buttons::NONE });
    }
    rig.console.mouse.send(Packet { right: 160, up: -240, buttons: Buttons::NONE });
    rig.console.mouse.send(Packet { right: 160, up: 0, buttons: Buttons::NONE });
    rig.console.hand = Default::default();
    rig.tap(Buttons::MIDDLE);
    rig.click_at((250, Start::Game.right().1));
    for _ in 0..2 {
        if rig.look().menu((192, 272), 2)[1] != "Two players" {
            rig.click_at(Start::Mode.right());
        }
    }
    rig.click_at(Start::NewGame.right());
    rig.play("e2e4 e7e5");
    assert_eq!(rig.moves(), ["e2e4", "e7e5"]);
    assert_eq!(rig.look().chess_panel(5), "1 e2-e4 e7-e5");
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

/// Every frame, and the requests made by each line of the screen, of a sitting with both games.
fn sitting<Design: Pins>() -> (Vec<Vec<u32>>, Vec<(usize, bool)>, Twins) {
    let mut rig = Rig::<Design>::idle(Twins::models());
    let (mut frames, mut lines) = (Vec::new(), Vec::new());
    let clicks = [Start::NewGame.right(), rig.at("e2"), rig.at("e4"), rig.at("g1"), rig.at("h3")];
    let more = [Start::Game.right(), Start::NewGame.right(), (110, 30)];
    let clicks = clicks.map(|at| (at, Buttons::LEFT)).into_iter();
    let others = [Buttons::RIGHT, Buttons::MIDDLE].map(|buttons| ((9, 9), buttons));
    for (at, buttons) in clicks.chain(others).chain(more.map(|at| (at, Buttons::LEFT))) {
        rig.console.drag(at, at, buttons);
        while rig.console.is_busy() {
            let seen = rig.console.monitor.frames();
            rig.console.step();
            lines.push((rig.console.cores.requests.len(), rig.console.is_busy()));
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
