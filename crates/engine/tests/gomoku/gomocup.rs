//! The Gomocup protocol, on every backend in this build.

use std::io::Cursor;

use cellmate_engine::{
    backend::Backend,
    gomoku::gomocup::{Options, serve},
};

pub fn answers(backend: Backend, level: u8, script: &str) -> Vec<String> {
    let input = Cursor::new(format!("INFO max_node 500\r\n{}", script.replace('|', "\r\n")));
    let mut output = Vec::new();
    serve(Options { backend, level, messages: false }, input, &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(String::from).collect()
}

/// Each answer must start with its expected text. `|` ends a line.
#[track_caller]
pub fn check(script: &str, expected: &[&str]) {
    for backend in [Backend::Model, Backend::default()] {
        let found = answers(backend, 4, script);
        let alike = found.iter().zip(expected).all(|(found, expected)| found.starts_with(expected));
        assert!(alike && found.len() == expected.len(), "{found:#?}");
    }
}

const OWN_FOUR: &str = "BOARD|1,0,1|2,0,1|3,0,1|4,0,1|0,0,2|DONE";

#[test]
fn a_game_runs_on_both_sizes() {
    check(
        "ABOUT|START 15|BEGIN|RESTART|begin|END|BEGIN",
        &["name=\"Cellmate\"", "OK", "7,7", "OK", "7,7"],
    );
    check("START 20|BEGIN|START 15|BEGIN|RECTSTART 20,20", &["OK", "9,9", "OK", "7,7", "OK"]);
    check("START 20|BOARD|19,19,2|19,18,2|19,17,2|19,16,2|DONE", &["OK", "19,15"]);
}

#[test]
fn an_error_names_its_cause_and_leaves_the_game_as_it_was() {
    let start = "START 15|BOARD|0,0,2|1,0,2|2,0,2|3,0,2|DONE";
    for (bad, error) in [
        ("TURN 1,0", "ERROR 1,0 is occupied"),
        ("TURN 4,0", "ERROR 4,0 is occupied"),
        ("TURN 15,0", "ERROR 15,0 is off the 15x15 board"),
        ("TURN -1,3", "ERROR -1,3 is off"),
        ("TURN 7", "ERROR expected x,y"),
        ("TURN 99999999999999999999,1", "ERROR expected x,y"),
        ("START 19", "ERROR size 19 is not supported"),
        ("START 271", "ERROR size 271 is not supported"),
        ("RECTSTART 15,20", "ERROR a rectangular"),
        ("BEGIN", "ERROR BEGIN needs an empty board"),
        ("TAKEBACK 9,9", "ERROR 9,9 is empty"),
        ("BOARD|5,5,1|5,5,2|6,6,1|DONE", "ERROR 5,5 is occupied"),
        ("BOARD|5,5,3|DONE", "ERROR field 3"),
        ("BOARD|5,5|DONE", "ERROR expected x,y,field"),
        ("BOARD|0,5,2|1,5,2|2,5,2|3,5,2|4,5,2|DONE", "ERROR the game is over"),
        ("INFO rule 4|TURN 9,9|INFO rule 0", "ERROR rule 4 is not supported"),
        ("INFO timeout_turn soon|TURN 9,9", "ERROR INFO timeout_turn"),
        ("SWAP2BOARD|7,7|DONE", "ERROR Swap2 has a choice at 3 or 5 stones, not at 1"),
        ("SWAP2BOARD|7,7|8,8|7,7|DONE", "ERROR 7,7 is occupied"),
        ("start 15 20", "ERROR a rectangular"),
        ("yxboard|5,5|done", "ERROR expected x,y,field"),
        ("INFO max_depth deep|TURN 9,9", "ERROR INFO max_depth"),
        ("yxblock|1,1|2,2|done", "UNKNOWN"),
        ("yxsoosorvstep3|1,1|done", "UNKNOWN"),
        ("yxsoosorvstep1", "UNKNOWN"),
        ("INFO colour blue|HELLO", "UNKNOWN"),
    ] {
        // Only the same four stones make the engine block the same cell again.
        check(&format!("{start}|{bad}|TAKEBACK 4,0|TURN 9,9"), &["OK", "4,0", error, "OK", "4,0"]);
    }
    check("TURN 7,7|BOARD|1,1,1|DONE|RESTART", &["ERROR there is no game"; 3]);
}

#[test]
fn it_takes_a_win_and_then_the_game_is_over() {
    check(&format!("START 15|{OWN_FOUR}|TURN 9,9"), &["OK", "5,0", "ERROR the game is over"]);
}

#[test]
fn six_in_a_row_wins_only_in_freestyle() {
    let gap = "BOARD|0,0,1|1,0,1|2,0,1|4,0,1|5,0,1|0,9,2|1,9,2|2,9,2|3,9,2|DONE";
    check(&format!("START 15|{gap}|INFO rule 1|{gap}"), &["OK", "3,0", "4,9"]);
    // On the way to this six, five stand in a row.
    let six = "BOARD|2,0,2|3,0,2|4,0,2|5,0,2|1,0,2|6,0,2|0,9,1|1,9,1|2,9,1|3,9,1|DONE";
    check(&format!("INFO rule 1|START 15|{six}|INFO rule 0|{six}"), &["OK", "4,9", "ERROR"]);
}

#[test]
fn any_stone_can_be_taken_back() {
    let script =
        "START 15|BOARD|0,0,2|1,0,2|2,0,2|7,7,1|3,0,2|DONE|TAKEBACK 1,0|TAKEBACK 4,0|TURN 4,0";
    check(script, &["OK", "4,0", "OK", "OK", "1,0"]);
}

#[test]
fn no_time_or_the_end_of_the_input_still_gives_a_sound_move() {
    let three = "BOARD|5,7,2|6,7,2|7,7,2|0,0,1|DONE";
    for time in ["timeout_turn 0", "time_left -5", "timeout_turn 86400000"] {
        let found = answers(
            Backend::default(),
            4,
            &format!("INFO max_node 0|START 15|INFO {time}|{three}"),
        );
        assert!(["4,7", "8,7"].contains(&found[1].as_str()), "{found:?}");
    }
}

#[test]
fn a_missing_board_is_an_error_and_no_crash() {
    let folder = tempfile::tempdir().unwrap();
    let found = answers(Backend::Port(folder.path().join("tty")), 0, "START 15|ABOUT");
    assert!(
        found[0].starts_with("ERROR") && found[0].contains("tty") && found.len() == 2,
        "{found:?}"
    );
}
