//! The formats that the second release added. The web page's sitting is in `crates/web`.

use std::fs;

use crate::{Desk, stored::assert_scores};

#[test]
fn the_wide_network_evaluates_as_it_did() {
    assert_scores(&Desk::second(), "network-128.cmnw", [-38, 18, -23, 43, 41, -54, -890]);
}

#[test]
fn a_receipt_lets_its_job_replace_the_network() {
    let desk = Desk::second();
    let job = "lab train games.data --start network-32.cmnw --width 128 --epochs 1 --out network-128.cmnw";
    desk.run(job, "");
    fs::remove_file(desk.path("network-128.cmnw.receipt")).unwrap();
    assert!(!desk.attempt(job, "").status.success());
}

#[test]
fn gomokus_self_play_merges_and_teaches() {
    let desk = Desk::second();
    desk.run("lab merge gomoku.jsonl --out merged.jsonl", "");
    assert_eq!(desk.text("merged.jsonl"), desk.text("gomoku.jsonl"));
    let said = desk.run("lab train --game gomoku gomoku.jsonl --epochs 1 --out new.toml", "");
    assert!(said.contains("from 170 positions"), "{said}");
}

/// The program names the game by its whole path, which has been cut to the file's name.
#[cfg(all(feature = "sim", not(target_vendor = "apple")))]
#[test]
fn the_console_resumes_from_its_memory() {
    let desk = Desk::second();
    let [kept, placed] = ["console.json", "cellmate/console.json"];
    fs::create_dir(desk.path("cellmate")).unwrap();
    fs::write(desk.path(placed), desk.read(kept)).unwrap();
    desk.run("play --start-screen --script -", "point 320 416\nclick\ndrag g1 f3");
    let game = desk.text("clocked.pgn");
    assert!(game.contains("} 2. Nf3 { [%clk 0:10:10] } *"), "{game}");

    let [before, after] = [kept, placed]
        .map(|name| serde_json::from_str::<serde_json::Value>(&desk.text(name)).unwrap());
    for (key, value) in before["settings"].as_object().unwrap() {
        assert_eq!(&after["settings"][key], value, "{key}");
    }
}

#[test]
fn a_torn_save_is_mended_from_its_note() {
    let desk = Desk::second();
    let note = b"cellmate-pending 1\n\x06\0\0\0\0\0\0\0\x06\0\0\0\0\0\0\0*\n\n\n\n\ne5 *\n\n";
    fs::write(desk.path(".torn.pgn.cellmate-pending"), note).unwrap();
    fs::write(desk.path("torn.pgn"), "1. e4 e5\n\n\n\n").unwrap();
    desk.run("lab merge match.pgn --out merged.pgn", "");
    assert_eq!(desk.text("torn.pgn"), "1. e4 e5 *\n\n");
}
