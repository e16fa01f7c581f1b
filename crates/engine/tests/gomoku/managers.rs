//! What managers add to a plain game: Swap2, limits, stops and Yixin-Board's dialect.

use std::{
    io::{self, BufRead, BufReader, Write},
    sync::mpsc::channel,
    thread,
    time::Duration,
};

use cellmate_engine::{
    backend::Backend,
    gomoku::gomocup::{Options, parse_coordinates, serve},
};

use crate::gomocup::{answers, check};

const QUIET: &str = "7,7,2|8,8,1|9,7,2|DONE";
/// Black has two stones in the centre, or one in each of two corners.
const BLACK_LEADS: [&str; 3] = ["7,7", "0,0", "8,7"];
const WHITE_LEADS: [&str; 3] = ["0,0", "7,7", "14,14"];

fn model(script: &str) -> Vec<String> {
    answers(Backend::Model, 4, script)
}

#[test]
fn swap2_takes_the_better_side() {
    let choose = |stones: &str| model(&format!("START 15|SWAP2BOARD|{stones}|DONE")).remove(1);
    for more in ["", "|0,14|14,0"] {
        assert_eq!(choose(&(BLACK_LEADS.join("|") + more)), "SWAP");
        assert!(parse_coordinates(&choose(&(WHITE_LEADS.join("|") + more)), 15).is_ok());
    }
    // After the swap the open three is the engine's own, so it makes a four and does not block.
    let three = "START 15|INFO show_detail 1|SWAP2BOARD|6,7|0,0|7,7|0,14|8,7|DONE|TURN 14,0";
    let lines = model(three);
    assert!(
        lines.contains(&"SWAP".into()) && lines[lines.len() - 2].contains("wins in"),
        "{lines:?}"
    );
}

#[test]
fn swap2_offers_three_stones_that_then_stand_on_the_board() {
    for size in [15, 20] {
        let cells = String::from_iter(
            (0..size * size).map(|i| format!("|TAKEBACK {},{}", i % size, i / size)),
        );
        let lines = model(&format!("START {size}|SWAP2BOARD|DONE{cells}"));
        let offered = lines[1].split(' ').map(|text| parse_coordinates(text, size as u8).unwrap());
        for cell in offered.clone() {
            assert_eq!(
                lines[2 + usize::from(cell.row()) * size + usize::from(cell.column())],
                "OK"
            );
        }
        assert_eq!(
            (offered.count(), lines[2..].iter().filter(|line| *line == "OK").count()),
            (3, 3)
        );
    }
}

#[test]
fn yixin_board_starts_sets_a_position_and_gets_a_move() {
    let start =
        "yxshowinfo|info show_detail 0|INFO max_node -1|INFO max_depth 3|INFO hash_size 1024";
    let idle = "yxstop|yxhashclear|yxblockreset|yxquerydatabaseall|7,7|done|yxshowforbid";
    let four = "start 15 15|yxboard|0,0,2|1,0,2|2,0,2|3,0,2|done";
    check(
        &format!("{start}|{idle}|{four}|turn 9,9|{four}|yxnbest 2"),
        &["MESSAGE INFO", "FORBID .", "OK", "4,0", "OK", "MESSAGE the core finds one", "4,0"],
    );
}

#[test]
fn yixin_board_plays_swap2_in_steps() {
    let opening = ["MOVE1 ", "MOVE2 ", "MOVE3 "].map(|step| format!("MESSAGE SWAP2 {step}"));
    check("start 15 15|yxswap2step1", &["OK", &opening[0], &opening[1], &opening[2]]);
    for ([first, second, third], answer) in [(BLACK_LEADS, "YES"), (WHITE_LEADS, "NO")] {
        let three = format!("start 15 15|yxboard|{first},2|{second},1|{third},2");
        check(
            &format!("{three}|done|yxswap2step2"),
            &["OK", &format!("MESSAGE SWAP2 SWAP1 {answer}")],
        );
        let five = format!("{three}|0,14,1|14,0,2|done|yxswap2step3");
        check(&five, &["OK", &format!("MESSAGE SWAP2 SWAP2 {answer}")]);
    }
}

#[test]
fn max_depth_gives_the_move_of_that_iteration() {
    for depth in 1..=4 {
        let limits = format!("INFO max_node 0|INFO max_depth {depth}|INFO show_detail 1");
        let lines = model(&format!("{limits}|START 15|BOARD|{QUIET}"));
        let [.., best, _value, _line, summary, answer] = &lines[..] else { panic!("{lines:?}") };
        assert!(summary.starts_with(&format!("MESSAGE depth {depth} ")), "{lines:?}");
        assert_eq!(
            (lines.len(), best),
            (2 + 4 * depth, &format!("MESSAGE REALTIME BEST {answer}"))
        );
    }
}

#[test]
fn either_managers_stop_brings_the_move_of_a_search_that_would_take_a_day() {
    for stop in ["INFO time_left 86000000\nINFO timeout_turn 0", "yxstop"] {
        let ((their_input, mut input), (output, their_output)) =
            (io::pipe().unwrap(), io::pipe().unwrap());
        let options = Options { backend: Backend::Model, level: 4, messages: false };
        thread::spawn(move || serve(options, their_input, their_output));
        let (sender, lines) = channel();
        thread::spawn(move || {
            BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        let next = || lines.recv_timeout(Duration::from_secs(120)).unwrap();

        let script = format!("yxshowinfo|INFO timeout_turn 86400000|START 15|BOARD|{QUIET}|");
        input.write_all(script.replace('|', "\n").as_bytes()).unwrap();
        while !next().starts_with("MESSAGE depth 4 ") {}
        writeln!(input, "{stop}").unwrap();
        let answer = std::iter::repeat_with(next).find(|line| !line.starts_with("MESSAGE"));
        assert!(parse_coordinates(&answer.unwrap(), 15).is_ok());
    }
}
