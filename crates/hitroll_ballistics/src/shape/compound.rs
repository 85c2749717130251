use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Inside, Shape, Surface, Window, span};
use crate::Pose;
use crate::aabb::Aabb;
use crate::error::{Error, check_count};
use crate::line::Line;
use crate::tree::{Found, Probe, Tree};

const MAX_NESTING: usize = 8;

/// Several shapes that act as one; made by [`Shape::compound`].
#[derive(Debug)]
pub struct Compound {
    parts: Vec<(Pose, Shape)>,
    tree: Tree,
    bounds: Aabb,
    nesting: usize,
}

impl Compound {
    pub(super) fn new(mut parts: Vec<(Pose, Shape)>) -> Result<Self, Error> {
        if parts.is_empty() {
            return Err(Error::range("a compound's number of parts", "at least 1", 0));
        }
        let mut nesting = 1;
        for (pose, shape) in &mut parts {
            *pose = pose.checked()?;
            shape.check()?;
            if let Shape::Compound(inner) = shape {
                nesting = nesting.max(inner.nesting + 1);
            }
        }
        check_count("compounds inside one another", nesting, MAX_NESTING)?;
        let boxes = parts.iter().map(|(pose, shape)| shape.local_bounds().placed(pose));
        let bounds = boxes.clone().fold(Aabb::EMPTY, |all, part| all.union(&part));
        let margin = 2e-6 * bounds.far_corner().max_element();
        let tree = Tree::of(boxes.map(|part| part.grown(margin)));
        Ok(Self { parts, tree, bounds: bounds.grown(margin), nesting })
    }

    /// Each shape, with its pose in the compound.
    pub fn parts(&self) -> &[(Pose, Shape)] {
        &self.parts
    }

    pub(super) fn bounds(&self) -> Aabb {
        self.bounds
    }

    pub(super) fn insides(&self, line: &Line, window: &Window, found: &mut Vec<Inside>) {
        let Some((near, limit)) = self.bounds.clip(line, window.from, 1e30) else { return };
        span::unite(window, limit, found, |to, found| {
            let reach = Window { to, ..*window };
            self.tree.each_on(&Probe::along(line, near, to), |part| {
                let (pose, shape) = &self.parts[part.value as usize];
                let (pose, base) = (pose.exact(), found.len());
                shape.insides(&pose.line_to_local(line), &reach.scaled(pose.scale), found);
                // What the search found beyond its brief must not shape the union.
                let mut kept = base;
                for index in base..found.len() {
                    let inside = found[index];
                    if reach.reaches(&inside) {
                        found[kept] = Inside { normal: pose.normal_to_parent(inside.normal), ..inside };
                        kept += 1;
                    }
                }
                found.truncate(kept);
            });
        });
    }

    pub(super) fn first_surface(&self, line: &Line, limit: f64) -> Option<Surface> {
        let (near, far) = self.bounds.clip(line, 0.0, limit)?;
        let (mut nearest, mut first) = ((limit, u32::MAX), None);
        self.tree.nearest_first(&Probe::along(line, near, far), &mut |Found { value: part, .. }| {
            let (pose, shape) = &self.parts[part as usize];
            let pose = pose.exact();
            if let Some(surface) = shape.first_surface(&pose.line_to_local(line), nearest.0)
                && (surface.distance, part) < nearest
            {
                nearest = (surface.distance, part);
                first = Some(Surface { normal: pose.normal_to_parent(surface.normal), ..surface });
            }
            (nearest.0 - near).max(0.0)
        });
        first
    }
}

impl PartialEq for Compound {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other) || self.parts == other.parts
    }
}

impl Serialize for Compound {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.parts.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Compound {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(Vec::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}
