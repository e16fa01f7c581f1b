//! What players say with their kings.

use cellmate_tracker::{Look, Mode, Refusal, START, State};
use shakmaty::{Bitboard, Square};

use crate::table::Table;

/// White is to move. Its king on d3 may go to e4, and Black's on c6 to d5.
const KINGS_OUT: &str = "d2d4 d7d6 e1d2 e8d7 d2d3 d7c6 a2a3 a7a6";

fn result(table: &Table) -> String {
    table.tracker.signalled().map_or("*".into(), |outcome| outcome.to_string())
}

#[test]
fn kings_in_the_centre_show_a_result_and_make_no_move() {
    for (script, wanted) in [
        ("-d3 +e4 900 -c6 +d5", "1-0"),
        ("-d3 +e4 3000 -c6 +d5", "1-0"),
        ("-c6 +d5 900 -d3 +e4", "1-0"),
        ("-d3 0 -c6 2500 +e4 0 +d5", "1-0"),
        ("-d3 +e4 -c6 +e5", "1/2-1/2"),
        // One king takes the pawn's place, and the other slides.
        ("-d4 -d3 +d4 -c6 +e5", "0-1"),
        ("-d3 +e3 -e3 +e4 -c6 +d5", "1-0"),
    ] {
        let mut table = Table::after(KINGS_OUT);
        table.act(script).act("2000");
        assert_eq!((&*result(&table), table.tracker.game().plies()), (wanted, 8), "{script}");
    }
}

#[test]
fn a_king_that_had_really_moved_to_the_centre_keeps_its_move() {
    let mut table = Table::after(KINGS_OUT);
    table.act("-d3 +e4 8000 -c6 +d5 2000").reports("d3e4");
    assert_eq!(result(&table), "1-0");
}

#[test]
fn a_king_that_only_passes_the_centre_ends_nothing() {
    let mut table = Table::after(KINGS_OUT);
    table.act("-d3 +e4 8000 -c6 +d5 500 -d5 +b5 3000").reports("d3e4 c6b5");
    assert_eq!(result(&table), "*");
}

#[test]
fn a_result_lights_can_be_corrected_and_outlasts_the_tidying() {
    let mut table = Table::after("e2e4 e7e6").playing(Mode::Black);
    assert_eq!(table.state, State::Wait);
    table.act("-e1 +d4 -e8 +e5 2000");
    assert_eq!((&*result(&table), table.state), ("0-1", State::Play));
    assert_eq!(
        [Look::Mate, Look::Target].map(|look| table.lit(look)),
        [Bitboard::SOUTH, Bitboard::NORTH]
    );
    table.act("-e5 +d5 2000").is_all(Look::Draw);

    table.act("-d4 +e1 -d5 +e8 15000 -e6 +e7 15000").reports("").shows(Look::Missing, "e2");
    assert_eq!(result(&table), "1/2-1/2");
    table.act("-e4 +e2 100").reports("new");
    assert_eq!((table.occupied, &*result(&table)), (START, "*"));
}

#[test]
fn two_taps_of_the_king_ask_for_a_hint_which_shows_until_the_move() {
    let mut table = Table::after("e2e4");
    for idle in ["-e8 +e8 2000 -e8 +e8 2000", "-e1 +e1 -e1 +e1", "-e8 +e8 -d8 +d8 -e8 +e8 2000"] {
        assert_eq!(table.act(idle).act("100").tracker.take_hint_request(), None, "{idle}");
    }
    table.act("-e8 +e8 -e8 +e8 100");
    let turn = table.tracker.take_hint_request().unwrap();
    assert_eq!(table.tracker.take_hint_request(), None);
    assert_eq!(table.tracker.advise(turn, "e7e4".parse().unwrap()), Err(Refusal::Illegal));
    table.tracker.advise(turn, "g8f6".parse().unwrap()).unwrap();
    table.shows(Look::Source, "g8").shows(Look::Target, "f6");

    table.act("-c7").shows(Look::Target, "c6 c5").act("+c5 1000").is_all(Look::Rest);
    assert_eq!(table.tracker.advise(turn, "g1f3".parse().unwrap()), Err(Refusal::Late));
}

#[test]
fn a_rook_that_lands_on_the_square_of_its_king_leaves_castling_pending() {
    let castling = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";
    for (script, goal, wanted) in
        [("-e1 +g1 -h1 +e1", "f1", "e1g1"), ("-e1 +c1 -a1 +e1", "d1", "e1c1")]
    {
        let mut table = Table::at(castling);
        table
            .act(script)
            .act("5000")
            .reports("")
            .shows(Look::Target, goal)
            .shows(Look::Source, "e1");
        table.toggle([Square::E1, goal.parse().unwrap()], 200);
        table.act("1000").reports(wanted);
    }
}
