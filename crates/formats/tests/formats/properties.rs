use cellmate_formats::{
    epd, fen, notation,
    pgn::{self, Game, Ply, Variation},
};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use shakmaty::{CastlingMode, Chess, Move, Position};

use crate::{GAMES, SUITE, lines};

fn seeded() -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A sample with some stretches cut out or replaced.
fn damaged(sample: &'static str) -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![select(&b"{}()[]\"\\;%$.\n /-018kKpe"[..]), any::<u8>()];
    vec((any::<Index>(), 0..4usize, vec(byte, 0..3)), 1..5).prop_map(move |edits| {
        let mut bytes = sample.as_bytes().to_vec();
        for (place, cut, put) in edits {
            let start = place.index(bytes.len() - cut);
            bytes.splice(start..start + cut, put);
        }
        bytes
    })
}

/// The positions of a random game, each with the move played there.
fn random_game() -> impl Strategy<Value = Vec<(Chess, Move)>> {
    vec(any::<Index>(), 1..120).prop_map(|choices| {
        let mut position = Chess::default();
        let steps = choices.iter().map_while(|choice| {
            let legal = Some(position.legal_moves()).filter(|legal| !legal.is_empty())?;
            let step = (position.clone(), *choice.get(&legal));
            position.play_unchecked(step.1);
            Some(step)
        });
        steps.collect()
    })
}

fn reread(game: &Game) -> Game {
    let text = game.to_string();
    let entries: Vec<_> = pgn::Reader::new(lines(text.as_bytes())).map(Result::unwrap).collect();
    assert_eq!(entries.len(), 1, "{text}");
    entries[0].game.clone()
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn positions_and_moves_survive_writing(steps in random_game()) {
        for (position, played) in steps {
            prop_assert_eq!(&fen::parse(&fen::format(&position))?.position, &position);
            for text in [notation::san(&position, played), played.to_uci(CastlingMode::Standard).to_string()] {
                prop_assert_eq!(notation::parse_move(&position, &text)?, played);
            }
        }
    }

    #[test]
    fn names_and_comments_stay_text(
        steps in random_game(),
        name in r#"["\\\[\]{} aé]{0,12}"#,
        comment in r#"[{}();%"\[\]1*-]{1,6}( [{}();%$aé\]]{1,6}){0,2}"#,
    ) {
        let (start, first) = steps[0].clone();
        let mut game = Game::new(start, steps.iter().map(|step| step.1));
        game.set_tag("White", name);
        let comments = vec![comment];
        let plies = vec![Ply { comments: comments.clone(), ..Ply::new(first) }];
        game.main.plies[0].variations.push(Variation { comments: comments.clone(), plies, afterword: comments });
        prop_assert_eq!(reread(&game), game);
    }

    #[test]
    fn what_is_read_from_damaged_games_is_written_back_whole(bytes in damaged(GAMES)) {
        for entry in pgn::Reader::new(lines(&bytes)).flatten() {
            let again = reread(&entry.game);
            prop_assert!(again.moves().eq(entry.game.moves()));
            prop_assert_eq!(reread(&again), again);
        }
    }

    #[test]
    fn a_damaged_suite_gives_only_legal_moves(bytes in damaged(SUITE)) {
        for epd::Row { record, .. } in epd::Reader::new(lines(&bytes)).flatten() {
            prop_assert!(record.best.iter().chain(&record.avoid).all(|m| record.position.is_legal(*m)));
        }
    }
}
