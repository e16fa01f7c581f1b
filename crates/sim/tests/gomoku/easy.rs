//! The easy level's choices.

use cellmate_link::gomoku::{Cell, Command, Outcome, Rule};

use crate::lockstep::Lockstep;

#[test]
fn it_scores_runs_by_length_and_open_ends() {
    let mut both = Lockstep::new(15, Rule::Freestyle);
    for (black, white, expected, why) in [
        ("", "", "h8", "the centre"),
        ("", "h8", "h7", "the first of the four nearest cells"),
        ("c3 d3", "", "e3", "200 for an open two outweighs the centre"),
        ("c3 d3", "b3", "h8", "50 for a two with one open end does not"),
        ("c3 d3", "a13 b13 c13", "d13", "500 for a three against the edge"),
        ("c3 d3 e3", "a13 b13 c13", "f3", "2000 for an open three"),
        ("c3 d3 e3", "a13 b13 d13 e13", "c13", "10000 for a four with a gap"),
        ("a1 b1 c1 d1", "f8 g8 i8 j8 h6 h7 h9 h10", "e1", "its own win overrides two fours"),
    ] {
        both.set_up(black, white);
        assert_eq!(both.search(0).cell.to_string(), expected, "{why}");
    }
    assert_eq!(Lockstep::new(20, Rule::Freestyle).search(0).cell.to_string(), "j10");
}

#[test]
fn six_in_a_row_is_worth_nothing_under_the_standard_rule() {
    for (rule, takes_it) in [(Rule::Freestyle, true), (Rule::Standard, false)] {
        let mut both = Lockstep::new(15, rule);
        both.set_up("a1 b1 c1 e1 f1", "");
        assert_eq!(both.search(0).cell.to_string() == "d1", takes_it);
    }
}

#[test]
fn random_boards_score_alike_in_gateware_and_model() {
    let mut random = fastrand::Rng::with_seed(1);
    for (mut both, _) in Lockstep::every_kind() {
        for _ in 0..3 {
            both.rewind();
            let mut cells: Vec<Cell> = Cell::all(both.size).collect();
            random.shuffle(&mut cells);
            for cell in cells {
                both.search(0);
                both.ask(Command::Evaluate);
                both.place(cell);
                if both.status().outcome != Outcome::Ongoing {
                    both.ask(Command::TakeBack);
                }
            }
        }
    }
}
