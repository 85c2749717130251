//! Acts a scene out with the components and requests that any game has.

use std::collections::BTreeSet;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use hitroll_ballistics::{Motion, ObjectId, Shot, scene::Recorder};

use super::{Report, Scene, ScenePlayer, Stage};
use crate::{
    geometry::{Poses, transform_of},
    prelude::*,
};

/// Between the ids of two scenes that play at once: more than a file can have objects.
const ID_STRIDE: u64 = 1 << 32;

pub(super) struct Playback {
    pub scene: Scene,
    /// The scene's own time, at the end of the last tick.
    pub time: f64,
    /// Where the next tick ends, if the runner has chosen its length to land there.
    pub stop: Option<f64>,
    /// Added to the id of each of its objects and shooters.
    id_offset: u64,
    /// In the order of the scene's.
    actors: Vec<Entity>,
    /// The shots that have yet to be fired, the last one first.
    waiting: Vec<Shot>,
    recorder: Recorder,
    pub report: Option<Report>,
}

pub(crate) fn play_scenes(
    mut players: Query<(Entity, &mut ScenePlayer)>,
    mut transforms: ParamSet<(Poses, Query<&mut Transform>)>,
    mut rulebook: ResMut<Rulebook>,
    ids: Query<&CombatId, Allow<Disabled>>,
    time: Res<Time>,
    mut shots: MessageWriter<Fire>,
    mut commands: Commands,
    mut offsets: Local<Vec<u64>>,
) {
    offsets.clear();
    offsets.extend(players.iter().filter_map(|(_, player)| Some(player.playback()?.id_offset)));
    for (root, mut player) in &mut players {
        match &mut player.bypass_change_detection().0 {
            Stage::Loaded(scene) => {
                let id_offset = free_offset(scene, &offsets, ids.iter());
                offsets.push(id_offset);
                player.0 =
                    Stage::Playing(Box::new(Playback::spawn(scene, id_offset, root, &mut rulebook, &mut commands)));
            }
            Stage::Playing(playback) => {
                let (from, to) = (playback.time, playback.stop.take().unwrap_or(playback.time + time.delta_secs_f64()));
                playback.time = to;
                let place = transforms.p0().world(root).map_or_else(default, transform_of);
                let mut actors = transforms.p1();
                for (actor, &entity) in playback.scene.actors.iter().zip(&playback.actors) {
                    let Ok(mut transform) = actors.get_mut(entity) else { continue };
                    transform.set_if_neq(transform_of(actor.path.pose(to)));
                    if actor.path.motion(from, to) == Motion::Teleport {
                        commands.entity(entity).try_insert(Teleported);
                    }
                }
                while let Some(shot) = playback.waiting.pop_if(|shot| time_of(shot) < to) {
                    shots.write(
                        playback.request(&shot, root, &place, &mut commands).delay((time_of(&shot) - from).max(0.0)),
                    );
                }
            }
            Stage::Loading { .. } | Stage::Failed => {}
        }
    }
}

/// The least offset that gives the scene ids of its own. Its shots with no shooter take id 0.
fn free_offset<'a>(scene: &Scene, in_use: &[u64], given: impl Iterator<Item = &'a CombatId>) -> u64 {
    let objects = (scene.solids.len() + scene.actors.len()) as u64;
    let clashing = given.filter(|id| id.0 % ID_STRIDE <= objects).map(|id| id.0 - id.0 % ID_STRIDE);
    let taken: BTreeSet<_> = clashing.chain(in_use.iter().copied()).collect();
    (0..).map(|block| block * ID_STRIDE).find(|offset| !taken.contains(offset)).unwrap_or_default()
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

    fn spawn(scene: &Scene, id_offset: u64, root: Entity, rulebook: &mut Rulebook, commands: &mut Commands) -> Self {
        let live = rulebook.iter().find(|entry| entry.rules().is_some_and(|rules| rules.hash() == scene.rules.hash()));
        let rules = live.map(|entry| Rules::new(entry.name())).unwrap_or_else(|| {
            let name = format!("{} ({:016x})", scene.rules.name(), scene.rules.hash());
            rulebook.insert(&name, scene.rules.clone());
            Rules::new(name)
        });
        commands.entity(root).insert(rules.clone());
        let member = |name: &str, id: ObjectId| {
            (Name::new(name.to_owned()), CombatId(id.0 + id_offset), Combatant::default(), rules.clone(), ChildOf(root))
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
            id_offset,
            actors: actors.collect(),
            waiting,
            recorder: Recorder::new(scene).offset_ids(id_offset),
            report: None,
        }
    }

    fn request(&self, shot: &Shot, root: Entity, place: &Transform, commands: &mut Commands) -> Fire {
        let named = self.scene.actors.iter().zip(&self.actors).find(|(actor, _)| Some(actor.id) == shot.shooter);
        let shooter = named.map_or(root, |(_, &entity)| entity);
        let mut fire =
            Fire::new(shooter, place.transform_point(shot.muzzle), place.rotation * (place.scale * shot.direction))
                .with_ammo(self.scene.rules.ammo_name(shot.ammo))
                .with_id(AttackId { attacker: shot.id.attacker + self.id_offset, ..shot.id })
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
