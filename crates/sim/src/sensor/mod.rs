//! The sensor board at its pins: the matrix and the LED strip.
