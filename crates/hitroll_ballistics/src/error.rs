use glam::Vec3;

use crate::ObjectId;

/// The largest coordinate or size, in metres. An `f32` position there is good to 6 cm.
pub const MAX_COORDINATE: f32 = 1.0e6;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is NaN, infinite or outside its range.
    #[error("{what} must be {expected}, but it is {found}")]
    OutOfRange {
        /// The quantity, such as "a sphere's radius".
        what: &'static str,
        /// The values that it may take.
        expected: &'static str,
        /// The value that was given.
        found: String,
    },
    /// There are more of something than the library supports.
    #[error("too many {what}: the limit is {limit}")]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// The most that are allowed.
        limit: usize,
    },
    /// No solid or actor has this id.
    #[error("no solid or actor has the id {}", .0.0)]
    UnknownObject(ObjectId),
    /// Hitboxes were given for a solid.
    #[error("object {} is a solid, and only actors have hitboxes", .0.0)]
    NotAnActor(ObjectId),
    /// The number of poses differs from the actor's number of hitboxes.
    #[error("the actor has {hitboxes} hitboxes, but {poses} poses were given")]
    PoseCount {
        /// How many hitboxes the actor has.
        hitboxes: usize,
        /// How many poses were given.
        poses: usize,
    },
    /// The points of a convex hull enclose no volume.
    #[error("a hull needs at least four points that are not all in one plane")]
    FlatHull,
    /// A mesh has a surface with no inside, and no thickness to use for it.
    #[error(
        "the mesh is not closed (it has a hole, a single-sided surface or a flipped face), \
         so it needs a `thickness`"
    )]
    OpenMesh,
    /// The ammo has no muzzle speed, so it serves rolled attacks only.
    #[error("the ammo `{0}` has no `speed`, so it cannot fly")]
    CannotFly(String),
    /// The ammo's id came from other rules.
    #[error("the shot's ammo is not from the rules that it was fired under")]
    ForeignAmmo,
    /// A saved simulation contradicts itself.
    #[error("the saved simulation is damaged: its parts do not fit together")]
    DamagedSave,
}

impl Error {
    #[cold]
    pub(crate) fn range(what: &'static str, expected: &'static str, found: impl ToString) -> Self {
        Self::OutOfRange { what, expected, found: found.to_string() }
    }
}

pub(crate) fn check_point(what: &'static str, point: Vec3) -> Result<(), Error> {
    if point.abs().cmple(Vec3::splat(MAX_COORDINATE)).all() {
        Ok(())
    } else {
        Err(Error::range(what, "within 1,000,000 m of the origin", point))
    }
}

pub(crate) fn check_size(what: &'static str, size: f32) -> Result<(), Error> {
    if size > 0.0 && size <= MAX_COORDINATE {
        Ok(())
    } else {
        Err(Error::range(what, "above 0 and at most 1,000,000 m", size))
    }
}

pub(crate) fn check_count(what: &'static str, count: usize, limit: usize) -> Result<(), Error> {
    if count <= limit { Ok(()) } else { Err(Error::TooMany { what, limit }) }
}
