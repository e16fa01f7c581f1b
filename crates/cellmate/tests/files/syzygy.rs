//! `--syzygy`, in each command that takes it.

#[path = "../../../engine/tests/host/flat_table.rs"]
#[allow(dead_code)]
mod flat_table;

use crate::{Desk, Run, finish};

const QUEEN: &str = "8/8/8/4k3/8/8/3Q4/K7 w - -";

/// With the tables, and a folder that is missing.
#[track_caller]
fn run(desk: &Desk, arguments: &str) -> Run {
    let tables = flat_table::folder();
    let folders = std::env::join_paths(["absent".as_ref(), tables.path()]).unwrap();
    let run = finish(desk.command(arguments).arg("--syzygy").arg(folders));
    assert!(run.status == 0 && run.err.matches("Syzygy: absent: ").count() == 1, "{run:?}");
    run
}

#[test]
fn solve_and_analyse_take_their_scores_from_the_tables() {
    let suite = format!("{QUEEN} am Qd4;");
    let game = format!("[FEN \"{QUEEN} 0 1\"]\n\n1. Qd1 Ke6 2. Qd5 *");
    let desk = Desk::with(&[("a.epd", &suite), ("a.pgn", &game)]);
    let solved = run(&desk, "solve a.epd --depth 1 --json").out;
    let solved: serde_json::Value = serde_json::from_str(&solved).unwrap();
    assert_eq!((&solved["solved"], &solved["rows"][0]["centipawns"]), (&1.into(), &10_000.into()));
    let analysed = run(&desk, "analyse a.pgn --depth 1").out.replace('\n', " ");
    assert!(analysed.contains("[%eval 100.00]") && analysed.contains("Qd5+ $4"), "{analysed}");
}

#[test]
fn a_match_ends_its_games_by_the_tables_and_never_goes_on_without_them() {
    // The queen takes the rook, and only then is the ending in the tables.
    let desk = Desk::with(&[("a.epd", "8/8/8/4k3/8/8/r2Q4/7K w - -")]);
    let job = "lab match --openings a.epd --depth 3 --games 2 --pgn out.pgn";
    run(&desk, job);
    let games = desk.read("out.pgn").replace('\n', " ");
    assert_eq!(games.matches("Adjudicated by the endgame tables").count(), 2, "{games}");
    assert!(games.matches("[Result \"1-0\"]").count() == 2 && !games.contains(" 2. "), "{games}");
    let without = desk.run(job);
    assert!(without.status != 0 && without.err.contains("syzygy"), "{without:?}");
}
