//! Asks for memory before it is needed. A large world does not fit in the cache, and a miss takes
//! longer than testing a shape.

const CACHE_LINE: usize = 64;

/// Starts loading all of `value`. It has no effect but on speed.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    lines(std::ptr::from_ref(value).cast(), size_of_val(value), align_of_val(value));
}

/// Starts loading the place `steps` after `value` in its array, which need not be that long.
#[inline(always)]
pub(crate) fn prefetch_beyond<T>(value: &T, steps: usize) {
    lines(std::ptr::from_ref(value).wrapping_add(steps).cast(), size_of::<T>(), align_of::<T>());
}

/// The next batch's input, which is loaded little by little while this batch is worked on.
pub(crate) struct Sequel<'a, T>(&'a [T]);

impl<'a, T> Sequel<'a, T> {
    pub fn new(items: &'a [T]) -> Self {
        Self(items)
    }

    /// Starts loading the next `N` items.
    #[inline(always)]
    pub fn load<const N: usize>(&mut self) {
        if let Some((next, rest)) = self.0.split_first_chunk::<N>() {
            prefetch(next);
            self.0 = rest;
        }
    }
}

#[inline(always)]
fn lines(start: *const i8, size: usize, align: usize) {
    for offset in (0..size + CACHE_LINE.saturating_sub(align)).step_by(CACHE_LINE) {
        line(start.wrapping_add(offset));
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
#[inline(always)]
#[allow(unsafe_code)]
fn line(address: *const i8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: SSE is present, and a prefetch neither reads nor faults at any address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address) }
}

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse")))]
fn line(_address: *const i8) {}
