//! The XBoard protocol.

use std::time::Duration;

use cellmate_engine::protocol::xboard::{Command, Level, ParseError, parse};
use cellmate_link::chess::{self as link, Register};

use crate::{
    MATE_IN_TWO, START, game,
    gui::{Gui, assert_playable, assert_said},
    spy::Fault,
};

/// A search that only a command ends.
const FOREVER: &str = "st 100000\npost";

fn start() -> Gui {
    let mut gui = Gui::start();
    gui.ask("xboard\nprotover 2\nnew", "# backend model");
    gui
}

/// What these commands print, with everything that they make the engine do.
#[track_caller]
fn answers(gui: &mut Gui, commands: &str) -> Vec<String> {
    let mut lines = gui.ask(&format!("{commands}\nping 7"), "pong 7");
    lines.pop();
    lines
}

#[track_caller]
fn assert_moves(lines: &[String], after: &str) {
    let moves: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix("move ")).collect();
    assert_eq!(moves.len(), 1, "{lines:#?}");
    assert_playable(&game(START, after), moves[0]);
}

/// The node limit that the core was last given.
fn node_limit(gui: &Gui) -> u64 {
    let limit = |command| match command {
        link::Command::WriteRegister { address, value } => {
            (address == Register::NodeLimit.address()).then_some(value)
        }
        _ => None,
    };
    gui.spy.take().into_iter().rev().find_map(limit).unwrap()
}

#[test]
fn the_first_command_chooses_the_protocol() {
    let lines = Gui::start().ask("\nxboard\nprotover 2", "feature done=1");
    assert_said(&lines, "ping=1 setboard=1");
    assert_said(&lines, "option=\"SkillLevel -spin 8 0 8\"");
    assert_said(&Gui::start().ask("uci\nxboard", "info string"), "unknown command");
}

#[test]
fn level_reads_minutes_seconds_and_fractions() {
    for (line, moves, base, increment) in [
        ("level 0 4:57 3.0", 0, 297.0, 3.0),
        ("level 40 5 0", 40, 300.0, 0.0),
        ("level 0 0:10.5 0.25", 0, 10.5, 0.25),
        ("level 40 25+5 0", 40, 1500.0, 0.0),
    ] {
        let [base, increment] = [base, increment].map(Duration::from_secs_f64);
        assert_eq!(parse(line), Ok(Command::Level(Level { moves, base, increment })));
    }
    assert_eq!(parse("level 40 soon 0"), Err(ParseError::Argument));
    assert_eq!(parse("time -150"), Ok(Command::Time(Duration::ZERO)));
}

#[test]
fn the_later_of_st_and_level_wins() {
    let mut gui = start();
    for (commands, nodes) in [
        ("level 0 1 0\nst 2", 2000),
        ("st 2\nlevel 0 1 0", 9000),
        ("level 0 1 0\ntime 2000\notim 1", 3000),
        ("level 1 0:10 0", 9000),
        ("level 0 0:20 0.4", 3900),
    ] {
        assert_moves(&answers(&mut gui, &format!("new\nnps 1000\n{commands}\ngo")), "");
        assert_eq!(node_limit(&gui), nodes, "{commands}");
    }
}

#[test]
fn it_answers_as_black_unless_forced_or_told_otherwise() {
    let mut gui = start();
    assert_moves(&answers(&mut gui, "sd 2\nusermove e2e4"), "e4");
    assert_eq!(answers(&mut gui, "new\nsd 2\nforce\ne2e4\ne7e5"), [""; 0]);
    assert_eq!(answers(&mut gui, "playother"), [""; 0]);
    assert_moves(&answers(&mut gui, "Nf3"), "e4 e5 Nf3");
    assert_moves(&answers(&mut gui, "new\nsd 2\ngo"), "");
}

#[test]
fn undo_takes_back_one_ply_and_remove_two() {
    let mut gui = start();
    for command in ["force\ng2g4\nundo", "force\ng2g4\ne7e6\nremove"] {
        let play = format!("new\n{command}\nf2f3\ne7e5\ng2g4\nsd 2\ngo");
        assert_eq!(answers(&mut gui, &play), ["move d8h4", "0-1 {Black mates}"]);
    }
    let lines = answers(&mut gui, "new\nforce\ne2e4\nremove\ne7e5");
    assert_eq!(lines, ["Error (no move to take back): remove"]);
}

#[test]
fn thinking_output_scores_mates_from_100_000() {
    let mut gui = start();
    for (setup, score, line) in [("", "100002", "d2d8 "), ("d2d8", "-100001", "")] {
        let commands = format!("force\nsetboard {MATE_IN_TWO}\n{setup}\npost\nsd 8\ngo");
        let lines = answers(&mut gui, &commands);
        let fields: Vec<_> = lines[lines.len() - 2].splitn(5, ' ').collect();
        assert_eq!(fields[..2], ["8", score]);
        assert!(fields[4].starts_with(line));
        assert_playable(&game(MATE_IN_TWO, setup), fields[4]);
    }
    assert_eq!(answers(&mut gui, "new\nnopost\nsd 3\ngo").len(), 1);
}

#[test]
fn a_question_mark_brings_the_move_and_then_the_pong() {
    let mut gui = start();
    gui.ask(&format!("{FOREVER}\ngo\nping 1"), "2 ");
    gui.assert_no("pong");
    assert_moves(&gui.ask("?", "pong 1"), "");
}

#[test]
fn a_cancelled_search_never_moves() {
    let mut gui = start();
    for command in ["force", "new", "result 1-0 {Black resigns}", &format!("setboard {START}")] {
        gui.ask(&format!("new\n{FOREVER}\ne2e4"), "2 ");
        gui.send(command);
        gui.assert_no("move");
    }
}

#[test]
fn analysis_follows_the_moves_and_never_plays() {
    let mut gui = start();
    gui.ask("force\nf2f3\ne7e5\nanalyze", "3 ");
    gui.ask("g2g4", "1 100001 ");
    assert_said(&answers(&mut gui, ".\nhint"), "Hint: d8h4");
    answers(&mut gui, "exclude all");
    assert!(gui.ask("include a7a6", "2 ").iter().all(|line| line.contains(" a7a6")));
    answers(&mut gui, "exclude a7a6");
    let line = gui.ask("undo", "2 ").pop().unwrap();
    assert_playable(&game(START, "f3 e5"), line.splitn(5, ' ').last().unwrap());
    answers(&mut gui, "exit");
    gui.assert_no("");
}

#[test]
fn it_ponders_only_when_allowed() {
    let searches = |gui: &Gui| {
        gui.spy.take().iter().filter(|c| matches!(c, link::Command::Search { .. })).count()
    };
    for (command, expected) in [("easy", 1), ("hard", 2)] {
        let mut gui = start();
        let lines = answers(&mut gui, &format!("{command}\nsd 4\ngo"));
        assert_moves(&lines, "");
        assert_said(&answers(&mut gui, "hint"), "Hint: ");
        // This search starts only after any pondering has.
        assert_moves(&answers(&mut gui, "new\neasy\nsd 1\ngo"), "");
        assert_eq!(searches(&gui), expected + 1);
    }
}

#[test]
fn results_are_announced() {
    let mut gui = start();
    for (fen, play, result) in [
        ("7k/8/6K1/8/8/8/8/R7 w - -", "a1a8", "1-0 {White mates}"),
        ("7k/8/6K1/8/8/8/8/5Q2 w - -", "f1f7", "1/2-1/2 {Stalemate}"),
        ("7k/8/8/8/8/8/1q6/K7 w - -", "go", "1/2-1/2 {Insufficient material}"),
        ("7k/8/8/8/8/8/8/KR6 w - - 99 80", "go", "1/2-1/2 {Fifty-move rule}"),
    ] {
        let lines = answers(&mut gui, &format!("new\nsd 2\nsetboard {fen}\n{play}"));
        assert_eq!(lines.last().unwrap(), result);
    }
}

/// White is a queen ahead, and in no hurry to mate.
const QUEEN_AHEAD: &str = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";

#[test]
fn a_draw_is_taken_only_with_no_hope_of_a_win() {
    let mut gui = start();
    let ahead = format!("{QUEEN_AHEAD} w KQkq -");
    for (fen, answer) in [
        (START, "# the draw is declined"),
        (&ahead, "# the draw is declined"),
        (&format!("{QUEEN_AHEAD} b KQkq -"), "offer draw"),
        ("8/8/4kr2/8/8/2RK4/8/8 b - -", "offer draw"),
    ] {
        let lines = answers(&mut gui, &format!("new\nforce\nsd 5\nsetboard {fen}\ndraw\ngo"));
        assert!(lines.len() == 2 && lines[0] == answer, "{fen}: {lines:?}");
        assert_eq!(answers(&mut gui, "draw"), [answer], "{fen}, after the move");
    }
    assert_eq!(
        answers(&mut gui, "new\ndraw\nnew\nsd 1\ngo").len(),
        1,
        "an offer ends with its game"
    );
}

#[test]
fn a_draw_offered_after_a_blunder_is_judged_afresh() {
    let mut gui = start();
    // Kg8 is the one answer to the check, and then Qg7 gives the queen away.
    answers(&mut gui, "new\nforce\nsd 5\nsetboard 7k/7p/6p1/pp2Q3/8/8/8/K7 b - -\ngo");
    assert_eq!(answers(&mut gui, "draw"), ["offer draw"]);
    let lines = answers(&mut gui, "force\ne5g7\ndraw\ngo");
    assert_eq!(lines, ["# the draw is declined", "move g8g7"]);
}

#[test]
fn cores_are_cut_down() {
    let mut gui = start();
    assert_eq!(answers(&mut gui, "cores 1"), [""; 0]);
    gui.send("cores 6\nsd 1");
    assert_said(&gui.ask("go", "move"), "# Threads: 6 is cut down to 4");
    assert_said(&answers(&mut gui, "memory 0"), "tellusererror Hash: `0` is not a whole number");
}

#[test]
fn errors_name_their_cause_and_change_nothing() {
    let mut gui = start();
    for (command, answer) in [
        ("usermove e2e5", "Illegal move (e2e5 is illegal): e2e5"),
        ("fly away", "Error (unknown command): fly away"),
        ("st soon", "Error (bad argument): st soon"),
        ("option Contempt=16", "tellusererror there is no option `Contempt`"),
    ] {
        assert_eq!(answers(&mut gui, command), [answer]);
    }
    assert_moves(&answers(&mut gui, "sd 1\ne2e4"), "e4");
}

#[test]
fn after_a_bad_position_nothing_is_played() {
    let mut gui = start();
    for (command, cause) in
        [("setboard 8/8/8/8/8/8/8/K7 w - -", "no king"), ("variant atomic", "atomic")]
    {
        assert_said(&answers(&mut gui, &format!("new\n{command}")), cause);
        let lines = answers(&mut gui, "e2e4\ngo");
        assert_eq!(lines, ["Illegal move (no position): e2e4", "Error (no position): go"]);
    }
}

#[test]
fn the_book_is_listed_and_played() {
    let mut gui = start();
    assert_eq!(answers(&mut gui, "bk"), [" no book move", ""]);
    let listed = answers(&mut gui, "option OwnBook=1\nbk");
    let lines = answers(&mut gui, "go");
    assert_said(&listed, lines[0].strip_prefix("# book move").unwrap());
    assert_moves(&lines, "");
}

#[test]
fn a_failing_backend_is_named_and_a_move_is_still_made() {
    let mut gui = start();
    gui.spy.record().fault = Some((2, Fault::Unplugged));
    let lines = answers(&mut gui, "sd 9\ngo");
    assert_said(&lines, "tellusererror backend model failed: the cable is out");
    assert_moves(&lines, "");
}
