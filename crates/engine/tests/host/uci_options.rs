//! UCI: each option does something, and a bad value is named.

use std::{collections::HashSet, path::PathBuf};

use cellmate_engine::chess::Settings;
use cellmate_link::chess::{Command, Tunable};
use cellmate_model::chess::{ChessModel, Network};
use shakmaty::{EnPassantMode, Position, Square, zobrist::Zobrist64};
use tempfile::TempDir;

use crate::{
    MATE_IN_TWO, START, game,
    gui::{Gui, assert_playable, assert_said, field, variations},
    uci::search,
};

/// Sets an option to a new file whose name has spaces.
fn set_file(gui: &mut Gui, option: &str, bytes: &[u8]) -> (TempDir, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path: PathBuf = folder.path().join("my  value file");
    std::fs::write(&path, bytes).unwrap();
    let set = format!("setoption name {option} value {}\nisready", path.display());
    (folder, gui.ask(&set, "readyok"))
}

fn book_entry(fen: &str, from: Square, to: Square) -> Vec<u8> {
    let key: Zobrist64 = game(fen, "").position().zobrist_hash(EnPassantMode::PseudoLegal);
    let played = (from as u16) << 6 | to as u16;
    [&key.0.to_be_bytes()[..], &played.to_be_bytes(), &[0, 1, 0, 0, 0, 0]].concat()
}

/// The nodes and score of a fixed search from empty tables.
fn signature(gui: &mut Gui) -> [String; 2] {
    let (_, lines) = search(gui, START, "", "ucinewgame\ngo depth 6");
    ["nodes", "cp"].map(|name| field(variations(&lines).last().unwrap(), name).unwrap().into())
}

#[test]
fn the_handshake_offers_the_options_and_says_which_backend_plays() {
    let mut gui = Gui::start();
    let lines = gui.ask("uci", "uciok");
    assert_said(&lines, "option name Backend type string default model");
    assert_said(&lines, "option name Skill Level type spin default 8 min 0 max 8");
    assert_said(&lines, "option name OwnBook type check default false");
    assert_eq!(gui.ask("isready", "readyok"), ["readyok"]);
    assert_said(&gui.ask("go depth 1", "bestmove"), "info string backend model:");
}

#[test]
fn threads_run_more_searches_and_the_next_search_says_once_if_they_are_cut_down() {
    let mut gui = Gui::start();
    let usual = signature(&mut gui);
    let set = "setoption name Threads value 9\nsetoption name UCI_Opponent value GM 2800 human A B";
    assert_eq!(gui.ask(&format!("{set}\nisready"), "readyok"), ["readyok"]);
    let first_line = |gui: &mut Gui| gui.ask("go depth 1", "bestmove").remove(0);
    assert!(first_line(&mut gui).starts_with("info string Threads: 9 is cut down to 4"));
    let most = signature(&mut gui);
    assert_ne!(most, usual);
    assert!(first_line(&mut gui).starts_with("info depth"));
    gui.send("setoption name Threads value 7\nsetoption name Threads value 4");
    assert!(first_line(&mut gui).starts_with("info depth"));
    assert_eq!(signature(&mut gui), most);
    gui.send("setoption name Threads value 1");
    assert_eq!(signature(&mut gui), usual);
}

#[test]
fn a_board_runs_all_its_searches_unless_told_otherwise() {
    let mut gui = Gui::start();
    let alone = signature(&mut gui);
    gui.send("setoption name Threads value 4");
    let most = signature(&mut gui);

    let mut gui = Gui::start();
    gui.send("setoption name Backend value ./board");
    assert_eq!(signature(&mut gui), most);
    gui.send("setoption name Threads value 1");
    assert_eq!(signature(&mut gui), alone);
}

#[test]
fn chances_are_shown_when_asked_for_and_are_the_movers() {
    let mut gui = Gui::start();
    assert_eq!(field(variations(&search(&mut gui, START, "", "go depth 1").1)[0], "wdl"), None);
    gui.send("setoption name UCI_ShowWDL value true");
    let mut chances = |fen, moves| -> Vec<u16> {
        let (_, lines) = search(&mut gui, fen, moves, "go depth 6");
        let rest = variations(&lines).last().unwrap().split_once(" wdl ").unwrap().1;
        rest.split(' ').map_while(|word| word.parse().ok()).collect()
    };
    assert_eq!(chances(MATE_IN_TWO, ""), [1000, 0, 0]);
    assert_eq!(chances(MATE_IN_TWO, "d2d8"), [0, 0, 1000]);
    let level = chances(START, "");
    assert!(level.iter().sum::<u16>() == 1000 && level[0] < 600 && level[2] < 600, "{level:?}");
    assert!(chances(START, "e2e4 e7e5 d1h5 b8c6 h5e5 c6e5")[2] > 800);
}

#[test]
fn bad_names_and_values_are_named_and_the_game_goes_on() {
    let mut gui = Gui::start();
    let usual = signature(&mut gui);
    for (setting, cause) in [
        ("Contempt value 4", "no option `Contempt`"),
        ("Threads value 0", "from 1 up"),
        ("skill level value 9", "from 0 to 8"),
        ("MOVE OVERHEAD value -1", "from 0 to 10000"),
        ("MultiPV value 0", "from 1 up"),
        ("OwnBook value perhaps", "neither true nor false"),
        ("Backend value modle", "`modle` is no backend"),
        ("EvalFile value no such file", "no such file: "),
        ("SettingsFile value .", "it is not a file"),
    ] {
        assert_said(&gui.ask(&format!("setoption name {setting}"), "info string"), cause);
    }
    assert_eq!(signature(&mut gui), usual);
}

#[test]
fn an_absent_backend_is_never_replaced_by_another() {
    let mut gui = Gui::start();
    gui.ask("isready", "readyok");
    let lines = gui.ask("setoption name Backend value ./my port\nisready", "readyok");
    assert_said(&lines, "backend ./my port failed: no such device");
    assert_eq!(gui.spy.record().open, 0);
    let (best, lines) = search(&mut gui, START, "", "go depth 3 searchmoves h2h3");
    assert_said(&lines, "no such device");
    assert_eq!((best.as_str(), variations(&lines).len()), ("h2h3", 0));
    assert_said(
        &gui.ask("setoption name backend value MODEL\ngo depth 1", "bestmove"),
        "backend model:",
    );
}

#[test]
fn hash_sizes_the_table_and_hashfull_tells_its_use() {
    let mut gui = Gui::start();
    let mut fill = |megabytes: u32| {
        gui.send(&format!("setoption name Hash value {megabytes}\nucinewgame"));
        let lines = gui.ask("go nodes 300000", "bestmove");
        let mut words = lines[lines.len() - 2].split(' ').skip_while(|&word| word != "hashfull");
        let remark = lines.iter().find(|line| line.contains("Hash:")).cloned();
        (words.nth(1).unwrap().parse::<u32>().unwrap(), remark.unwrap_or_default())
    };
    let [one, four, six, huge] = [1, 4, 6, 100].map(&mut fill);
    assert!((2 * four.0..6 * four.0).contains(&one.0) && one.1.is_empty(), "{one:?} {four:?}");
    assert!(six.0 == four.0 && six.1.contains("6 is cut down to 4"), "{six:?}");
    assert!(huge.0 <= four.0 / 12 && huge.1.contains("cut down to 64"), "{huge:?}");
}

#[test]
fn a_long_search_says_which_move_it_is_on() {
    let mut gui = Gui::start();
    let lines = gui.ask("go infinite", "info currmove");
    let named = lines.last().unwrap();
    assert_playable(&game(START, ""), field(named, "currmove").unwrap());
    assert!((1..=20).contains(&field(named, "currmovenumber").unwrap().parse().unwrap()));
}

#[test]
fn clear_hash_and_ucinewgame_empty_the_tables() {
    let mut gui = Gui::start();
    let mut nodes = |before: &str| {
        let (_, lines) = search(&mut gui, START, "", &format!("{before}\ngo depth 7"));
        field(variations(&lines).last().unwrap(), "nodes").unwrap().to_owned()
    };
    let fresh = nodes("");
    assert_ne!(nodes("isready"), fresh);
    assert_eq!(nodes("setoption name Clear Hash"), fresh);
    assert_eq!(nodes("ucinewgame"), fresh);
}

#[test]
fn level_0_plays_by_chance_even_with_several_lines() {
    let mut gui = Gui::start();
    gui.send("setoption name Skill Level value 0\nsetoption name MultiPV value 2");
    let moves: HashSet<_> = (0..40).map(|_| search(&mut gui, START, "", "go").0).collect();
    assert!(moves.len() > 5, "{moves:?}");
}

#[test]
fn the_book_is_off_until_asked_for_and_obeys_searchmoves() {
    let mut gui = Gui::start();
    let book = [Square::A3, Square::A4].map(|to| book_entry(START, Square::A2, to)).concat();
    let _folder = set_file(&mut gui, "bookfile", &book);
    assert!(!variations(&search(&mut gui, START, "", "go depth 1").1).is_empty());
    gui.send("setoption name ownbook value TRUE");
    for _ in 0..10 {
        let (best, lines) = search(&mut gui, START, "", "go searchmoves h2h3 a2a4");
        assert_eq!((best.as_str(), lines[0].as_str()), ("a2a4", "info string book move a2a4"));
    }
    assert_eq!(search(&mut gui, START, "", "go depth 1 searchmoves h2h3").0, "h2h3");
}

#[test]
fn book_moves_castle_only_with_a_king_and_keys_count_a_pinned_pawn() {
    let mut gui = Gui::start();
    gui.ask("go depth 1\nsetoption name OwnBook value true", "bestmove");
    for (fen, from, to, expected) in [
        ("4k3/8/8/8/8/8/8/R3K3 w Q -", Square::E1, Square::A1, "e1c1"),
        ("3k4/8/8/8/8/8/7K/4R3 w - -", Square::E1, Square::A1, "e1a1"),
        ("7k/8/8/KPp4r/8/8/8/8 w - c6", Square::A5, Square::A4, "a5a4"),
    ] {
        let _folder = set_file(&mut gui, "BookFile", &book_entry(fen, from, to));
        let (_, lines) = search(&mut gui, fen, "", "go depth 1");
        assert_eq!(lines[0], format!("info string book move {expected}"));
    }
}

#[test]
fn a_damaged_book_is_named_and_no_other_is_played() {
    let mut gui = Gui::start();
    gui.send("setoption name OwnBook value true");
    assert_said(&set_file(&mut gui, "BookFile", b"not a book").1, "no book is used");
    assert!(!variations(&search(&mut gui, START, "", "go depth 1").1).is_empty());
    let (_, lines) = search(&mut gui, START, "", "setoption name BookFile value <empty>\ngo");
    assert_said(&lines, "book move");
}

#[test]
fn a_network_loads_and_unloads_and_a_bad_one_changes_nothing() {
    let mut gui = Gui::start();
    let usual = signature(&mut gui);
    let width = cellmate_engine::chess::Driver::direct(ChessModel::default())
        .unwrap()
        .configuration()
        .network_width;
    let mut network = Network::first_guess(width.into());
    network.piece_square[0][Square::A4 as usize].middle = 900;
    let mut bytes = network.to_bytes();
    set_file(&mut gui, "EvalFile", &bytes);
    let loaded = signature(&mut gui);
    assert_ne!(loaded, usual);

    bytes[100] ^= 1;
    assert_said(&set_file(&mut gui, "EvalFile", &bytes).1, "checksum");
    let unfit = Network::first_guess(64).to_bytes();
    assert_said(&set_file(&mut gui, "EvalFile", &unfit).1, "neurons wide");
    assert_eq!(signature(&mut gui), loaded);

    gui.send("setoption name EvalFile value");
    assert_eq!(signature(&mut gui), usual);
}

#[test]
fn a_settings_file_reaches_the_registers() {
    let mut gui = Gui::start();
    let usual = signature(&mut gui);
    let mut settings = Settings::default();
    settings.set(Tunable::Tempo, 63).unwrap();
    set_file(&mut gui, "SettingsFile", settings.to_string().as_bytes());
    let write = Command::WriteRegister { address: Tunable::Tempo.address(), value: 63 };
    assert!(gui.spy.take().contains(&write));
    assert_ne!(signature(&mut gui), usual);
    gui.send("setoption name SettingsFile value <empty>");
    assert_eq!(signature(&mut gui), usual);
}
