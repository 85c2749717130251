use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use glam::Vec3;
use hitroll::AttackId;
use hitroll_ballistics::{Shot, Simulation};

use crate::battle::{Battle, Order, RATE};
use crate::support::*;

thread_local! {
    /// This thread's number of allocations, and the bytes that it holds.
    static USAGE: Cell<(usize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: it only counts, and leaves the work to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (count, bytes) = USAGE.get();
        USAGE.set((count + 1, bytes + layout.size() as isize));
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        let (count, bytes) = USAGE.get();
        USAGE.set((count, bytes - layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut battle = Battle { ammo: &["compact", "medium", "long", "shotgun", "nitro"], ..Battle::mixed(40) };
    let mut simulation = Battle::start(Order::Forward);
    let mut play = |battle: &Battle, ticks: std::ops::Range<u64>| {
        let (before, mut events) = (USAGE.get().0, 0);
        for tick in ticks {
            battle.prepare(&mut simulation, tick, Order::Forward);
            simulation.step(tick as f64 / RATE).unwrap();
            events += simulation.events().count();
        }
        (USAGE.get().0 - before, events)
    };
    // A heavier start takes the buffers past the peaks that chance brings later.
    play(&battle, 1..150);
    battle.shots_a_tick = 20;
    let (allocations, events) = play(&battle, 150..300);
    assert!(events > 4000);
    assert_eq!(allocations, 0);
}

#[test]
fn a_bullet_takes_at_most_128_bytes() {
    let (rules, mut simulation) = (hunt(), Simulation::new());
    let shot = shot("long", Vec3::ZERO, Vec3::X);
    let before = USAGE.get().1;
    for count in 1..=40_000 {
        simulation.fire(&rules, Shot { id: AttackId { attacker: 0, count }, ..shot }, ()).unwrap();
        if count % 1000 == 0 && count >= 20_000 {
            simulation.step(count as f64 * 1e-7).unwrap();
            assert!(USAGE.get().1 - before <= 128 * count as isize, "{} for {count}", USAGE.get().1 - before);
        }
    }
}
