//! Whole searches through the driver, over a line that fails.

use std::time::Duration;

use cellmate_engine::chess::{Control, Driver, Found, Game, Limits, Watcher, bench};
use cellmate_model::chess::ChessModel;
use shakmaty::Position;

use crate::{
    cable::{Cable, LATENCY, Machine, State, Wiring},
    link_rig::LinkRig,
};

fn opening() -> Game {
    bench::games().next().unwrap()
}

fn outcome(found: Found) -> impl PartialEq + std::fmt::Debug {
    (found.lines, found.nodes)
}

fn clean(game: &Game, limits: &Limits) -> Found {
    Driver::direct(ChessModel::default()).unwrap().search(game, limits).unwrap()
}

/// Plays games with one byte in a thousand damaged. The tables carry over from move to move, so a
/// command that was lost or done twice would show in later searches too.
pub fn search_over_a_damaged_line(cable: &Cable<impl Machine>, searches: usize) {
    cable.state().damage_one_in = 1000;
    let mut driver = cable.driver();
    let mut judge = Driver::direct(ChessModel::default()).unwrap();
    let mut random = fastrand::Rng::with_seed(3);
    let mut starts = std::iter::repeat_with(bench::games).flatten();
    let mut game = starts.next().unwrap();
    for search in 0..searches {
        let limits = Limits::nodes(random.u64(50..600));
        let expected = judge.search(&game, &limits).unwrap();
        let best = expected.best().unwrap();
        let found = driver.search(&game, &limits).unwrap();
        assert_eq!(outcome(found), outcome(expected), "search {search}");
        game.play(best);
        if game.position().is_game_over() || game.moves().len() == 25 {
            game = starts.next().unwrap();
        }
    }
    let state = cable.state();
    println!("{searches} searches, {} bytes damaged, {:.1?} on the line", state.damaged, state.now);
    assert!(state.damaged as usize > searches / 3);
}

#[test]
fn a_thousand_searches_over_a_damaged_line_equal_the_clean_ones() {
    search_over_a_damaged_line(&Cable::new(LinkRig::new()), 1000);
}

#[test]
fn a_move_takes_one_round_trip() {
    let cable = Cable::new(LinkRig::new());
    let (mut driver, mut game) = (cable.driver(), opening());
    for _ in 0..2 {
        game.play(driver.search(&game, &Limits::nodes(100)).unwrap().best().unwrap());
    }
    let before = cable.state().now;
    driver.search(&game, &Limits::nodes(100)).unwrap();
    let took = cable.state().now - before;
    println!("a move took {took:?} on the line");
    assert!(took < 2 * LATENCY);
}

/// Does something to the line or the board, once, at the search's first line.
struct Mishap<'a, M>(&'a Cable<M>, Option<fn(&mut State<M>)>);

impl<M: Machine> Watcher for Mishap<'_, M> {
    fn progress(&mut self, _found: &Found) {
        if let Some(mishap) = self.1.take() {
            mishap(&mut self.0.state());
        }
    }

    fn control(&mut self) -> Control {
        assert!(self.0.state().now < Duration::from_secs(20), "the search hangs");
        Control::Go
    }
}

pub fn search_through_resets<M: Machine>(cable: &Cable<M>) {
    let (mut driver, game, limits) = (cable.driver(), opening(), Limits::nodes(3000));
    let mut mishap = Mishap(cable, Some(|state| state.machine.reset()));
    let found = driver.search_watched(&game, &limits, &mut mishap).unwrap();
    assert_eq!(outcome(found), outcome(clean(&game, &limits)));

    cable.state().machine.reset();
    let found = driver.search(&game, &limits).unwrap();
    assert_eq!(outcome(found), outcome(clean(&game, &limits)));
}

#[test]
fn a_search_outlasts_a_reset_during_it_or_before_it() {
    search_through_resets(&Cable::new(LinkRig::new()));
}

#[test]
fn a_pulled_cable_is_named_and_the_next_search_works_once_it_is_back() {
    type Pull = fn(&mut State<LinkRig>);
    let pulls: [(Pull, _, _); 2] = [
        (|state| state.wiring = Wiring::Cut, "does not answer", "does not answer"),
        (|state| state.wiring = Wiring::Unplugged, "was the cable pulled", "no such port"),
    ];
    for (pull, cause, later_cause) in pulls {
        let cable = Cable::new(LinkRig::new());
        let (mut driver, game, limits) = (cable.driver(), opening(), Limits::nodes(3000));
        let error = driver.search_watched(&game, &limits, &mut Mishap(&cable, Some(pull)));
        assert!(error.unwrap_err().to_string().contains(cause));
        assert!(driver.search(&game, &limits).unwrap_err().to_string().contains(later_cause));
        assert!(cable.state().now < Duration::from_millis(2500));

        cable.state().wiring = Wiring::Good;
        assert_eq!(outcome(driver.search(&game, &limits).unwrap()), outcome(clean(&game, &limits)));
    }
}
