//! A whole board at its pins: the UART, the LCD and the bus.
