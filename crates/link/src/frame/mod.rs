//! Requests and responses on a serial line.
