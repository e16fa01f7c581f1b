//! Units of work on several threads.

use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread;

use crate::Result;

/// Runs `work` on every unit, and hands each outcome to `finished` on the calling thread.
///
/// Each thread makes its own worker with `start`. After a break or an error no unit is begun, but
/// those under way are still handed over. Returns the first error.
pub fn run_units<W, T: Send>(
    units: impl Iterator<Item = u64> + Send,
    threads: usize,
    start: impl Fn() -> Result<W> + Sync,
    work: impl Fn(&mut W, u64) -> Result<T> + Sync,
    mut finished: impl FnMut(u64, T) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let queue = Mutex::new(Some(units));
    let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
    let next = || queue().as_mut()?.next();
    thread::scope(|scope| {
        let (sender, outcomes) = mpsc::channel();
        // Claiming a first unit here starts no more threads than there are units.
        let firsts: Vec<u64> = (0..threads.max(1)).map_while(|_| next()).collect();
        for first in firsts {
            let (sender, start, work) = (sender.clone(), &start, &work);
            scope.spawn(move || {
                let served = start().and_then(|mut worker| {
                    for unit in std::iter::once(first).chain(std::iter::from_fn(next)) {
                        let _ = sender.send(Ok((unit, work(&mut worker, unit)?)));
                    }
                    Ok(())
                });
                if let Err(error) = served {
                    let _ = sender.send(Err(error));
                }
            });
        }
        drop(sender);
        let mut result = Ok(());
        for outcome in outcomes {
            let flow = outcome.and_then(|(unit, outcome)| finished(unit, outcome));
            if !matches!(flow, Ok(ControlFlow::Continue(()))) {
                *queue() = None;
                result = result.and(flow.map(drop));
            }
        }
        result
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Error;

    #[test]
    fn every_unit_is_done_once() {
        let mut seen = Vec::new();
        let keep = |unit, square| {
            seen.push((unit, square));
            Ok(ControlFlow::Continue(()))
        };
        run_units(0..100, 3, || Ok(()), |(), unit| Ok(unit * unit), keep).unwrap();
        seen.sort_unstable();
        assert_eq!(seen, Vec::from_iter((0..100).map(|unit| (unit, unit * unit))));
    }

    #[test]
    fn an_error_ends_an_endless_job() {
        let work = |_: &mut (), unit| match unit {
            5 => Err(Error::Options("five".into())),
            _ => Ok(()),
        };
        let result = run_units(0.., 2, || Ok(()), work, |_, ()| Ok(ControlFlow::Continue(())));
        assert_eq!(result.unwrap_err().to_string(), "five");
    }
}
