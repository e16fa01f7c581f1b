//! What the console remembers between sittings.

use std::fs;

use crate::Desk;

const AS_LEFT: &str = "--start-screen";
const NEW_GAME: &str = "point 320 384\nclick\n";
const RESUME: &str = "point 320 416\nclick\n";

const DATA: &str = if cfg!(target_vendor = "apple") {
    "Library/Application Support/cellmate"
} else {
    ".local/share/cellmate"
};

/// The games of each file in the data folder.
fn saved(desk: &Desk) -> Vec<Vec<String>> {
    let files = fs::read_dir(desk.path(DATA).join("games")).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| desk.games(path.to_str().unwrap())).collect()
}

fn memory(desk: &Desk) -> serde_json::Value {
    serde_json::from_str(&desk.read(&format!("{DATA}/console.json"))).unwrap()
}

#[test]
fn resume_goes_on_with_the_players_the_level_and_the_clocks() {
    let desk = Desk::new();
    desk.script("--mode black --level 1 --clock 600+0", "wait 15").unwrap();
    let left = memory(&desk)["unfinished"].clone();
    assert!(left["clocks"][1].as_u64().unwrap() < 600_000);

    desk.script(AS_LEFT, &format!("{RESUME}drag g8 h6")).unwrap();
    let (game, now) = (&saved(&desk)[0][0], memory(&desk)["unfinished"].clone());
    assert!(game.contains(" Nh6 { [%clk 0:09:59] } 2. "), "{game}");
    assert_eq!([&now["players"], &now["file"]], [&left["players"], &left["file"]]);
    assert_eq!((now["players"]["levels"][0].as_u64(), now["plies"].as_u64()), (Some(1), Some(3)));
    assert!(now["clocks"][1].as_u64() <= left["clocks"][1].as_u64());
}

#[test]
fn a_new_game_gets_a_new_file_and_a_finished_one_is_forgotten() {
    let desk = Desk::new();
    desk.script("--mode two", "drag e2 e4").unwrap();
    // A game with no move does not displace it.
    desk.script(AS_LEFT, NEW_GAME).unwrap();
    desk.script(AS_LEFT, &format!("{RESUME}drag e7 e5\nmiddle\n{NEW_GAME}drag d2 d4\nmenu draw"))
        .unwrap();
    desk.script(AS_LEFT, &format!("{RESUME}drag c2 c4")).unwrap();
    assert_eq!(saved(&desk), [["1. e4 e5 *"], ["1. d4 1/2-1/2"], ["1. c4 *"]]);
}

#[test]
fn gomoku_resumes_too() {
    let desk = Desk::new();
    desk.script("--game gomoku --mode two", "click h8").unwrap();
    desk.script(AS_LEFT, &format!("{RESUME}click a2")).unwrap();
    assert_eq!(saved(&desk), [["Piskvorky 15x15, 11:11, 0 8,8,0 1,2,0 -1 "]]);
}

#[test]
fn the_colours_come_back_but_not_in_a_script_that_must_repeat() {
    let desk = Desk::new();
    let choose = "key escape\npoint 320 336\nclick\npoint 320 208\nclick";
    desk.script(AS_LEFT, &format!("{NEW_GAME}{choose}")).unwrap();
    desk.script("", "shot plain.png").unwrap();
    desk.script(AS_LEFT, &format!("{RESUME}shot left.png")).unwrap();
    assert_eq!(
        ["plain.png", "left.png"].map(|shot| desk.pixel(shot, (17, 17))),
        [0xeeddbb, 0xeeeedd]
    );
}

#[test]
fn what_cannot_be_recalled_is_named_and_left_alone() {
    let desk = Desk::new();
    desk.script("--mode two", "drag e2 e4").unwrap();
    let name = format!("{DATA}/console.json");
    let lost = desk.read(&name).replace(".pgn", "-lost.pgn");
    for (text, cause) in [
        (&*lost, "-lost.pgn"),
        ("{\"version\": 2}", "its version is 2, and this program reads 1"),
        ("{\"version\": 1, \"sett", "EOF while parsing"),
    ] {
        desk.write(&name, text);
        desk.write("script.txt", "wait 0");
        let output = desk.play("--script script.txt --start-screen").output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && said.contains(cause), "{said}");
        assert!(text == lost || desk.read(&name) == text);
    }
}

#[test]
fn a_chess960_game_is_saved_with_its_start_and_goes_on() {
    let desk = Desk::new();
    desk.script(AS_LEFT, &format!("point 320 288\nclick\n{NEW_GAME}drag a2 a3")).unwrap();
    let left = memory(&desk);
    assert_eq!(left["settings"]["chess960"], true);
    desk.script(AS_LEFT, &format!("{RESUME}drag h2 h3")).unwrap();
    let text = fs::read_to_string(left["unfinished"]["file"].as_str().unwrap()).unwrap();
    assert!(text.contains("/pppppppp/8/8/8/8/PPPPPPPP/") && text.contains(" 2. h3 "), "{text}");

    let castles = "--game chess960 --mode two --fen 4k3/8/8/8/8/8/8/5KR1_w_K_- --pgn game.pgn";
    desk.script(castles, "drag f1 g1").unwrap();
    assert!(desk.read("game.pgn").contains("[Variant \"Chess960\"]"));
    assert_eq!(desk.games("game.pgn"), ["1. O-O *"]);
}
