//! A scene from start to end, in an app of its own.

use std::time::Duration;

use bevy::prelude::*;

use super::{Report, RunError, Scene, ScenePlayer, Stage};
use crate::{Ballistics, HitrollPlugin, HitrollSettings, Refusal, Refused, Request};

/// Ticks for the whole scene. The waits between shots take none.
const MOST_TICKS: usize = 1_000_000;

/// Plays a scene through the plugin as fast as it will go, with the file's ticks and seed.
///
/// The report is that of [`Scene::run`] and of `hitroll shoot`, to within rounding.
pub fn run(scene: &Scene) -> Result<Report, RunError> {
    let mut app = App::new();
    app.init_resource::<Time>()
        .init_resource::<Time<Real>>()
        .init_resource::<Time<Virtual>>()
        .insert_resource(HitrollSettings {
            seed: scene.seed,
            spread_seed: scene.shots.first().map_or(0, |shot| shot.spread_seed),
            ..default()
        })
        .add_plugins(HitrollPlugin::default().attacks_in(Update).flight_in(Update));
    let root = app.world_mut().spawn(ScenePlayer::new(scene.clone())).id();

    for _ in 0..MOST_TICKS {
        let mut tick = 1.0 / scene.tick_hz;
        let is_idle = app.world().resource::<Ballistics>().bullets().all(|bullet| bullet.is_at_rest());
        if let Some(ScenePlayer(Stage::Playing(playback))) = app.world_mut().get_mut(root).map(Mut::into_inner) {
            if let Some(report) = playback.report.take() {
                return Ok(report);
            }
            let from = playback.quiet_until().filter(|&time| is_idle && time > playback.time).unwrap_or(playback.time);
            tick = *playback.stop.insert(playback.scene.next_step(from)) - playback.time;
        }
        app.world_mut().resource_mut::<Time>().advance_by(Duration::from_secs_f64(tick).max(Duration::from_nanos(1)));
        app.update();
        for Refused { request, reason } in app.world_mut().resource_mut::<Messages<Refused>>().drain() {
            match (request, reason) {
                (Request::Impact { bullet, .. }, Refusal::Rules(error)) => {
                    return Err(RunError::Damage { shot: bullet.count + 1, source: *error });
                }
                (Request::Fire(fire), Refusal::Rules(error)) => {
                    return Err(RunError::Damage { shot: fire.id.map_or(0, |id| id.count + 1), source: *error });
                }
                (_, Refusal::Shot(error)) => return Err(RunError::Refused(*error)),
                _ => {}
            }
        }
    }
    Err(RunError::TooLong)
}
