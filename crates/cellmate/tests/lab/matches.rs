//! Matches against ourselves, against real protocols, and against engines that misbehave.

use cellmate_formats::{pgn, text::Lines};

use crate::Lab;

const CELLMATE: &str = env!("CARGO_BIN_EXE_cellmate");
/// Black is to move, so that an engine must be told the position and the side.
const ENDGAME: &str = "4k3/3r1pp1/8/8/8/8/3R1PP1/4K3 b - - 0 1";

fn games(lab: &Lab, name: &str) -> Vec<pgn::Game> {
    let text = lab.read(name);
    pgn::Reader::new(Lines::new(name, &text[..])).map(|entry| entry.unwrap().game).collect()
}

#[test]
fn equal_sides_split_every_pair_and_a_weaker_one_fails_the_test() {
    let lab = Lab::new();
    let equal = lab.run("match --nodes 100 --games 6 --pgn equal.pgn");
    assert_eq!(equal["pairs"], serde_json::json!([0, 0, 3, 0, 0]));
    let played = games(&lab, "equal.pgn");
    assert!(played[0].moves().eq(played[1].moves()) && played[1].moves().ne(played[2].moves()));
    assert_eq!(played[0].tag("White"), played[1].tag("Black"));

    let weaker = lab.run("match --skill 0 --nodes 200 --sprt -100,0");
    assert!(weaker["sprt"]["verdict"] == "failed" && weaker["wins"] == 0, "{weaker}");
}

#[test]
fn board_time_repeats_exactly_after_a_kill_and_in_shards() {
    let lab = Lab::new();
    // Depth 1 always ends, which can take such a slow board more than the usual grace.
    let job = "match --tc 2+0.02 --grace 10 --board-mhz 0.04 --cycles-per-node 10 \
               --opponent-cycles-per-node 80";
    let whole = lab.run(&format!("{job} --games 8 --pgn whole"));
    assert_eq!(whole["forfeits"], serde_json::json!({}));
    assert!(lab.text("whole").contains("at 500 nodes a second"));
    assert!(lab.text("whole").contains("2+0.02 of simulated board time, at 4000 nodes a second"));

    lab.kill(&format!("{job} --games 99998 --pgn killed"), "killed.checkpoint", 3);
    assert_eq!(lab.run(&format!("{job} --games 8 --pgn killed")), whole);
    for piece in 1..=2 {
        lab.run(&format!("{job} --games 8 --shard {piece}/2 --pgn {piece}"));
    }
    assert_eq!(lab.run("merge 1 2 --out merged"), whole);
    assert!(lab.text("killed") == lab.text("whole") && lab.text("merged") == lab.text("whole"));
}

#[test]
fn our_own_engine_plays_whole_games_over_both_protocols() {
    let lab = Lab::new();
    lab.write("opening", ENDGAME);
    lab.write("engine", &format!("exec '{CELLMATE}' --backend model"));
    for protocol in ["uci", "xboard"] {
        for (index, limit) in ["--depth 2", "--tc 20/0.1", "--movetime 2"].into_iter().enumerate() {
            let name = format!("{protocol}{index}");
            let result = lab.run(&format!(
                "match --opponent sh~engine --protocol {protocol} {limit} --grace 600 \
                 --games 2 --threads 1 --openings opening --adjudicate --pgn {name}"
            ));
            assert_eq!(result["forfeits"], serde_json::json!({}), "{protocol} {limit}");
            for game in games(&lab, &name) {
                let scored = |ply: &pgn::Ply| ply.comments[0].contains('/');
                assert!(game.main.plies[..2].iter().all(scored), "{game}");
            }
        }
    }
}

#[test]
fn chess960_is_played_over_both_protocols_and_in_self_play() {
    let lab = Lab::new();
    lab.write("engine", &format!("exec '{CELLMATE}' --backend model"));
    // Each side castles in the opening, a square at most, and must be told so.
    lab.write("castles", "[FEN \"1rk5/ppp5/8/8/8/8/5PPP/5K1R w Hb - 0 1\"]\n1. O-O O-O-O *");
    for protocol in ["uci", "xboard"] {
        for (name, openings) in [("file", "--openings castles"), ("drawn", "--variant double960")] {
            let result = lab.run(&format!(
                "match --opponent sh~engine --protocol {protocol} --depth 2 --games 2 --threads 1 \
                 {openings} --adjudicate --pgn {protocol}{name}"
            ));
            assert_eq!(result["forfeits"], serde_json::json!({}), "{protocol} {name}");
            let played = games(&lab, &format!("{protocol}{name}"));
            assert!(played.iter().all(|game| game.tag("Variant") == Some("Chess960")));
        }
    }
    let harvest = lab.run("selfplay --variant chess960 --games 2 --nodes 100 --out data");
    assert!(
        harvest["positions"].as_u64() > Some(0)
            && lab.text("data.checkpoint").contains("/pppppppp/")
    );
}

/// An engine of both protocols that logs what it hears, and runs a command when asked to move.
fn rogue(on_go: &str) -> String {
    format!(
        r#"while read -r line; do
            echo "$line" >> heard
            case $line in
                uci) printf 'id name Rogue\noption name Threads type spin\noption name Book File type string\nuciok\n' ;;
                isready) echo readyok ;;
                protover*) echo 'feature myname="Rogue" done=1' ;;
                go*) {on_go} ;;
                quit) exit ;;
            esac
        done"#
    )
}

#[test]
fn an_opponent_that_misbehaves_loses_that_game_with_the_reason() {
    for (options, on_go, reason, termination) in [
        ("--grace 0.1", "sleep 600", "Rogue hung or ran out of time", "time forfeit"),
        ("--grace 0.1", "yes info", "Rogue hung or ran out of time", "time forfeit"),
        ("", "exit 3", "Rogue crashed", "abandoned"),
        ("", "echo bestmove a1a8", "Rogue made the illegal move `a1a8`", "rules infraction"),
        ("", "echo 'bestmove }[x'", "Rogue made the illegal move `}[x`", "rules infraction"),
        ("--protocol xboard", "echo move 0000", "the illegal move `0000`", "rules infraction"),
        ("--protocol xboard", "echo Illegal move", "refused a legal move", "rules infraction"),
    ] {
        let lab = Lab::new();
        lab.write("engine", &rogue(on_go));
        let job = "match --opponent sh~engine --depth 1 --games 2 --threads 1 --pgn out";
        let result = lab.run(&format!("{job} {options}"));
        assert_eq!(result["wins"], 2, "{on_go}");
        let played = games(&lab, "out");
        for (number, game) in ["1", "2"].into_iter().zip([&played[0], &played[1]]) {
            assert!(result["forfeits"][number].as_str().unwrap().contains(reason), "{result}");
            assert_eq!(game.tag("Termination"), Some(termination));
            assert!(game.to_string().contains(reason), "{game}");
        }
    }
}

#[test]
fn a_bare_king_wins_no_forfeit() {
    let lab = Lab::new();
    lab.write("opening", "8/8/3rk3/8/8/2K5/8/8 w - - 0 1");
    lab.write("engine", &rogue("sleep 600"));
    let job = "match --opponent sh~engine --openings opening --depth 1 --games 2 --grace 0.1";
    let result = lab.run(job);
    assert!(result["draws"] == 1 && result["wins"] == 1, "{result}");
    assert!(result["forfeits"]["1"].as_str().unwrap().ends_with("but cannot be mated"));
    assert_eq!(result["without_forfeits"]["games"], 0);
}

#[test]
fn an_opponent_is_told_its_options_its_clock_and_its_position() {
    let lab = Lab::new();
    lab.write("opening", "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1");
    lab.write("engine", &rogue("echo resign; echo bestmove"));
    let job =
        "match --opponent sh~engine --openings opening --games 2 --threads 1 --tc 30/1:05+0.5";
    lab.run(&format!("{job} --option book~file=my~book --board-mhz 0.001 --cycles-per-node 10"));
    let resigned =
        lab.run(&format!("{job} --protocol xboard --board-mhz 0.001 --cycles-per-node 10"));
    assert!(resigned["wins"] == 2 && resigned["forfeits"] == serde_json::json!({}), "{resigned}");
    let heard = lab.text("heard");
    for expected in [
        "setoption name Threads value 1\nsetoption name Book File value my book\n",
        "position fen 4k3/8/8/8/8/8/4P3/4K3 b - - 0 1\n\
         go wtime 65000 winc 500 btime 65000 binc 500 movestogo 30\n",
        "level 30 1:05 0.5\na2a3\nedit\n#\nKe1\nPe2\nc\nKe8\n.\nforce\ntime 6500\notim 6500\ngo\n",
    ] {
        assert!(heard.contains(expected), "{expected} is not in {heard}");
    }
    let unknown = lab.command(&format!("{job} --option Hash=1")).output().unwrap();
    assert!(String::from_utf8_lossy(&unknown.stderr).contains("it offers: Threads, Book File"));
}

#[test]
#[ignore = "needs the public test data"]
fn shared_data_openings_give_the_same_games_as_pgn_and_as_epd() {
    let (lab, data) = (Lab::new(), std::env::var("CELLMATE_DATA").unwrap());
    let positions = ["epd", "pgn"].map(|kind| {
        let mut job = lab.command(&format!("match --depth 1 --games 6 --pgn {kind} --openings"));
        let output = job.arg(format!("{data}/openings/8moves_4000.{kind}")).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        let after_book = |game: pgn::Game| {
            let book = game.main.plies.iter().take_while(|ply| ply.comments[0] == "book");
            book.fold(game.start.clone(), |position, ply| ply.after(&position))
        };
        Vec::from_iter(games(&lab, kind).into_iter().map(after_book))
    });
    assert_eq!((positions[0].len(), &positions[0]), (6, &positions[1]));
}
