//! lightyear's lag-compensated cast, after an Avian cast for the walls, which it ignores. Only the
//! casts are timed, not the upkeep of its history.

use std::time::Duration;

use anyhow::{Result, anyhow};
use avian3d::prelude::*;
use bevy::ecs::system::SystemState;
use bevy::prelude::*;
use lightyear_avian3d::prelude::{
    AabbEnvelopeHolder, LagCompensationConfig, LagCompensationHistory, LagCompensationPlugin,
    LagCompensationSpatialQuery,
};
use lightyear_core::prelude::LocalTimeline;
use lightyear_core::time::TickDelta;
use lightyear_interpolation::prelude::InterpolationDelay;
use lightyear_link::prelude::Server;

use super::Side;
use super::avian::{self, Colliders, HITBOXES, WALLS};
use crate::oracle::Targets;
use crate::pilot::Tick;
use crate::scene::{Scene, TICK_SECONDS};

/// The least that covers 250 ms before a tick's start. A longer history would slow the casts.
const HISTORY_TICKS: u8 = 18;

pub struct Lightyear {
    colliders: Colliders,
    queries: SystemState<(SpatialQuery<'static, 'static>, LagCompensationSpatialQuery<'static, 'static>)>,
    /// One for each shooter.
    delays: Vec<InterpolationDelay>,
    distances: Vec<f32>,
}

impl Lightyear {
    pub fn new(scene: &Scene) -> Self {
        let mut colliders = Colliders::new(scene, |app| {
            app.insert_resource(LagCompensationConfig { max_collider_history_ticks: HISTORY_TICKS })
                .init_resource::<LocalTimeline>()
                .add_plugins(LagCompensationPlugin)
                .add_systems(FixedUpdate, refit_envelopes);
            app.world_mut().spawn(Server);
        });
        let world = colliders.app.world_mut();
        for &hitbox in &colliders.hitboxes {
            world.entity_mut(hitbox).insert(LagCompensationHistory::default());
        }
        // Its newest pose is that of the tick's end, and a shot's lag counts from the start.
        let delay = |lag: f64| {
            let tick = Duration::from_secs_f64(TICK_SECONDS);
            InterpolationDelay { delay: TickDelta::from_duration(tick + Duration::from_secs_f64(lag), tick).into() }
        };
        Self {
            queries: SystemState::new(world),
            colliders,
            delays: scene.runners.iter().map(|runner| delay(runner.lag)).collect(),
            distances: Vec::new(),
        }
    }
}

/// lightyear moves the bounds of each history during the physics step, where Avian does not notice
/// a collider without a body move.
fn refit_envelopes(mut envelopes: Query<&mut Position, With<AabbEnvelopeHolder>>) {
    envelopes.iter_mut().for_each(|mut position| position.set_changed());
}

impl Side for Lightyear {
    fn prepare(&mut self, tick: &Tick) -> Result<()> {
        self.colliders.app.world_mut().resource_mut::<LocalTimeline>().apply_delta(1);
        self.colliders.step(tick);
        Ok(())
    }

    fn run(&mut self, tick: &Tick) -> Result<()> {
        let (present, past) = self.queries.get(self.colliders.app.world()).map_err(|error| anyhow!("{error}"))?;
        let walls = SpatialQueryFilter::from_mask(WALLS);
        let mut hitboxes = SpatialQueryFilter::from_mask(HITBOXES);
        self.distances.clear();
        self.distances.extend(tick.rays.iter().map(|ray| {
            let wall = avian::cast(&present, ray, &walls);
            let delay = self.delays[ray.shooter as usize];
            let direction = Dir3::new_unchecked(ray.direction);
            past.cast_ray(delay, ray.origin, direction, wall.min(ray.length), true, &mut hitboxes)
                .map_or(wall, |hit| hit.distance)
        }));
        Ok(())
    }

    fn distances(&self, _tick: &Tick) -> Vec<f32> {
        self.distances.clone()
    }

    fn targets(&self) -> Targets {
        Targets::Rewound
    }

    /// It orders hitboxes by the bounds of their histories, so it may return a body's far side.
    fn overshoot(&self) -> f32 {
        1.0
    }
}
