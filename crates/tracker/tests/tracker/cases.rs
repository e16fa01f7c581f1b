//! What real hands do to sensor boards.

use cellmate_tracker::{Ending, Look, Mode, Refusal, START, State};
use fastrand::Rng;
use shakmaty::{Role, Square};

use crate::table::{Table, squares};

/// The pawn on e4 can take on d5 or f5.
const TWO_CAPTURES: &str = "e2e4 d7d5 a2a3 f7f5";
const CASTLING: &str = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R w KQkq -";
const BEFORE_FOOLS_MATE: &str = "f2f3 e7e5 g2g4";

#[test]
fn a_slide_is_one_move() {
    let mut table = Table::after("").playing(Mode::White);
    table.act("-e2 +e3 400").reports("");
    assert_eq!(table.reply("e7e5"), Err(Refusal::HumanTurn));
    table.act("-e3").shows(Look::Target, "e3 e4").act("+e4 1000").reports("e2e4");
}

#[test]
fn a_slow_slide_withdraws_an_instant_reply() {
    let mut table = Table::after("").playing(Mode::White);
    table.act("-e2 +e3 1000").reports("e2e3");
    let first_turn = table.turn;
    table.reply("e7e5").unwrap();
    table.act("-e3 +e4 1000").reports("back0 e2e4").is_all(Look::Waiting);
    assert_eq!(table.tracker.reply(first_turn, "e7e5".parse().unwrap()), Err(Refusal::Late));
    assert_eq!(table.reply("c7c5"), Ok(()));
}

#[test]
fn either_piece_of_a_capture_may_be_lifted_first() {
    for script in
        ["-e4 -f5 +f5", "-f5 -e4 +f5", "-f5 0 -e4 +f5", "-f5 4000 -e4 4000 +f5", "-f5 +f5 30 -e4"]
    {
        Table::after(TWO_CAPTURES).act(script).act("1000").reports("e4f5");
    }
}

#[test]
fn an_adjusted_piece_is_not_taken_for_a_victim() {
    Table::after(TWO_CAPTURES)
        .act("-d5 +d5 -e4 5000")
        .reports("")
        .act("-f5 +f5 1000")
        .reports("e4f5");
    Table::after(TWO_CAPTURES).act("-e4 -f5 +f5 -d5 +d5 1000").reports("e4f5");
}

#[test]
fn a_swap_too_fast_to_see_flashes_the_candidates() {
    let mut table = Table::after(TWO_CAPTURES);
    table.act("-e4 -f5 10 +f5 60000").reports("").shows(Look::Candidate, "d5 f5");
    assert_ne!(Look::Candidate.colour(0), Look::Candidate.colour(250));
    table.act("-f5 +f5 1000").reports("e4f5");
}

#[test]
fn a_swap_too_fast_to_see_is_not_guessed_from_the_next_move() {
    let mut table = Table::after(TWO_CAPTURES);
    table.act("-e4 -b8 +c6 5000").reports("").act("-d5 +d5 1000").reports("e4d5 b8c6");
}

#[test]
fn an_only_capture_is_confirmed_by_the_next_move() {
    let mut table = Table::after("e2e4 d7d5");
    table.act("-e4 5000").reports("").act("-g8 +f6 2500").reports("e4d5 g8f6");
}

#[test]
fn two_victims_that_both_seem_swapped_are_asked_about() {
    let mut table = Table::after(TWO_CAPTURES);
    table.act("-e4 -d5 60 +d5 -f5 +f5 5000").reports("").shows(Look::Candidate, "d5 f5");
    table.act("-f5 +f5 1000").reports("e4f5");
}

#[test]
fn castling_may_start_with_king_or_rook() {
    for (script, castling) in [
        ("-e1 +g1 -h1 +f1", "e1g1"),
        ("-h1 +f1 1500 -e1 +g1", "e1g1"),
        ("-e1 +f1 -f1 +g1 5000 -h1 +f1", "e1g1"),
        ("-e1 0 -h1 3000 +f1 +g1", "e1g1"),
        ("-a1 +b1 -b1 +c1 -c1 +d1 -e1 +c1", "e1c1"),
        ("-h1 +f1 5000 -e1 +g1", "h1f1 back0 e1g1"),
    ] {
        Table::at(CASTLING).act(script).act("1000").reports(castling);
    }
}

#[test]
fn both_of_castlings_squares_are_checked() {
    let mut table = Table::at(CASTLING);
    table.act("-e1 +c1 5000").shows(Look::Source, "a1").shows(Look::Target, "d1");
    table.act("-a1 +b1 5000").reports("").shows(Look::Extra, "b1").shows(Look::Target, "d1");
    table.act("-b1 +d1 1000").reports("e1c1");
    Table::at(CASTLING).act("-e1 -a1 +d1 +b1 5000").reports("").shows(Look::Extra, "b1 d1");
}

#[test]
fn a_pawn_taken_en_passant_is_lit_until_it_is_cleared() {
    let mut table = Table::after("e2e4 a7a6 e4e5 d7d5");
    table.act("-e5").shows(Look::Target, "d6 e6");
    table.act("+d6").shows(Look::Source, "d5").act("60000").shows(Look::Source, "d5").reports("");
    table.act("-d5 1000").reports("e5d6").is_all(Look::Rest);
}

#[test]
fn the_computers_move_and_ones_own_need_no_pause() {
    for (reply, script, moves) in [
        ("g8f6", "-g8 +f6 50 -b1 +c3", "g8f6 b1c3"),
        ("g8f6", "-g8 -b1 +f6 +c3", "g8f6 b1c3"),
        ("d8d5", "-d8 -d5 +d5 50 -c4 -d5 +d5", "d8d5 c4d5"),
        ("d8d5", "-d8 -d5 -c4 +d5", "d8d5 c4d5"),
    ] {
        let mut table = Table::after("e2e4 d7d5 f1c4 a7a6 e4d5").playing(Mode::White);
        table.reply(reply).unwrap();
        table.act(script).act("1000").reports(moves).is_all(Look::Waiting);
    }
}

#[test]
fn two_people_may_blitz() {
    let mut table = Table::after("");
    table.act("-e2 +e4 -e7 +e5 -g1 -b8 +f3 +c6 -f1 +b5 -a7 +a6 -c6 -b5 +c6 -d7 -c6 +c6 1000");
    table.reports("e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5c6 d7c6");
}

#[test]
fn a_piece_put_back_and_a_flicker_are_no_move() {
    for script in [
        "-e4 5000 +e4",
        "-d5 +d5",
        "-d5 20 +d5 20 -d5 20 +d5",
        "-e4 -d5 25 +d5 5000 +e4",
        "-e4 +e5 -e5 +e4",
    ] {
        Table::after(TWO_CAPTURES).act(script).act("20000").reports("").is_all(Look::Rest);
    }
}

#[test]
fn a_weak_magnet_does_not_hold_up_a_move() {
    Table::after("").act("-e2 +e4 -a8 60 +a8 -a8 60 +a8 -a8 60 +a8 200").reports("e2e4");
}

#[test]
fn moves_can_be_taken_back() {
    let mut table = Table::after("e2e4 d7d5 e4d5 d8d5");
    table.act("-d5 +d8 +d5 1000").reports("back3").act("-d5 +d5 +e4 -d5 +d7 1000").reports("back1");
    table.act("-c7 +c5 1000").reports("c7c5").act("-e4 +e2 -c5 +c7 1000").reports("back0");
}

#[test]
fn a_takeback_while_the_engine_thinks_ends_its_turn() {
    let mut table = Table::after("e2e4 e7e5 g1f3").playing(Mode::White);
    let thinking = table.turn;
    table.is_all(Look::Waiting).act("-f3 +g1 1000").reports("back2").is_all(Look::Rest);
    assert_eq!(table.state, State::Play);
    assert_eq!(table.tracker.reply(thinking, "b8c6".parse().unwrap()), Err(Refusal::Late));
}

#[test]
fn an_illegal_move_lights_the_wrong_squares_after_a_pause() {
    let mut table = Table::after("d2d4 d7d5");
    table.act("-e2 +e5 1000").shows(Look::Extra, "").shows(Look::Missing, "");
    table.act("1000").shows(Look::Extra, "e5").shows(Look::Missing, "e2").reports("");
    table.act("-e5 +e2 100").is_all(Look::Rest).act("-e2 +e5 3000 -e5 +e3 1000").reports("e2e3");
}

#[test]
fn the_computers_move_made_wrongly_lights_the_wrong_squares() {
    let mut table = Table::after("e2e4").playing(Mode::White);
    table.reply("e7e5").unwrap();
    table.shows(Look::Source, "e7").shows(Look::Target, "e5");
    table.act("-e7 +e6 2000").reports("").shows(Look::Extra, "e6").shows(Look::Target, "e5");
    table.act("-e6 +e7 -d7 +d5 2000").shows(Look::Extra, "d5").shows(Look::Missing, "d7");
    table.act("-d5 +d7 -e7 +e5 1000").reports("e7e5").is_all(Look::Rest);
}

#[test]
fn knocked_pieces_can_be_repaired_in_any_order() {
    for seed in 0..200 {
        let mut table = Table::after(TWO_CAPTURES);
        table.act("-e4 10 -d5 10 -f5 10 -g1 +e5 +f3 100");
        table.shows(Look::Missing, "e4 d5 f5 g1").shows(Look::Extra, "e5 f3");
        let mut order: Vec<Square> = squares("e4 d5 f5 g1 e5 f3").into_iter().collect();
        Rng::with_seed(seed).shuffle(&mut order);
        table.toggle(order, 2500);
        table.reports("").is_all(Look::Rest).act("-e4 +e5 1000").reports("e4e5");
    }
}

#[test]
fn a_falling_piece_makes_no_move() {
    let mut table = Table::after(TWO_CAPTURES);
    table.act("-e4 50 +e5 100 -d5 10 -f5 10 -g1 5000").reports("").shows(Look::Extra, "e5");
    Table::after(TWO_CAPTURES).act("-e4 +e5 500 -d5 10 -f5 10 -g1 100").reports("e4e5");
}

#[test]
fn two_knocked_pieces_are_not_a_capture() {
    Table::after(TWO_CAPTURES).act("-e4 20 -d5 2000 +d5 3000 +e4 3000").reports("");
}

#[test]
fn a_pawn_becomes_a_queen_unless_its_king_is_tapped() {
    // No square round the pawn or the king is empty.
    let position = "rn2k3/PP6/8/8/8/8/5PPP/5NKR w - -";
    for (script, promotion) in [
        ("-b7 -a8 +a8", "b7a8q"),
        ("-b7 -a8 +a8 -a8 +a8", "b7a8q"),
        ("-b7 -a8 +a8 5000 -a8 5000 +a8 -g1 +g1", "b7a8q"),
        ("-g1 +g1 -b7 -a8 +a8", "b7a8q"),
        ("-b7 -g1 +g1 -a8 +a8", "b7a8n"),
        ("-a8 -b7 -g1 +g1 -g1 +g1 +a8", "b7a8r"),
        ("-b7 -a8 +a8 -a8 -g1 +g1 -g1 +g1 -g1 +g1 +a8", "b7a8b"),
        ("-b7 -a8 +a8 5000 -a8 -g1 +g1 +a8", "b7a8q back0 b7a8n"),
    ] {
        Table::at(position).act(script).act("2500").reports(promotion);
    }
    Table::at(position).act("-b7 -g1 +g1 100").shows(Look::Promotion(Role::Knight), "a8");
}

#[test]
fn the_computers_underpromotion_is_shown() {
    let mut table = Table::at("4k3/8/8/8/8/7K/1p6/8 b - -").playing(Mode::White);
    table.reply("b2b1r").unwrap();
    table.shows(Look::Promotion(Role::Rook), "b1").act("-b2 +b1 2500").reports("b2b1r");
}

#[test]
fn the_mating_move_shows_before_the_red_board() {
    let mut table = Table::after(BEFORE_FOOLS_MATE).playing(Mode::White);
    table.reply("d8h4").unwrap();
    table.act("5000").shows(Look::Source, "d8").shows(Look::Target, "h4").shows(Look::Mate, "");
    table.act("-d8 +h4 1000").reports("d8h4").is_all(Look::Mate);
    assert_eq!(table.state, State::Over(Ending::Checkmate));
}

#[test]
fn clearing_the_board_after_the_end_records_nothing() {
    for seed in 0..100 {
        let mut rng = Rng::with_seed(seed);
        let mut table = Table::after(&format!("{BEFORE_FOOLS_MATE} d8h4"));
        for pieces in [table.occupied, START] {
            let mut order: Vec<Square> = pieces.into_iter().collect();
            rng.shuffle(&mut order);
            table.toggle(order, rng.u64(50..1000));
            if table.occupied.is_empty() {
                assert_eq!(table.reports("").lit(Look::Missing), START);
            }
        }
        table.reports("new").is_all(Look::Rest).act("-d2 +d4 1000").reports("d2d4");
    }
}

#[test]
fn putting_the_pieces_home_after_the_end_is_no_takeback() {
    let mut table = Table::after("f2f3 b8c6 a2a3 e7e5 g2g4 d8h4");
    table.act("-h4 +d8 3000 -c6 +b8 3000 -g4 +g2 3000 -e5 +e7 3000 -a3 +a2 3000").reports("");
    table.act("-f3 +f2 100").reports("new");
}

#[test]
fn a_mate_can_be_taken_back_to_play_on() {
    let mut table = Table::after(&format!("{BEFORE_FOOLS_MATE} d8h4")).playing(Mode::White);
    table.act("-h4 +d8 1000 -g4 +g2 1000 -e2 +e4 1000").reports("back2 e2e4").is_all(Look::Waiting);
}
