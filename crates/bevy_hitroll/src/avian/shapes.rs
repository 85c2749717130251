//! Converts each of Avian's shapes once, however many colliders share it and however they are scaled.

use std::sync::{Arc, Weak};

use avian3d::{
    parry::shape::{self as parry, ShapeType, SharedShape, TypedShape},
    prelude::Collider,
};
use bevy::{ecs::entity::EntityHashMap, platform::collections::HashMap, prelude::*};
use hitroll_ballistics::{Pose, Shape};

use super::convert::{Converted, convert};

#[derive(Resource, Default)]
pub(super) struct Shapes {
    /// By the address of the source and the bits of the thickness that is built into it.
    known: HashMap<(usize, Option<u32>), Known>,
    /// The source of each entity whose shape has no scale built into it.
    unscaled: EntityHashMap<Weak<dyn parry::Shape>>,
    may_have_unused: bool,
}

struct Known {
    /// Keeps the address from being reused, and makes an edit in place move the shape to a new one.
    source: Weak<dyn parry::Shape>,
    converted: Converted,
}

impl Shapes {
    /// The shape that, at `posed_scale`, fills the space of the collider.
    pub fn of(&mut self, entity: Entity, collider: &Collider, posed_scale: Vec3, thickness: Option<f32>) -> Converted {
        let (scale, posed_scale) = (collider.scale().abs(), posed_scale.abs());
        if scale.min_element() == 0.0 || posed_scale.min_element() == 0.0 {
            return self.shared(collider.shape(), thickness);
        }
        let (source, correction) = if stretches_evenly(collider.shape(), scale) {
            (collider.shape(), scale / posed_scale)
        } else {
            (collider.shape_scaled(), posed_scale.recip())
        };
        let converted = self.shared(source, thickness);
        if correction == Vec3::ONE {
            if Arc::ptr_eq(&source.0, &collider.shape().0) {
                self.unscaled.insert(entity, Arc::downgrade(&source.0));
            }
            return converted;
        }
        converted.and_then(|shape| Shape::compound(vec![(Pose::IDENTITY.scaled(correction), shape)]))
    }

    /// Whether the entity's shape still holds, as when Avian has only followed an animated scale.
    pub fn still_fit(&self, entity: Entity, collider: &Collider) -> bool {
        let source = collider.shape();
        self.unscaled.get(&entity).is_some_and(|known| std::ptr::addr_eq(known.as_ptr(), Arc::as_ptr(&source.0)))
            && stretches_evenly(source, collider.scale().abs())
    }

    pub fn release(&mut self, entity: Entity) {
        self.unscaled.remove(&entity);
        self.may_have_unused = true;
    }

    fn shared(&mut self, source: &SharedShape, thickness: Option<f32>) -> Converted {
        let built_in = match source.shape_type() {
            ShapeType::Ball | ShapeType::Cuboid | ShapeType::Capsule | ShapeType::Cylinder => {
                return convert(source, thickness);
            }
            ShapeType::Compound | ShapeType::Segment | ShapeType::Polyline => thickness,
            _ => None,
        };
        let key = (Arc::as_ptr(&source.0).addr(), built_in.map(f32::to_bits));
        let build = || Known { source: Arc::downgrade(&source.0), converted: convert(source, built_in) };
        let mut converted = self.known.entry(key).or_insert_with(build).converted.clone();
        if let (Some(Shape::Mesh { thickness: assumed, .. }), Some(_)) = (&mut converted.shape, thickness) {
            (*assumed, converted.lacks_thickness) = (thickness, false);
        }
        converted
    }
}

/// Whether Avian scales the shape as a transform would. It keeps a rounded border at its width, scales
/// each part of a compound along that part's own axes, and scales a half-space's normal like a point.
fn stretches_evenly(shape: &SharedShape, scale: Vec3) -> bool {
    let is_uniform = scale == Vec3::splat(scale.x);
    match shape.as_typed_shape() {
        _ if scale == Vec3::ONE => true,
        TypedShape::HalfSpace(_) => is_uniform,
        TypedShape::Compound(compound) => compound
            .shapes()
            .iter()
            .all(|(pose, part)| (is_uniform || pose.rotation == Quat::IDENTITY) && stretches_evenly(part, scale)),
        TypedShape::RoundCuboid(_)
        | TypedShape::RoundTriangle(_)
        | TypedShape::RoundCylinder(_)
        | TypedShape::RoundCone(_)
        | TypedShape::RoundConvexPolyhedron(_) => false,
        _ => true,
    }
}

pub(super) fn forget_unused(mut shapes: ResMut<Shapes>) {
    if std::mem::take(&mut shapes.may_have_unused) {
        shapes.known.retain(|_, known| known.source.strong_count() > 0);
    }
}
