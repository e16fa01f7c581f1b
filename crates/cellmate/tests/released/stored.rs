//! The files.

use cellmate_engine::{
    backend::Backend,
    chess::{Driver, Game, Settings, load_network},
};
use cellmate_model::gomoku::Parameters;

use crate::Desk;

/// Checks the evaluation after each move of a short game, with the desk's settings.
pub fn assert_scores(desk: &Desk, network: &str, expected: [i16; 7]) {
    let network = load_network(&desk.path(network)).unwrap();
    let settings = Settings::load(&desk.path("settings.toml")).unwrap();
    for backend in [Backend::Model].into_iter().chain(cfg!(feature = "sim").then_some(Backend::Sim))
    {
        let (mut driver, mut game) = (Driver::open(&backend).unwrap(), Game::default());
        driver.set_network(Some(&network)).unwrap();
        driver.set_settings(&settings);
        let scores = ["e4", "d5", "exd5", "Qxd5", "Nc3", "Qxg2", "Bxg2"].map(|text| {
            game.play(game.parse_move(text).unwrap());
            driver.evaluate(&game).unwrap().0
        });
        assert_eq!(scores, expected, "{backend}");
    }
}

#[test]
fn the_network_evaluates_as_it_did() {
    assert_scores(&Desk::new(), "network-32.cmnw", [-14, 17, -57, 38, -25, -63, -864]);
}

#[test]
fn every_setting_keeps_its_value() {
    for desk in [Desk::new(), Desk::second()] {
        let chess = Settings::load(&desk.path("settings.toml")).unwrap().to_string();
        let gomoku = Parameters::default().with(&desk.text("gomoku-settings.toml")).unwrap();
        for (name, read) in [("settings.toml", chess), ("gomoku-settings.toml", gomoku.to_string())]
        {
            for line in desk.text(name).lines().filter(|line| line.contains(" = ")) {
                let is_kept = read.lines().any(|kept| kept == line);
                assert!(is_kept || line.starts_with("version"), "{name}: {line}");
            }
        }
    }
}

#[test]
fn the_engine_takes_the_network_the_settings_and_the_book() {
    let desk = Desk::new();
    desk.run("analyse board.pgn --depth 1 --network network-32.cmnw --settings settings.toml", "");
    assert!(desk.run("book show book.txt", "").starts_with("e4        255 "));
    let options = [
        ("EvalFile", "network-32.cmnw"),
        ("SettingsFile", "settings.toml"),
        ("BookFile", "book.txt"),
    ];
    let lines =
        options.map(|(name, file)| format!("setoption name {name} value {file}\n")).concat();
    let said = desk.run(
        "",
        &format!("uci\n{lines}setoption name OwnBook value true\ngo wtime 9000 btime 9000\n"),
    );
    assert!(said.contains("bestmove") && !said.contains("info depth"), "{said}");
    assert!(options.iter().all(|(_, file)| !said.contains(file)), "{said}");
}

#[test]
fn checkpoints_give_their_finished_games() {
    let desk = Desk::new();
    for name in ["games.data", "match.pgn"] {
        desk.run(&format!("lab merge {name} --out merged-{name}"), "");
        assert!(desk.read(&format!("merged-{name}")) == desk.read(name), "{name}");
    }
    desk.run("lab train games.data --epochs 1 --out new.cmnw", "");
}

/// Whether a job may go on depends on whether its player has changed since the release.
#[test]
fn a_job_goes_on_or_is_refused_with_the_cause_and_loses_nothing() {
    // Each with the key under which its checkpoint names the player that screened the openings.
    for (job, output, screener) in [
        ("selfplay --nodes 100 --games 4", "games.data", "screened_by"),
        ("match --nodes 100 --games 4", "match.pgn", "screened_by"),
        ("evolve --nodes 100 --population 2 --generations 2", "settings.toml", "screened_by"),
        (
            "evolve --game gomoku --nodes 100 --population 2 --generations 1",
            "gomoku-settings.toml",
            "openings source parameters",
        ),
    ] {
        let (desk, checkpoint) = (Desk::new(), format!("{output}.checkpoint"));
        let before = [desk.read(output), desk.read(&checkpoint)];
        let run = desk.attempt(&format!("lab {job} --out {output}"), "");
        let error = String::from_utf8_lossy(&run.stderr);
        let names_the_player =
            ["player", "opponent", screener].iter().any(|part| error.contains(part));
        assert!(
            run.status.success() || error.contains("another job") && names_the_player,
            "{error}"
        );
        assert!(desk.read(output).starts_with(&before[0]), "{output}");
        assert!(desk.read(&checkpoint).starts_with(&before[1]), "{checkpoint}");
    }
}

#[cfg(feature = "sim")]
#[test]
fn saved_games_go_on_in_place() {
    let desk = Desk::new();
    for (command, name, input, end, longer) in [
        (
            "play --mode two --script - --resume",
            "console.pgn",
            "drag d2 d4",
            "*\n\n",
            "3. d4 *\n\n",
        ),
        ("play --mode two --script - --resume", "console.psq", "click a1", "-1\n", "1,1,0\n-1\n"),
        ("board --events - --pgn", "board.pgn", "1000 lift e7\n2000 place e5", "*\n\n", "e5 *\n\n"),
    ] {
        let expected = desk.text(name).strip_suffix(end).unwrap().to_owned() + longer;
        desk.run(&format!("{command} {name}"), input);
        assert_eq!(desk.text(name), expected);
    }
}
