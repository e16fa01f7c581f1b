//! The console at its pins: the monitor and the mouse.
