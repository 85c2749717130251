//! A progress bar for long work. Short work shows none, and nor does a standard error that is no terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Something to tell the share that is done. The bar goes when it is dropped.
pub fn bar(label: &'static str) -> impl FnMut(f64) {
    const SHOWN_AFTER: Duration = Duration::from_millis(300);
    const STEPS: u32 = 1000;
    let (started, mut bar) = (Instant::now(), None);
    move |done| {
        if started.elapsed() >= SHOWN_AFTER {
            let bar = bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{prefix} {bar:40} {percent}%, {eta} left");
                let bar = ProgressBar::new(STEPS.into()).with_prefix(label).with_finish(ProgressFinish::AndClear);
                bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            });
            bar.set_position((done * f64::from(STEPS)) as u64);
        }
    }
}
