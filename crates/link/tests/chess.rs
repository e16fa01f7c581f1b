//! The chess messages' wire form, which is a promise to every program that speaks it.

use cellmate_link::{
    Request, Response,
    chess::{Command, Move, Reply, Score, State, Tunable},
};

#[test]
fn the_documented_bytes_stay_the_same() {
    let e4: Move = "e2e4".parse().unwrap();
    let request = [7, 0x18, 0x0c, 0x07, 0, 0, 0, 0, 0, 0, 0, 0];
    assert_eq!(Command::Commit(e4).encode(7).to_bytes(), request);
    let best = Reply::Best { best: e4, score: Score(-2), nodes: 0x0102 };
    let response = [9, 0xa2, 0x0c, 0x07, 0xfe, 0xff, 0x02, 0x01, 0, 0, 0, 0];
    assert_eq!(best.encode(9).to_bytes(), response);
    assert_eq!(Reply::decode(Response::from_bytes(response)), Some(best));
    assert_eq!(State::START.to_bits(), 0x1e);
}

#[test]
fn whatever_decodes_encodes_to_the_same_meaning() {
    let mut random = fastrand::Rng::with_seed(1);
    let (mut commands, mut replies) = (0, 0);
    for _ in 0..20_000 {
        let mut bytes: [u8; 12] = std::array::from_fn(|_| random.u8(..));
        bytes[1] &= 0x3f;
        if let Ok(command) = Command::decode(Request::from_bytes(bytes)) {
            let again = Request::from_bytes(command.encode(0).to_bytes());
            assert_eq!(Command::decode(again), Ok(command));
            commands += 1;
        }
        if let Some(reply) = Reply::decode(Response::from_bytes(bytes)) {
            let again = Response::from_bytes(reply.encode(0).to_bytes());
            assert_eq!(Reply::decode(again), Some(reply));
            replies += 1;
        }
    }
    assert!(commands > 5000 && replies > 2000, "{commands} {replies}");
}

#[test]
fn moves_are_read_and_written_as_coordinates() {
    for text in ["a1h8", "e1h1", "b7a8n", "h2h1q"] {
        assert_eq!(text.parse::<Move>().unwrap().to_string(), text);
    }
    for text in ["", "e2", "e2e9", "i2e4", "a7a8k", "e2e4 ", "é2e4"] {
        assert!(text.parse::<Move>().is_err(), "{text}");
    }
}

#[test]
fn mate_distances_count_whole_moves() {
    let mate = |score: i16| Score(score).mate_in_moves();
    assert_eq!([1, 3].map(|plies| mate(Score::MATE - plies)), [Some(1), Some(2)]);
    assert_eq!([0, 2].map(|plies| mate(plies - Score::MATE)), [Some(0), Some(-1)]);
    assert_eq!(mate(8191), None);
}

#[test]
fn tunables_are_numbered_in_order_and_hold_their_defaults() {
    for (index, &tunable) in Tunable::ALL.iter().enumerate() {
        assert_eq!(tunable as usize, index);
        assert!(tunable.default_value() <= tunable.max_value(), "{tunable:?}");
    }
}
