//! Figures from a simulation, with how far they can be trusted.

/// Standard errors to either side that cover 95%.
const Z: f64 = 1.959_963_984_540_054;

/// A simulated figure and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// What the simulation gave.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Estimate {
    /// A percentage, with Wilson's interval, which stays sound near 0 and 100.
    pub(super) fn percentage(successes: u32, trials: u32) -> Self {
        let (n, share) = (f64::from(trials), f64::from(successes) / f64::from(trials));
        let scale = 1.0 + Z * Z / n;
        let centre = (share + Z * Z / (2.0 * n)) / scale;
        let margin = Z * (share * (1.0 - share) / n + Z * Z / (4.0 * n * n)).sqrt() / scale;
        let (low, high) = ((centre - margin).clamp(0.0, share), (centre + margin).clamp(share, 1.0));
        Self { value: 100.0 * share, low: 100.0 * low, high: 100.0 * high }
    }
}

/// A running mean and variance, by Welford's method.
#[derive(Clone, Copy, Default)]
pub(super) struct Samples {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Samples {
    pub fn add(&mut self, sample: f64) {
        self.count += 1.0;
        let off = sample - self.mean;
        self.mean += off / self.count;
        self.squares += off * (sample - self.mean);
    }

    /// The mean, once there are two samples to judge it by.
    pub fn mean(self) -> Option<Estimate> {
        let margin = Z * (self.squares / (self.count - 1.0) / self.count).sqrt();
        (self.count >= 2.0).then_some(Estimate { value: self.mean, low: self.mean - margin, high: self.mean + margin })
    }
}
