use avian3d::parry::{
    bounding_volume::{Aabb, BoundingSphere},
    mass_properties::MassProperties,
    query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection},
    shape::{Ball, FeatureId, Shape, ShapeType, SharedShape, TypedShape},
};

use super::*;
use crate::levels::impacts_from;

/// A ball that does not say so.
#[derive(Clone)]
struct Blob(Ball);

impl RayCast for Blob {
    fn cast_local_ray_and_get_normal(&self, ray: &Ray, limit: f32, solid: bool) -> Option<RayIntersection> {
        self.0.cast_local_ray_and_get_normal(ray, limit, solid)
    }
}

impl PointQuery for Blob {
    fn project_local_point(&self, point: Vec3, solid: bool) -> PointProjection {
        self.0.project_local_point(point, solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vec3) -> (PointProjection, FeatureId) {
        self.0.project_local_point_and_get_feature(point)
    }
}

impl Shape for Blob {
    fn compute_local_aabb(&self) -> Aabb {
        self.0.compute_local_aabb()
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.0.compute_local_bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, _: Vec3, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.0.mass_properties(density)
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f32 {
        self.0.ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        self.0.ccd_angular_thickness()
    }
}

#[test]
fn a_custom_shape_is_reported_and_met_as_its_bounding_box() {
    let mut game = game(64.0);
    let blob =
        game.spawn((Collider::from(SharedShape::new(Blob(Ball::new(1.0)))), Surface::new("stone"), at(0.9, 0.9, -5.0)));
    assert_near(impacts_from(&mut game, Vec3::ZERO)[0].distance, 4.0, 1e-4);
    let error = game.one::<SetupError>();
    assert_eq!(error.entity, blob);
    assert_says(error.message, "a collider of a custom kind");
}

#[test]
fn a_collider_that_cannot_be_met_is_reported_with_the_cause() {
    let mut game = game(64.0);
    for (collider, cause) in [
        (Collider::segment(Vec3::ZERO, Vec3::X), "only a line"),
        (Collider::sphere(0.0), "a sphere's radius must be above 0"),
        (Collider::triangle(Vec3::X, Vec3::X, Vec3::X), "number of triangles"),
    ] {
        let entity = game.spawn((collider, Surface::new("wood")));
        game.run_for(0.1);
        assert_says(game.one::<SetupError>().message, cause);
        game.entity(entity).despawn();
    }
}

#[test]
fn a_bad_part_of_a_compound_leaves_the_others_to_be_hit() {
    let mut game = game(64.0);
    let parts = [Collider::sphere(0.0), Collider::sphere(1.0)].map(|part| (Vec3::ZERO, Quat::IDENTITY, part));
    game.spawn((Collider::compound(parts.into()), Surface::new("stone"), at(0.0, 0.0, -5.0)));
    assert_near(impacts_from(&mut game, Vec3::ZERO)[0].distance, 4.0, 1e-4);
    assert_says(game.one::<SetupError>().message, "a sphere's radius");
}
