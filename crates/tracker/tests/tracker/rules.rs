//! The rules of chess as the lights show them, and setting up.

use cellmate_tracker::{Ending, Look, MAX_PLIES, Mode, Orientation, Refusal, START, State};
use shakmaty::{Bitboard, Position};

use crate::table::{Table, squares};

#[test]
fn squares_rest_blue_and_targets_are_green() {
    let mut table = Table::after("");
    table.is_all(Look::Rest).act("-g1").shows(Look::Target, "f3 h3").shows(Look::Source, "g1");
    let colours = [Look::Rest, Look::Target, Look::Waiting, Look::Check, Look::Mate];
    let [blue, green, red] = [[0, 0, 255], [0, 255, 0], [255, 0, 0]];
    assert_eq!(colours.map(|look| look.colour(0)), [blue, green, green, red, red]);
    for own in [Look::Draw, Look::Missing, Look::Extra] {
        assert!(![blue, green, red].contains(&own.colour(0)));
    }
}

#[test]
fn a_pinned_piece_keeps_to_its_line() {
    let position = "4r1k1/8/8/b7/8/8/3NR3/4K3 w - -";
    Table::at(position).act("-e2").shows(Look::Target, "e3 e4 e5 e6 e7 e8");
    Table::at(position).act("-d2").shows(Look::Target, "").act("+f3 5000").reports("");
}

#[test]
fn a_check_that_a_block_or_a_capture_answers_is_no_mate() {
    for (position, answer) in
        [("6k1/5ppp/8/2b5/8/8/8/R3K3 w - -", "-c5"), ("6k1/5ppp/8/3b4/8/8/8/R3K3 w - -", "-d5")]
    {
        let mut table = Table::at(position);
        table.act("-a1 +a8 1000").shows(Look::Check, "g8").shows(Look::Mate, "");
        table.act(answer).shows(Look::Target, if answer == "-c5" { "f8" } else { "a8" });
    }
    Table::at("6k1/5ppp/8/8/8/8/8/R3K3 w - -").act("-a1 +a8 1000").is_all(Look::Mate);
}

#[test]
fn the_king_cannot_castle_through_check() {
    let mut table = Table::at("4kr2/8/8/8/8/8/3PP3/R3K2R w KQ -");
    table.act("-e1").shows(Look::Target, "c1 d1");
}

#[test]
fn every_kind_of_draw_is_shown() {
    for (mut table, script, ending) in [
        (Table::at("7k/8/5K2/6Q1/8/8/8/8 w - -"), "-g5 +g6", Ending::Stalemate),
        (Table::at("7k/8/8/8/8/8/p7/KN6 w - -"), "-a2 -a1 +a2", Ending::Material),
        (Table::at("7k/8/8/8/8/8/8/KR6 w - - 99 80"), "-b1 +b2", Ending::FiftyMoves),
        (Table::after("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1"), "-f6 +g8", Ending::Repetition),
    ] {
        assert_eq!(table.state, State::Play);
        table.act(script).act("1000").is_all(Look::Draw);
        assert_eq!(table.state, State::Over(ending));
    }
}

#[test]
fn players_may_go_on_from_a_draw_that_needs_a_claim() {
    let mut table = Table::after("g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8");
    table.act("-e2 +e4 1000").reports("e2e4").is_all(Look::Rest);
}

#[test]
fn setting_up_is_guided() {
    let mut table = Table::empty();
    table.act("+e4 +a1 100").shows(Look::Extra, "e4");
    assert_eq!(table.lit(Look::Missing), START ^ squares("a1"));
    table.toggle(table.occupied ^ START, 100);
    table.is_all(Look::Rest).act("-e2 +e4 1000").reports("new e2e4");
}

#[test]
fn white_is_the_side_that_moves_first() {
    let mut table = Table::after("");
    table.act("-e2 +e2 -d7").shows(Look::Target, "d6 d5");
    table.act("+d5 1000 -b1 +c3 1000").reports("e2e4 g8f6");

    let mut table = Table::after("").playing(Mode::Black);
    table.reply("e2e4").unwrap();
    table.shows(Look::Target, "e4").act("-a7 +a7 100").shows(Look::Target, "d5");
    table.act("-d7 +d5 1000").reports("e2e4");
}

#[test]
fn a_fixed_orientation_makes_blacks_first_move_wrong() {
    let mut table = Table::after("");
    table.tracker.set_orientation(Orientation::Near);
    table.act("-d7 +d5 2000").reports("").shows(Look::Extra, "d5");
}

#[test]
fn a_loaded_game_is_found_either_way_round() {
    let mut table = Table::empty();
    table.tracker.push("e2e4".parse().unwrap()).unwrap();
    let wanted = table.tracker.game().position().board().occupied();
    assert_eq!(table.lit(Look::Missing), wanted);
    table.toggle(wanted.rotate_180(), 100);
    table.is_all(Look::Rest).act("-d2 +d4 1000").reports("new e2e4 e7e5");
}

#[test]
fn setting_up_again_abandons_a_game() {
    let mut table = Table::after("e2e4 e7e5 d2d4 d7d5 c2c4 c7c5");
    table.act("-e4 -d4 -c4 -e5 -d5 -c5 +e2 +d2 +c2 +e7 +d7 100").shows(Look::Missing, "c7");
    table.reports("").act("+c7 100").reports("new");
}

#[test]
fn a_full_record_takes_no_more_moves() {
    let shuffle = "g1f3 g8f6 f3g1 f6g8 ".repeat(MAX_PLIES / 4 - 1);
    let mut table = Table::after(&format!("a2a3 a7a6 b2b3 b7b6 {shuffle}"));
    assert_eq!(table.tracker.push("e2e4".parse().unwrap()), Err(Refusal::Full));
    table.act("-e2 +e4 5000").reports("");
    assert_ne!(table.lit(Look::Extra), Bitboard::EMPTY);
}
