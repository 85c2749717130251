//! Time and memory of one side of a comparison.

use std::time::Instant;

use anyhow::Result;
use cpu_time::ThreadTime;
use serde::Serialize;

use crate::allocator::Usage;

#[derive(Clone, Copy, Default)]
pub enum Clock {
    /// This thread's processor time, which other programs disturb least.
    #[default]
    Thread,
    /// The only fair clock for work that is spread over threads.
    Wall,
}

#[derive(Default)]
pub struct Meter {
    clock: Clock,
    seconds: Vec<f64>,
    bytes: isize,
    allocations: u64,
}

#[derive(Clone, Copy, Serialize)]
pub struct Figures {
    pub median_seconds: f64,
    pub p99_seconds: f64,
    /// Heap held at the end; unknown for a peer in another process.
    pub bytes: Option<usize>,
    pub allocations_per_sample: Option<f64>,
}

impl Meter {
    pub fn new(clock: Clock) -> Self {
        Self { clock, ..Self::default() }
    }

    /// Runs `job`, counting the memory that it keeps but not its time.
    pub fn untimed<T>(&mut self, job: impl FnOnce() -> T) -> T {
        let before = Usage::now();
        let result = job();
        self.bytes += Usage::now().bytes - before.bytes;
        result
    }

    /// Takes one sample: the time of `job`, divided among the `operations` that it performs.
    pub fn time(&mut self, operations: usize, job: impl FnOnce() -> Result<()>) -> Result<()> {
        let before = Usage::now();
        let elapsed = match self.clock {
            Clock::Thread => {
                let start = ThreadTime::now();
                job()?;
                start.elapsed()
            }
            Clock::Wall => {
                let start = Instant::now();
                job()?;
                start.elapsed()
            }
        };
        let after = Usage::now();
        self.bytes += after.bytes - before.bytes;
        self.allocations += after.allocations - before.allocations;
        self.seconds.push(elapsed.as_secs_f64() / operations as f64);
        Ok(())
    }

    pub fn figures(&self) -> Figures {
        Figures {
            bytes: Some(self.bytes.max(0) as usize),
            allocations_per_sample: Some(self.allocations as f64 / self.seconds.len() as f64),
            ..Figures::of_times(self.seconds.clone())
        }
    }
}

impl Figures {
    /// Summarises one or more samples, with percentiles by nearest rank.
    pub fn of_times(mut seconds: Vec<f64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        let percentile = |percent: usize| seconds[(seconds.len() * percent).div_ceil(100) - 1];
        Self { median_seconds: percentile(50), p99_seconds: percentile(99), bytes: None, allocations_per_sample: None }
    }
}
