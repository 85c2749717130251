//! The full tick through the plugin: `Fire` messages in, and a whole `App::update` timed.

use std::hash::Hash;

use anyhow::{Result, bail};
use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use bevy_hitroll::prelude::*;
use hitroll_ballistics::Pose;
use seahash::SeaHasher;

use super::avian::ticking_app;
use super::{Side, ours};
use crate::oracle::Targets;
use crate::pilot::Tick;
use crate::scene::Scene;
use crate::scene::body::{Limbs, PARTS};

pub struct PluginTick {
    pub app: App,
    /// By each ammo's index. A game makes its names once, too.
    ammo: Vec<RuleName>,
    actors: Vec<Entity>,
    /// Every actor's bones, in order; none if the limbs are rigid.
    bones: Vec<Entity>,
    /// Set at the start of the last run, so that it reads that run's impacts.
    impacts: MessageCursor<BulletImpact>,
}

fn transform(pose: Pose) -> Transform {
    Transform::from_translation(pose.translation).with_rotation(pose.rotation)
}

impl PluginTick {
    pub fn new(scene: &Scene) -> Result<Self> {
        let mut app = ticking_app();
        app.add_plugins(HitrollPlugin::new("hunt"));
        let world = app.world_mut();
        world.resource_mut::<HitrollSettings>().flight_threads = 1;
        for solid in ours::solids(scene)? {
            world.spawn((Solid::new(solid.shape), Surface::new(&*solid.material), transform(solid.pose), Immobile));
        }
        let mut actors = Vec::new();
        let mut bones = Vec::new();
        for (index, runner) in scene.runners.iter().enumerate() {
            // Enough health that nobody dies, since the dead do not shoot.
            let actor = (CombatId(index as u64), Health::new(1e12), Weapon::default(), transform(runner.root(0.0)));
            let actor = world.spawn(actor).id();
            let parts = PARTS.iter().zip(runner.parts(scene.limbs, 0.0).map(transform));
            match scene.limbs {
                Limbs::Rigid => {
                    let hitboxes = parts
                        .fold(Hitboxes::default(), |all, (part, at)| all.with(part.zone, ours::part_shape(part), at));
                    world.entity_mut(actor).insert(hitboxes);
                }
                Limbs::Animated => bones.extend(parts.map(|(part, at)| {
                    world.spawn((Hitbox::new(part.zone, ours::part_shape(part)), at, ChildOf(actor))).id()
                })),
            }
            actors.push(actor);
        }
        app.update();
        let ammo = ours::hunt()?.definition().ammo.keys().map(|name| name.as_str().into()).collect();
        Ok(Self { app, ammo, actors, bones, impacts: MessageCursor::default() })
    }

    /// The last run's impacts, each as its shot's count and its distance.
    fn impacts(&self) -> Vec<(u64, f64)> {
        let messages = self.app.world().resource();
        self.impacts.clone().read(messages).map(|impact| (impact.tag, impact.distance)).collect()
    }
}

impl Side for PluginTick {
    fn prepare(&mut self, tick: &Tick) -> Result<()> {
        let world = self.app.world_mut();
        let roots = self.actors.iter().zip(&tick.roots);
        for (&entity, &pose) in roots.chain(self.bones.iter().zip(tick.parts.as_flattened())) {
            if let Some(mut place) = world.get_mut::<Transform>(entity) {
                *place = transform(pose);
            }
        }
        self.impacts = world.resource::<Messages<BulletImpact>>().get_cursor_current();
        Ok(())
    }

    fn run(&mut self, tick: &Tick) -> Result<()> {
        self.app.world_mut().write_message_batch(tick.shots.iter().map(|shot| {
            Fire::new(self.actors[shot.id.attacker as usize], shot.muzzle, shot.direction)
                .with_ammo(&self.ammo[shot.ammo.index()])
                .lag(shot.lag)
                .tagged(shot.id.count)
        }));
        self.app.update();
        if let Some(refused) = self.app.world_mut().resource_mut::<Messages<Refused>>().drain().next() {
            bail!("the plugin refused a request: {}", refused.reason);
        }
        Ok(())
    }

    fn distances(&self, tick: &Tick) -> Vec<f32> {
        ours::first_impacts(tick, self.impacts().into_iter())
    }

    fn targets(&self) -> Targets {
        Targets::Moving
    }

    fn digest(&self, hasher: &mut SeaHasher) {
        for (count, distance) in self.impacts() {
            (count, distance.to_bits()).hash(hasher);
        }
    }
}
