//! A core at the far end of a serial port.
