//! A scene as it is written, and the checks that turn it into a [`Scene`].

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use hitroll::{AttackId, Problem, Problems, RuleSet, path};
use serde::Deserialize;

use super::path::{Key, Path};
use super::spec::{HitboxSpec, SolidSpec};
use super::{Scene, SceneActor, SceneSolid};
use crate::error::{check_count, check_point};
use crate::space::MAX_HITBOXES;
use crate::{Error, Hitbox, ObjectId, Shot, Solid};

const MAX_TIME: f64 = 1e6;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SceneFile {
    pub rules: String,
    #[serde(default)]
    version: Option<u32>,
    #[serde(default)]
    tick_hz: Option<f64>,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    solids: Vec<SolidSpec>,
    #[serde(default)]
    actors: Vec<ActorSpec>,
    #[serde(default)]
    shots: Vec<ShotSpec>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ActorSpec {
    name: String,
    #[serde(default)]
    path: Vec<Key>,
    #[serde(default)]
    body: Option<String>,
    #[serde(default)]
    hitboxes: Vec<HitboxSpec>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShotSpec {
    ammo: String,
    damage: f64,
    from: [f64; 3],
    toward: [f64; 3],
    #[serde(default)]
    time: f64,
    #[serde(default)]
    lag: f64,
    #[serde(default)]
    shooter: Option<String>,
    #[serde(default)]
    pellets: Option<u32>,
    #[serde(default)]
    spread: f64,
}

/// Checks as much as it can, even without rules, so that one pass shows every error.
struct Checker<'a> {
    file: &'a SceneFile,
    rules: Option<&'a RuleSet>,
    /// By lower-case name: the id, and the name as it is written.
    objects: BTreeMap<String, (ObjectId, &'a str)>,
    actor_ids: BTreeSet<ObjectId>,
    problems: &'a mut Problems,
}

impl SceneFile {
    pub fn build(&self, rules: Option<RuleSet>, problems: &mut Problems) -> Option<Scene> {
        let mut checker = Checker {
            file: self,
            rules: rules.as_ref(),
            objects: BTreeMap::new(),
            actor_ids: BTreeSet::new(),
            problems,
        };
        let (version, tick_hz) = (self.version.unwrap_or(1), self.tick_hz.unwrap_or(64.0));
        checker.require(version == 1, path!["version"], "the only version of the scene format is 1");
        checker.require((1.0..=1000.0).contains(&tick_hz), path!["tick_hz"], "`tick_hz` must be from 1 to 1,000");
        checker.number_objects();
        let solids = (0..self.solids.len()).filter_map(|index| checker.solid(index)).collect();
        let actors: Vec<_> = (0..self.actors.len()).map(|index| checker.actor(index)).collect();
        let shots = (0..self.shots.len()).filter_map(|index| checker.shot(index)).collect();
        let names = checker.objects.values().map(|&(_, name)| name.to_owned()).collect();
        let mut key_times: Vec<_> = actors.iter().flat_map(|actor| actor.path.key_times()).collect();
        key_times.sort_unstable_by(f64::total_cmp);
        Some(Scene { rules: rules?, tick_hz, seed: self.seed, solids, actors, shots, names, key_times })
    }
}

impl<'a> Checker<'a> {
    fn require(&mut self, holds: bool, at: hitroll::Path, message: &str) -> bool {
        if !holds {
            self.problems.push(Problem::at(at, message));
        }
        holds
    }

    fn accept<T>(&mut self, at: hitroll::Path, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.problems.push(Problem::at(at, error.to_string()))).ok()
    }

    /// Looks a name up in the rules. A failure searches for a suggestion, so a flood is cut short.
    fn look_up<T>(
        &mut self,
        at: hitroll::Path,
        find: impl FnOnce(&'a RuleSet) -> Result<T, hitroll::UnknownName>,
    ) -> Option<T> {
        let rules = self.rules.filter(|_| !self.problems.is_full())?;
        self.problems.found(at, find(rules))
    }

    fn check_time(&mut self, at: hitroll::Path, time: f64) {
        self.require(time.abs() <= MAX_TIME, at, "a time must be within 1,000,000 seconds of 0");
    }

    fn number_objects(&mut self) {
        let solids = self.file.solids.iter().enumerate().map(|(index, solid)| ("solids", index, &solid.name));
        let actors = self.file.actors.iter().enumerate().map(|(index, actor)| ("actors", index, &actor.name));
        for (list, index, name) in solids.chain(actors) {
            if self.objects.insert(name.to_lowercase(), (ObjectId(0), name)).is_some() {
                let problem = Problem::at(path![list, index, "name"], format!("the name `{name}` is repeated"));
                self.problems.push(problem.help("give each solid and actor a name of its own"));
            }
        }
        self.objects.values_mut().zip(1..).for_each(|(object, number)| object.0 = ObjectId(number));
        self.actor_ids = self.file.actors.iter().map(|actor| self.id(&actor.name)).collect();
    }

    fn id(&self, name: &str) -> ObjectId {
        self.objects[&name.to_lowercase()].0
    }

    fn solid(&mut self, index: usize) -> Option<SceneSolid> {
        let (spec, at) = (&self.file.solids[index], path!["solids", index]);
        self.look_up(at.join("material"), |rules| rules.material(&spec.material));
        let shape = self.accept(at.join("shape"), spec.shape.build());
        let pose = self.accept(at, spec.pose())?;
        let solid = Solid::new(spec.material.as_str(), shape?, pose);
        Some(SceneSolid { name: spec.name.clone(), id: self.id(&spec.name), solid })
    }

    fn actor(&mut self, index: usize) -> SceneActor {
        let (spec, at) = (&self.file.actors[index], path!["actors", index]);
        for (number, key) in spec.path.iter().enumerate() {
            let at = at.join("path").join(number);
            self.check_time(at.join("time"), key.time);
            self.accept(at.join("at"), check_point("a position", DVec3::from(key.at).as_vec3()));
            if let Some(before) = number.checked_sub(1).map(|before| spec.path[before].time)
                && (key.time < before || key.time == before && !key.teleport)
            {
                let message = format!("the keys are out of order: time {} follows time {before}", key.time);
                self.problems
                    .push(Problem::at(at.join("time"), message).help("each key must be later than the one before"));
            }
        }

        let body = spec.body.as_ref().and_then(|name| self.look_up(at.join("body"), |rules| rules.body(name)));
        let mut hitboxes: Vec<_> = body.into_iter().flatten().map(Hitbox::from).collect();
        for (number, hitbox) in spec.hitboxes.iter().enumerate() {
            let at = at.join("hitboxes").join(number);
            self.look_up(at.join("zone"), |rules| rules.zone(&hitbox.zone));
            let parts = self.accept(at.join("shape"), hitbox.shape.build()).zip(self.accept(at, hitbox.pose()));
            hitboxes.extend(parts.map(|(shape, pose)| Hitbox::new(hitbox.zone.as_str(), shape, pose)));
        }
        self.accept(at.join("hitboxes"), check_count("hitboxes on one actor", hitboxes.len(), MAX_HITBOXES));
        SceneActor { name: spec.name.clone(), id: self.id(&spec.name), path: Path::new(&spec.path), hitboxes }
    }

    fn shot(&mut self, index: usize) -> Option<Shot> {
        let (spec, at) = (&self.file.shots[index], path!["shots", index]);
        let shooter = spec.shooter.as_ref().and_then(|name| self.shooter(name, at.join("shooter")));
        let direction = (DVec3::from(spec.toward) - DVec3::from(spec.from)).try_normalize();
        self.check_time(at.join("time"), spec.time);
        let sound = self.require(
            direction.is_some(),
            at.join("toward"),
            "the shot has no direction: `toward` must differ from `from`",
        ) & self.require(spec.lag >= 0.0, at.join("lag"), "`lag` cannot be negative")
            & self.require(spec.damage >= 0.0, at.join("damage"), "`damage` cannot be negative");
        let (ammo, figures) = self.look_up(at.join("ammo"), |rules| rules.ammo(&spec.ammo))?;
        self.accept(at.join("ammo"), figures.speed.ok_or_else(|| Error::CannotFly(spec.ammo.clone())));

        let id = AttackId { attacker: shooter.map_or(0, |shooter| shooter.0), count: index as u64 };
        let shot = Shot {
            time: Some(spec.time),
            lag: spec.lag,
            shooter,
            pellets: spec.pellets.unwrap_or(1),
            spread: spec.spread,
            spread_seed: self.file.seed,
            ..Shot::new(id, ammo, spec.damage, DVec3::from(spec.from).as_vec3(), direction.filter(|_| sound)?.as_vec3())
        };
        self.accept(at, shot.check()).map(|_| shot)
    }

    fn shooter(&mut self, name: &str, at: hitroll::Path) -> Option<ObjectId> {
        let id = self.objects.get(&name.to_lowercase()).map(|object| object.0);
        if id.is_some_and(|id| self.actor_ids.contains(&id)) {
            return id;
        }
        if !self.problems.is_full() {
            let actors = self.file.actors.iter().map(|actor| actor.name.as_str());
            self.problems.push(Problem::unknown(at, &hitroll::UnknownName::new("actor", name, actors)));
        }
        None
    }
}
