//! A person about 1.6 m tall, facing -Z.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use super::props::{rgb, shade};
use crate::model::{Model, Shape::*};

pub const SKIN: Color32 = rgb(0xdcae86);
const WOOD: Color32 = rgb(0x6e4a2c);
const IRON: Color32 = rgb(0x34363c);

#[derive(Clone, Copy)]
pub struct Person {
    pub coat: Color32,
    pub skin: Color32,
    pub hat: Hat,
    pub tool: Tool,
    /// 1 for an ordinary build.
    pub girth: f32,
}

#[derive(Clone, Copy)]
pub enum Hat {
    Bare,
    Helmet(Color32),
    Crest(Color32),
    Brim(Color32),
    Point(Color32),
}

#[derive(Clone, Copy)]
pub enum Tool {
    /// Its length.
    Gun(f32),
    Hammer,
    Sword(Color32),
    Bow(Color32),
    Staff(Color32),
}

/// Where the joints are. Each leg is a knee and a foot.
pub struct Pose {
    hips: Vec3,
    neck: Vec3,
    legs: [[Vec3; 2]; 2],
}

impl Pose {
    pub const STANDING: Self = Self {
        hips: vec3(0.0, 0.72, 0.0),
        neck: vec3(0.0, 1.28, -0.02),
        legs: [[vec3(-0.13, 0.38, -0.1), vec3(-0.15, 0.0, -0.08)], [vec3(0.13, 0.38, 0.03), vec3(0.16, 0.0, 0.14)]],
    };
    pub const KNEELING: Self = Self {
        hips: vec3(0.0, 0.34, 0.14),
        neck: vec3(0.0, 0.84, -0.04),
        legs: [[vec3(-0.15, 0.42, -0.24), vec3(-0.15, 0.0, -0.24)], [vec3(0.16, 0.08, -0.06), vec3(0.16, 0.08, 0.4)]],
    };
    pub const LYING: Self = Self {
        hips: vec3(0.0, 0.17, 0.2),
        neck: vec3(0.0, 0.25, -0.32),
        legs: [[vec3(-0.16, 0.1, 0.5), vec3(-0.22, 0.1, 0.8)], [vec3(0.16, 0.1, 0.5), vec3(0.22, 0.1, 0.8)]],
    };
}

impl Person {
    pub fn model(&self, &Pose { hips, neck, legs }: &Pose) -> Model {
        let (mut model, trousers) = (Model::default(), shade(self.coat, 0.55));
        for [knee, foot] in legs {
            model.span(Block, trousers, hips.with_x(knee.x * 0.8), knee, 0.19 * self.girth);
            model.span(Block, shade(trousers, 0.8), knee, foot, 0.16 * self.girth);
        }
        model.span(Drum, self.coat, hips, neck, 0.46 * self.girth);
        let head = neck + Vec3::Y * 0.16;
        model.add(Ball, self.skin, head, Vec3::splat(0.33));
        match self.hat {
            Hat::Bare => &mut model,
            Hat::Helmet(color) => model.add(Ball, color, head + vec3(0.0, 0.08, 0.03), [0.4, 0.28, 0.42]),
            Hat::Crest(color) => model.add(Block, color, head + Vec3::Y * 0.16, [0.08, 0.2, 0.36]),
            Hat::Brim(color) => model.add(Drum, color, head + Vec3::Y * 0.1, [0.54, 0.04, 0.54]).add(
                Drum,
                color,
                head + Vec3::Y * 0.18,
                [0.28, 0.16, 0.28],
            ),
            Hat::Point(color) => model.add(Drum, color, head + Vec3::Y * 0.1, [0.56, 0.04, 0.56]).add(
                Cone,
                color,
                head + Vec3::Y * 0.36,
                [0.34, 0.5, 0.34],
            ),
        };

        let hand = neck + vec3(0.12, -0.16, -0.4);
        for side in [-1.0, 1.0] {
            let shoulder = neck + vec3(side * 0.26 * self.girth, -0.08, 0.0);
            model.span(Block, shade(self.coat, 0.85), shoulder, hand, 0.13 * self.girth);
        }
        model.add(Ball, self.skin, hand, Vec3::splat(0.15));
        self.tool.add_to(&mut model, hand);
        model
    }
}

impl Tool {
    fn add_to(self, model: &mut Model, hand: Vec3) {
        let at = |up: f32, ahead: f32| hand + vec3(0.0, up, -ahead);
        match self {
            Self::Gun(length) => model.span(Block, WOOD, at(0.04, -0.3 * length), at(0.06, 0.1), 0.11).span(
                Block,
                IRON,
                at(0.07, 0.0),
                at(0.07, 0.7 * length),
                0.075,
            ),
            Self::Hammer => model.span(Block, WOOD, at(-0.25, -0.08), at(0.65, 0.2), 0.07).span(
                Block,
                rgb(0x777b82),
                at(0.7, 0.0),
                at(0.58, 0.42),
                0.24,
            ),
            Self::Sword(color) => model
                .span(Block, color, at(0.0, 0.0), at(0.72, 0.42), 0.075)
                .span(Cone, color, at(0.72, 0.42), at(0.88, 0.51), 0.1)
                .span(Block, rgb(0xc9a24a), at(0.17, -0.08), at(0.02, 0.19), 0.06),
            Self::Bow(color) => {
                for side in [-1.0, 1.0] {
                    model.span(Block, color, at(0.0, 0.1), at(0.3 * side, 0.05), 0.06);
                    model.span(Block, color, at(0.3 * side, 0.05), at(0.58 * side, -0.14), 0.05);
                }
                model.span(Block, rgb(0xe6e0cf), at(-0.58, -0.14), at(0.58, -0.14), 0.015)
            }
            Self::Staff(color) => model.span(Block, WOOD, at(-1.0, -0.05), at(0.55, 0.1), 0.06).add(
                Ball,
                color,
                at(0.64, 0.11),
                Vec3::splat(0.22),
            ),
        };
    }
}
