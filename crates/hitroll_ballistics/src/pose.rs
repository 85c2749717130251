use std::ops::Mul;

use glam::{DQuat, DVec3, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::{Error, check_point};
use crate::line::Line;

/// Where something is: scaled, then rotated, then moved, as by Bevy's `Transform`.
///
/// Any scale but zero is exact for every shape, so a sphere can be stretched or a mesh mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// The position, in metres.
    pub translation: Vec3,
    /// The orientation.
    pub rotation: Quat,
    /// The scale along each local axis.
    pub scale: Vec3,
}

/// How an object gets to a new pose.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Motion {
    /// It moves evenly through the step.
    #[default]
    Smooth,
    /// It holds the old pose until the step ends, then jumps. It is never anywhere in between.
    Teleport,
}

impl Pose {
    /// At the origin, unturned and unscaled.
    pub const IDENTITY: Self = Self::at(Vec3::ZERO);

    /// Unturned and unscaled, at a position.
    pub const fn at(translation: Vec3) -> Self {
        Self { translation, rotation: Quat::IDENTITY, scale: Vec3::ONE }
    }

    /// The same pose with another rotation.
    pub const fn rotated(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same pose with another scale.
    pub const fn scaled(self, scale: Vec3) -> Self {
        Self { scale, ..self }
    }

    /// The same pose turned by `yaw` about Y, `pitch` about X and `roll` about Z, in degrees.
    ///
    /// It agrees with `Quat::from_euler(EulerRot::YXZ, ..)`, and is the same on every platform.
    pub fn turned(self, yaw: f64, pitch: f64, roll: f64) -> Self {
        let about = |axis: DVec3, degrees: f64| {
            let (sin, cos) = libm::sincos(degrees.to_radians() / 2.0);
            DQuat::from_vec4((axis * sin).extend(cos))
        };
        let rotation = about(DVec3::Y, yaw) * about(DVec3::X, pitch) * about(DVec3::Z, roll);
        self.rotated(rotation.as_quat())
    }

    /// The pose with a unit rotation, or the reason why it is unusable.
    #[inline(always)]
    pub(crate) fn checked(self) -> Result<Self, Error> {
        check_point("a position", self.translation)?;
        let scale = self.scale.abs();
        if !(scale.cmpge(Vec3::splat(1e-6)) & scale.cmple(Vec3::splat(1e6))).all() {
            return Err(Error::range("a scale", "from 0.000001 to 1,000,000 in size", self.scale));
        }
        let rotation = self.rotation.as_dquat();
        let squared = rotation.length_squared();
        if (squared - 1.0).abs() < 1e-6 {
            Ok(self)
        } else if squared.is_finite() && squared > 1e-12 {
            Ok(self.rotated(rotation.normalize().as_quat()))
        } else {
            Err(Error::range("a rotation", "a finite, non-zero quaternion", self.rotation))
        }
    }

    #[inline(always)]
    pub(crate) fn exact(&self) -> ExactPose {
        ExactPose {
            translation: self.translation.as_dvec3(),
            rotation: self.rotation.as_dquat(),
            scale: self.scale.as_dvec3(),
        }
    }

    /// The pose `fraction` of the way to `next`.
    #[inline(always)]
    pub(crate) fn blend(&self, next: &Self, fraction: f64) -> ExactPose {
        let (from, to) = (self.exact(), next.exact());
        ExactPose {
            translation: from.translation + (to.translation - from.translation) * fraction,
            // A normalised lerp needs no trigonometry, so it is the same on every platform.
            rotation: if self.rotation == next.rotation {
                from.rotation
            } else {
                from.rotation.lerp(to.rotation, fraction)
            },
            scale: from.scale + (to.scale - from.scale) * fraction,
        }
    }

    /// How much the pose turns and stretches on the way to `next`: about the distance that a point
    /// one metre out travels, so radians for a plain turn.
    #[inline]
    pub(crate) fn distortion(&self, next: &Self) -> f64 {
        let mut distortion = 0.0;
        if self.rotation != next.rotation {
            let (from, to) = (self.rotation.as_dquat(), next.rotation.as_dquat());
            let chord = (from - to).length_squared().min((from + to).length_squared());
            distortion += 2.0 * chord.sqrt();
        }
        if self.scale != next.scale {
            let larger = self.scale.abs().max(next.scale.abs());
            distortion += f64::from(((next.scale - self.scale).abs() / larger).max_element());
        }
        distortion
    }
}

impl Default for Pose {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// `parent * child` is the child's pose in the parent's space. As with `Transform`, the shear of a
/// turned child under a non-uniform scale is lost.
impl Mul for Pose {
    type Output = Self;

    fn mul(self, child: Self) -> Self {
        self.exact().compose(&child.exact())
    }
}

/// A pose in `f64`, whose arithmetic glam does in the same order on every platform.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExactPose {
    pub translation: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
}

impl ExactPose {
    #[inline(always)]
    pub fn point_to_local(&self, point: DVec3) -> DVec3 {
        self.vector_to_local(point - self.translation)
    }

    #[inline(always)]
    pub fn vector_to_local(&self, vector: DVec3) -> DVec3 {
        let turned = rotate(self.rotation.conjugate(), vector);
        if self.scale == DVec3::ONE { turned } else { turned / self.scale }
    }

    /// The same line in local space, where each point keeps its parameter.
    #[inline(always)]
    pub fn line_to_local(&self, line: &Line) -> Line {
        Line { origin: self.point_to_local(line.origin), direction: self.vector_to_local(line.direction) }
    }

    #[inline]
    pub fn point_to_parent(&self, point: DVec3) -> DVec3 {
        self.translation + rotate(self.rotation, point * self.scale)
    }

    /// The result is not of unit length.
    #[inline(always)]
    pub fn normal_to_parent(&self, normal: DVec3) -> DVec3 {
        let unscaled = if self.scale == DVec3::ONE { normal } else { normal / self.scale };
        rotate(self.rotation, unscaled)
    }

    pub fn compose(&self, child: &Self) -> Pose {
        Pose {
            translation: self.point_to_parent(child.translation).as_vec3(),
            rotation: (self.rotation * child.rotation).as_quat(),
            scale: (self.scale * child.scale).as_vec3(),
        }
    }

    pub fn rounded(&self) -> Pose {
        Pose { translation: self.translation.as_vec3(), rotation: self.rotation.as_quat(), scale: self.scale.as_vec3() }
    }
}

#[inline(always)]
fn rotate(rotation: DQuat, vector: DVec3) -> DVec3 {
    let axis = rotation.xyz();
    let twice = axis.cross(vector) * 2.0;
    vector + twice * rotation.w + axis.cross(twice)
}
