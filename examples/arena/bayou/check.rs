//! Finds what is wrong with a level before anything is built from it.

use std::{collections::BTreeMap, ops::RangeInclusive};

use bevy::prelude::*;
use bevy_hitroll::ballistics::scene::ShapeSpec;
use hitroll::{Path, Problem, Problems, RuleSet, path};

use super::level::{BayouLevel, Building, Wall};
use crate::{level::Level, mode::Mode};

/// The most of anything that a level may list or grow.
const MOST: usize = 2000;

struct Checker<'a> {
    level: &'a BayouLevel,
    rules: &'a RuleSet,
    problems: &'a mut Problems,
}

impl Level for BayouLevel {
    const MODE: Mode = Mode::Bayou;

    fn check(&self, rules: &RuleSet, problems: &mut Problems) {
        let mut checker = Checker { level: self, rules, problems };
        checker.player();
        checker.hunt();
        checker.range();
        checker.land();
        for (name, building) in &self.buildings {
            checker.building(&path!["buildings", name], building);
        }
    }
}

impl Checker<'_> {
    fn within(&mut self, path: Path, value: f32, range: RangeInclusive<f32>) {
        if !range.contains(&value) {
            let message = format!("this must be from {} to {}, not {value}", range.start(), range.end());
            self.problems.push(Problem::at(path, message));
        }
    }

    fn count(&mut self, path: Path, count: usize, range: RangeInclusive<usize>) {
        if !range.contains(&count) {
            let message = format!("there must be from {} to {} of these, not {count}", range.start(), range.end());
            self.problems.push(Problem::at(path, message));
        }
    }

    fn on_map(&mut self, path: Path, at: Vec2) {
        let half = self.level.terrain.size / 2.0;
        if at.abs().cmpgt(half).any() {
            let message = format!("this is off the map, which reaches {} in x and {} in z", half.x, half.y);
            self.problems.push(Problem::at(path, message));
        }
    }

    fn listed<T>(&mut self, path: Path, kind: &str, name: &str, known: &BTreeMap<String, T>) {
        if !known.contains_key(name) {
            let problem = Problem::at(path, format!("this level has no {kind} named `{name}`"));
            self.problems.push(problem.suggest(name, known.keys().map(String::as_str)));
        }
    }

    fn material(&mut self, path: Path, name: &str) {
        self.problems.found(path, self.rules.material(name));
    }

    fn figure(&mut self, path: &Path, actor: &str, body: &str) {
        self.problems.found(path.join("body"), self.rules.body(body));
        let template = self.problems.found(path.join("actor"), self.rules.actor(actor));
        if template.is_some_and(|template| template.health.is_none()) {
            self.problems.push(Problem::at(path.join("actor"), format!("the rules give `{actor}` no health")));
        }
    }

    fn player(&mut self) {
        let BayouLevel { player, speeds, .. } = self.level;
        self.figure(&path!["player"], &player.actor, &player.body);
        self.on_map(path!["player", "at"], player.at);
        self.within(path!["player", "healing"], player.healing as f32, 0.0..=1e6);
        self.count(path!["player", "loadout"], player.loadout.len(), 1..=9);
        for (index, carried) in player.loadout.iter().enumerate() {
            self.problems.found(path!["player", "loadout", index, "weapon"], self.rules.weapon(&carried.weapon));
        }
        // Any faster, and a step could clear a wall within one tick.
        for (name, speed) in [("crouch", speeds.crouch), ("walk", speeds.walk), ("run", speeds.run)] {
            self.within(path!["speeds", name], speed, 0.1..=8.0);
        }
        self.within(path!["speeds", "player"], speeds.player, 0.1..=2.0);
    }

    fn hunt(&mut self) {
        let level = self.level;
        for (name, temper) in &level.hunters {
            self.figure(&path!["hunters", name], name, &temper.body);
            if self.rules.actor(name).is_ok_and(|actor| actor.weapon.is_none()) {
                self.problems.push(Problem::at(path!["hunters", name], "the rules give it no weapon").on_key());
            }
            self.within(path!["hunters", name, "aim_error"], temper.aim_error, 0.0..=45.0);
            self.within(path!["hunters", name, "aim_time"], temper.aim_time, 0.0..=60.0);
            for (field, metres) in [("sight", temper.sight), ("hearing", temper.hearing), ("reach", temper.reach)] {
                self.within(path!["hunters", name, field], metres, 0.0..=1000.0);
            }
        }
        for (name, route) in &level.routes {
            self.count(path!["routes", name], route.len(), 1..=MOST);
            route.iter().enumerate().for_each(|(index, &at)| self.on_map(path!["routes", name, index], at));
        }
        self.count(path!["waves"], level.waves.len(), 1..=MOST);
        for (number, wave) in level.waves.iter().enumerate() {
            self.count(path!["waves", number], wave.len(), 1..=100);
            for (index, arrival) in wave.iter().enumerate() {
                self.listed(path!["waves", number, index, "actor"], "hunter", &arrival.actor, &level.hunters);
                self.listed(path!["waves", number, index, "route"], "route", &arrival.route, &level.routes);
                self.within(path!["waves", number, index, "height"], arrival.height, 0.0..=100.0);
            }
        }
        level.supplies.iter().enumerate().for_each(|(index, &at)| self.on_map(path!["supplies", index], at));
    }

    fn range(&mut self) {
        self.count(path!["targets"], self.level.targets.len(), 0..=100);
        for (index, target) in self.level.targets.iter().enumerate() {
            let path = path!["targets", index];
            self.figure(&path, &target.actor, &target.body);
            self.on_map(path.join("from"), target.from);
            self.on_map(path.join("to"), target.to.unwrap_or_default());
            self.within(path.join("speed"), target.speed, 0.0..=16.0);
        }
    }

    fn land(&mut self) {
        let BayouLevel { terrain, woods, places, buildings, looks, .. } = self.level;
        terrain.size.to_array().into_iter().for_each(|side| self.within(path!["terrain", "size"], side, 40.0..=600.0));
        self.material(path!["terrain", "material"], &terrain.material);
        self.material(path!["terrain", "water"], &terrain.water);
        self.count(path!["terrain", "mounds"], terrain.mounds.len(), 0..=100);
        for (index, mound) in terrain.mounds.iter().enumerate() {
            let path = path!["terrain", "mounds", index];
            self.on_map(path.join("at"), mound.at);
            mound.radii.to_array().into_iter().for_each(|radius| self.within(path.join("radii"), radius, 1.0..=600.0));
            // Nobody can swim.
            self.within(path.join("height"), mound.height, -1.4..=50.0);
        }
        self.material(path!["woods", "material"], &woods.material);
        self.count(path!["woods", "trees"], woods.trees as usize, 0..=MOST);
        looks.keys().for_each(|material| self.material(path!["looks", material], material));
        self.count(path!["places"], places.len(), 0..=MOST);
        for (index, place) in places.iter().enumerate() {
            self.listed(path!["places", index, "building"], "building", &place.building, buildings);
            self.on_map(path!["places", index, "at"], place.at);
        }
    }

    fn building(&mut self, path: &Path, building: &Building) {
        for (index, wall) in building.walls.iter().enumerate() {
            self.wall(&path.join("walls").join(index), wall);
        }
        for (index, solid) in building.solids.iter().enumerate() {
            let path = path.join("solids").join(index);
            self.material(path.join("material"), &solid.material);
            if !matches!(solid.shape, ShapeSpec::Box { .. } | ShapeSpec::Cylinder { .. } | ShapeSpec::Hull { .. }) {
                self.problems
                    .push(Problem::at(path.join("shape"), "a building is made of `Box`, `Cylinder` and `Hull`"));
            } else if let Err(error) = solid.build() {
                self.problems.push(Problem::at(path, error.to_string()));
            }
        }
    }

    fn wall(&mut self, path: &Path, wall: &Wall) {
        self.material(path.join("material"), &wall.material);
        self.within(path.join("height"), wall.height, 0.01..=100.0);
        self.within(path.join("thickness"), wall.thickness, 0.0001..=10.0);
        let length = wall.from.distance(wall.to);
        if !(0.01..=600.0).contains(&length) {
            self.problems.push(Problem::at(path.join("to"), format!("a wall is 0.01 to 600 m long, not {length}")));
        }
        let mut taken = 0.0;
        for (index, &(start, width, bottom, top)) in wall.openings.iter().enumerate() {
            if start < taken
                || width <= 0.0
                || start + width > length
                || bottom < 0.0
                || top <= bottom
                || top > wall.height
            {
                let problem = Problem::at(path.join("openings").join(index), "this opening does not fit its wall");
                let help = format!("the wall is free from {taken} to {length} m along, and is {} m high", wall.height);
                self.problems.push(problem.help(help));
            }
            taken = start + width;
        }
    }
}
