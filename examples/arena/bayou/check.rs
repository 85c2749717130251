//! Finds what is wrong with a level before anything is built from it.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_hitroll::ballistics::scene::ShapeSpec;
use hitroll::{Path, Problem, Problems, RuleSet, path};

use super::level::{BayouLevel, Building, Wall};
use crate::{
    check::{check_actor, check_count},
    level::Level,
    mode::Mode,
};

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
        check_actor(path.join("actor"), actor, self.rules, self.problems);
    }

    fn player(&mut self) {
        let BayouLevel { player, speeds, .. } = self.level;
        self.figure(&path!["player"], &player.actor, &player.body);
        self.on_map(path!["player", "at"], player.at);
        self.problems.within(path!["player", "healing"], player.healing, 0.0..=1e6);
        check_count(path!["player", "loadout"], player.loadout.len(), "weapons", 1..=9, self.problems);
        for (index, carried) in player.loadout.iter().enumerate() {
            self.problems.found(path!["player", "loadout", index, "weapon"], self.rules.weapon(&carried.weapon));
        }
        // Any faster, and a step could clear a wall within one tick.
        for (name, speed) in [("crouch", speeds.crouch), ("walk", speeds.walk), ("run", speeds.run)] {
            self.problems.within(path!["speeds", name], speed, 0.1..=8.0);
        }
        self.problems.within(path!["speeds", "player"], speeds.player, 0.1..=2.0);
    }

    fn hunt(&mut self) {
        let level = self.level;
        for (name, temper) in &level.hunters {
            self.figure(&path!["hunters", name], name, &temper.body);
            if self.rules.actor(name).is_ok_and(|actor| actor.weapon.is_none()) {
                self.problems.push(Problem::at(path!["hunters", name], "the rules give it no weapon").on_key());
            }
            self.problems.within(path!["hunters", name, "aim_error"], temper.aim_error, 0.0..=45.0);
            self.problems.within(path!["hunters", name, "aim_time"], temper.aim_time, 0.0..=60.0);
            for (field, metres) in [("sight", temper.sight), ("hearing", temper.hearing), ("reach", temper.reach)] {
                self.problems.within(path!["hunters", name, field], metres, 0.0..=1000.0);
            }
        }
        for (name, route) in &level.routes {
            check_count(path!["routes", name], route.len(), "waypoints", 1..=MOST, self.problems);
            route.iter().enumerate().for_each(|(index, &at)| self.on_map(path!["routes", name, index], at));
        }
        check_count(path!["waves"], level.waves.len(), "waves", 1..=MOST, self.problems);
        for (number, wave) in level.waves.iter().enumerate() {
            check_count(path!["waves", number], wave.len(), "hunters", 1..=100, self.problems);
            for (index, arrival) in wave.iter().enumerate() {
                self.listed(path!["waves", number, index, "actor"], "hunter", &arrival.actor, &level.hunters);
                self.listed(path!["waves", number, index, "route"], "route", &arrival.route, &level.routes);
                self.problems.within(path!["waves", number, index, "height"], arrival.height, 0.0..=100.0);
            }
        }
        level.supplies.iter().enumerate().for_each(|(index, &at)| self.on_map(path!["supplies", index], at));
    }

    fn range(&mut self) {
        check_count(path!["targets"], self.level.targets.len(), "targets", 0..=100, self.problems);
        for (index, target) in self.level.targets.iter().enumerate() {
            let path = path!["targets", index];
            self.figure(&path, &target.actor, &target.body);
            self.on_map(path.join("from"), target.from);
            self.on_map(path.join("to"), target.to.unwrap_or_default());
            self.problems.within(path.join("speed"), target.speed, 0.0..=16.0);
        }
    }

    fn land(&mut self) {
        let BayouLevel { terrain, woods, places, buildings, looks, .. } = self.level;
        terrain
            .size
            .to_array()
            .into_iter()
            .for_each(|side| self.problems.within(path!["terrain", "size"], side, 40.0..=600.0));
        self.material(path!["terrain", "material"], &terrain.material);
        self.material(path!["terrain", "water"], &terrain.water);
        check_count(path!["terrain", "mounds"], terrain.mounds.len(), "mounds", 0..=100, self.problems);
        for (index, mound) in terrain.mounds.iter().enumerate() {
            let path = path!["terrain", "mounds", index];
            self.on_map(path.join("at"), mound.at);
            mound
                .radii
                .to_array()
                .into_iter()
                .for_each(|radius| self.problems.within(path.join("radii"), radius, 1.0..=600.0));
            // Nobody can swim.
            self.problems.within(path.join("height"), mound.height, -1.4..=50.0);
        }
        self.material(path!["woods", "material"], &woods.material);
        self.problems.within(path!["woods", "trees"], woods.trees as usize, 0..=MOST);
        looks.keys().for_each(|material| self.material(path!["looks", material], material));
        check_count(path!["places"], places.len(), "places", 0..=MOST, self.problems);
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
        self.problems.within(path.join("height"), wall.height, 0.01..=100.0);
        self.problems.within(path.join("thickness"), wall.thickness, 0.0001..=10.0);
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
