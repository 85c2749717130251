//! A blast reaches each object that has a part within its radius and in plain sight of its centre.

use glam::{DVec3, Vec3A};

use super::{Bullet, Moment, Record, Records};
use crate::aabb::Aabb;
use crate::book::Book;
use crate::line::{Line, touch_tolerance};
use crate::space::{Object, Placement};
use crate::tree::Probe;
use crate::{BlastHit, Cause, EventKind, Hit, Space};

pub(crate) struct Blast<'a> {
    pub space: &'a Space,
    pub book: &'a Book,
    pub bullet: &'a Bullet,
    pub moment: &'a Moment,
    /// Away from the surface that it lies on, so that this shields only its far side; else zero.
    pub normal: DVec3,
}

/// The nearest point in plain sight on one object.
struct Exposure {
    distance: f64,
    line: Line,
    part: u16,
}

impl Blast<'_> {
    #[cold]
    pub fn record(&self, records: &mut Records) {
        let identity = &self.bullet.identity;
        let round = self.book.round(identity);
        let radius = round.blast_radius;
        records.push(Record::new(identity, self.moment, EventKind::Blast { radius: radius as f32 }));

        let centre = self.moment.point + self.normal * (4.0 * touch_tolerance(self.moment.point));
        let region = Aabb::around(centre.as_vec3().into(), Vec3A::splat(radius as f32)).padded();
        let mut near = Vec::new();
        for tree in self.space.trees() {
            tree.each_in(&region, |slot| near.push(self.space.object(slot)));
        }
        near.retain(|object| self.affects(object));
        near.sort_unstable_by_key(|object| object.target.id);
        near.dedup_by_key(|object| object.target.id);

        let exposed = near.into_iter().filter_map(|object| Some((object, self.exposure(object, centre, radius)?)));
        for ((object, Exposure { distance, line, part }), ordinal) in exposed.zip((0..=u16::MAX).cycle()) {
            let hit = BlastHit {
                target: object.target,
                hitbox: object.is_actor().then_some(part),
                direction: line.direction.as_vec3(),
                hit: Hit {
                    ammo: round.id,
                    zone: None,
                    base_damage: self.bullet.damage,
                    distance,
                    objects_passed: 0,
                    speed_fraction: 1.0,
                    cause: Cause::Blast,
                },
            };
            let moment = Moment { point: line.at(distance), ..*self.moment };
            records.push(Record { ordinal, ..Record::new(identity, &moment, EventKind::BlastHit(hit)) });
        }
    }

    fn affects(&self, object: &Object) -> bool {
        self.bullet.layers.meets(object.layers) && !self.book.meaning(object.material).water
    }

    fn exposure(&self, object: &Object, centre: DVec3, radius: f64) -> Option<Exposure> {
        let mut nearest: Option<Exposure> = None;
        for (placement, part) in self.space.placements(object, self.moment.time).zip(0..) {
            for aim in aims(&placement, centre) {
                let line = Line::between(centre, aim)
                    .map_or(Line { origin: centre, direction: DVec3::NEG_Y }, |found| found.0);
                let limit = nearest.as_ref().map_or(radius, |nearest| nearest.distance);
                if let Some(surface) = placement.first_surface(&line, limit)
                    && surface.distance < limit
                    && !self.is_shielded(object, &line, surface.distance)
                {
                    nearest = Some(Exposure { distance: surface.distance, line, part });
                }
            }
        }
        nearest
    }

    fn is_shielded(&self, target: &Object, line: &Line, distance: f64) -> bool {
        let distance = distance - touch_tolerance(line.origin);
        let mut shielded = false;
        for tree in self.space.trees() {
            tree.each_on(&Probe::along(line, 0.0, distance), |found| {
                let object = self.space.object(found.value);
                let is_cover = !object.is_actor() && object.target.id != target.target.id && self.affects(object);
                let mut placements = self.space.placements(object, self.moment.time);
                shielded = shielded
                    || is_cover
                        && distance > 0.0
                        && placements.any(|cover| cover.first_surface(line, distance).is_some());
            });
        }
        shielded
    }
}

/// Points to look toward: the middle of a part, the nearest point of its box, and the nearest point
/// of its Y axis. Between them they find the nearest point of a sphere, a box or a capsule.
fn aims(placement: &Placement, centre: DVec3) -> [DVec3; 3] {
    let bounds = placement.shape.local_bounds();
    let (middle, half) = (bounds.centre().as_dvec3(), (bounds.max - bounds.min).as_dvec3() / 2.0);
    let offset = placement.point_to_local(centre) - middle;
    let spine = DVec3::Y * (half.y - half.x).max(0.0);
    [DVec3::ZERO, half * 0.999, spine].map(|reach| placement.point_to_world(middle + offset.max(-reach).min(reach)))
}
