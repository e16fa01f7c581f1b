//! The link's gateware from the UART pins to the command port. Behind it are the chess model and,
//! in the second core's place, a counter.

use std::time::Duration;

use cellmate_model::chess::ChessModel;
use cellmate_sim::{
    board::{Picoseconds, Socket, ToCore, Uart, picoseconds},
    designs::Link,
};

use crate::{
    cable::Machine,
    twin::{Counter, Twin},
};

/// The period of the clock in link.f.
const CYCLE: Picoseconds = 200_000;

#[derive(Default)]
pub struct LinkRig {
    pub design: Link,
    pub uart: Uart,
    pub chess: Twin<ChessModel>,
    pub counter: Twin<Counter>,
    now: Picoseconds,
}

impl LinkRig {
    pub fn new() -> Self {
        let mut rig = Self::default();
        rig.design.eval();
        rig.reset();
        rig
    }

    fn cycle(&mut self, reset: bool) {
        let design = &mut self.design;
        self.now += CYCLE;
        design.set_uart_rx_i(self.uart.step(self.now, design.uart_tx_o()));
        design.set_rst_i(reset);
        let chess = design.game_o() == 0;
        let outputs = if chess { self.chess.outputs } else { self.counter.outputs };
        design.set_request_ready_i(outputs.request_ready);
        design.set_response_valid_i(outputs.response.is_some());
        design.set_response_i(outputs.response.unwrap_or_default());
        design.set_clk_i(false);
        design.eval();
        let inputs = |chosen: bool| ToCore {
            reset,
            request: (chosen && design.request_valid_o()).then(|| design.request_o()),
            response_ready: chosen && design.response_ready_o(),
            peek_ply: None,
        };
        self.chess.tick(inputs(chess));
        self.counter.tick(inputs(!chess));
        design.set_clk_i(true);
        design.eval();
    }
}

impl Machine for LinkRig {
    fn run(&mut self, time: Duration) {
        (0..picoseconds(time) / CYCLE).for_each(|_| self.cycle(false));
    }

    fn reset(&mut self) {
        (0..4).for_each(|_| self.cycle(true));
    }

    fn uart(&mut self) -> &mut Uart {
        &mut self.uart
    }

    fn is_quiet(&self) -> bool {
        self.uart.idle_for(self.now) > 200 * CYCLE
    }
}
