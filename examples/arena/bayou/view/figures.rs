//! Hunters and dummies, drawn from their own hitboxes at the moment that the picture shows.

use bevy::prelude::*;

use super::{
    ShownTime,
    guns::{SLEEVE, STEEL},
    paint::Finishes,
    replay::Replay,
    stage::{Stage, rgb},
};
use crate::{
    bayou::{
        body::{Limb, Physique},
        hunters::Hunter,
        player::Player,
        recording::LastShot,
        tape::Tape,
    },
    model::{
        Model,
        Shape::{Block, Globe},
    },
};

const SKIN: Color = rgb(214, 164, 126);
const FELT: Color = rgb(44, 36, 32);
const TROUSERS: Color = rgb(66, 58, 52);
const SACKING: Color = rgb(206, 182, 132);
const PAINT: Color = rgb(214, 58, 40);

/// The picture of an actor. It is an entity of its own, since under lag it is not where the actor is.
#[derive(Component)]
pub struct Figure(Entity);

#[derive(Component)]
pub struct FigureLimb(Limb);

pub fn dress(
    mut stage: Stage,
    finishes: Res<Finishes>,
    actors: Query<(Entity, &Physique, Option<&Hunter>, Has<Player>), Changed<Physique>>,
    figures: Query<(Entity, &Figure)>,
) {
    for (old, _) in figures.iter().filter(|(_, figure)| actors.contains(figure.0)) {
        stage.commands.entity(old).despawn();
    }
    for (actor, physique, hunter, is_player) in &actors {
        let coat = hunter.map(|hunter| hunter.temper.coat.0).or(is_player.then_some(SLEEVE));
        let figure =
            stage.show(coat.map_or_else(Model::default, |_| rifle()), &finishes.plain).insert(Figure(actor)).id();
        for part in &physique.parts {
            let (limb, shape) = Limb::of(part);
            let mut model = Model::default();
            let (_, size) = shape.bounds(default());
            let color = match coat {
                Some(coat) => clothe(&mut model, &part.zone, size, coat),
                None => stuff(&mut model, &part.zone, size),
            };
            model.solid(&shape, Transform::IDENTITY, color);
            stage.show(model, &finishes.plain).insert((FigureLimb(limb), limb.rest, ChildOf(figure)));
        }
    }
}

/// Adds a hunter's trimmings to a part of this half size, and returns the part's own colour.
fn clothe(model: &mut Model, zone: &str, size: Vec3, coat: Color) -> Color {
    let band = |model: &mut Model, [from, to]: [f32; 2], radii: [f32; 2], color| {
        model.rod(Vec3::Y * from * size.y, Vec3::Y * to * size.y, radii.map(|share| share * size.x), color);
    };
    match zone {
        "head" => {
            band(model, [0.4, 0.52], [2.0, 1.8], FELT);
            band(model, [0.5, 1.25], [1.0, 0.85], FELT);
            band(model, [-0.12, -1.15], [1.08, 0.75], coat.darker(0.08));
            for x in [-0.36, 0.36] {
                model.add(Block, FELT, Vec3::new(x, 0.16, -0.9) * size, [0.03, 0.018, 0.02]);
            }
            SKIN
        }
        "chest" => {
            model.rod(Vec3::new(-0.7, 0.62, -0.72) * size, Vec3::new(0.7, -0.62, -0.8) * size, [0.035; 2], FELT);
            model.add(Globe, coat.darker(0.05), [0.0, size.y * 0.52, 0.0], size * vec3(2.6, 0.72, 1.9));
            coat
        }
        "gut" => {
            band(model, [0.1, 0.36], [1.12, 1.12], FELT);
            band(model, [0.1, -1.5], [1.08, 1.36], coat.darker(0.04));
            coat
        }
        "leg" => {
            band(model, [-0.35, -0.95], [1.14, 1.1], FELT);
            model.add(Block, FELT, [0.0, 0.04 - size.y, -0.05], [size.x * 1.7, 0.08, 0.26]);
            TROUSERS
        }
        _ => {
            model.add(Globe, SKIN, [0.0, size.x * 0.6 - size.y, 0.0], [size.x * 2.1; 3]);
            coat
        }
    }
}

/// The same for a dummy, which is sacking with a red band.
fn stuff(model: &mut Model, zone: &str, size: Vec3) -> Color {
    if zone == "chest" {
        model.rod(Vec3::Y * -0.3 * size.y, Vec3::Y * 0.3 * size.y, [size.x * 1.1; 2], PAINT);
    }
    if zone == "head" { PAINT } else { SACKING }
}

fn rifle() -> Model {
    let mut model = Model::default();
    model.rod([0.13, 1.43, -0.08], [0.06, 1.46, -0.62], [0.04, 0.026], rgb(92, 56, 32));
    model.rod([0.08, 1.47, -0.4], [0.02, 1.49, -1.0], [0.016, 0.014], STEEL);
    model
}

pub fn pose(
    mut figures: Query<(&Figure, &mut Transform, &mut Visibility, &Children)>,
    mut limbs: Query<(&FigureLimb, &mut Transform), Without<Figure>>,
    (tape, last, shown, replay): (Res<Tape>, Res<LastShot>, Res<ShownTime>, Option<Res<Replay>>),
    player: Single<Entity, With<Player>>,
) {
    for (figure, mut root, mut visibility, children) in &mut figures {
        let posture = match (&replay, &last.0) {
            // The shooter was never rewound, and is seen only in a replay.
            (Some(replay), Some(shot)) if figure.0 == *player => {
                shot.tape.posture(figure.0, shot.log.fired.time + replay.age())
            }
            (Some(_), Some(shot)) => shot.tape.posture(figure.0, shown.0),
            _ => tape.posture(figure.0, shown.0).filter(|_| figure.0 != *player),
        };
        visibility.set_if_neq(if posture.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        let Some(posture) = posture else { continue };
        *root = posture.root();
        let mut own = limbs.iter_many_mut(children).matched();
        while let Some((limb, mut transform)) = own.fetch_next() {
            *transform = posture.limb(&limb.0);
        }
    }
}
