//! Interval arithmetic: bounds that a formula stays within, whatever its inputs are.

/// From `low` to `high`, either of which may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY };

    pub fn point(number: f64) -> Self {
        Self { low: number, high: number }
    }

    /// The least interval that holds `numbers`. If there are none, or one is not a number, nothing is known.
    pub fn around(numbers: impl IntoIterator<Item = f64>) -> Self {
        let known = |number: f64| if number.is_nan() { Self::ANY } else { Self::point(number) };
        numbers.into_iter().map(known).reduce(Self::or).unwrap_or(Self::ANY)
    }

    pub fn or(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn is_point(self) -> bool {
        self.low == self.high
    }

    /// Applies a function that only rises, or only falls.
    pub fn map(self, function: impl Fn(f64) -> f64) -> Self {
        Self::around([function(self.low), function(self.high)])
    }

    /// Applies a function whose extremes are at the corners.
    pub fn corners(self, other: Self, function: impl Fn(f64, f64) -> f64) -> Self {
        self.map(|a| function(a, other.low)).or(self.map(|a| function(a, other.high)))
    }

    pub fn plus(self, other: Self) -> Self {
        Self::around([self.low + other.low, self.high + other.high])
    }

    pub fn times(self, other: Self) -> Self {
        // An infinite end stands for large numbers, and 0 times any of them is 0.
        self.corners(other, |a, b| if a == 0.0 || b == 0.0 { 0.0 } else { a * b })
    }

    pub fn over(self, other: Self) -> Self {
        if other.low > 0.0 || other.high < 0.0 {
            self.corners(other, |a, b| if b.is_infinite() { 0.0 } else { a / b })
        } else {
            Self::ANY
        }
    }

    pub fn power(self, other: Self) -> Self {
        if self.low >= 0.0 { self.corners(other, libm::pow) } else { Self::ANY }
    }

    pub fn abs(self) -> Self {
        let size = self.map(f64::abs);
        if self.low < 0.0 && self.high > 0.0 { size.or(Self::point(0.0)) } else { size }
    }
}
