//! The SDRAM's controller, and the model of the chip that judges it.

mod chip;
mod controller;
