//! The DE10-Lite's smaller table and network, against the model in the same configuration.

use cellmate_engine::chess::{Driver, Limits, bench};
use cellmate_link::chess::Configuration;
use cellmate_model::chess::{ChessModel, Network};
use cellmate_sim::{designs::SmallChess, port::Simulated};

const SMALL: Configuration = Configuration { table_bits: 12, network_width: 16 };

#[test]
fn it_searches_as_the_model_does_with_and_without_a_loaded_network() {
    let mut gateware = Driver::direct(Simulated::<SmallChess>::default()).unwrap();
    let mut model = Driver::direct(ChessModel::new(SMALL)).unwrap();
    assert_eq!(gateware.configuration(), SMALL);

    let (mut network, mut random) = (Network::first_guess(16), fastrand::Rng::with_seed(1));
    network.feature_weights.fill_with(|| random.i8(-12..=16));
    network.output_weights.fill_with(|| random.i8(-20..=20));
    let results = [None, Some(&network)].map(|network| {
        let [found, expected] = [&mut gateware, &mut model].map(|driver| {
            driver.set_network(network).unwrap();
            let search = |game| driver.search(&game, &Limits::nodes(8_000)).unwrap().lines;
            Vec::from_iter(bench::games().step_by(4).map(search))
        });
        assert_eq!(found, expected);
        found
    });
    assert_ne!(results[0], results[1]);
}
