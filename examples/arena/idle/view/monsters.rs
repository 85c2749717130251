//! The monsters' meshes, each facing -Z.

use bevy::prelude::*;
use bevy_egui::egui::Color32;

use crate::{
    idle::level::Form,
    model::{Model, Shape::*},
    rolled::view::{
        figure::{Hat, Person, Pose, Tool},
        props::{rgb, shade},
        puppet::Strike,
    },
};

const EYE: Color32 = rgb(0xfff1a8);
const BONE: Color32 = rgb(0xe8dcc0);

/// A monster's model at size 1, and its height.
pub fn model(form: Form, color: Color32, strike: Strike) -> (Model, f32) {
    let mut model = Model::default();
    match form {
        Form::Blob => {
            model.add(Ball, color, [0.0, 0.36, 0.0], [1.1, 0.85, 1.1]).add(
                Ball,
                shade(color, 0.85),
                [0.0, 0.08, 0.0],
                [1.35, 0.3, 1.35],
            );
            for side in [-1.0, 1.0] {
                model.add(Ball, rgb(0x1c241a), [side * 0.22, 0.52, -0.45], [0.13, 0.19, 0.13]);
            }
            (model, 0.85)
        }
        Form::Beast => {
            quadruped(&mut model, color, vec3(0.0, 0.92, -0.72));
            (model, 1.2)
        }
        Form::Dragon => {
            quadruped(&mut model, color, vec3(0.0, 1.55, -0.8));
            for side in [-1.0, 1.0] {
                let (root, elbow) = (vec3(side * 0.2, 0.85, -0.2), vec3(side * 0.65, 1.85, 0.0));
                model.span(Block, shade(color, 0.7), root, elbow, 0.08);
                let tips =
                    [vec3(side * 1.2, 1.75, 0.9), vec3(side * 0.85, 1.15, 0.8), vec3(side * 0.2, 0.8, 0.5), root];
                for pair in tips.windows(2) {
                    model.sail(rgb(0xe08a48), [elbow, pair[0], pair[1]]);
                }
                model.span(Cone, BONE, [side * 0.12, 1.68, -0.72], [side * 0.22, 2.02, -0.45], 0.11);
            }
            (model, 2.0)
        }
        Form::Biped => {
            let (hat, tool, girth) = match strike {
                Strike::Spell(glow) => (Hat::Point(shade(color, 0.5)), Tool::Staff(glow), 0.95),
                Strike::Blow => (Hat::Bare, Tool::Hammer, 1.55),
                Strike::Arrow | Strike::Bullet => (Hat::Crest(rgb(0x9a3a28)), Tool::Bow(rgb(0x7a5632)), 1.0),
            };
            model =
                Person { coat: shade(color, 0.85), skin: shade(color, 1.2), hat, tool, girth }.model(&Pose::STANDING);
            for side in [-1.0, 1.0] {
                model.add(Ball, EYE, [side * 0.08, 1.46, -0.16], Vec3::splat(0.06));
            }
            (model, 1.75)
        }
    }
}

fn quadruped(model: &mut Model, color: Color32, head: Vec3) {
    let dark = shade(color, 0.7);
    model.add(Ball, color, [0.0, 0.66, 0.05], [0.62, 0.6, 1.35]).span(Drum, color, [0.0, 0.7, -0.38], head, 0.32);
    model.add(Ball, color, head, [0.4, 0.36, 0.46]).span(
        Block,
        dark,
        head - Vec3::Y * 0.04,
        head + vec3(0.0, -0.1, -0.42),
        0.18,
    );
    model.span(Cone, dark, [0.0, 0.72, 0.55], [0.0, 0.5, 1.4], 0.28);
    for side in [-1.0, 1.0] {
        for z in [-0.36, 0.42] {
            model.span(Block, dark, [side * 0.2, 0.6, z], [side * 0.24, 0.0, z + side * 0.08], 0.16);
        }
        model.add(Ball, EYE, head + vec3(side * 0.15, 0.06, -0.14), Vec3::splat(0.08));
        model.add(Cone, dark, head + vec3(side * 0.13, 0.23, 0.06), [0.13, 0.22, 0.13]);
    }
}
