//! The inputs of a rolled attack that the world can answer.

use bevy::{ecs::system::SystemParam, prelude::*};
use hitroll::{InputId, RuleSet};
use hitroll_ballistics::{Filter, ObjectId, Objects, Segment};
use smallvec::SmallVec;

use super::Attack;
use crate::{Ballistics, Dead, HitrollSettings, Refusal, damage::Desk, geometry::Poses};

/// Flags for cover on one side of the target, seen from above with +X to the right and +Z down.
const COVER_SIDES: [(&str, Vec3); 4] = [
    ("cover_down_right", Vec3::new(1.0, 0.0, 1.0)),
    ("cover_up_right", Vec3::new(1.0, 0.0, -1.0)),
    ("cover_down_left", Vec3::new(-1.0, 0.0, 1.0)),
    ("cover_up_left", Vec3::new(-1.0, 0.0, -1.0)),
];

/// Which of those inputs a rule set has.
#[derive(Clone, Copy)]
pub(crate) struct Places {
    distance: Option<InputId>,
    height_advantage: Option<InputId>,
    east_west_offset: Option<InputId>,
    actors_between: Option<InputId>,
    cover_toward_attacker: Option<InputId>,
    cover_sides: [Option<InputId>; 4],
}

impl Places {
    pub fn of(rules: &RuleSet) -> Self {
        let input = |name| rules.optional_input(name);
        Self {
            distance: input("distance"),
            height_advantage: input("height_advantage"),
            east_west_offset: input("east_west_offset"),
            actors_between: input("actors_between"),
            cover_toward_attacker: input("cover_toward_attacker"),
            cover_sides: COVER_SIDES.map(|(name, _)| input(name)),
        }
    }

    pub fn need_geometry(&self) -> bool {
        self.actors_between.is_some() || self.need_cover()
    }

    fn need_cover(&self) -> bool {
        self.cover_toward_attacker.is_some() || self.cover_sides.iter().any(Option::is_some)
    }
}

#[derive(SystemParam)]
pub(crate) struct Surroundings<'w, 's> {
    poses: Poses<'w, 's>,
    dead: Query<'w, 's, (), With<Dead>>,
    ballistics: Res<'w, Ballistics>,
    pub settings: Res<'w, HitrollSettings>,
}

impl Surroundings<'_, '_> {
    #[inline]
    pub fn describe(&self, attack: &Attack, desk: &mut Desk) -> Result<(), Refusal> {
        let place = |given: Option<Vec3>, entity| given.or_else(|| Some(self.poses.world(entity)?.translation));
        let unplaced = match (place(attack.from, attack.attacker), place(attack.to, attack.target)) {
            (Some(from), Some(to)) => return self.measure(attack, from, to, desk),
            (None, None) => return Ok(()),
            (None, Some(_)) => attack.attacker,
            (Some(_), None) => attack.target,
        };
        let unanswered = desk.known.places.distance.is_some() && attack.inputs.get("distance").is_none();
        if unanswered { Err(Refusal::NoPosition(unplaced)) } else { Ok(()) }
    }

    fn measure(&self, attack: &Attack, from: Vec3, to: Vec3, desk: &mut Desk) -> Result<(), Refusal> {
        let (places, settings) = (desk.known.places, &*self.settings);
        let offset = to.as_dvec3() - from.as_dvec3();
        let hex = f64::from(settings.metres_per_hex);
        // Rules that count height on its own measure distance along the ground, as a map of hexes does.
        let apart = if places.height_advantage.is_some() { offset.with_y(0.0) } else { offset };
        desk.observe(places.distance, apart.length() / hex, &attack.inputs)?;
        desk.observe(places.east_west_offset, offset.x / hex, &attack.inputs)?;
        desk.observe(places.height_advantage, -offset.y / f64::from(settings.metres_per_level), &attack.inputs)?;

        let crowded = places.actors_between.is_some() && self.ballistics.mirror.has_actors();
        let walled = places.need_cover() && self.ballistics.mirror.has_solids();
        if !(crowded || walled) {
            return Ok(());
        }
        let ignore: SmallVec<[ObjectId; 4]> = [attack.attacker, attack.target]
            .into_iter()
            .flat_map(|entity| self.ballistics.mirror.objects(entity))
            .collect();
        let space = self.ballistics.space();
        if crowded {
            let eyes = Vec3::Y * settings.eye_height;
            let filter = Filter { objects: Objects::Actors, ignore: &ignore, ..default() };
            let between = space.actors_between(Segment { from: from + eyes, to: to + eyes }, &filter);
            let living = between.into_iter().filter(|&actor| !self.dead.contains(Ballistics::entity(actor)));
            desk.observe(places.actors_between, living.count() as f64, &attack.inputs)?;
        }
        if walled {
            let filter =
                Filter { objects: Objects::Solids, ignore: &ignore, see_through: self.ballistics.water(), ..default() };
            let start = to + Vec3::Y * settings.cover_height;
            let toward = (from - to).with_y(0.0).clamp_length_max(settings.cover_reach);
            let sides = COVER_SIDES.map(|(_, side)| side.normalize() * settings.cover_reach);
            for (input, reach) in
                places.cover_sides.into_iter().zip(sides).chain([(places.cover_toward_attacker, toward)])
            {
                let covered =
                    input.is_some() && space.first_hit(Segment { from: start, to: start + reach }, &filter).is_some();
                desk.observe(input.filter(|_| covered), 1.0, &attack.inputs)?;
            }
        }
        Ok(())
    }
}
