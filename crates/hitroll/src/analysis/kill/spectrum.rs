//! Hits to kill for damage on a lattice, through its Fourier transform.
//!
//! The transform of the total of `k` hits is the `k`th power of one hit's, so no earlier total is
//! needed, and the longer the fight the fewer frequencies still count. Whether the total is below
//! the health is a square wave, which is exact as long as the total stays within half its period.

use std::f64::consts::PI;

use super::{Hits, first_where, lattice::Lattice};
use crate::analysis::{AnalysisError, limits};

/// Probabilities below exp(-TAIL), about 1e-15, are dropped.
const TAIL: f64 = 34.5;

const LOWER: &str = "lower the health";

type Complex = [f64; 2];

/// The numbers of hits at which the kill is in doubt.
pub(super) struct Plan<'a> {
    lattice: &'a Lattice,
    lethal: f64,
    /// The probability that a hit is on the lattice, and does not kill outright.
    on_lattice: f64,
    first: u64,
    last: u64,
    /// How many steps the total can then be from the health.
    pub reach: f64,
}

impl<'a> Plan<'a> {
    pub fn new(lattice: &'a Lattice, lethal: f64) -> Result<Self, AnalysisError> {
        let expect = |of: &dyn Fn(f64) -> f64| lattice.steps.iter().map(|&(n, p)| of(n as f64) * p).sum::<f64>();
        let total = expect(&|_| 1.0);
        let mean = expect(&|steps| steps) / total;
        let variance = expect(&|steps| (steps - mean) * (steps - mean)) / total;
        let widest = lattice.steps.last().map_or(0.0, |&(steps, _)| steps as f64);
        // Bernstein's inequality, for hits that are never more than `furthest` to one side of their mean.
        let stray = |hits: f64, furthest: f64| {
            let skew = furthest * TAIL / 3.0;
            skew + (skew * skew + 2.0 * hits * variance * TAIL).sqrt()
        };
        let most = |hits: f64| (hits * mean + stray(hits, widest - mean)).min(hits * widest);
        let least = |hits: f64| (hits * mean - stray(hits, mean)).max(0.0);

        // Adding up the probabilities leaves them a few digits off.
        let on_lattice = if total > 1.0 - 1e-10 { 1.0 } else { total };
        let mut plan = Self { lattice, lethal, on_lattice, first: 1, last: 1, reach: 0.0 };
        let bound = (TAIL / libm::log(on_lattice).abs()).ceil().clamp(1.0, limits::HITS as f64 + 1.0) as u64;
        plan.last = first_where(1, bound, |hits| least(hits as f64) >= plan.lethal_steps(hits));
        limits::check(plan.last as f64, limits::HITS, "the number of hits that this health takes", LOWER)?;
        plan.first = first_where(1, plan.last, |hits| most(hits as f64) >= plan.lethal_steps(hits));
        let above = most(plan.last as f64) - plan.lethal_steps(plan.last) + 1.0;
        if plan.first < plan.last {
            plan.reach = above.max(plan.lethal_steps(plan.first) - least(plan.first as f64));
        }
        Ok(plan)
    }

    /// The total of steps that kills in this many hits.
    fn lethal_steps(&self, hits: u64) -> f64 {
        ((self.lethal - hits as f64 * self.lattice.base) / self.lattice.unit).ceil()
    }

    pub fn run(&self) -> Result<Hits, AnalysisError> {
        let (mut alive, work) = if self.first < self.last { self.below_lethal()? } else { (Vec::new(), 1) };
        let mut first = self.first;
        if self.on_lattice < 1.0 {
            alive.splice(0..0, (1..std::mem::replace(&mut first, 1)).map(|_| 1.0));
        }
        let (mut spared, mut before) = (1.0, 1.0);
        for alive in &mut alive {
            spared *= self.on_lattice;
            // Rounding must not raise the dead.
            before = (*alive * spared).clamp(0.0, before);
            *alive = before;
        }
        Ok(Hits { first, work: work + alive.len(), alive, grid: None })
    }

    /// The chance that the total is not yet lethal, for each number of hits in doubt, and the work done.
    fn below_lethal(&self) -> Result<(Vec<f64>, usize), AnalysisError> {
        let size = (self.reach.ceil() as usize).max(2).next_power_of_two();
        // A square wave has only odd frequencies. Turning the input by half a bin picks those out.
        let mut transform = vec![[0.0; 2]; size];
        let total: f64 = self.lattice.steps.iter().map(|&(_, probability)| probability).sum();
        for &(steps, probability) in &self.lattice.steps {
            let [re, im] = turn(PI * (steps % (2 * size as u64)) as f64 / size as f64);
            let bin = &mut transform[steps as usize % size];
            *bin = [bin[0] + re * probability / total, bin[1] + im * probability / total];
        }
        fourier(&mut transform);

        let mut below = vec![0.5; (self.last - self.first) as usize];
        // The wave changes sign half a step short of the lethal total, so these are in half steps.
        let edges: Vec<_> = (self.first..self.last).map(|hits| 2 * self.lethal_steps(hits) as i64 - 1).collect();
        // A hit takes the base off the lethal total: this many half steps, or a whole step more.
        let fall = 2 * (self.lattice.base / self.lattice.unit) as i64;
        let mut work = size / 2;
        let faintest = libm::exp(-2.0 * TAIL / self.first as f64);
        for (bin, &[re, im]) in transform[..size / 2].iter().enumerate() {
            if re * re + im * im <= faintest {
                continue;
            }
            let (decay, angle) = (libm::log(re * re + im * im).min(0.0) / 2.0, libm::atan2(im, re));
            let (frequency, quarter) = (2 * bin as u64 + 1, PI / (2 * size) as f64);
            let weight = 1.0 / (size as f64 * libm::sin(quarter * frequency as f64));
            // Whole turns are dropped exactly.
            let shift = |edge: i64| quarter * (frequency.wrapping_mul(edge as u64) & (4 * size as u64 - 1)) as f64;
            let strides = [0, 2].map(|more| times([re, im], turn(shift(fall.wrapping_add(more)))));
            let (mut term, mut edge_before) = ([0.0; 2], 0i64);
            let counting =
                below.iter_mut().zip(&edges).zip(self.first..).take_while(|&(_, k)| k as f64 * decay > -TAIL);
            for ((below, &edge), hits) in counting {
                // Each term is one product away from the last. It is worked out afresh before rounding can build up.
                let follows = !(hits - self.first).is_multiple_of(32);
                let more = std::mem::replace(&mut edge_before, edge).wrapping_sub(edge).wrapping_sub(fall);
                term = if follows && (more == 0 || more == 2) {
                    times(term, strides[more as usize / 2])
                } else {
                    let size = libm::exp(hits as f64 * decay);
                    turn(hits as f64 * angle - shift(edge)).map(|part| part * size)
                };
                *below -= weight * term[1];
                work += 1;
            }
            limits::check(work as f64, 8 * limits::TOTALS, "the number of steps that this health takes", LOWER)?;
        }
        Ok((below, work))
    }
}

fn turn(angle: f64) -> Complex {
    let (sine, cosine) = libm::sincos(angle);
    [cosine, sine]
}

#[inline]
fn times(a: Complex, b: Complex) -> Complex {
    [a[0] * b[0] - a[1] * b[1], a[0] * b[1] + a[1] * b[0]]
}

/// The fast Fourier transform, with a positive exponent, of a power of two of numbers. It takes its
/// sines from `libm`, so that answers are the same on every platform.
fn fourier(numbers: &mut [Complex]) {
    let size = numbers.len();
    for index in 0..size {
        let mirrored = index.reverse_bits() >> (usize::BITS - size.ilog2());
        if index < mirrored {
            numbers.swap(index, mirrored);
        }
    }
    let mut turns = vec![[1.0, 0.0]];
    for half in (0..size.ilog2()).map(|level| 1 << level) {
        if half > 1 {
            // Each level puts a new turn between the last level's, which costs one sine instead of `half`.
            let step = turn(PI / half as f64);
            turns = turns.iter().flat_map(|&known| [known, times(known, step)]).collect();
        }
        for (low, high) in numbers.chunks_exact_mut(2 * half).map(|chunk| chunk.split_at_mut(half)) {
            for ((a, b), &turn) in low.iter_mut().zip(high).zip(&turns) {
                let turned = times(*b, turn);
                (*a, *b) = ([a[0] + turned[0], a[1] + turned[1]], [a[0] - turned[0], a[1] - turned[1]]);
            }
        }
    }
}
