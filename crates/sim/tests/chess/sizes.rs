//! Other sizes of table and network, against the model in the same configuration.

use cellmate_engine::chess::{Driver, Limits, Settings, bench};
use cellmate_link::chess::{Build, Configuration, Knob};
use cellmate_model::chess::{ChessModel, Network};
use cellmate_sim::{
    chess::ChessCore,
    designs::{SmallChess, ThreeSearches, WideChess, scrambled},
    port::Simulated,
    sdram::Sdram,
};

/// With the network that it starts with, with a loaded one, and with the first again.
fn searches_as_the_model_does(mut gateware: Driver, build: Build) {
    let mut model = Driver::direct(ChessModel::of(build)).unwrap();
    assert_eq!(gateware.build(), build);
    // A build runs the searches that it has, however many are asked for.
    let mut settings = Settings::default();
    settings.turn(Knob::SEARCHES, 4).unwrap();
    gateware.set_settings(&settings);
    model.set_settings(&settings);

    let mut network = Network::first_guess(build.configuration.network_width.into());
    let mut random = fastrand::Rng::with_seed(1);
    network.feature_weights.fill_with(|| random.i8(-12..=16));
    network.output_weights.fill_with(|| random.i8(-20..=20));
    let results = [None, Some(&network), None].map(|network| {
        let [found, expected] = [&mut gateware, &mut model].map(|driver| {
            driver.set_network(network).unwrap();
            let search = |game| driver.search(&game, &Limits::nodes(8_000)).unwrap().lines;
            Vec::from_iter(bench::games().step_by(4).map(search))
        });
        assert_eq!(found, expected);
        found
    });
    assert_ne!(results[0], results[1]);
    assert_eq!(results[0], results[2]);
}

#[test]
fn the_de10_lites_core_searches_as_the_model_does() {
    let gateware = Driver::direct(Simulated::<SmallChess, Sdram>::default()).unwrap();
    let configuration = Configuration { table_bits: 8, network_width: 8 };
    searches_as_the_model_does(gateware, Build::new(configuration, Build::MAX_MEMORY_BITS));
}

#[test]
fn from_random_bits_it_does_the_same() {
    scrambled(1, the_de10_lites_core_searches_as_the_model_does);
}

#[test]
fn a_core_of_three_searches_runs_them_as_the_model_does() {
    let gateware = Driver::direct(Simulated::<ThreeSearches, Sdram>::default()).unwrap();
    let configuration = Configuration { table_bits: 8, network_width: 8 };
    let mut build = Build::new(configuration, Build::MAX_MEMORY_BITS);
    build.searches = 3;
    searches_as_the_model_does(gateware, build);
}

#[test]
fn the_engines_core_evaluates_a_narrower_network_as_a_core_of_that_width_does() {
    let mut gateware = Driver::direct(ChessCore::default()).unwrap();
    for network in [Network::medium(), Network::narrow()] {
        let configuration = Configuration { table_bits: 8, network_width: network.width as u16 };
        let mut model = Driver::direct(ChessModel::new(configuration)).unwrap();
        gateware.set_network(Some(&network)).unwrap();
        for game in bench::games() {
            assert_eq!(gateware.evaluate(&game).unwrap(), model.evaluate(&game).unwrap());
        }
    }
}

#[test]
fn a_core_with_neurons_to_spare_searches_as_the_model_does() {
    let gateware = Driver::direct(Simulated::<WideChess>::default()).unwrap();
    let configuration = Configuration { table_bits: 8, network_width: 64 };
    searches_as_the_model_does(gateware, Build::new(configuration, 0));
}
