//! Sync timing, tearing, and DVI.

use std::collections::BTreeSet;

use cellmate_link::Game;
use cellmate_sim::{
    console::{Monitor, layout::Mode},
    designs::{Dvi, TmdsEncoder},
};

use crate::rig::Rig;

const FRAME_CLOCKS: usize = 420_000;
const CONTROL_SYMBOLS: [u16; 4] = [0b1101010100, 0b0010101011, 0b0101010100, 0b1010101011];

/// Two frames of `video_t` from the first line of blanking, and the picture in them.
fn recording() -> (Vec<u16>, Vec<u32>) {
    let mut rig = Rig::new(Game::Chess, Mode::Two);
    let picture = rig.look().0;
    let cycle = |_| {
        rig.console.cycle();
        rig.console.video()
    };
    ((0..2 * FRAME_CLOCKS).map(cycle).collect(), picture)
}

fn watch(signal: impl IntoIterator<Item = u16>) -> Monitor {
    let mut monitor = Monitor::default();
    signal.into_iter().for_each(|pins| monitor.sample(pins));
    monitor
}

#[test]
fn the_monitor_refuses_a_signal_that_is_one_clock_wrong() {
    let (signal, picture) = recording();
    let monitor = watch(signal.iter().copied());
    assert!(monitor.check().is_ok() && monitor.frames() == 2 && monitor.picture() == picture);

    let vsync = signal.iter().position(|pins| pins >> 13 & 1 == 0).unwrap();
    for (offset, flip, cause) in [
        (655, 1 << 12, "hsync is out of place"),
        (751, 1 << 12, "hsync is out of place"),
        (1600, 1 << 13, "vsync is out of place"),
        (35 * 800 + 640, 1, "there is colour in the blanking"),
    ] {
        let mut wrong = signal.clone();
        wrong[vsync + offset] ^= flip;
        assert_eq!(watch(wrong).check().unwrap_err().cause, cause);
    }
}

#[test]
fn a_move_in_the_middle_of_a_frame_does_not_tear_it() {
    let mut rig = Rig::new(Game::Chess, Mode::Two);
    let before = rig.look();
    (0..200).for_each(|_| rig.console.step());
    rig.play("e2e4");
    assert!(rig.moves().len() == 1 && rig.next_frame() == before);
    let after = rig.next_frame();
    assert!(after != before && after == rig.next_frame());
}

/// A data symbol's byte, by the decoder of the DVI specification.
fn decode(symbol: u16) -> u8 {
    let chained = symbol as u8 ^ if symbol >> 9 == 1 { 0xff } else { 0 };
    chained ^ chained << 1 ^ if symbol >> 8 & 1 == 1 { 0 } else { 0xfe }
}

#[test]
fn dvi_decodes_back_to_the_same_frame() {
    let (signal, picture) = recording();
    let mut dvi = Dvi::default();
    let mut lanes: [Vec<u8>; 4] = Default::default();
    for &pins in &signal[..FRAME_CLOCKS + 800] {
        dvi.set_video_i(pins);
        for fast in 0..5 {
            for level in [true, false] {
                dvi.set_clk_i(fast < 2);
                dvi.set_clk_x5_i(level);
                dvi.eval();
            }
            (0..4).for_each(|lane| lanes[lane].push(dvi.tmds_o() >> (2 * lane) & 3));
        }
    }

    // A receiver finds the symbols by the clock lane.
    let start = 50 + lanes[3][50..].windows(5).position(|pairs| pairs == [3, 3, 1, 0, 0]).unwrap();
    let symbols = lanes.map(|pairs| -> Vec<u16> {
        let symbol =
            |pairs: &[u8]| pairs.iter().rfold(0, |bits, &pair| bits << 2 | u16::from(pair));
        pairs[start..].chunks_exact(5).map(symbol).collect()
    });
    assert!(symbols[3].iter().all(|&clock| clock == 0b0000011111));
    let monitor = watch((0..symbols[0].len()).map(|at| {
        let lanes = [0, 1, 2].map(|lane| symbols[lane][at]);
        if let Some(syncs) = CONTROL_SYMBOLS.iter().position(|&control| control == lanes[0]) {
            assert_eq!(lanes[1..], [CONTROL_SYMBOLS[0]; 2]);
            return (syncs as u16) << 12;
        }
        let bytes = lanes.map(decode);
        assert!(bytes.iter().all(|byte| byte % 17 == 0));
        bytes.iter().rfold(3, |pins, byte| pins << 4 | u16::from(byte / 17))
    }));
    assert!(monitor.check().is_ok() && monitor.picture() == picture);
}

/// The specification's encoder: a byte's symbol, and the running balance after it.
fn encode(byte: u8, balance: i32) -> (u16, i32) {
    let xnor = byte.count_ones() > 4 || (byte.count_ones() == 4 && byte & 1 == 0);
    let chained =
        (1..8).fold(byte & 1, |q, i| q | ((q >> (i - 1) ^ byte >> i ^ u8::from(xnor)) & 1) << i);
    let excess = 2 * chained.count_ones() as i32 - 8;
    let invert = if balance == 0 || excess == 0 { xnor } else { (balance > 0) == (excess > 0) };
    let symbol = u16::from(invert) << 9
        | u16::from(!xnor) << 8
        | u16::from(if invert { !chained } else { chained });
    (symbol, balance + 2 * symbol.count_ones() as i32 - 10)
}

#[test]
fn every_byte_is_coded_right_at_every_balance() {
    let mut encoder = TmdsEncoder::default();
    let (mut random, mut seen) = (fastrand::Rng::with_seed(3), BTreeSet::new());
    let (mut expected, mut balance) = (None, 0);
    for cycle in 0..700_000 {
        let (visible, byte) = (cycle % 1000 > 1, random.u8(..));
        encoder.set_visible_i(visible);
        encoder.set_data_i(byte);
        encoder.set_control_i(byte);
        for level in [false, true] {
            encoder.set_clk_i(level);
            encoder.eval();
        }
        assert!(expected.is_none_or(|symbol| symbol == encoder.symbol_o()), "cycle {cycle}");
        seen.extend(visible.then_some((byte, balance)));
        let (symbol, after) = if visible {
            encode(byte, balance)
        } else {
            (CONTROL_SYMBOLS[usize::from(byte & 3)], 0)
        };
        assert!(!visible || decode(symbol) == byte);
        (expected, balance) = (Some(symbol), after);
    }
    // The balance is even, from -8 to 8.
    assert_eq!(seen.len(), 256 * 9);
}
