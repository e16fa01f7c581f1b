//! Runs the simulated board, and carries bytes between its UART and the terminal.

use std::{
    io::{self, Write},
    process::ExitCode,
    thread,
    time::Duration,
};

use anyhow::Context;

use super::terminal::Terminal;

/// Simulated time between two looks at the terminal: two bytes.
const SLICE: Duration = Duration::from_micros(20);

/// A board with nothing to do takes this much wall time for a slice, and so hardly any processor.
const NAP: Duration = Duration::from_millis(5);

/// Bytes that may wait for the UART before a writer must wait too.
const BACKLOG: usize = 4096;

pub fn serve(print_lcd: bool) -> anyhow::Result<ExitCode> {
    let mut terminal = Terminal::open().context("cannot make a pseudo-terminal")?;
    let mut board = cellmate_sim::board::ulx3s();
    board.start();
    writeln!(io::stdout(), "{}", terminal.path())?;
    let mut shown = board.lcd.text();
    loop {
        if board.uart.to_board.len() < BACKLOG {
            terminal.read(&mut board.uart.to_board)?;
        }
        board.run(SLICE);
        terminal.write(board.uart.from_board.make_contiguous())?;
        board.uart.from_board.clear();

        if print_lcd && board.is_lcd_quiet() && board.lcd.text() != shown {
            shown = board.lcd.text();
            writeln!(io::stdout(), "|{}|{}|", shown[0], shown[1])?;
        }
        // The display takes its time to start, and only a reader of it needs to wait.
        let lcd_done = !print_lcd || board.is_lcd_quiet() && !shown[0].trim().is_empty();
        if board.is_link_quiet() && lcd_done {
            terminal.release()?;
            thread::sleep(NAP);
        }
    }
}
