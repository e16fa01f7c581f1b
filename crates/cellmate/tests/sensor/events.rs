//! Files of events, and the PGN file.

use std::fs;

use crate::{FOOLS_MATE, Folder};

const RECORD: &str = "--events game.txt --pgn games.pgn";

impl Folder {
    #[track_caller]
    fn play(&self, words: &str, arguments: &str) -> String {
        self.script(words);
        let output = self.board(&format!("{RECORD} {arguments}")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn refusal(&self, arguments: &str) -> String {
        let output = self.board(arguments).env_remove("DISPLAY").output().unwrap();
        assert!(!output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

#[test]
fn the_last_move_settles_and_idle_time_is_skipped() {
    let folder = Folder::new();
    let events = "\u{feff}# Slow play\r\n1500 lift e2\r\n1900\tPLACE E4 # best\r\n\r\n";
    folder.write("game.txt", &format!("{events}999999999000 lift e7\r\n999999999400 place e5"));
    let output = folder.board(RECORD).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "1. e4\n1... e5\n");
    assert_eq!(folder.games(), ["1. e4 e5 *"]);
}

#[test]
fn a_mate_has_its_result_and_a_second_game_follows_it() {
    let folder = Folder::new();
    let said = folder.play(&format!("{FOOLS_MATE} -h4 +d8 -g4 +g2 -e5 +e7 -f3 +f2 -d2 +d4"), "");
    assert!(said.ends_with("2... Qh4#\n0-1 by checkmate\nNew game\n1. d4\n"), "{said}");
    assert_eq!(folder.games(), ["1. f3 e5 2. g4 Qh4# 0-1", "1. d4 *"]);
}

#[test]
fn white_stays_on_the_first_two_ranks() {
    let folder = Folder::new();
    assert_eq!(folder.play("-e7 +e5", ""), "");
    assert_eq!(folder.games(), ["*"]);
}

#[test]
fn a_piece_placed_on_another_is_a_swap_that_no_sensor_sees() {
    let folder = Folder::new();
    folder.play("-e2 +e4 -d7 +d5 -e4 +d5", "");
    assert_eq!(folder.games(), ["1. e4 d5 *"]);
}

#[test]
fn a_bad_line_is_refused_with_its_number_before_anything_is_written() {
    let folder = Folder::new();
    for (line, cause) in [
        ("2000 place", "`2000 place` is not a time, `lift` or `place`, and a square"),
        ("2.5 place e4", "`2.5` is not a time in whole milliseconds"),
        ("99999999999999999999 place e4", "`99999999999999999999` is not a time"),
        ("900 place e4", "the time 900 is earlier than the 1000 before it"),
        ("2000 drop e4", "`drop` is neither `lift` nor `place`"),
        ("2000 place i9", "`i9` is not a square"),
        ("2000 lift e2", "there is no piece to lift on e2"),
    ] {
        folder.write("game.txt", &format!("1000 lift e2\n\n{line}\n"));
        let refusal = folder.refusal(RECORD);
        assert!(refusal.contains(&format!("game.txt:3: {cause}")), "{refusal}");
        assert_eq!(folder.pgn(), "");
    }
}

#[test]
fn an_unfinished_game_is_resumed_with_its_notes_and_earlier_games_are_kept() {
    let folder = Folder::new();
    let earlier = "% club night\n[White \"Zoë\"]\n\n1.d4   d5 1/2-1/2\n\n";
    folder.write("games.pgn", &format!("{earlier}[White \"Ada\"]\n\n1. e4 {{bold}} e5 2. f4 *\n"));
    assert!(folder.play("-f4 +f2 -g1 +f3", "").starts_with("Resuming the game at move 2\n"));
    let pgn = folder.pgn();
    assert!(pgn.starts_with(earlier) && pgn.contains("Ada"), "{pgn}");
    assert!(pgn.ends_with("1. e4 { bold } 1... e5 2. Nf3 *\n\n"), "{pgn}");
}

#[test]
fn a_new_game_leaves_the_unfinished_one_in_the_file() {
    let folder = Folder::new();
    folder.play("-e2 +e4", "");
    folder.play("-g1 +f3", "--new");
    // These events cannot follow 1. Nf3.
    folder.play("-g1 +h3", "");
    folder.play("", "--new");
    assert_eq!(folder.games(), ["1. e4 *", "1. Nf3 *", "1. Nh3 *"]);
}

#[test]
fn a_game_from_a_position_is_resumed() {
    let folder = Folder::new();
    folder.write("games.pgn", "[FEN \"7k/P7/8/8/8/8/8/K7 w - - 0 60\"]\n\n*\n");
    folder.play("-a7 -a1 +a1 +a8", "");
    assert_eq!(folder.games(), ["60. a8=N 1/2-1/2"]);
}

#[test]
fn a_file_that_is_not_pgn_is_left_alone() {
    let folder = Folder::new();
    folder.script("-e2 +e4");
    for text in ["Dear diary,\n", "1. e4 e5 2. Ke3 *\n"] {
        folder.write("games.pgn", text);
        assert!(folder.refusal(RECORD).contains("left alone"));
        assert_eq!(folder.pgn(), text);
    }
    assert!(folder.refusal("--events game.txt --pgn no/games.pgn").contains("cannot be written"));
}

#[test]
fn earlier_games_keep_their_bytes_and_a_mate_outlives_its_take_back() {
    let folder = Folder::new();
    let earlier = b"[White \"\xd2\xe0\xeb\xfc\"]\r\n\r\n1. e4 e5 2. Ke3 1-0\r\n\r\n";
    fs::write(folder.path("games.pgn"), earlier).unwrap();
    folder.play(&format!("{FOOLS_MATE} -h4 +d8 -d7 +d5"), "");
    let pgn = fs::read(folder.path("games.pgn")).unwrap();
    fs::write(folder.path("games.pgn"), pgn.strip_prefix(earlier).unwrap()).unwrap();
    assert_eq!(folder.games(), ["1. f3 e5 2. g4 Qh4# 0-1", "1. f3 e5 2. g4 d5 *"]);
}

#[test]
fn with_no_file_named_the_game_goes_to_the_data_folder() {
    let folder = Folder::new();
    folder.script("-e2 +e4");
    assert!(folder.board("--events game.txt").output().unwrap().status.success());
    let saved = fs::read_dir(folder.path("cellmate/games")).unwrap().next().unwrap().unwrap();
    assert!(fs::read_to_string(saved.path()).unwrap().ends_with("\n1. e4 *\n\n"));
}

#[test]
fn the_engine_replies_and_its_move_is_recorded_once_made() {
    let folder = Folder::new();
    let said =
        folder.play("-f2 +f3 -e7 +e5 -g2 +g4", "") + &folder.play("", "--mode white --depth 2");
    assert!(said.ends_with("Cellmate chooses 2... Qh4#\n"), "{said}");
    assert_eq!(folder.games(), ["1. f3 e5 2. g4 *"]);
    folder.play("-d8 +h4", "--mode white --depth 2");
    assert_eq!(folder.games(), ["1. f3 e5 2. g4 Qh4# 0-1"]);

    assert!(folder.play("", "--mode black --movetime 20").starts_with("Cellmate chooses 1. "));
}

#[test]
fn a_picture_shows_the_targets() {
    let folder = Folder::new();
    folder.play("-e2", "--picture board.png");
    let file = std::io::BufReader::new(fs::File::open(folder.path("board.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let side = reader.next_frame(&mut pixels).unwrap().width as usize;
    let strongest = |file: usize, rank: usize| {
        let pixel = &pixels[3 * ((60 + 72 * (7 - rank)) * side + 60 + 72 * file)..][..3];
        ["red", "green", "blue"][(0..3).max_by_key(|&channel| pixel[channel]).unwrap()]
    };
    assert_eq!([strongest(4, 2), strongest(4, 3), strongest(4, 4)], ["green", "green", "blue"]);
}

#[test]
fn what_is_missing_is_named() {
    let folder = Folder::new();
    assert!(folder.refusal("--events nothing.txt").contains("nothing.txt"));
    assert!(folder.refusal("--port nothing").contains("nothing"));
    assert!(folder.refusal("--set brightness=0").contains("brightness from 1 to 100"));
    if cfg!(target_os = "linux") {
        assert!(folder.refusal("").contains("--events FILE"));
    }
}

#[test]
fn the_kings_signal_a_result_which_is_no_move() {
    let opening = "-d2 +d4 -d7 +d6 -e1 +d2 -e8 +d7 -d2 +d3 -d7 +c6";
    for (kings, said) in [
        ("-d3 +e4 -c6 +d5", "1-0 by resignation"),
        ("-d3 +e4 -c6 +e5", "1/2-1/2 by agreement"),
        ("-d4 -d3 +d4 -c6 +e5", "0-1 by resignation"),
    ] {
        let folder = Folder::new();
        let told = folder.play(&format!("{opening} {kings}"), "");
        assert_eq!(told.lines().last(), Some(said));
        let (result, _) = said.split_once(' ').unwrap();
        assert_eq!(folder.games(), [format!("1. d4 d6 2. Kd2 Kd7 3. Kd3 Kc6 {result}")]);
    }
}

#[test]
fn a_rook_on_the_square_of_its_king_is_no_move() {
    let folder = Folder::new();
    folder.play("-e2 +e4 -e7 +e5 -g1 +f3 -b8 +c6 -f1 +c4 -f8 +c5 -e1 +g1 -h1 +e1", "");
    assert_eq!(folder.games(), ["1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 *"]);
}

#[test]
fn two_taps_of_the_king_get_a_hint_at_full_strength() {
    for arguments in ["--depth 2", "--depth 2 --mode black --skill 0"] {
        let folder = Folder::new();
        folder.write("games.pgn", "1. f3 e5 2. g4 *\n");
        folder.write("game.txt", "1000 lift e8\n1300 place e8\n1600 lift e8\n1900 place e8\n");
        let output = folder.board(&format!("{RECORD} {arguments}")).output().unwrap();
        let said = String::from_utf8(output.stdout).unwrap();
        assert!(said.ends_with("Cellmate suggests 2... Qh4#\n"), "{said}");
        assert_eq!(folder.games(), ["1. f3 e5 2. g4 *"]);
    }
}
