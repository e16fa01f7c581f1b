//! The model mates a bare king against best defence, within the fifty-move rule.

use cellmate_engine::chess::{Driver, Game, Limits};
use cellmate_link::chess::Outcome;
use cellmate_model::chess::ChessModel;
use shakmaty::{Board, CastlingMode, Chess, Color, FromSetup, Position, Role, Setup, Square};

use crate::retrograde::Tablebase;

/// White's king and then its other men. A knight is last, and of two bishops the dark one.
fn white_men(position: &Chess) -> Vec<Square> {
    let mut men = Vec::from_iter(position.board().white());
    let (kings, knights) = (position.board().kings(), position.board().knights());
    men.sort_by_key(|&square| {
        (!kings.contains(square), knights.contains(square), square.is_dark())
    });
    men
}

fn has_unlike_bishops(men: &[Square]) -> bool {
    men.len() < 3 || men[1].is_light() && men[2].is_dark()
}

/// Of a position with Black to move.
fn moves_to_mate(table: &Tablebase, position: &Chess) -> Option<usize> {
    table.moves_to_mate(&white_men(position), position.board().king_of(Color::Black)?)
}

/// The least that White needs from a position in which it is to move.
fn best_play(table: &Tablebase, position: &Chess) -> Option<usize> {
    let after = position.legal_moves().into_iter().map(|m| position.clone().play(m).unwrap());
    after.filter_map(|next| moves_to_mate(table, &next)).min().map(|moves| moves + 1)
}

fn random_win(table: &Tablebase, roles: &[Role], random: &mut fastrand::Rng) -> Chess {
    loop {
        let mut squares = Square::ALL;
        random.shuffle(&mut squares);
        let men = roles.iter().map(|role| role.of(Color::White)).chain([Color::Black.king()]);
        let setup =
            Setup { board: Board::from_iter(squares.into_iter().zip(men)), ..Setup::empty() };
        if let Ok(position) = Chess::from_setup(setup, CastlingMode::Standard)
            && best_play(table, &position).is_some()
        {
            return position;
        }
    }
}

/// `longest` is the published longest mate, which checks the tablebase itself.
fn mates(roles: &[Role], longest: usize, nodes: u64, games: usize) {
    let table =
        Tablebase::solve(roles, |men| roles.contains(&Role::Knight) || has_unlike_bishops(men));
    assert_eq!(table.longest_mate(), longest);
    let mut driver = Driver::direct(ChessModel::default()).unwrap();
    let (mut random, mut slowest) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..games {
        let start = random_win(&table, roles, &mut random);
        let mut game = Game::new(start.clone());
        driver.new_game();
        while game.outcome() == Outcome::Ongoing {
            let position = game.position().clone();
            game.play(if position.turn().is_white() {
                driver.search(&game, &Limits::nodes(nodes)).unwrap().lines[0].moves[0]
            } else {
                let resistance = |&played: &shakmaty::Move| {
                    let next = position.clone().play(played).unwrap();
                    (!played.is_capture()).then(|| best_play(&table, &next)).flatten()
                };
                let moves = position.legal_moves().into_iter();
                moves.max_by_key(|played| resistance(played).unwrap_or(usize::MAX)).unwrap()
            });
        }
        assert_eq!(game.outcome(), Outcome::Checkmate, "from {}", start.board());
        slowest = slowest.max(game.moves().len().div_ceil(2));
    }
    println!("{roles:?}: {games} mates, the slowest in {slowest} moves");
}

/// The men, the longest mate, and the nodes for a move.
const ENDINGS: [(&[Role], usize, u64); 4] = [
    (&[Role::King, Role::Queen], 10, 100_000),
    (&[Role::King, Role::Rook], 16, 100_000),
    (&[Role::King, Role::Bishop, Role::Bishop], 19, 100_000),
    (&[Role::King, Role::Bishop, Role::Knight], 33, 500_000),
];

#[test]
fn with_a_queen_a_rook_or_two_minor_pieces() {
    ENDINGS.into_iter().for_each(|(roles, longest, nodes)| mates(roles, longest, nodes, 2));
}

#[test]
#[ignore = "takes minutes"]
fn from_fifty_positions_of_each() {
    ENDINGS.into_iter().for_each(|(roles, longest, nodes)| mates(roles, longest, nodes, 50));
}
