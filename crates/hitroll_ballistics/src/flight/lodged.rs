use glam::{DQuat, DVec3, Quat};
use serde::{Deserialize, Serialize};

use super::{Bullet, PassedList, Phase};
use crate::space::{Object, Placement};
use crate::{Label, Space, Target};

/// A projectile that is stuck in a solid or a hitbox.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Lodged {
    /// Its origin is where it was last seen, which is where it falls from if the host goes.
    pub bullet: Bullet,
    pub host: Target,
    pub rotation: Quat,
    pub normal: DVec3,
    /// When its host came into the world, to tell that host from another that has taken its id.
    host_born: f64,
    grip: Option<Grip>,
}

/// How it sits in the space of its host's part.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Grip {
    part: u16,
    /// The part's zone or material, to notice when another has taken its place.
    name: Label,
    point: DVec3,
    outward: DVec3,
    rotation: DQuat,
}

impl Lodged {
    pub fn new(
        bullet: &Bullet,
        space: &Space,
        host: &Object,
        part: u16,
        placement: Option<&Placement>,
        point: DVec3,
        normal: DVec3,
    ) -> Self {
        let rotation = facing(bullet.direction.as_dvec3());
        let grip = placement.map(|placement| Grip {
            part,
            name: placement.name,
            point: placement.point_to_local(point),
            outward: placement.vector_to_local(normal),
            rotation: placement.rotation().conjugate() * rotation,
        });
        let bullet = Bullet { phase: Phase::Spent, speed: 0.0, passed: PassedList::default(), ..*bullet };
        Self { bullet, host: host.target, host_born: space.born(host), rotation: rotation.as_quat(), normal, grip }
    }

    /// Moves it to where its host is at `time`. Returns whether the host is still there.
    pub fn follow(&mut self, space: &Space, time: f64) -> bool {
        let (Some(host), Some(grip)) = (space.find(self.host.id), self.grip) else { return false };
        let Some(placement) = space.placement(host, grip.part.into(), time) else { return false };
        if host.is_actor() && (placement.name != grip.name || space.born(host) != self.host_born) {
            return false;
        }
        let point = placement.point_to_world(grip.point);
        self.host = host.target;
        self.bullet.origin = point.as_vec3();
        self.normal = (placement.point_to_world(grip.point + grip.outward) - point).normalize_or_zero();
        self.rotation = (placement.rotation() * grip.rotation).as_quat();
        true
    }
}

/// The shortest turn that points -Z along a unit direction.
pub(crate) fn facing(direction: DVec3) -> DQuat {
    let halfway = DQuat::from_xyzw(direction.y, -direction.x, 0.0, 1.0 - direction.z);
    if halfway.length_squared() > 1e-12 { halfway.normalize() } else { DQuat::from_xyzw(0.0, 1.0, 0.0, 0.0) }
}
