//! The clearing, the hero in the gear that is worn, and the monster that is being fought.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::Color32;
use bevy_hitroll::prelude::*;
use hitroll::Setting;

use super::monsters;
use crate::{
    camera::ArenaCamera,
    idle::{
        fight::Hunt,
        hero::Hero,
        level::{Foe, Form, Quest, Slot},
    },
    model::{Model, Shape::*},
    rolled::view::{
        figure::{Hat, Person, Pose, SKIN, Tool},
        overhead::Overhead,
        props::{firelight, flame, rgb, scatter, shade},
        puppet::{Puppet, Strike},
        set::{Costume, Set, Sky},
    },
    theme,
};

const DUSK: Sky = Sky {
    from: vec3(-5.0, 6.0, 6.0),
    color: rgb(0xffd9a8),
    lux: 2600.0,
    shade: rgb(0x9db8d8),
    shade_brightness: 260.0,
    backdrop: MIST,
};
const MIST: Color32 = rgb(0x1c2f33);
const GRASS: Color32 = rgb(0x4a6b3c);
const STONE: Color32 = rgb(0x8b8d86);

/// Shown in place of a monster while the hero rests.
#[derive(Component)]
pub struct Campfire;

pub fn build(
    quest: Res<Quest>,
    foes: Query<(Entity, &Foe)>,
    rulebook: Res<Rulebook>,
    camera: Single<Entity, With<ArenaCamera>>,
    mut set: Set,
) {
    set.open(&DUSK, Overhead::new(vec2(15.0, 8.4), vec3(0.1, 0.55, 0.0), 19.0), clearing());
    let falloff = FogFalloff::Linear { start: 17.0, end: 33.0 };
    set.commands.entity(*camera).insert(DistanceFog { color: theme::color(MIST), falloff, ..default() });

    let mut logs = Model::default();
    for turn in 0..3 {
        let end = Quat::from_rotation_y(turn as f32 * TAU / 3.0) * vec3(0.5, 0.0, 0.0);
        logs.span(Drum, rgb(0x5a3c24), end.with_y(0.08), (-end).with_y(0.16), 0.16);
    }
    let (logs, up) = (set.studio.matt(logs), |y| Transform::from_xyz(0.0, y, 0.0));
    let fire = children![(set.studio.glowing(flame()), up(0.12)), (firelight(90_000.0, 6.0), up(1.1))];
    set.spawn((Campfire, logs, Transform::from_xyz(0.4, 0.0, 0.0), fire));

    for (entity, &Foe(index)) in &foes {
        let monster = &quest.monsters[index];
        let style = rulebook.default_rules().and_then(|rules| rules.actor(&monster.actor).ok()?.stats.get("style"));
        let strike = match (style, monster.form) {
            (Some(Setting::Choice(style)), Form::Dragon) if style == "magic" => Strike::Spell(rgb(0xff8a2a)),
            (Some(Setting::Choice(style)), _) if style == "magic" => Strike::Spell(rgb(0x9bf06a)),
            (Some(Setting::Choice(style)), _) if style == "ranged" => Strike::Arrow,
            _ => Strike::Blow,
        };
        let [red, green, blue] = monster.color;
        let (model, height) = monsters::model(monster.form, Color32::from_rgb(red, green, blue), strike);
        let scale = monster.size;
        set.dress(entity, None, Costume { model, scale, height: height * scale, strike, facing: Vec3::NEG_X });
    }
}

fn clearing() -> Model {
    let mut model = Model::default();
    model.add(Plate, GRASS, [0.0, -0.2, 0.0], [120.0, 1.0, 120.0]);
    model.add(Drum, shade(STONE, 0.7), [0.0, -0.18, 0.0], [7.6, 0.16, 7.6]).add(
        Drum,
        STONE,
        [0.0, -0.1, 0.0],
        [6.8, 0.2, 6.8],
    );
    for index in 0..260 {
        let random = |salt| scatter([index, 7], salt);
        let around = |radius: f32| Quat::from_rotation_y(random(0) * TAU) * vec3(radius, -0.2, 0.0);
        model.add(
            Cone,
            shade(GRASS, 1.0 + 0.4 * random(1)),
            around(4.0 + 7.0 * random(2)) + Vec3::Y * 0.1,
            [0.2, 0.3, 0.2],
        );
        let (foot, size) = (around(7.0 + 13.0 * random(3)), 0.8 + 0.7 * random(4));
        // None stands between the camera and the fight.
        if index % 2 == 0 && (foot.z < 0.0 || foot.x.abs() > 9.0) {
            model.span(Drum, rgb(0x4a3524), foot, foot + Vec3::Y * size, 0.3 * size);
            for tier in 0..3 {
                let (y, width) = (1.4 + 0.8 * tier as f32, 2.0 - 0.5 * tier as f32);
                model.add(
                    Cone,
                    shade(rgb(0x2f5a40), 0.8 + 0.5 * random(5)),
                    foot + Vec3::Y * y * size,
                    vec3(width, 1.5, width) * size,
                );
            }
        }
    }
    for stone in 0..6 {
        let height = 0.9 + 1.1 * scatter([stone, 3], 0);
        let rotation = Quat::from_rotation_y((stone as f32 - 2.5) * 0.5);
        let translation = rotation * vec3(0.0, height / 2.0 - 0.2, -4.5);
        model.place(Block, shade(STONE, 0.8), Transform { translation, rotation, scale: vec3(0.6, height, 0.4) });
    }
    model
}

pub fn dress_hero(hero: Single<(Entity, &Hero, Option<&mut Puppet>), Changed<Hero>>, quest: Res<Quest>, mut set: Set) {
    let (entity, hero, puppet) = hero.into_inner();
    // An item's colour goes by its place among those of its slot.
    let tint = |slot: Slot, colors: [u32; 3]| {
        let place = quest.shop[..*hero.worn.get(&slot)?].iter().filter(|item| item.slot == slot).count();
        Some(rgb(colors[place % colors.len()]))
    };
    let coat = tint(Slot::Armour, [0x9a6a3c, 0xb4bcc6, 0x6a58c0]).unwrap_or(rgb(0x4a8fd0));
    let weapon = |colors| tint(hero.style, colors).unwrap_or(theme::PAPER);
    let (hat, tool, strike) = match hero.style {
        Slot::Ranged => (Hat::Brim(rgb(0x4f7a3c)), Tool::Bow(weapon([0x8a6238, 0xc89448, 0x7fd8f0])), Strike::Arrow),
        Slot::Magic => {
            let glow = weapon([0xf0c060, 0x8fdcff, 0xf09cff]);
            (Hat::Point(rgb(0x3c4f9c)), Tool::Staff(glow), Strike::Spell(glow))
        }
        _ => (Hat::Helmet(rgb(0xb4bcc6)), Tool::Sword(weapon([0xc98a4a, 0xd8dee6, 0x6fe0e8])), Strike::Blow),
    };
    let model = Person { coat, skin: SKIN, hat, tool, girth: 1.05 }.model(&Pose::STANDING);
    set.dress(entity, puppet, Costume { model, scale: 1.0, height: 1.75, strike, facing: Vec3::X });
}

pub fn show_foe(hunt: Res<Hunt>, mut shown: Query<(&mut Visibility, Option<&Foe>), Or<(With<Foe>, With<Campfire>)>>) {
    for (mut visibility, foe) in &mut shown {
        visibility.set_if_neq(if foe.copied() == hunt.foe { Visibility::Inherited } else { Visibility::Hidden });
    }
}
