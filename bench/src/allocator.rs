//! Counts the heap that each thread uses, at the cost of two thread-local additions a call.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static USAGE: Cell<Usage> = const { Cell::new(Usage { bytes: 0, allocations: 0 }) };
}

/// This thread's totals since it started. Only differences mean anything.
#[derive(Clone, Copy)]
pub struct Usage {
    pub bytes: isize,
    pub allocations: u64,
}

impl Usage {
    pub fn now() -> Self {
        USAGE.get()
    }
}

/// Records bytes taken (or, if negative, given back), also for a peer with its own allocator.
pub fn record(bytes: isize) {
    let before = USAGE.get();
    USAGE.set(Usage { bytes: before.bytes + bytes, allocations: before.allocations + u64::from(bytes > 0) });
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes to `System` unchanged, and `record` neither allocates nor panics.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        record(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        record(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        record(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}
