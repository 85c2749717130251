//! Shapes and solids as files write them. Level files can embed these.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::{Error, Pose, Shape, Solid};

/// A [`Shape`] as it is written, such as `Box(size: (2, 2, 0.02))`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum ShapeSpec {
    /// See [`Shape::Box`].
    Box {
        /// The full extent along each axis.
        size: [f32; 3],
    },
    /// See [`Shape::Sphere`].
    Sphere {
        /// Its radius.
        radius: f32,
    },
    /// See [`Shape::Capsule`].
    Capsule {
        /// The radius of the cylinder and the caps.
        radius: f32,
        /// Along Y, without the caps.
        length: f32,
    },
    /// See [`Shape::Cylinder`].
    Cylinder {
        /// Its radius.
        radius: f32,
        /// Along Y.
        height: f32,
    },
    /// See [`Shape::hull`].
    Hull {
        /// The points to wrap.
        points: Vec<[f32; 3]>,
    },
    /// See [`Shape::mesh`].
    Mesh {
        /// Positions.
        vertices: Vec<[f32; 3]>,
        /// Indices into `vertices`, from 0.
        triangles: Vec<[u32; 3]>,
        /// Needed if the mesh is not closed.
        #[serde(default)]
        thickness: Option<f32>,
    },
    /// See [`Shape::height_field`].
    HeightField {
        /// Heights; rows run along Z.
        rows: Vec<Vec<f32>>,
        /// The full extent along X and Z.
        size: [f32; 2],
        /// How thick the surface is.
        thickness: f32,
    },
    /// See [`Shape::compound`].
    Compound {
        /// The shapes to unite.
        parts: Vec<PartSpec>,
    },
}

impl ShapeSpec {
    /// The checked shape.
    pub fn build(&self) -> Result<Shape, Error> {
        let points = |points: &[[f32; 3]]| points.iter().copied().map(Vec3::from).collect::<Vec<_>>();
        let shape = match *self {
            Self::Box { size } => Shape::Box { size: size.into() },
            Self::Sphere { radius } => Shape::Sphere { radius },
            Self::Capsule { radius, length } => {
                crate::error::check_size("a capsule's length", length)?;
                Shape::Capsule { radius, length }
            }
            Self::Cylinder { radius, height } => Shape::Cylinder { radius, height },
            Self::Hull { points: ref corners } => Shape::hull(&points(corners))?,
            Self::Mesh { ref vertices, ref triangles, thickness } => {
                Shape::mesh(&points(vertices), triangles, thickness)?
            }
            Self::HeightField { ref rows, size, thickness } => Shape::height_field(rows, Vec2::from(size), thickness)?,
            Self::Compound { ref parts } => {
                let parts = parts.iter().map(|part| Ok((part.pose()?, part.shape.build()?)));
                Shape::compound(parts.collect::<Result<_, Error>>()?)?
            }
        };
        shape.check()?;
        Ok(shape)
    }
}

/// Declares a struct that also has a shape and a pose. serde's `flatten` would lose the check for
/// unknown fields.
macro_rules! placed {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident { $($(#[$field_doc:meta])* $field:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        $visibility struct $name {
            $($(#[$field_doc])* pub $field: String,)*
            /// Its form.
            pub shape: ShapeSpec,
            /// Its position.
            #[serde(default)]
            pub at: [f32; 3],
            /// Degrees about Y, as `Quat::from_rotation_y` turns.
            #[serde(default)]
            pub yaw: f64,
            /// Degrees about its own X, after the yaw.
            #[serde(default)]
            pub pitch: f64,
            /// Degrees about its own Z, after the pitch.
            #[serde(default)]
            pub roll: f64,
            /// Its scale along its own axes.
            #[serde(default = "unscaled")]
            pub scale: [f32; 3],
        }

        impl $name {
            /// The checked pose.
            pub fn pose(&self) -> Result<Pose, Error> {
                Pose::at(self.at.into()).turned(self.yaw, self.pitch, self.roll).scaled(self.scale.into()).checked()
            }
        }
    };
}

fn unscaled() -> [f32; 3] {
    [1.0; 3]
}

placed! {
    /// One part of a compound.
    pub struct PartSpec {}
}

placed! {
    /// A [`Solid`] as it is written.
    pub struct SolidSpec {
        /// What reports call it.
        name,
        /// The name of a material in the rules.
        material,
    }
}

placed! {
    pub(super) struct HitboxSpec {
        zone,
    }
}

impl SolidSpec {
    /// The checked solid.
    pub fn build(&self) -> Result<Solid, Error> {
        Ok(Solid::new(self.material.as_str(), self.shape.build()?, self.pose()?))
    }
}
