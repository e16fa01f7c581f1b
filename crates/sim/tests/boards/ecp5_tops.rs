//! The ECPIX-5 and the Colorlight i9 at their pins, with the chess core's gateware.

use std::time::Duration;

use cellmate_model::chess::ChessModel;
use cellmate_sim::{
    board::{Bench, BoardPins, LcdPins, Pins},
    designs,
};

use crate::engine_top::search_and_show;

macro_rules! ecp5_board {
    ($name:ident) => {
        #[derive(Default)]
        struct $name(designs::$name);

        impl BoardPins for $name {
            fn khz(&self) -> [u32; 3] {
                self.0.khz_o()
            }

            fn clock(&mut self, levels: u8) {
                self.0.set_clocks_i(levels);
                self.0.eval();
            }

            fn drive(&mut self, plls_locked: bool, reset_pressed: bool, uart_rx: bool) {
                self.0.set_settled_i(plls_locked);
                self.0.set_reset_ni(!reset_pressed);
                self.0.set_uart_rx_i(uart_rx);
            }

            fn pins(&self) -> Pins {
                let top = &self.0;
                let lcd = LcdPins { rs: top.lcd_rs_o(), e: top.lcd_e_o(), data: top.lcd_data_o() };
                Pins { uart_tx: top.uart_tx_o(), lcd, leds: top.leds_o() }
            }

            fn core_inputs(&self, _game: usize) -> [u32; 4] {
                self.0.to_chess_o()
            }

            fn set_core_outputs(&mut self, _game: usize, outputs: [u32; 5]) {
                self.0.set_from_chess_i(outputs);
            }
        }
    };
}
ecp5_board!(Ecpix5);
ecp5_board!(ColorlightI9);

fn board<Design: BoardPins>() -> Bench<Design> {
    Bench::new(vec![Box::new(designs::Chess::default())])
}

#[test]
fn the_ecpix5_searches_as_the_model_does_and_shows_its_line() {
    assert_eq!(search_and_show(board::<Ecpix5>(), ChessModel::of), 0b011);
}

#[test]
fn the_colorlight_i9_searches_as_the_model_does_and_shows_its_line() {
    assert_eq!(search_and_show(board::<ColorlightI9>(), ChessModel::of), 0b1);
}

#[test]
fn their_resets_put_the_leds_out() {
    fn check<Design: BoardPins>() {
        let mut machine = board::<Design>();
        machine.start();
        machine.reset_pressed = true;
        machine.run(Duration::from_micros(5));
        assert_eq!(machine.design.pins().leds, 0);
    }
    check::<Ecpix5>();
    check::<ColorlightI9>();
}
