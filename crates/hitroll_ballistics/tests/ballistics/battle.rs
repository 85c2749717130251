//! A seeded fight with some of everything, which uses no platform-dependent arithmetic.

use glam::{Vec2, Vec3};
use hitroll::{AttackId, RuleSet};
use hitroll_ballistics::{Actor, Hitbox, Motion, ObjectId, Pose, Shape, Shot, Simulation, Solid};

use crate::support::*;

const ACTORS: u64 = 24;
const SIDE: f32 = 30.0;
pub const RATE: f64 = 64.0;

pub struct Battle {
    pub rules: RuleSet,
    pub shots_a_tick: u64,
    pub ammo: &'static [&'static str],
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Forward,
    Backward,
}

impl Order {
    fn apply(self, count: u64) -> impl Iterator<Item = u64> {
        (0..count).map(move |index| if self == Self::Forward { index } else { count - 1 - index })
    }
}

pub fn solid(index: u64) -> Solid {
    let mut random = Random::new(index);
    let (vertices, triangles) =
        box_mesh(&[([-1.0, -1.0, 0.0], [1.0, 1.0, 0.05]), ([-1.0, -1.0, 1.0], [1.0, 1.0, 1.05])]);
    let shape = match index % 8 {
        0 => Shape::Cylinder { radius: 0.2, height: 4.0 },
        1 => Shape::hull(&std::array::from_fn::<_, 9, _>(|_| random.vector(-1.0, 1.0))).unwrap(),
        2 => Shape::mesh(&vertices, &triangles, None).unwrap(),
        3 => Shape::height_field(&[vec![0.0, 0.5], vec![0.3, 0.0]], Vec2::splat(3.0), 0.02).unwrap(),
        4 => Shape::compound(vec![
            (random.pose(0.5), Shape::Sphere { radius: 0.4 }),
            (random.pose(0.5), Shape::Capsule { radius: 0.1, length: 2.0 }),
        ])
        .unwrap(),
        _ => Shape::Box { size: Vec3::new(3.0, 3.0, random.between(0.02, 0.2)) },
    };
    let mut pose = random.pose(SIDE);
    pose.translation.y = 1.0;
    let material = ["wood", "wood", "brick", "stone", "water"][random.below(5)];
    Solid::new(material, shape, pose.scaled(Vec3::splat(if material == "water" { 3.0 } else { 1.0 })))
}

fn actor_pose(index: u64, tick: u64) -> Pose {
    // Each actor teleports once in 50 ticks.
    let mut random = Random::new(1000 + index + (tick + index * 7) / 50 * 100);
    let time = ((tick + index * 7) % 50) as f32 / RATE as f32;
    let place = random.vector(-SIDE, SIDE) + random.vector(-3.0, 3.0) * time;
    Pose::at(place.with_y(0.0)).turned(f64::from(time) * 200.0, 0.0, 0.0)
}

fn limb_poses(tick: u64) -> [Pose; 3] {
    let swing = (tick % 20).abs_diff(10) as f32 / 10.0;
    let arm = Pose::at(Vec3::new(0.5, 1.0, swing * 0.4)).turned(0.0, f64::from(swing) * 60.0, 0.0);
    [Pose::at(Vec3::Y * 2.0), Pose::at(Vec3::Y), arm]
}

impl Battle {
    pub fn mixed(shots_a_tick: u64) -> Self {
        let rules = hunt_with(
            r#"materials: {"stone": (ricochet: (angle: 25, speed_kept: 0.6))},
            ammo: {"sticky_bomb": (fuse: 0.4), "knife": (range: 12), "bolt": (range: 50)}"#,
        );
        Self {
            rules,
            shots_a_tick,
            ammo: &["compact", "medium", "long", "shotgun", "nitro", "bolt", "knife", "sticky_bomb"],
        }
    }

    pub fn start(order: Order) -> Simulation<u64> {
        let mut simulation = Simulation::new();
        let space = simulation.space_mut();
        for index in order.apply(150) {
            space.insert_solid(ObjectId(100 + index), solid(index)).unwrap();
        }
        let shapes = [
            Shape::Sphere { radius: 0.3 },
            Shape::Capsule { radius: 0.4, length: 0.8 },
            Shape::Box { size: Vec3::new(0.1, 0.8, 0.1) },
        ];
        let zones = ["head", "chest", "arm"].into_iter().zip(shapes).zip(limb_poses(0));
        let hitboxes: Vec<_> = zones.map(|((zone, shape), pose)| Hitbox::new(zone, shape, pose)).collect();
        for index in order.apply(ACTORS) {
            space.insert_actor(ObjectId(index), Actor::new(actor_pose(index, 0), hitboxes.clone())).unwrap();
        }
        simulation
    }

    /// Destroys one wall and builds another.
    pub fn demolish(simulation: &mut Simulation<u64>, tick: u64) {
        simulation.space_mut().remove(ObjectId(100 + tick));
        simulation.space_mut().insert_solid(ObjectId(250 + tick), solid(150 + tick)).unwrap();
    }

    /// Moves everything and fires, for the step that ends at `tick`.
    pub fn prepare(&self, simulation: &mut Simulation<u64>, tick: u64, order: Order) {
        let space = simulation.space_mut();
        for index in order.apply(ACTORS) {
            let motion = if (tick + index * 7).is_multiple_of(50) { Motion::Teleport } else { Motion::Smooth };
            space.set_pose(ObjectId(index), actor_pose(index, tick), motion).unwrap();
            space.pose_hitboxes(ObjectId(index), &limb_poses(tick + index)).unwrap();
        }
        let door = space.pose(ObjectId(249)).unwrap().turned(tick as f64 * 3.0, 0.0, 0.0);
        space.set_pose(ObjectId(249), door, Motion::Smooth).unwrap();

        for index in order.apply(self.shots_a_tick) {
            let id = AttackId { attacker: index % ACTORS, count: tick * self.shots_a_tick + index };
            let mut random = Random::new(id.count);
            let ammo = self.ammo[random.below(self.ammo.len())];
            let muzzle = actor_pose(id.attacker, tick).translation + Vec3::Y * 1.4;
            let direction = random.vector(-1.0, 1.0) * Vec3::new(1.0, 0.03, 1.0);
            let shot = Shot {
                time: Some((tick as f64 - f64::from(random.between(0.0, 1.0))) / RATE),
                lag: random.between(-0.2, 0.3).max(0.0).into(),
                shooter: Some(ObjectId(id.attacker)),
                pellets: if ammo == "shotgun" { 3 } else { 1 },
                spread: if ammo == "shotgun" { 2.0 } else { 0.0 },
                ..Shot::new(id, self.rules.ammo(ammo).unwrap().0, 100.0, muzzle, direction)
            };
            simulation.fire(&self.rules, shot, id.count).unwrap();
        }
    }
}
