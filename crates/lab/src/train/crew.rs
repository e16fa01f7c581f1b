//! Threads that share each batch.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::Scope;

use bulletformat::ChessBoard;

use super::pass::{self, BATCH, Objective, Sums, Weights};

/// A smaller share would cost more to hand over than to compute.
const LEAST_SHARE: usize = 256;

struct Task {
    weights: Arc<Weights>,
    boards: Vec<ChessBoard>,
    learn: bool,
}

/// The calling thread and its helpers, which end when this is dropped.
pub struct Crew<'a> {
    objective: &'a Objective,
    helpers: Vec<(Sender<Task>, Receiver<Sums>)>,
}

impl<'a> Crew<'a> {
    pub fn start(scope: &'a Scope<'a, '_>, objective: &'a Objective, threads: usize) -> Self {
        let helper = |_| {
            let ((assign, tasks), (report, results)) = (mpsc::channel::<Task>(), mpsc::channel());
            scope.spawn(move || {
                tasks.iter().try_for_each(|Task { weights, boards, learn }| {
                    report.send(pass::run(&weights, objective, &boards, learn)).map_err(drop)
                })
            });
            (assign, results)
        };
        Self { objective, helpers: (1..threads.min(BATCH / LEAST_SHARE)).map(helper).collect() }
    }

    /// Like [`pass::run`].
    pub fn run(&self, weights: &Arc<Weights>, boards: &[ChessBoard], learn: bool) -> Sums {
        let mut shares = boards.chunks(boards.len().div_ceil(self.helpers.len() + 1).max(1));
        let own = shares.next().unwrap_or_default();
        let busy = &self.helpers[..shares.len()];
        for ((assign, _), share) in busy.iter().zip(shares) {
            let task = Task { weights: Arc::clone(weights), boards: share.to_vec(), learn };
            assign.send(task).expect("a helper lives as long as its crew");
        }
        let mut sums = pass::run(weights, self.objective, own, learn);
        for (_, results) in busy {
            sums.add(&results.recv().expect("a helper answers every task"));
        }
        sums
    }
}
