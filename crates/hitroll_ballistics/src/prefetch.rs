//! Asks for memory before it is needed. A large world does not fit in the cache, and a miss takes
//! longer than testing a shape.

const CACHE_LINE: usize = 64;

/// Starts loading all of `value`. It has no effect but on speed.
#[inline(always)]
pub(crate) fn prefetch<T: ?Sized>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<i8>();
    let straddle = CACHE_LINE.saturating_sub(align_of_val(value));
    for offset in (0..size_of_val(value) + straddle).step_by(CACHE_LINE) {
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
