//! What the LCD's gateware writes, and how strict its model is.

use std::time::Duration;

use cellmate_link::chess::{Command, Move, Reply, Report, Score};
use cellmate_model::chess::ChessModel;
use cellmate_sim::board::{Hd44780, LcdPanel, LcdPins};

fn report(panel: &mut LcdPanel, line: &str, depth: u8, score: i16) {
    let mut texts = line.split(' ');
    let moves = [(); 4].map(|()| texts.next().map_or(Move::NONE, |text| text.parse().unwrap()));
    panel.observe(Reply::Line { first: 0, moves }.encode(0));
    panel.observe(
        Reply::Report(Report { depth, score: Score(score), ..Report::default() }).encode(0),
    );
}

fn settled(panel: &mut LcdPanel) -> [String; 2] {
    panel.advance(Duration::from_secs(1));
    assert_eq!(panel.violation(), None);
    panel.text().map(|row| row.trim_end().to_owned())
}

#[test]
fn it_shows_three_moves_with_depth_and_score() {
    let mut panel = LcdPanel::default();
    assert_eq!(settled(&mut panel), ["Cellmate", ""]);
    for (line, depth, score, shown) in [
        ("e2e4 e7e5 g1f3 b8c6", 12, 35, ["e2e4 e7e5 g1f3", "depth 12 +0.35"]),
        ("a7a8q h2h1n a8h1", 60, -15743, ["a7a8q h2h1n a8h1", "depth 60 -157.43"]),
        ("b7b8r", 1, 0, ["b7b8r", "depth 1 +0.00"]),
        ("c2c1b h8a1", 9, 1005, ["c2c1b h8a1", "depth 9 +10.05"]),
        ("d1h5", 10, -7, ["d1h5", "depth 10 -0.07"]),
    ] {
        report(&mut panel, line, depth, score);
        assert_eq!(settled(&mut panel), shown);
    }
}

#[test]
fn the_score_is_whites() {
    let (mut panel, mut model) = (LcdPanel::default(), ChessModel::default());
    model.ask(Command::Commit("e2e4".parse().unwrap()));
    panel.observe(model.ask(Command::Status)[0].encode(0));
    report(&mut panel, "e7e5", 3, -35);
    assert_eq!(settled(&mut panel), ["e7e5", "depth 3 +0.35"]);
}

#[test]
fn mates_are_counted_as_the_host_counts_them() {
    let mut panel = LcdPanel::default();
    for plies in [1, 2, 3, 4, 19, 20, 199, 256] {
        let score = (Score::MATE - plies) * if plies % 2 == 1 { 1 } else { -1 };
        let moves = Score(score).mate_in_moves().unwrap();
        report(&mut panel, "d1h5", 5, score);
        let sign = if moves < 0 { '-' } else { '+' };
        assert_eq!(settled(&mut panel)[1], format!("depth 5 {sign}M{}", moves.abs()));
    }
}

#[test]
fn after_a_burst_of_lines_the_last_one_shows() {
    let mut panel = LcdPanel::default();
    for depth in 1..=48 {
        report(&mut panel, ["e2e4 e7e5", "d2d4"][usize::from(depth % 2)], depth, 1);
        panel.advance(Duration::from_micros(u64::from(depth % 7).pow(4)));
    }
    assert_eq!(settled(&mut panel), ["e2e4 e7e5", "depth 48 +0.01"]);
}

#[test]
fn the_model_objects_to_each_kind_of_haste() {
    // Each pulse: when E rises in microseconds, for how many nanoseconds, and its nibble.
    let objection = |pulses: &[(u128, u128, u8)]| {
        let mut display = Hd44780::default();
        for &(rise, width, data) in pulses {
            for (nanoseconds, e) in [(0, false), (100, true), (100 + width, false)] {
                display.step((rise * 1000 + nanoseconds) * 1000, LcdPins { rs: false, e, data });
            }
        }
        display.violation().unwrap_or("none").split(',').next().unwrap().to_owned()
    };
    assert_eq!(objection(&[(40_000, 450, 3), (44_200, 450, 3), (44_400, 450, 3)]), "none");
    assert_eq!(objection(&[(39_000, 450, 3)]), "the display was busy");
    assert_eq!(objection(&[(40_000, 450, 3), (44_000, 450, 3)]), "the display was busy");
    assert_eq!(objection(&[(40_000, 449, 3)]), "the pulse of E was too short");
    assert_eq!(objection(&[(40_000, 450, 2)]), "the start-up sequence was not followed");
}
