//! Figures to positions, with round ticks.

#[derive(Clone, Copy)]
pub struct Scale {
    low: f64,
    high: f64,
    step: f64,
}

impl Scale {
    /// A scale that just holds `figures`, with about `ticks` ticks.
    pub fn around(figures: impl Iterator<Item = f64>, ticks: f64) -> Self {
        let (low, high) = figures.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
        let low = if low > high { 0.0 } else { low };
        let high = if high - low > 1e-9 * low.abs() { high } else { low + low.abs().max(1.0) };
        let rough = (high / ticks - low / ticks).max(f64::MIN_POSITIVE);
        let power = 10f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|digit| digit * power >= rough * 0.8).unwrap_or(10.0) * power;
        Self { low, high, step }
    }

    /// Widens it to end on ticks.
    pub fn rounded_out(self) -> Self {
        let [low, high] = [(self.low / self.step + 1e-9).floor(), (self.high / self.step - 1e-9).ceil()];
        Self { low: low * self.step, high: high * self.step, ..self }
    }

    /// How far along it a figure is, from 0 to 1.
    pub fn share(self, figure: f64) -> f64 {
        (figure / 2.0 - self.low / 2.0) / (self.high / 2.0 - self.low / 2.0)
    }

    pub fn ticks(self) -> impl Iterator<Item = f64> {
        const MOST: u32 = 50;
        let first = (self.low / self.step - 1e-9).ceil();
        let ticks = (0..MOST).map(move |index| (first + f64::from(index)) * self.step);
        ticks.take_while(move |tick| *tick <= self.high + self.step * 1e-9)
    }
}
