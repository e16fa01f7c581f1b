//! Gomoku matches and evolution.

use std::{fs, path::PathBuf, time::Duration};

use cellmate_engine::{
    backend::Backend,
    gomoku::{Board, psq},
};
use cellmate_lab::{
    contest::{self, Entrant, Limit, Plan, Summary},
    evolution,
    gomoku::{self, Conditions, Openings, Setup},
    job::Shard,
};
use cellmate_link::gomoku::{Outcome, Rule};

type Side = contest::Side<Setup, String>;

const MINUTE: Limit = Limit::MoveTime(Duration::from_secs(60));

fn ours(level: u8) -> Side {
    let setup = Setup::new(None, &[], Some(level), None).unwrap().into();
    let name = format!("level {level}");
    let entrant = Entrant::Ours { name, setup, backend: Backend::Model, speed: None };
    Side { entrant, limit: Limit::Nodes(3000) }
}

fn play(sides: [Side; 2], pairs: u64, output: Option<PathBuf>) -> cellmate_lab::Result<Summary> {
    let plan = Plan { pairs, sprt: None, shard: Shard::WHOLE, threads: 1, output };
    let openings = Openings::random(15, Rule::Freestyle, 1)?;
    gomoku::run_match(&plan, &Conditions { sides, openings, grace: Some(Duration::from_millis(1)) })
}

#[test]
fn the_top_level_beats_the_easy_one_and_the_records_replay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let summary = play([ours(4), ours(0)], 10, Some(path.clone())).unwrap();
    assert!(summary.wins >= 19 && summary.forfeits.is_empty(), "{summary}");

    let text = fs::read_to_string(path).unwrap();
    let won = |record: &&str| {
        let game: psq::Game = record.parse().unwrap();
        let mut board = Board::new(15, Rule::Freestyle);
        game.cells().for_each(|cell| board.place(cell).unwrap());
        game.players[usize::from(board.outcome() == Outcome::WhiteWins)] == "level 4"
    };
    assert_eq!(text.split_inclusive("\n-1\n").filter(won).count() as u64, summary.wins);
}

#[cfg(unix)]
#[test]
fn an_engine_that_misbehaves_loses_and_the_match_goes_on() {
    let engine = |start: &str, turn: &str, limit| {
        let script = format!(
            "while read word rest; do case $word in START) {start};; ABOUT) echo name=\\\"sh\\\";; \
             DONE|TURN) echo MESSAGE hm; {turn};; END) exit;; esac; done"
        );
        Side { entrant: Entrant::External(format!("sh -c '{script}'")), limit }
    };
    for (turn, limit, deed) in [
        ("echo 0,0", MINUTE, "sh played 0,0, which is occupied"),
        (r#"printf "MESSAGE dep \n-\377 ev 3,5\n\033\n0,0\n""#, MINUTE, "sh played 0,0"),
        ("echo 15,0", MINUTE, "sh gave no move: 15,0 is off"),
        ("echo ERROR no", MINUTE, "ERROR no"),
        ("exit 3", MINUTE, "sh crashed"),
        (":", Limit::MoveTime(Duration::from_millis(20)), "sh lost on time"),
    ] {
        let summary = play([ours(0), engine("echo OK", turn, limit)], 1, None).unwrap();
        assert_eq!(summary.wins, 2);
        assert!(summary.forfeits.values().any(|reason| reason.contains(deed)), "{summary}");
    }
    let error = play([ours(0), engine("echo ERROR too small", ":", MINUTE)], 1, None).unwrap_err();
    assert!(error.to_string().contains("too small"), "{error}");
}

fn read_openings(path: &std::path::Path, size: u8) -> (Option<u64>, Vec<String>) {
    let mut warnings = Vec::new();
    let warn = |problem: cellmate_formats::Problem| warnings.push(problem.cause);
    (Openings::read(path, size, Rule::Freestyle, 1, warn).unwrap().period(), warnings)
}

#[test]
fn openings_that_cannot_be_played_are_named_and_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("openings");
    fs::write(&path, "# x,y\r\n0,0, -7,7\r\n0,0, 8,0\r\n1,1, 1,1\r\n0,0, 1\r\n").unwrap();
    let (count, warnings) = read_openings(&path, 15);
    assert_eq!((count, warnings.len()), (Some(1), 3));
    for (warning, cause) in warnings.iter().zip(["8,0 is off", "i9 is occupied", "pairs of"]) {
        assert!(warning.contains(cause), "{warning}");
    }
    fs::write(&path, "Piskvorky 15x15, 11:11, 0\n8,8,0\n-1\n").unwrap();
    assert_eq!(read_openings(&path, 15), (Some(1), vec![]));
    assert!(Openings::read(&path, 20, Rule::Freestyle, 1, drop).is_err());
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_piskvork_openings() {
    let path =
        PathBuf::from(std::env::var("CELLMATE_DATA").unwrap()).join("gomoku/piskvork-openings.txt");
    assert_eq!([15, 20].map(|size| read_openings(&path, size).0), [Some(40), Some(41)]);
}

#[test]
fn evolution_raises_a_weight_that_was_set_far_too_low() {
    let folder = tempfile::tempdir().unwrap();
    let (output, chart) = (folder.path().join("out.toml"), folder.path().join("out.svg"));
    let setup = Setup::new(None, &[("value_line.2".into(), "-60".into())], None, None).unwrap();
    let mut genes = gomoku::genes(&setup, Some("value_line.2")).unwrap();
    genes[0].step = 60.0;
    let plan = evolution::Plan {
        generations: 3,
        couples: 6,
        rate: 0.1,
        seed: 1,
        threads: 1,
        output,
        chart,
    };
    let openings = Openings::random(15, Rule::Freestyle, 1).unwrap();
    let values = gomoku::evolve(&plan, &setup, &genes, 500, &openings).unwrap();
    assert!(values[0] > -40, "{values:?}");
    let written = Setup::new(Some(&plan.output), &[], None, None).unwrap();
    assert_eq!(gomoku::genes(&written, Some("value_line.2")).unwrap()[0].start, values[0]);
    assert!(gomoku::genes(&setup, Some("value_line.11")).is_err());
}
