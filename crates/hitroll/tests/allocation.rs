//! Once names are bound, evaluating allocates nothing. It has a binary of its own for the allocator.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use hitroll::{AttackId, RuleSet, SeededRoller};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn setting_previewing_resolving_and_batching_allocate_nothing() {
    let rules = RuleSet::preset("fallout_tactics").unwrap();
    let (distance, chance) = (rules.input("distance").unwrap(), rules.value("hit_chance").unwrap());
    let aim = rules.bind("aim", "head").unwrap();
    let mut sheet = rules.sheet();
    let (column, mut out) = ([7.0; 300], [0.0; 300]);
    sheet.batch(chance, &[(distance, &column)], &mut out).unwrap();

    let before = ALLOCATIONS.get();
    for count in 0..100 {
        sheet.reset();
        sheet.apply(aim);
        sheet.set(distance, count as f64 / 10.0).unwrap();
        assert_eq!(sheet.terms(chance).unwrap().count(), 18);
        sheet.resolve(&mut SeededRoller::new(1, AttackId { attacker: 1, count })).unwrap();
        sheet.batch(chance, &[(distance, &column)], &mut out).unwrap();
    }
    assert_eq!(ALLOCATIONS.get(), before);
}
