//! A steady tick allocates nothing for each attack or bullet.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use crate::support::*;

/// Counts for each thread, since tests run side by side and each runs its app on its own thread.
struct Counting;

thread_local! {
    pub static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    pub static BYTES_HELD: Cell<isize> = const { Cell::new(0) };
}

// SAFETY: every call is passed straight on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        BYTES_HELD.set(BYTES_HELD.get() + layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_HELD.set(BYTES_HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_steady_tick_does_not_allocate() {
    let mut game = Game::with(HitrollPlugin::new("hunt").attacks_in(FixedLast), 64.0);
    game.settings().flight_threads = 1;
    game.wall("wood", 5.0, 0.02);
    let shooter = game.spawn((
        Skill::new("small_guns", 70),
        Stance::new("prone"),
        Weapon::default(),
        AmmoType::new("long"),
        at(0.0, 0.0, 0.0),
    ));
    let pistol = game.spawn((Weapon::default().with_skill("small_guns"), Rules::new("fallout_tactics")));
    let target = game.spawn((Health::new(1e12), ArmorClass(5.0), Body::new("hunter"), at(0.0, -1.3, -30.0)));
    let arm = game.spawn((Hitbox::new("arm", Sphere::new(0.1)), ChildOf(target)));

    let mut allocations = Vec::new();
    for tick in 0..300 {
        game.get_mut::<Transform>(target).translation.x = (tick % 2) as f32 / 100.0;
        game.get_mut::<Transform>(arm).translation.y = (tick % 2) as f32;
        game.world_mut().resource_mut::<Time>().advance_by(std::time::Duration::from_secs_f64(1.0 / 64.0));
        let before = ALLOCATIONS.get();
        for _ in 0..20 {
            game.send(Fire::new(shooter, Vec3::ZERO, Dir3::NEG_Z).lag(0.1));
            game.send(Attack::new(shooter, target).using(pistol).with("aim", "torso").with("distance", 5));
        }
        game.world_mut().run_schedule(FixedLast);
        allocations.push(ALLOCATIONS.get() - before);
        game.world_mut().run_schedule(FixedPostUpdate);
        game.frame(default());
    }
    assert!(game.take::<AttackResolved>().len() > 11_000);
    assert_eq!(allocations[200..], [0; 100]);
}
