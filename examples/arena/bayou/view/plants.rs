//! Cypresses hung with moss, grass, reeds and lily pads. Only the trunks stop a bullet.

use std::f32::consts::TAU;

use bevy::{light::NotShadowCaster, prelude::*};

use super::{
    land::Soil,
    paint::Finishes,
    stage::{Stage, rgb},
};
use crate::{
    bayou::{
        dice::Dice,
        level::BayouLevel,
        pieces::Tree,
        terrain::{Terrain, WATER_LEVEL},
        walk::Obstacles,
    },
    model::Model,
};

const BARK: Color = rgb(92, 76, 60);
const LEAVES: [Color; 2] = [rgb(48, 82, 50), rgb(112, 128, 56)];
const MOSS: Color = rgb(122, 134, 104);
const TUFTS: u32 = 3200;

struct Grower {
    wood: Model,
    thin: Model,
    dice: Dice,
    blob: Vec<[Vec3; 3]>,
}

pub fn spawn(
    mut stage: Stage,
    (level, obstacles, finishes): (Res<BayouLevel>, Res<Obstacles>, Res<Finishes>),
    trees: Query<(&Tree, &Transform)>,
) -> Result {
    let blob = Sphere::new(1.0).mesh().ico(0)?.triangles()?.map(|triangle| triangle.vertices).collect();
    let mut grower = Grower { wood: default(), thin: default(), dice: Dice::new(level.woods.seed, "leaves"), blob };
    for (tree, centre) in &trees {
        grower.cypress(centre.translation - Vec3::Y * tree.height / 2.0, tree);
    }
    grower.treeline(&level.terrain);
    let soil = Soil::of(&level);
    for index in 0..TUFTS {
        // Grass is seen only close to, so a share of it grows where every match begins.
        let near_start = level.player.at + grower.dice.disc() * 26.0;
        let at = if index % 3 == 0 { near_start } else { grower.dice.spot(level.terrain.size) };
        let foot = level.terrain.on_ground(at);
        if foot.y > WATER_LEVEL && soil.wear(at) < 0.3 && !obstacles.0.iter().any(|thing| thing.is_near(at, 0.1)) {
            grower.tuft(foot, 0.34, Soil::grass(at));
        }
    }
    for pond in level.terrain.ponds() {
        for _ in 0..(pond.radii.element_product() as u32).min(1000) {
            let at = pond.at + grower.dice.disc() * pond.radii;
            match level.terrain.height(at) - WATER_LEVEL {
                _ if obstacles.0.iter().any(|thing| thing.is_near(at, 0.2)) => {}
                -0.3..0.08 => grower.tuft(level.terrain.on_ground(at), 1.25, rgb(128, 132, 66)),
                -0.95..-0.3 => grower.lily(at),
                _ => {}
            }
        }
    }
    stage.show(grower.wood, &finishes.plain);
    stage.show(grower.thin, &finishes.leaves).insert(NotShadowCaster);
    Ok(())
}

impl Grower {
    fn cypress(&mut self, foot: Vec3, &Tree { radius, height }: &Tree) {
        let up = |metres: f32| foot + Vec3::Y * metres;
        self.wood.rod(foot, up(1.3), [radius * 1.9, radius], BARK).rod(
            up(1.3),
            up(height),
            [radius, radius * 0.85],
            BARK,
        );
        let leaves = LEAVES[0].mix(&LEAVES[1], self.dice.between(0.0, 1.0));
        self.crown(up(height + 0.3), height * 0.3, leaves);
        let turn = self.dice.between(0.0, TAU);
        for bough in 0..4 {
            let (level, size) = (height * self.dice.between(0.62, 0.95), height * self.dice.between(0.17, 0.25));
            let out = Quat::from_rotation_y(turn + bough as f32 * TAU / 4.0) * Vec3::X * size;
            self.crown(up(level) + out, size, leaves);
            for _ in 0..3 {
                let top = up(level - size * 0.1) + out + self.dice.jitter().with_y(0.0) * size * 0.55;
                let side = self.dice.jitter().with_y(0.0).normalize_or(Vec3::X) * 0.22;
                let tip = top - Vec3::Y * self.dice.between(1.4, 3.2);
                [top - side, top + side, tip].into_iter().for_each(|corner| self.thin.corner(corner, Vec3::Y, MOSS));
            }
        }
    }

    /// A flat, faceted mass of leaves.
    fn crown(&mut self, centre: Vec3, size: f32, color: Color) {
        let tumble = Quat::from_scaled_axis(self.dice.jitter() * 2.0);
        for triangle in &self.blob {
            let shade = color.darker(self.dice.between(0.0, 0.018));
            self.wood.facet(triangle.map(|corner| centre + tumble * corner * Vec3::new(1.0, 0.45, 1.0) * size), shade);
        }
    }

    /// A wall of forest beyond the bank, out of every bullet's way.
    fn treeline(&mut self, terrain: &Terrain) {
        let edge = Rectangle::from_size(terrain.size + 10.0);
        let count = (edge.perimeter() / 5.0) as u32;
        for index in 0..count {
            let at =
                edge.closest_point(Vec2::from_angle(index as f32 / count as f32 * TAU) * terrain.size.length() * 0.56);
            for height in [4.0, self.dice.between(7.0, 9.0), self.dice.between(10.0, 15.0)] {
                let centre = Vec3::new(at.x, height, at.y) + self.dice.jitter().with_y(0.0) * 2.5;
                let leaves = LEAVES[0].mix(&LEAVES[1], self.dice.between(0.0, 0.5));
                self.crown(centre, 8.5 - height * 0.2, leaves);
            }
        }
    }

    fn tuft(&mut self, foot: Vec3, height: f32, color: Color) {
        for _ in 0..5 {
            let root = foot + self.dice.jitter().with_y(0.0) * 0.16;
            let side = self.dice.jitter().with_y(0.0).normalize_or(Vec3::X) * 0.028;
            let tip = root + (Vec3::Y * self.dice.between(0.55, 1.1) + self.dice.jitter().with_y(0.0) * 0.3) * height;
            self.thin.corner(root - side, Vec3::Y, color.darker(0.06));
            self.thin.corner(root + side, Vec3::Y, color.darker(0.06));
            self.thin.corner(tip, Vec3::Y, color.lighter(0.04));
        }
    }

    fn lily(&mut self, at: Vec2) {
        let (centre, radius) = (Vec3::new(at.x, WATER_LEVEL + 0.015, at.y), self.dice.between(0.18, 0.4));
        let turn = self.dice.between(0.0, TAU);
        let rim = |step: u32| centre + Quat::from_rotation_y(turn + step as f32 * 0.95) * Vec3::X * radius;
        (0..6).for_each(|step| self.thin.facet([centre, rim(step), rim(step + 1)], rgb(92, 132, 62)));
    }
}
