//! `cm_move_generator` with no core around it, driven as its header says.

use cellmate_engine::chess::{bench, convert::position_to_link};
use cellmate_sim::{chess::BEATS, designs::MoveGenerator};
use shakmaty::Chess;

const ENTRY_MOVE: u8 = 0;
const ENTRY_STAY: u8 = 3;
const TIER_EXHAUSTED: u8 = 13;

/// Runs one cycle for each beat named.
fn run(generator: &mut MoveGenerator, beats: &str) {
    for beat in beats.split(' ') {
        generator.set_beat_i(1 << BEATS.iter().position(|name| *name == beat).unwrap());
        for level in [false, true] {
            generator.set_clk_i(level);
            generator.eval();
        }
    }
}

fn strobe(generator: &mut MoveGenerator, pin: fn(&mut MoveGenerator, bool)) {
    pin(generator, true);
    run(generator, "idle");
    pin(generator, false);
}

fn set_up(generator: &mut MoveGenerator, position: &Chess) {
    let (planes, state) = position_to_link(position);
    for (index, plane) in planes.0.into_iter().enumerate() {
        generator.set_load_i(1 << index);
        generator.set_plane_i(plane);
        run(generator, "idle");
    }
    generator.set_load_i(0);
    strobe(generator, MoveGenerator::set_settle_i);
    if state.black_to_move {
        strobe(generator, MoveGenerator::set_turn_i);
    }
    generator.set_state_i(state.to_bits());
    strobe(generator, MoveGenerator::set_set_state_i);
    generator.set_entry_i(ENTRY_STAY);
    run(generator, "attack sort pick probe");
    generator.set_entry_i(ENTRY_MOVE);
}

fn perft(generator: &mut MoveGenerator, depth: u32) -> u64 {
    let mut lines = u64::from(depth == 0);
    while depth > 0 && generator.next_tier_o() != TIER_EXHAUSTED {
        run(generator, "aim make attack sort pick probe");
        if !generator.illegal_o() {
            lines += perft(generator, depth - 1);
        }
        run(generator, "idle leave");
    }
    lines
}

#[test]
fn it_counts_the_lines_that_the_rules_library_counts() {
    let mut generator = MoveGenerator::default();
    for (index, game) in bench::games().enumerate() {
        let depth = if index % 4 == 1 { 3 } else { 2 };
        set_up(&mut generator, game.position());
        let expected = shakmaty::perft(game.position(), depth);
        assert_eq!(perft(&mut generator, depth), expected, "bench position {index}");
    }
}
