//! The host's transport against the link's gateware, message by message.

use std::time::Duration;

use cellmate_engine::{
    backend::{LinkError, Transport},
    serial::{Line, Serial},
};
use cellmate_link::{
    Game, Request, Response,
    frame::{Decoder, FRAME_VERSION, Frame, WINDOW, Welcome},
};

use crate::{
    cable::{Cable, Machine, Wiring},
    link_rig::LinkRig,
};

const ENDLESS: u8 = 0x77;

fn count(id: u8, before_last: u16, data: u64) -> Request {
    Request { id, opcode: 0x70, arg: before_last, data }
}

fn next(serial: &mut Serial<Cable<LinkRig>>) -> Result<Response, LinkError> {
    let received = (0..10_000).find_map(|_| serial.receive(Duration::from_millis(2)).transpose());
    received.expect("neither a response nor an error in twenty simulated seconds")
}

/// Sends frames with no transport, and returns the board's.
fn exchange(rig: &mut LinkRig, frames: &[Frame]) -> Vec<Frame> {
    rig.uart.to_board.extend(frames.iter().flat_map(|frame| frame.encode()));
    while {
        rig.run(Duration::from_micros(100));
        !rig.is_quiet()
    } {}
    let mut decoder = Decoder::default();
    rig.uart
        .from_board
        .drain(..)
        .filter_map(|byte| decoder.push(byte))
        .map(Result::unwrap)
        .collect()
}

fn hello(version: u8, game: u8) -> Frame {
    Frame::Hello { version, game, token: 0xfeed_0001 }
}

fn request(number: u8) -> Frame {
    Frame::Request { number, expected: 0, request: count(number, 0, 0) }
}

/// A counter that is in the midst of a request that never ends by itself.
fn occupied() -> (Cable<LinkRig>, Serial<Cable<LinkRig>>) {
    let cable = Cable::new(LinkRig::new());
    cable.state().machine.counter.endless = Some(ENDLESS);
    let mut serial = cable.connect(Game::Gomoku);
    serial.send(&[Request { opcode: ENDLESS, ..count(1, 1, 0) }]).unwrap();
    assert!(!next(&mut serial).unwrap().last);
    (cable, serial)
}

fn was_stopped(cable: &Cable<LinkRig>) -> bool {
    cable.state().machine.counter.outputs.request_ready
}

#[test]
fn every_message_arrives_once_and_in_order_however_bad_the_line() {
    for damage_one_in in [0, 1000, 100] {
        let cable = Cable::new(LinkRig::new());
        cable.state().damage_one_in = damage_one_in;
        let mut serial = cable.connect(Game::Gomoku);
        let mut random = fastrand::Rng::with_seed(2);
        // More than either window holds, with every mix of zero bytes and others.
        let streams = |id| if id % 100 == 7 { 150 } else { 0 };
        let data = |random: &mut fastrand::Rng| [0; 8].map(|_| random.u8(..) * random.u8(..2));
        let requests: Vec<_> = (0..300)
            .map(|id| count(id as u8, streams(id), u64::from_le_bytes(data(&mut random))))
            .collect();
        serial.send(&requests).unwrap();
        for request in &requests {
            for arg in 0..=request.arg {
                let response = next(&mut serial).unwrap();
                let data = request.data.wrapping_add(arg.into());
                assert_eq!((response.id, response.arg, response.data), (request.id, arg, data));
            }
        }
        let state = cable.state();
        assert_eq!(state.machine.counter.log, requests);
        assert!(state.machine.chess.log.is_empty());
        assert_eq!(state.damaged > 0, damage_one_in > 0);
    }
}

#[test]
fn a_host_whose_clock_is_three_percent_off_is_understood() {
    for bit in [970_000, 1_030_000] {
        let mut rig = LinkRig::new();
        rig.uart.bit = bit;
        let frames: Vec<_> =
            [hello(FRAME_VERSION, 1)].into_iter().chain((0..20).map(request)).collect();
        exchange(&mut rig, &frames);
        assert_eq!(rig.counter.log.len(), 20);
    }
}

#[test]
fn a_board_welcomes_any_host_but_serves_only_its_own_version_and_cores() {
    let mut rig = LinkRig::new();
    assert_eq!(exchange(&mut rig, &[]), [Frame::NoSession]);
    let board = Welcome { version: FRAME_VERSION, games: 0b11, core_khz: 40_000 };
    for refused in [hello(FRAME_VERSION + 1, 1), hello(FRAME_VERSION, 2), hello(FRAME_VERSION, 9)] {
        let answers = exchange(&mut rig, &[refused, request(0)]);
        assert_eq!(answers, [Frame::Welcome { token: 0xfeed_0001, board }, Frame::NoSession]);
    }
    assert!(rig.counter.log.is_empty() && rig.chess.log.is_empty());
}

#[test]
fn a_repeated_or_early_request_is_not_carried_out() {
    let mut rig = LinkRig::new();
    exchange(&mut rig, &[hello(FRAME_VERSION, 1), request(0)]);
    assert_eq!(exchange(&mut rig, &[request(0), request(2)]), [Frame::Missed { expected: 1 }]);
    assert_eq!(rig.counter.log.len(), 1);
}

#[test]
fn a_host_that_ignores_the_window_loses_no_request_that_was_acknowledged() {
    let mut rig = LinkRig::new();
    let flood: Vec<_> = (0..3 * WINDOW).map(|number| request(number as u8)).collect();
    exchange(&mut rig, &[hello(FRAME_VERSION, 1)]);
    exchange(&mut rig, &flood);
    let answers = exchange(&mut rig, &[Frame::Poll { expected: WINDOW as u8, token: 5 }]);
    let Frame::Status { expected, token: 5, .. } = answers[0] else { panic!("{answers:?}") };
    exchange(&mut rig, &[Frame::Acknowledge { expected: 0 }]);
    let log = &rig.counter.log;
    assert!((2 * WINDOW..flood.len()).contains(&log.len()) && log.len() as u8 == expected);
    assert!(log.iter().enumerate().all(|(index, request)| request.id == index as u8));
}

#[test]
fn a_new_session_stops_the_old_one_and_sees_nothing_of_it() {
    let (cable, crashed) = occupied();
    std::mem::forget(crashed);
    let mut serial = cable.connect(Game::Chess);
    serial.send(&[cellmate_link::chess::Command::Identify.encode(9)]).unwrap();
    assert_eq!(next(&mut serial).unwrap().id, 9);
    assert!(was_stopped(&cable));
}

#[test]
fn a_host_that_leaves_stops_its_search() {
    let (cable, serial) = occupied();
    drop(serial);
    cable.state().machine.run(Duration::from_millis(1));
    assert!(was_stopped(&cable));
}

#[test]
fn a_board_frees_its_core_from_a_silent_host_but_not_from_a_waiting_one() {
    let (cable, mut serial) = occupied();
    for _ in 0..7 {
        cable.state().machine.run(Duration::from_millis(40));
        for _ in 0..30 {
            assert_eq!(serial.receive(Duration::from_millis(2)).unwrap(), None);
        }
    }
    assert!(!was_stopped(&cable));
    cable.state().machine.run(Duration::from_millis(210));
    assert!(was_stopped(&cable));
    assert!(matches!(next(&mut serial), Err(LinkError::Reset)));
}

#[test]
fn a_frame_that_never_gets_through_is_an_error_and_no_hang() {
    let cable = Cable::new(LinkRig::new());
    let mut serial = cable.connect(Game::Gomoku);
    cable.state().wiring = Wiring::Eats(0x13);
    serial.send(&[count(0, 0, 0x13)]).unwrap();
    assert!(next(&mut serial).unwrap_err().to_string().contains("the same frame every time"));
    assert!(cable.now() < Duration::from_secs(5));
}
