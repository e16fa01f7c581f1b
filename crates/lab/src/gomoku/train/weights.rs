//! Weights in floating point, which Adam moves until each is rounded for good.

/// Gradients far below this move a weight less, which keeps rare shapes near their start.
const DAMPING: f32 = 0.02;

/// A list of weights, in units of their last bit.
#[derive(Clone)]
pub struct Weights {
    pub values: Vec<f32>,
    pub gradients: Vec<f32>,
    moments: Vec<[f32; 2]>,
    /// The weights before this one are rounded, and move no more.
    rounded: usize,
    kind: Kind,
}

#[derive(Clone, Copy)]
pub struct Kind {
    /// The largest step.
    pub rate: f32,
    pub range: [f32; 2],
    /// Between these parts of the training the weights are rounded, first to last, so that those
    /// still free make up for it.
    pub rounding: [f32; 2],
    pub round: fn(f32) -> f32,
}

impl Weights {
    pub fn new(kind: Kind, values: impl IntoIterator<Item = f32>) -> Self {
        let values = Vec::from_iter(values);
        let (gradients, moments) = (vec![0.0; values.len()], vec![[0.0; 2]; values.len()]);
        Self { values, gradients, moments, rounded: 0, kind }
    }

    /// `rate` scales the kind's, and `done` is the part of the training that is over.
    pub fn step(&mut self, rate: f32, done: f32) {
        let Kind { range: [min, max], rounding: [first, last], round, .. } = self.kind;
        let rate = rate * self.kind.rate;
        for index in self.rounded..self.values.len() {
            // The offset keeps idle moments from becoming subnormal, which is slow.
            let gradient = std::mem::take(&mut self.gradients[index]) + 1e-12;
            let [mean, square] = &mut self.moments[index];
            *mean += 0.1 * (gradient - *mean);
            *square += 0.005 * (gradient * gradient - *square);
            let step = rate * *mean / (square.sqrt() + DAMPING * 0.01 / self.kind.rate);
            self.values[index] = (self.values[index] - step).clamp(min, max);
        }
        let due = ((done - first) / (last - first)).clamp(0.0, 1.0) * self.values.len() as f32;
        while self.rounded < due as usize {
            self.values[self.rounded] = round(self.values[self.rounded]);
            self.rounded += 1;
        }
    }

    /// The values as whole numbers, less those that the training started from.
    pub fn gains(&self, start: &Self) -> Vec<i32> {
        self.values.iter().zip(&start.values).map(|(now, then)| (now - then) as i32).collect()
    }

    pub fn whole(&self) -> Vec<i32> {
        self.values.iter().map(|&value| value as i32).collect()
    }
}
