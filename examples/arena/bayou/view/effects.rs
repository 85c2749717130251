//! What bullets leave behind: holes, splinters, blood, splashes, smoke and blasts.

use std::collections::VecDeque;

use bevy::{ecs::system::SystemParam, light::NotShadowCaster, platform::collections::HashMap, prelude::*};
use bevy_hitroll::prelude::*;

use super::{
    paint::{Finishes, Paint},
    stage::rgb,
};
use crate::{
    bayou::{SCOPED, dice::Dice, level::BayouLevel, player::Player, range::Dummy},
    camera::ArenaCamera,
    model::Model,
};

const MOST_HOLES: usize = 240;
const FIRE: Color = rgb(255, 190, 80);
const FOAM: Color = Color::srgba(0.95, 1.0, 1.0, 0.8);

#[derive(Resource)]
pub struct Kit {
    ball: Handle<Mesh>,
    ring: Handle<Mesh>,
    hole: Handle<Mesh>,
    tints: HashMap<[u8; 4], Handle<Paint>>,
    holes: VecDeque<Entity>,
    dice: Dice,
}

/// A speck, puff or ripple, which swells, fades away by shrinking, and goes.
#[derive(Component, Clone, Copy)]
pub struct Mote {
    velocity: Vec3,
    gravity: f32,
    size: f32,
    life: f32,
    /// The share of its life at which it is largest.
    peak: f32,
    age: f32,
}

impl Mote {
    fn puff(velocity: Vec3, size: f32, life: f32) -> Self {
        Self { velocity, gravity: 0.0, size, life, peak: 0.25, age: 0.0 }
    }
}

pub fn plugin(app: &mut App) {
    let world = app.world_mut();
    let mut mesh = |build: fn(&mut Model) -> &mut Model| {
        let mut model = Model::default();
        build(&mut model);
        world.add_asset::<Mesh>(model)
    };
    let kit = Kit {
        ball: mesh(|model| model.mesh(Sphere::new(1.0).mesh().uv(8, 6), Transform::IDENTITY, Color::WHITE)),
        ring: mesh(|model| {
            model.mesh(Annulus::new(0.93, 1.0), Transform::IDENTITY.looking_to(Vec3::NEG_Y, Vec3::X), Color::WHITE)
        }),
        hole: mesh(|model| {
            let disc = |radius| Circle::new(radius).mesh().resolution(7);
            model.mesh(disc(0.042), Transform::from_xyz(0.0, 0.0, 0.003), rgb(196, 182, 156));
            model.mesh(disc(0.027), Transform::from_xyz(0.0, 0.0, 0.005), rgb(10, 8, 6))
        }),
        tints: default(),
        holes: default(),
        dice: Dice::new(0, "effects"),
    };
    app.insert_resource(kit);
}

#[derive(SystemParam)]
pub struct Effects<'w, 's> {
    commands: Commands<'w, 's>,
    kit: ResMut<'w, Kit>,
    materials: ResMut<'w, Assets<Paint>>,
    finishes: Res<'w, Finishes>,
    camera: Single<'w, 's, &'static Transform, With<ArenaCamera>>,
}

impl Effects<'_, '_> {
    fn mote(&mut self, at: Vec3, color: Color, mote: Mote) -> EntityCommands<'_> {
        let key = color.to_srgba().to_u8_array();
        let material = self.kit.tints.entry(key).or_insert_with(|| self.materials.add(Paint::glowing(color))).clone();
        let transform = Transform::from_translation(at).with_scale(Vec3::ZERO);
        self.commands.spawn((
            mote,
            Mesh3d(self.kit.ball.clone()),
            MeshMaterial3d(material),
            transform,
            NotShadowCaster,
            SCOPED,
        ))
    }

    /// Far effects are drawn larger than life, so that the fall of a long shot can be seen.
    fn emphasis(&self, at: Vec3) -> f32 {
        1.0 + at.distance(self.camera.translation) / 40.0
    }

    fn spray(&mut self, at: Vec3, velocity: Vec3, color: Color, count: u32) {
        let emphasis = self.emphasis(at);
        for _ in 0..count {
            let dice = &mut self.kit.dice;
            let velocity = velocity * dice.between(0.4, 1.2) + dice.jitter() * velocity.length() * 0.35;
            let speck = Mote::puff(velocity, dice.between(0.012, 0.028) * emphasis, dice.between(0.4, 0.8));
            self.mote(at, color, Mote { gravity: 9.81, peak: 0.05, ..speck });
        }
        self.mote(at, color.with_alpha(0.35), Mote::puff(velocity * 0.15, 0.14 * emphasis, 0.6));
    }

    fn hole(&mut self, at: Vec3, normal: Vec3) {
        let transform = Transform::from_translation(at).with_rotation(Quat::from_rotation_arc(Vec3::Z, normal));
        let look = (Mesh3d(self.kit.hole.clone()), MeshMaterial3d(self.finishes.plain.clone()));
        let hole = self.commands.spawn((look, transform, NotShadowCaster, SCOPED)).id();
        self.kit.holes.push_back(hole);
        let extra = self.kit.holes.len().saturating_sub(MOST_HOLES);
        self.kit.holes.drain(..extra).for_each(|oldest| self.commands.entity(oldest).try_despawn());
    }

    fn splash(&mut self, at: Vec3) {
        self.spray(at, Vec3::Y * 4.5, FOAM, 10);
        let ring = Mesh3d(self.kit.ring.clone());
        for size in [0.6, 1.2] {
            let ripple = Mote { peak: 1.0, ..Mote::puff(Vec3::ZERO, size, 1.1) };
            self.mote(at + Vec3::Y * 0.01, FOAM.with_alpha(0.35), ripple).insert(ring.clone());
        }
    }

    fn blast(&mut self, &Blast { centre, radius, .. }: &Blast) {
        self.mote(centre, FIRE.with_alpha(0.25), Mote { peak: 1.0, ..Mote::puff(Vec3::ZERO, radius, 0.25) });
        self.spray(centre, Vec3::Y * 11.0, FIRE, 24);
        for _ in 0..9 {
            let drift = self.kit.dice.jitter() * radius * 0.3;
            self.mote(centre + drift * 0.4, FIRE, Mote::puff(drift * 2.0, radius * 0.18, 0.5));
            self.mote(
                centre + drift,
                Color::srgba(0.2, 0.19, 0.17, 0.5),
                Mote::puff(Vec3::Y * 1.4, radius * 0.22, 2.4),
            );
        }
    }
}

pub fn react(
    mut effects: Effects,
    level: Res<BayouLevel>,
    (player, dummies): (Single<Entity, With<Player>>, Query<(), With<Dummy>>),
    (mut fired, mut impacts): (MessageReader<Fired>, MessageReader<BulletImpact>),
    (mut splashes, mut blasts): (MessageReader<BulletSplash>, MessageReader<Blast>),
) {
    for shot in fired.read().filter(|shot| shot.shooter != *player) {
        let (muzzle, size) = (shot.muzzle + shot.direction * 1.05, effects.emphasis(shot.muzzle));
        effects.mote(muzzle, FIRE, Mote::puff(Vec3::ZERO, 0.16 * size, 0.16));
        effects.mote(
            muzzle,
            Color::srgba(0.9, 0.9, 0.86, 0.14),
            Mote::puff(shot.direction + Vec3::Y * 0.3, 0.17 * size, 0.9),
        );
    }
    for impact in impacts.read().filter(|impact| impact.entity != *player) {
        // A shotgun's pellets share the work.
        let count = if impact.bullet.pellet == 0 { 7 } else { 1 };
        if impact.zone.is_some() {
            let color = if dummies.contains(impact.entity) { rgb(240, 214, 130) } else { rgb(170, 22, 18) };
            effects.spray(impact.point, Vec3::Y * 1.5 - impact.direction * 1.5, color, count);
            continue;
        }
        let color = level.look(&impact.material).color.0.lighter(0.12);
        effects.spray(impact.point, impact.normal * 2.6 + Vec3::Y, color, count);
        if impact.passage != Passage::Stuck {
            effects.hole(impact.point, impact.normal);
        }
        if impact.passage == Passage::Penetrated {
            effects.hole(impact.exit, -impact.normal);
        }
    }
    splashes.read().for_each(|splash| effects.splash(splash.point));
    blasts.read().for_each(|blast| effects.blast(blast));
}

/// By the real clock, so that the air clears for a replay.
pub fn drift(mut commands: Commands, mut motes: Query<(Entity, &mut Mote, &mut Transform)>, time: Res<Time<Real>>) {
    let frame = time.delta_secs().min(0.1);
    for (entity, mut mote, mut transform) in &mut motes {
        mote.age += frame;
        mote.velocity.y -= mote.gravity * frame;
        let lived = mote.age / mote.life;
        if lived >= 1.0 {
            commands.entity(entity).despawn();
            continue;
        }
        let swell = if lived < mote.peak { lived / mote.peak } else { (1.0 - lived) / (1.0 - mote.peak) };
        transform.translation += mote.velocity * frame;
        transform.scale = Vec3::splat(mote.size * swell.sqrt());
    }
}
