//! Acts a scene out with the components and requests that any game has.

use bevy::prelude::*;
use hitroll_ballistics::{Motion, Shot, scene::Recorder};

use super::{Report, Scene, ScenePlayer, Stage};
use crate::{geometry::transform_of, prelude::*};

pub(super) struct Playback {
    pub scene: Scene,
    /// The scene's own time, at the end of the last tick.
    pub time: f64,
    /// Where the next tick ends, if the runner has chosen its length to land there.
    pub stop: Option<f64>,
    /// In the order of the scene's.
    actors: Vec<Entity>,
    /// The shots that have yet to be fired, the last one first.
    waiting: Vec<Shot>,
    recorder: Recorder,
    pub report: Option<Report>,
}

pub(crate) fn play_scenes(
    mut players: Query<(Entity, &mut ScenePlayer, &Transform)>,
    mut actors: Query<&mut Transform, Without<ScenePlayer>>,
    mut rulebook: ResMut<Rulebook>,
    time: Res<Time>,
    mut shots: MessageWriter<Fire>,
    mut commands: Commands,
) {
    for (root, mut player, place) in &mut players {
        match &mut player.bypass_change_detection().0 {
            Stage::Loaded(scene) => {
                player.0 = Stage::Playing(Box::new(Playback::spawn(scene, root, &mut rulebook, &mut commands)))
            }
            Stage::Playing(playback) => {
                let (from, to) = (playback.time, playback.stop.take().unwrap_or(playback.time + time.delta_secs_f64()));
                playback.time = to;
                for (actor, &entity) in playback.scene.actors.iter().zip(&playback.actors) {
                    let Ok(mut transform) = actors.get_mut(entity) else { continue };
                    transform.set_if_neq(transform_of(actor.path.pose(to)));
                    if actor.path.motion(from, to) == Motion::Teleport {
                        commands.entity(entity).try_insert(Teleported);
                    }
                }
                while let Some(shot) = playback.waiting.pop_if(|shot| time_of(shot) < to) {
                    shots.write(
                        playback.request(&shot, root, place, &mut commands).delay((time_of(&shot) - from).max(0.0)),
                    );
                }
            }
            Stage::Loading { .. } | Stage::Failed => {}
        }
    }
}

fn time_of(shot: &Shot) -> f64 {
    shot.time.unwrap_or(0.0)
}

impl Playback {
    /// A time before any that the next shot can be rewound to.
    pub fn quiet_until(&self) -> Option<f64> {
        let margin = self.scene.rules.definition().rewind.cap + 2.0 / self.scene.tick_hz;
        self.waiting.last().map(|shot| time_of(shot) - margin)
    }

    fn spawn(scene: &Scene, root: Entity, rulebook: &mut Rulebook, commands: &mut Commands) -> Self {
        let live = rulebook.iter().find(|entry| entry.rules().is_some_and(|rules| rules.hash() == scene.rules.hash()));
        let rules = live.map(|entry| Rules::new(entry.name())).unwrap_or_else(|| {
            let name = format!("{} ({:016x})", scene.rules.name(), scene.rules.hash());
            rulebook.insert(&name, scene.rules.clone());
            Rules::new(name)
        });
        commands.entity(root).insert(rules.clone());
        let member = |name: &str, id: hitroll_ballistics::ObjectId| {
            (Name::new(name.to_owned()), CombatId(id.0), Combatant::default(), rules.clone(), ChildOf(root))
        };
        for named in &scene.solids {
            let solid = &named.solid;
            let form = (Solid::new(solid.shape.clone()), Surface::new(&*solid.material), HitLayers(solid.layers.0));
            commands.spawn((member(&named.name, named.id), form, transform_of(solid.pose)));
        }
        let time = scene.start_time();
        let actors = scene.actors.iter().map(|actor| {
            let body = (Hitboxes(actor.hitboxes.clone()), transform_of(actor.path.pose(time)));
            commands.spawn((member(&actor.name, actor.id), body)).id()
        });
        let mut waiting = scene.shots.clone();
        waiting.sort_by(|a, b| time_of(b).total_cmp(&time_of(a)));
        Self {
            scene: scene.clone(),
            time,
            stop: None,
            actors: actors.collect(),
            waiting,
            recorder: Recorder::new(scene),
            report: None,
        }
    }

    fn request(&self, shot: &Shot, root: Entity, place: &Transform, commands: &mut Commands) -> Fire {
        let named = self.scene.actors.iter().zip(&self.actors).find(|(actor, _)| Some(actor.id) == shot.shooter);
        let shooter = named.map_or(root, |(_, &entity)| entity);
        let mut fire =
            Fire::new(shooter, place.transform_point(shot.muzzle), place.rotation * (place.scale * shot.direction))
                .with_ammo(self.scene.rules.ammo_name(shot.ammo))
                .with_id(shot.id)
                .lag(shot.lag)
                .tagged(root.to_bits());
        if self.scene.rules.optional_input("weapon.damage").is_some() {
            fire = fire.with("weapon.damage", shot.damage);
        }
        if shot.pellets > 1 || shot.spread > 0.0 {
            fire = fire
                .using(commands.spawn((Weapon::default().with_pellets(shot.pellets, shot.spread), ChildOf(root))).id());
        }
        fire
    }
}

pub(crate) fn record_scenes(
    mut players: Query<(Entity, &mut ScenePlayer)>,
    ballistics: Res<Ballistics>,
    mut results: MessageReader<AttackResolved>,
) {
    let results: Vec<_> = results.read().collect();
    for (root, mut player) in &mut players {
        let Stage::Playing(playback) = &mut player.bypass_change_detection().0 else { continue };
        if playback.report.is_some() {
            continue;
        }
        // Results come in the order of the events that caused them.
        let mut results = results.iter().filter(|result| result.tag == root.to_bits()).peekable();
        for event in ballistics.simulation.events().filter(|event| event.payload.tag() == root.to_bits()) {
            let caused = |result: &&&AttackResolved| {
                result.bullet.as_ref().is_some_and(|hit| (hit.id, hit.point) == (event.bullet, event.point))
            };
            let damage = event.hit().and_then(|_| results.next_if(caused)).map(|result| result.damage);
            playback.recorder.record(&event, ballistics.space(), damage);
        }
        if playback.recorder.is_complete() {
            playback.report = Some(playback.recorder.clone().finish());
            player.set_changed();
        }
    }
}
