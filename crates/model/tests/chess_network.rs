//! The network's file, and its arithmetic against the definition.

use cellmate_link::chess::{
    Command, Configuration, Planes, Reply, Role, Score, Square, State, Tunable,
};
use cellmate_model::chess::{ChessModel, Network, NetworkError};

const KINGS_AND_PAWNS: [(u8, Role, bool); 4] = [
    (6, Role::King, false),
    (59, Role::King, true),
    (28, Role::Pawn, false),
    (41, Role::Pawn, true),
];

const WIDTHS: [usize; 5] = [8, 16, 32, 64, 128];

fn kings_and_pawns() -> Planes {
    let mut planes = Planes::default();
    for (square, role, black) in KINGS_AND_PAWNS {
        planes.put(Square::from_bits(square), role, black);
    }
    planes
}

fn random_network(width: usize, random: &mut fastrand::Rng) -> Network {
    let mut network = Network::first_guess(width);
    for weights in [&mut network.feature_weights, &mut network.biases, &mut network.output_weights]
    {
        weights.fill_with(|| random.i8(-30..=30));
    }
    let pools = Network::pools(width);
    for row in network.output_weights.chunks_mut(width) {
        (pools..width).for_each(|lane| row[lane] = row[lane - pools]);
    }
    network
}

#[test]
fn a_file_gives_back_its_network() {
    let mut random = fastrand::Rng::with_seed(1);
    for network in WIDTHS.map(|width| random_network(width, &mut random)) {
        assert_eq!(Network::from_bytes(&network.to_bytes()), Ok(network));
    }
    assert_eq!(Network::built_in().width, usize::from(Configuration::ENGINE.network_width));
}

#[test]
fn spare_neurons_change_no_evaluation() {
    let planes = kings_and_pawns();
    for (held, wider) in
        [(Network::narrow(), 16), (Network::medium(), 64), (Network::medium(), 128)]
    {
        assert_eq!(Network::preloaded(held.width), held);
        let wider = held.widened(wider).unwrap();
        assert_eq!(Network::from_bytes(&wider.to_bytes()).as_ref(), Ok(&wider));
        let score = |network: &Network| network.evaluate(planes, State::default());
        assert_eq!(score(&wider), score(&held));
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_cause() {
    let good = Network::first_guess(16).to_bytes();
    let with = |at: usize, byte: u8| {
        let mut bytes = good.clone();
        bytes[at] = byte;
        Network::from_bytes(&bytes).unwrap_err()
    };
    assert_eq!(with(0, b'X'), NetworkError::NotANetwork);
    assert_eq!(with(4, 3), NetworkError::Version(3));
    assert_eq!(with(4, 2), NetworkError::Shape { width: 16, buckets: 8 });
    assert_eq!(with(6, 17), NetworkError::Shape { width: 17, buckets: 8 });
    assert_eq!(with(5000, 1), NetworkError::Checksum);
    for length in (4..good.len()).step_by(97) {
        assert!(matches!(Network::from_bytes(&good[..length]), Err(NetworkError::Length { .. })));
    }
    let mut network = Network::first_guess(16);
    network.piece_square[4][0].end = -2048;
    assert_eq!(Network::from_bytes(&network.to_bytes()), Err(NetworkError::Value(-2048)));
}

#[test]
fn a_network_that_breaks_the_rules_of_the_pools_is_refused() {
    let (mut large, mut unshared) = (Network::first_guess(128), Network::first_guess(128));
    (large.feature_weights[31], large.feature_weights[32]) = (99, 32);
    unshared.output_weights[300] = 5;
    for (network, weight) in [(large, 32), (unshared, 5)] {
        assert_eq!(Network::from_bytes(&network.to_bytes()), Err(NetworkError::Value(weight)));
        assert_eq!(network.widened(128), None);
    }
    // It has too many output weights.
    assert_eq!(Network::first_guess(64).widened(128), None);
}

/// The score for White to move in an ending with kings and pawns alone, which is phase 0.
fn by_definition(network: &Network, pieces: &[(u8, Role, bool)]) -> i32 {
    let own_view = |square: u8, black: bool| usize::from(if black { square ^ 56 } else { square });
    let mut output = 0;
    for (half, viewer) in [false, true].into_iter().enumerate() {
        for lane in 0..network.width {
            let weight = |&(square, role, black): &(u8, Role, bool)| {
                let kind = 6 * usize::from(black != viewer) + role as usize - 1;
                let feature = kind * 64 + own_view(square, viewer);
                i32::from(network.feature_weights[feature * network.width + lane])
            };
            let neuron = i32::from(network.biases[lane]) + pieces.iter().map(weight).sum::<i32>();
            output += neuron.clamp(0, 127)
                * i32::from(network.output_weights[half * network.width + lane]);
        }
    }
    let value = |&(square, role, black): &(u8, Role, bool)| {
        let value = i32::from(network.piece_square[role as usize - 1][own_view(square, black)].end);
        if black { -value } else { value }
    };
    pieces.iter().map(value).sum::<i32>()
        + (output >> 6)
        + i32::from(Tunable::Tempo.default_value())
}

#[test]
fn a_core_of_any_width_evaluates_a_loaded_network_by_its_definition() {
    let mut random = fastrand::Rng::with_seed(2);
    let planes = kings_and_pawns();
    for width in WIDTHS {
        let network = random_network(width, &mut random);
        let mut model =
            ChessModel::new(Configuration { table_bits: 8, network_width: width as u16 });
        for command in network.commands().into_iter().chain(planes.commands(State::default())) {
            assert_eq!(model.ask(command), [Reply::Done]);
        }
        let expected = by_definition(&network, &KINGS_AND_PAWNS);
        assert_eq!(model.ask(Command::Evaluate), [Reply::Evaluation(Score(expected as i16))]);
        assert_eq!(network.evaluate(planes, State::default()), expected);
    }
}
