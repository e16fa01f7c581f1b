//! Syzygy tables, through both protocols.

use std::{fs, path::Path};

use cellmate_engine::tablebase::Tablebase;
use cellmate_link::chess::Command;
use shakmaty::{Color, KnownOutcome};

use crate::{
    START,
    flat_table::{self, DRAW, LOSS},
    game,
    gui::{Gui, assert_said, field, variations},
    spy::Fault,
    uci::search,
};

/// Qd4, Qd5, Qd6 and Qf4 give the queen away.
const QUEEN: &str = "8/8/8/4k3/8/8/3Q4/K7";

fn start(folder: &Path) -> Gui {
    let mut gui = Gui::start();
    let set = format!("setoption name SyzygyPath value {}", folder.display());
    let set = format!("{set}\nsetoption name UCI_ShowWDL value true\nisready");
    assert_eq!(gui.ask(&set, "readyok"), ["readyok"]);
    gui
}

/// The last line of a search of the queen's ending, and all lines.
fn look(gui: &mut Gui, state: &str, moves: &str, go: &str) -> (String, Vec<String>) {
    let lines = search(gui, &format!("{QUEEN} {state}"), moves, go).1;
    (variations(&lines).last().unwrap().to_string(), lines)
}

#[test]
fn the_tables_bar_moves_in_the_core_and_give_the_score() {
    let folder = flat_table::folder();
    let mut gui = start(folder.path());
    let (line, lines) = look(&mut gui, "w - -", "", "go nodes 400");
    assert_said(&lines, "SyzygyPath: 2 files, of up to 3 men");
    assert!(line.contains("cp 10000") && line.contains("wdl 1000 0 0 nodes 400 "), "{line}");
    assert_eq!(field(&line, "tbhits"), Some("27"));
    let barred = Command::FilterMove { root_move: "d2d4".parse().unwrap(), allow: false };
    assert!(gui.spy.take().contains(&barred));

    assert!(look(&mut gui, "b - -", "", "go depth 1").0.contains("cp -10000 wdl 0 0 1000"));
    let given_away = look(&mut gui, "w - -", "", "go depth 1 searchmoves d2d4").0;
    assert!(given_away.contains("cp 0 wdl 0 1000 0"), "{given_away}");
    let lines = search(&mut gui, START, "", "go depth 1").1;
    assert_eq!(field(variations(&lines)[0], "tbhits"), Some("0"));
}

#[test]
fn a_win_that_comes_too_late_or_repeats_is_a_draw() {
    let folder = flat_table::folder();
    let mut gui = start(folder.path());
    for (halfmoves, score) in [(97, "10000"), (98, "0")] {
        let line = look(&mut gui, &format!("w - - {halfmoves} 90"), "", "go depth 1").0;
        assert_eq!(field(&line, "cp"), Some(score), "{halfmoves}");
    }
    let twice = "d2d1 e5e6 d1d2 e6e5 d2d1 e5e6 d1d2 e6e5";
    let third = look(&mut gui, "w - -", twice, "go depth 1 searchmoves d2d1").0;
    assert_eq!(field(&third, "cp"), Some("0"));
}

#[test]
fn each_of_several_lines_has_its_own_result_and_the_best_leads_however_soon_it_stops() {
    let folder = flat_table::folder();
    let mut gui = start(folder.path());
    gui.send("setoption name MultiPV value 99");
    let lines = look(&mut gui, "w - -", "", "go depth 1").1;
    let scores = Vec::from_iter(variations(&lines).iter().map(|line| field(line, "cp").unwrap()));
    assert_eq!(scores, [["10000"; 22].as_slice(), &["0"; 4]].concat());
    assert_eq!(field(&look(&mut gui, "w - -", "", "go nodes 1").0, "cp"), Some("10000"));
}

#[test]
fn a_mate_keeps_its_score_and_weaker_levels_do_without_tables() {
    let folder = flat_table::folder();
    let mut gui = start(folder.path());
    let lines = search(&mut gui, "7k/8/5K2/8/8/8/8/Q7 w - -", "", "go depth 6").1;
    assert_eq!(field(variations(&lines).last().unwrap(), "mate"), Some("2"));
    gui.send("setoption name Skill Level value 7");
    assert_eq!(field(&look(&mut gui, "w - -", "", "go depth 1").0, "tbhits"), Some("0"));
}

#[test]
fn with_no_backend_the_move_still_comes_from_the_tables() {
    let folder = flat_table::folder();
    let mut gui = start(folder.path());
    gui.send("setoption name Backend value ./absent");
    let go = "go depth 1 searchmoves d2d4 d2d1 d2d5";
    assert_eq!(search(&mut gui, &format!("{QUEEN} w - -"), "", go).0, "d2d1");
    gui.send("setoption name Backend value model");
    gui.spy.record().fault = Some((1, Fault::Reset));
    assert_eq!(field(&look(&mut gui, "w - -", "", "go depth 3").0, "cp"), Some("10000"));
}

#[test]
fn a_fault_is_named_once_and_play_goes_on() {
    let contradiction = flat_table::results([DRAW, LOSS]);
    for (file, bytes, cause, still_used) in [
        ("KQvK.rtbw", Some(&[0; 80][..]), "KQvK.rtbw is damaged", false),
        ("KQvK.rtbw", Some(&[0; 79]), "KQvK.rtbw is left out: unexpected file size", false),
        ("KQvK.rtbw", Some(&contradiction), "KQvK.rtbw, or a table that it leads to,", false),
        ("KQvK.rtbz", Some(&[0; 80]), "KQvK.rtbz is damaged", true),
        ("KQvK.rtbz", None, "KQvK.rtbz is missing", true),
        ("KRvK.rtbw", Some(&[]), "KRvK.rtbw is left out", true),
    ] {
        let folder = flat_table::folder();
        let path = folder.path().join(file);
        bytes.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        let mut gui = start(folder.path());
        let (line, lines) = look(&mut gui, "w - -", "", "go depth 2");
        assert_said(&lines, cause);
        assert_eq!(field(&line, "tbhits") != Some("0"), still_used, "{cause}");
        let again = look(&mut gui, "w - -", "", "go depth 2").1;
        assert!(!again[0].starts_with("info string"), "{again:?}");
    }
}

#[test]
fn a_bad_folder_is_named_and_the_others_are_used() {
    let (empty, folder) = (tempfile::tempdir().unwrap(), flat_table::folder());
    let list = std::env::join_paths([Path::new("./absent/"), empty.path(), folder.path()]).unwrap();
    let mut gui = start(Path::new(&list));
    let (line, lines) = look(&mut gui, "w - -", "", "go depth 1");
    assert_said(&lines, "Syzygy: ./absent/: ");
    assert_said(&lines, "holds no tables");
    assert_eq!(field(&line, "cp"), Some("10000"));
    let lines = search(&mut gui, "8/8/8/4k3/8/8/3R4/K7 w - -", "", "go depth 1").1;
    assert_eq!(lines.len(), 2, "an ending that the set lacks needs no word: {lines:?}");
    let line = look(&mut gui, "w - -", "", "setoption name SyzygyPath value <empty>\ngo depth 1").0;
    assert_eq!(field(&line, "tbhits"), None);
}

#[test]
fn xboard_names_the_folder_with_egtpath() {
    let (mut gui, folder) = (Gui::start(), flat_table::folder());
    assert_said(&gui.ask("xboard\nprotover 2", "feature done=1"), "egt=\"syzygy\"");
    let commands =
        format!("egtpath syzygy {}\nforce\nsetboard {QUEEN} w - -", folder.path().display());
    assert_said(&gui.ask(&format!("{commands}\npost\nsd 1\ngo"), "move"), "1 10000 ");
    assert_said(&gui.ask("egtpath gaviota /tables", "Error"), "bad argument");
}

#[test]
fn an_outcome_counts_the_plies_that_have_passed() {
    let folder = flat_table::folder();
    let tables = Tablebase::open(folder.path());
    let outcome = |fen: &str, moves| tables.outcome(game(fen, moves).position());
    let white_wins = Some(KnownOutcome::Decisive { winner: Color::White });
    assert_eq!(outcome(&format!("{QUEEN} w - -"), ""), white_wins);
    assert_eq!(outcome(&format!("{QUEEN} b - - 9 90"), ""), white_wins);
    assert_eq!(outcome(&format!("{QUEEN} b - - 99 90"), ""), Some(KnownOutcome::Draw));
    assert_eq!(outcome(&format!("{QUEEN} w - -"), "Qd4"), Some(KnownOutcome::Draw));
    assert_eq!(outcome(START, ""), None);
}
