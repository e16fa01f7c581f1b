//! The web page's WebAssembly module. Each of the page's workers has an instance of it, and makes
//! that a console, a core or the inside view by its first call.

mod boundary;
mod calls;
mod console;
mod cores;
mod inside;

pub use calls::Worker;
