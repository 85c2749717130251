//! Turns the level into solids: the ground, the ponds, each part of each building, and the trees.

use bevy::prelude::*;
use bevy_hitroll::{ballistics::Shape, prelude::*};

use super::{
    SCOPED,
    dice::Dice,
    level::{BayouLevel, Place, Wall},
    terrain::WATER_LEVEL,
    walk::{Obstacle, Obstacles},
};
use crate::theme::pretty;

/// A part of a building.
#[derive(Component)]
pub struct Piece {
    pub paint: Option<Color>,
}

#[derive(Component)]
pub struct Tree {
    pub radius: f32,
    pub height: f32,
}

pub fn spawn(mut commands: Commands, level: Res<BayouLevel>) -> Result {
    let terrain = &level.terrain;
    let solid = |name: &str, material: &str, shape: Shape, transform: Transform| {
        (Name::new(pretty(name)), Solid::new(shape), Surface::new(material), transform, Immobile, SCOPED)
    };
    let heights: Vec<Vec<f32>> = terrain.grid().iter().map(|row| row.iter().map(|at| at.y).collect()).collect();
    let ground = Shape::height_field(&heights, terrain.size, 1.0)?;
    commands.spawn(solid("the ground", &terrain.material, ground, Transform::IDENTITY));
    for pond in terrain.ponds() {
        let size = Vec3::new(pond.radii.x, 1.0, pond.radii.y) * 2.0;
        let centre = Transform::from_xyz(pond.at.x, WATER_LEVEL - size.y / 2.0, pond.at.y);
        commands.spawn(solid("pond", &terrain.water, Shape::Box { size }, centre));
    }

    let mut obstacles = Vec::new();
    for place in &level.places {
        let (building, origin) = (&level.buildings[&place.building], place.transform(terrain));
        let mut add = |name: &str, material: &str, shape: Shape, local: Transform, paint| {
            obstacles.push(Obstacle::new(&shape, origin * local));
            commands.spawn((solid(name, material, shape, origin * local), Piece { paint }));
        };
        for wall in &building.walls {
            for (size, local) in panels(wall) {
                add(&wall_name(place), &wall.material, Shape::Box { size }, local, place.paint.map(|paint| paint.0));
            }
        }
        for spec in &building.solids {
            let pose = spec.pose()?;
            let local = Transform { translation: pose.translation, rotation: pose.rotation, scale: pose.scale };
            add(&spec.name, &spec.material, spec.shape.build()?, local, None);
        }
    }

    for (foot, tree) in plant(&level, &obstacles) {
        let trunk = Shape::Cylinder { radius: tree.radius, height: tree.height };
        let centre = Transform::from_translation(foot + Vec3::Y * (tree.height / 2.0 - 0.3));
        obstacles.push(Obstacle::new(&trunk, centre));
        commands.spawn((solid("cypress", &level.woods.material, trunk, centre), tree));
    }
    commands.insert_resource(Obstacles(obstacles));
    Ok(())
}

/// "Shack wall", but not "Brick wall wall".
fn wall_name(place: &Place) -> String {
    format!("{} wall", place.building.trim_end_matches("_wall"))
}

/// The boxes that are left of a wall once its openings are cut out.
fn panels(wall: &Wall) -> impl Iterator<Item = (Vec3, Transform)> {
    let mut rects = Vec::new();
    let mut done = 0.0;
    for &(start, width, bottom, top) in &wall.openings {
        rects.push(Rect::new(done, 0.0, start, wall.height));
        done = start + width;
        rects.extend([Rect::new(start, 0.0, done, bottom), Rect::new(start, top, done, wall.height)]);
    }
    rects.push(Rect::new(done, 0.0, wall.from.distance(wall.to), wall.height));
    let start = Transform::from_xyz(wall.from.x, wall.base, wall.from.y)
        .with_rotation(Quat::from_rotation_y(-(wall.to - wall.from).to_angle()));
    rects.into_iter().filter(|rect| rect.size().min_element() > 0.001).map(move |rect| {
        (rect.size().extend(wall.thickness), start * Transform::from_translation(rect.center().extend(0.0)))
    })
}

/// Scatters trees wherever they are in nobody's way. A crowded map gets fewer than it asked for.
fn plant(level: &BayouLevel, buildings: &[Obstacle]) -> Vec<(Vec3, Tree)> {
    const ROOM: f32 = 2.5;
    let woods = &level.woods;
    let legs: Vec<_> = level.legs().collect();
    let mut dice = Dice::new(woods.seed, "trees");
    let mut trees: Vec<(Vec3, Tree)> = Vec::new();
    for _ in 0..woods.trees * 10 {
        let at = dice.spot(level.terrain.size);
        let foot = level.terrain.on_ground(at);
        let in_the_way = woods.clearings.iter().any(|area| Rect::from_corners(area.from, area.to).contains(at))
            || level.supplies.iter().chain([&level.player.at]).any(|spot| spot.distance(at) < ROOM)
            || legs.iter().any(|leg| leg.closest_point(at).distance(at) < ROOM)
            || buildings.iter().any(|obstacle| obstacle.is_near(at, ROOM))
            || trees.iter().any(|(other, _)| other.distance(foot) < 2.0 * ROOM);
        if !in_the_way {
            trees.push((foot, Tree { radius: dice.between(0.24, 0.46), height: dice.between(8.0, 14.0) }));
        }
        if trees.len() == woods.trees as usize {
            break;
        }
    }
    trees
}
