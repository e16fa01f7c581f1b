//! The simulated board in a window, in real time.

use std::{
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};
use shakmaty::Board;

use super::{
    Table,
    picture::{self, SIDE},
    pieces::Pieces,
};
use crate::window::{Pointer, Window};

const FRAME_TIME: Duration = Duration::from_millis(15);

/// The table is laid only once there is a window for it.
pub fn run(lay_table: impl FnOnce() -> Result<Table>) -> Result<()> {
    let mut window = Window::open("Cellmate sensor board", SIDE, SIDE)
        .context("the simulated board needs a window, or --events FILE")?;
    let mut table = lay_table()?;
    let (opened, start) = (Instant::now(), table.board.now());
    let mut before = Pointer::default();
    let (mut drawn, mut pixels) = (None, Vec::new());
    while window.is_open() && !table.session.has_quit() {
        let pointer = window.pointer();
        let square = picture::square_at(pointer.x, pointer.y);
        if let Some(square) = square.filter(|_| pointer.left && !before.left) {
            table.touch(square);
        }
        if pointer.right && !before.right {
            table.pieces = Pieces::new(Board::new());
            table.board.set_occupied(table.pieces.standing.occupied().0);
        }
        before = pointer;

        table.board.run_until(start + opened.elapsed());
        table.session.poll(Duration::ZERO)?;
        table.exchange(false)?;

        let hand = table.pieces.in_hand(square).map(|_| (pointer.x, pointer.y));
        let scene = (table.board.colours(), table.pieces.standing.clone(), hand);
        if drawn.as_ref() != Some(&scene) {
            pixels = picture::draw(&scene.0, &table.pieces, hand);
            drawn = Some(scene);
        }
        window.show(&pixels)?;
        thread::sleep(FRAME_TIME);
    }
    Ok(())
}
