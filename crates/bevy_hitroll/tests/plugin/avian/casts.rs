//! Bullets against Avian's own ray casts, for every kind of collider.

use avian3d::parry::shape::SharedShape;
use bevy::ecs::system::RunSystemOnce;

use super::*;

const SHOTS: u64 = 150;
/// Metres. Avian's casts at curved shapes are iterative, and our cones have flat faces.
const TOLERANCE: f32 = 0.005;

/// SplitMix64.
struct Random(u64);

impl Random {
    fn signed(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        ((mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb) >> 40) as f32 / (1 << 23) as f32 - 1.0
    }

    fn point(&mut self) -> Vec3 {
        Vec3::new(self.signed(), self.signed(), self.signed())
    }

    fn rotation(&mut self) -> Quat {
        Quat::from_scaled_axis(self.point() * 3.0)
    }
}

/// Under an uneven scale, Avian turns a curved shape into a coarse polyhedron, and we do not.
#[derive(PartialEq)]
enum Scales {
    Any,
    Even,
}

fn kinds(random: &mut Random) -> Vec<(Collider, Scales)> {
    let cloud: Vec<_> = (0..20).map(|_| random.point()).collect();
    let (a, b, c) = (Vec3::new(-1.0, -0.8, 0.1), Vec3::new(1.0, -0.5, -0.2), Vec3::Y);
    let (vertices, triangles) = avian3d::parry::shape::Ball::new(0.9).to_trimesh(9, 7);
    let heights = (0..5).map(|_| (0..7).map(|_| random.signed()).collect()).collect();
    let cells: Vec<_> = (0..60).map(|_| (random.point() * 2.0).floor().as_ivec3()).collect();
    let mut parts = |part: Collider| (0..3).map(|_| (random.point() * 0.5, random.rotation(), part.clone())).collect();
    let coarse = VhacdParameters { resolution: 8, ..default() };
    let any = [
        Collider::cuboid(1.0, 1.5, 0.7),
        Collider::cuboid(2.0, 0.0, 2.0),
        Collider::triangle(a, b, c),
        Collider::trimesh(vertices.clone(), triangles.clone()),
        Collider::trimesh(vertices.clone(), triangles[..70].to_vec()),
        Collider::convex_hull(&cloud).unwrap(),
        Collider::convex_hull(&[a, b, c, a + b - c]).unwrap(),
        Collider::heightfield(heights, Vec3::new(2.0, 0.3, 3.0)),
        Collider::half_space(Vec3::new(0.3, 1.0, -0.2)),
        Collider::voxels(Vec3::new(0.3, 0.4, 0.35), &cells),
        Collider::voxelized_trimesh(&vertices, &triangles, 0.3, FillMode::SurfaceOnly),
        Collider::compound(parts(Collider::cuboid(1.2, 0.3, 0.6))),
        Collider::compound(parts(Collider::round_cuboid(0.8, 0.3, 0.5, 0.1))),
        Collider::round_cuboid(1.0, 0.6, 0.8, 0.25),
        SharedShape::round_triangle(a, b, c, 0.2).into(),
        SharedShape::round_convex_hull(&cloud, 0.2).unwrap().into(),
        SharedShape::round_cylinder(0.6, 0.5, 0.2).into(),
        SharedShape::round_cone(0.7, 0.6, 0.2).into(),
        Collider::convex_decomposition_with_config(&vertices, &triangles, &coarse),
    ];
    let even = [
        Collider::sphere(0.8),
        Collider::capsule(0.5, 1.0),
        Collider::capsule_endpoints(0.4, a, c),
        Collider::cylinder(0.7, 1.2),
        Collider::cylinder(1.0, 0.0),
        Collider::cone(0.9, 1.8),
        Collider::compound(parts(Collider::capsule(0.3, 1.0))),
    ];
    any.map(|collider| (collider, Scales::Any))
        .into_iter()
        .chain(even.map(|collider| (collider, Scales::Even)))
        .collect()
}

#[test]
fn first_hits_agree_with_avian_for_every_kind_of_collider_scale_and_parent() {
    let (mut game, mut random) = (game(20.0), Random(7));
    let shooter = game.spawn(Combatant::default());
    for (index, (collider, scales)) in kinds(&mut random).into_iter().enumerate() {
        let uneven = (scales == Scales::Any).then(|| Vec3::splat(1.2) + random.point() * 0.5);
        for scale in [Vec3::ONE, Vec3::splat(1.7)].into_iter().chain(uneven) {
            let place = Transform::from_translation(random.point() * 20.0).with_rotation(random.rotation());
            let body = game.spawn((RigidBody::Static, Surface::new("stone"), Thickness(0.01), place));
            let within = Transform::from_translation(random.point()).with_rotation(random.rotation()).with_scale(scale);
            let entity = game.spawn((collider.clone(), within, ChildOf(body)));
            // Avian's casts can miss a height field whose bounds they enter from the side, so
            // they get its triangles as well.
            if let Some((vertices, triangles)) = collider.shape().as_heightfield().map(|field| field.to_trimesh()) {
                game.spawn((Collider::trimesh(vertices, triangles), Intangible, within, ChildOf(body)));
            }
            game.tick();

            let centre = (place * within).translation;
            let solid = game.get::<Collider>(entity).clone();
            let (position, rotation) = (*game.get::<Position>(entity), *game.get::<Rotation>(entity));
            let clearance = |point| solid.distance_to_point(position.0, rotation, point, true);
            let rays = std::iter::repeat_with(|| {
                let origin = centre + random.point().normalize() * 6.0;
                Ray3d::new(origin, Dir3::new(centre + random.point() * scale - origin).unwrap())
            });
            let is_half_space = collider.shape().as_halfspace().is_some();
            let rays: Vec<_> =
                rays.filter(|ray| !is_half_space || clearance(ray.origin) > 0.1).take(SHOTS as usize).collect();
            for (ray, tag) in rays.iter().zip(0..) {
                game.send(shot(shooter, "shotgun", ray.origin, ray.get_point(1.0)).tagged(tag));
            }
            game.settle();
            let impacts = game.take::<BulletImpact>();
            let case = format!("collider {index}, a {:?} at a scale of {scale}", collider.shape().shape_type());
            assert!(impacts.len() > 10, "{case} was hit {} times", impacts.len());

            let mut grazes = 0;
            for ((ray, theirs), tag) in rays.iter().zip(cast(&mut game, &rays)).zip(0..) {
                let ours = impacts.iter().find(|impact| impact.tag == tag);
                let agree = match (ours, theirs) {
                    (Some(ours), Some(theirs)) => (ours.distance as f32 - theirs.distance).abs() < TOLERANCE,
                    (ours, theirs) => ours.is_none() && theirs.is_none(),
                };
                if !agree {
                    // Along a tangent, a tiny difference in the surface is a large one in the distance.
                    grazes += 1;
                    let hits = [
                        ours.map(|hit| (hit.distance as f32, hit.normal)),
                        theirs.map(|hit| (hit.distance, hit.normal)),
                    ];
                    let (_, normal) = hits.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
                    let on_surface = ours.is_none_or(|ours| clearance(ours.point) < TOLERANCE);
                    assert!(on_surface && normal.dot(*ray.direction).abs() < 0.4, "{case}: {ours:?} and {theirs:?}");
                }
            }
            assert!(grazes <= 4, "{case}: {grazes} tangents");
            game.entity(body).despawn();
        }
    }
    assert_eq!(game.take::<SetupError>(), []);
}

/// As far as a pellet flies.
fn cast(game: &mut Game, rays: &[Ray3d]) -> Vec<Option<RayHitData>> {
    let casts = |rays: InRef<[Ray3d]>, avian: SpatialQuery| {
        rays.iter().map(|ray| avian.cast_ray(ray.origin, ray.direction, 45.0, true, &default())).collect::<Vec<_>>()
    };
    game.world_mut().run_system_once_with(casts, rays).unwrap()
}
