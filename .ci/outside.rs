//! A stranger's first program: one fight and one shot.

use std::time::Duration;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_hitroll::prelude::*;

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, HitrollPlugin::new("melvor")))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));

    let world = app.world_mut();
    let goblin = world.spawn(Health::new(30)).id();
    world.spawn((Skill::new("attack", 50), Weapon::default(), AutoAttack::new(goblin)));

    let chest = Hitbox::new("chest", Sphere::new(0.2));
    let hunter = world.spawn((Health::new(150), Transform::from_xyz(0.0, 0.0, -10.0), chest)).id();
    let shooter = world.spawn((Combatant::default(), Rules::new("hunt"), Weapon::new("mosin"))).id();
    world.write_message(Fire::new(shooter, Vec3::ZERO, Vec3::NEG_Z));

    (0..1000).for_each(|_| app.update());
    assert!(app.world().entity(goblin).contains::<Dead>());
    assert_eq!(app.world().get::<Health>(hunter).unwrap().current, 150.0 - 136.0);
    println!("the goblin is dead, and the hunter took 136");
}
