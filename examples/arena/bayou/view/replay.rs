//! The last shot again in slow motion. The match stands still while the camera rides with the bullet.

use bevy::{
    input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll},
    prelude::*,
};
use bevy_hitroll::{ballistics::Shape, prelude::*};

use super::{
    eye::lens,
    guns::Gun,
    input::{Mouse, TURN},
};
use crate::{
    bayou::{
        hunt::News,
        level::BayouLevel,
        recording::{LastShot, Path},
        story::{Beat, BeatKind, Story},
        terrain::WATER_LEVEL,
    },
    camera::ArenaCamera,
    mode::Mode,
    theme,
};

/// Seconds for which the bullet waits at each thing that it meets.
const HOLD: f32 = 0.7;

#[derive(Resource)]
pub struct Replay {
    pub story: Story,
    /// The beat that the bullet is making for, or waiting at.
    beat: usize,
    /// Real seconds since it left the beat before.
    clock: f32,
    /// The camera's yaw from straight behind the bullet, and its pitch.
    orbit: Vec2,
    distance: f32,
}

/// Lines that show through walls and bodies.
#[derive(Default, Reflect, GizmoConfigGroup)]
pub struct ReplayGizmos;

impl Replay {
    /// The ages between which the bullet is flying now, and the real seconds that it is given for that.
    fn leg(&self) -> (f64, f64, f32) {
        let beats = &self.story.beats;
        let (from, flown) = self.beat.checked_sub(1).map_or((0.0, 0.0), |last| (beats[last].age, beats[last].distance));
        let metres = (beats[self.beat].distance - flown).abs() as f32;
        (from, beats[self.beat].age, (0.5 + metres.sqrt() * 0.25).min(3.0))
    }

    /// Seconds into the shot.
    pub fn age(&self) -> f64 {
        let (from, to, seconds) = self.leg();
        from + (to - from) * f64::from(self.clock.smoothstep(0.0, seconds))
    }

    fn has_arrived(&self) -> bool {
        self.clock >= self.leg().2
    }

    /// The camera stays at the climax, and the rest of the flight is shown from there.
    fn is_over(&self) -> bool {
        self.beat == self.story.climax && self.has_arrived()
    }

    /// The beats that have been told.
    pub fn reached(&self) -> &[Beat] {
        let beats = &self.story.beats;
        if self.is_over() { beats } else { &beats[..self.beat + usize::from(self.has_arrived())] }
    }
}

pub fn plugin(app: &mut App) {
    let line = GizmoLineConfig { width: 3.0, ..default() };
    app.insert_gizmo_config(ReplayGizmos, GizmoConfig { depth_bias: -1.0, line, ..default() })
        .add_systems(OnExit(Mode::Bayou), |mut commands: Commands| commands.remove_resource::<Replay>());
}

pub fn toggle(
    mut commands: Commands,
    (keys, last, replay): (Res<ButtonInput<KeyCode>>, Res<LastShot>, Option<Res<Replay>>),
    (names, mut guns): (Query<&Name>, Query<&mut Visibility, With<Gun>>),
    mut time: ResMut<Time<Virtual>>,
    mut news: MessageWriter<News>,
) {
    if !keys.just_pressed(KeyCode::KeyQ) {
        return;
    }
    let name = |entity| names.get(entity).map_or_else(|_| "Something".to_owned(), Name::to_string);
    if replay.is_some() {
        commands.remove_resource::<Replay>();
        time.unpause();
    } else if let Some(story) = last.0.as_ref().and_then(|shot| Story::of(shot, &name)) {
        let distance = if let BeatKind::Blast { radius } = story.beats[story.climax].kind { 1.8 * radius } else { 4.6 };
        commands.insert_resource(Replay { story, beat: 0, clock: 0.0, orbit: Vec2::new(0.95, -0.24), distance });
        guns.iter_mut().for_each(|mut gun| *gun = Visibility::Hidden);
        time.pause();
    } else {
        news.write(News::Note("No shot has landed yet".to_owned()));
    }
}

pub fn advance(
    mut replay: ResMut<Replay>,
    camera: Single<(&mut Transform, &mut Projection), With<ArenaCamera>>,
    (keys, mouse, level, time): (Res<ButtonInput<KeyCode>>, Res<Mouse>, Res<BayouLevel>, Res<Time<Real>>),
    (motion, scroll): (Res<AccumulatedMouseMotion>, Res<AccumulatedMouseScroll>),
) {
    let last = replay.story.climax;
    replay.clock += time.delta_secs().min(0.25);
    if keys.just_pressed(KeyCode::Space) {
        (replay.beat, replay.clock) = if replay.is_over() { (0, 0.0) } else { (last, f32::INFINITY) };
    } else if replay.beat < last && replay.clock > replay.leg().2 + HOLD {
        (replay.beat, replay.clock) = (replay.beat + 1, 0.0);
    }
    if *mouse == Mouse::Captured {
        replay.orbit -= motion.delta * TURN * 1.5;
        replay.orbit.y = replay.orbit.y.clamp(-1.4, 0.3);
        replay.distance = (replay.distance * 0.85_f32.powf(scroll.delta.y.clamp(-1.0, 1.0))).clamp(1.0, 40.0);
    }

    let path = &replay.story.path;
    let heading = (path.at(f64::INFINITY) - path.at(0.0)).xz().normalize_or(Vec2::NEG_Y);
    let rotation = Quat::from_euler(EulerRot::YXZ, heading.angle_to(Vec2::NEG_Y) + replay.orbit.x, replay.orbit.y, 0.0);
    let bullet = path.at(replay.age());
    // Aside, so that the bullet is in the middle of what the card leaves free.
    let mut position = bullet + rotation * Vec3::new(0.16, -0.04, 1.0) * replay.distance;
    position.y = position.y.max(level.terrain.height(position.xz()).max(WATER_LEVEL) + 0.3);
    let (mut transform, mut projection) = camera.into_inner();
    *transform = Transform::from_translation(position).with_rotation(rotation);
    *projection = lens(46.0);
}

pub fn color(beat: &Beat) -> bevy_egui::egui::Color32 {
    match beat.kind {
        BeatKind::Body | BeatKind::Blast { .. } => theme::BLOOD,
        BeatKind::Water => theme::WATER,
        BeatKind::Solid { .. } => theme::GOLD,
        BeatKind::NearMiss | BeatKind::End => theme::PAPER,
    }
}

pub fn draw_path(
    mut gizmos: Gizmos<ReplayGizmos>,
    (replay, last): (Res<Replay>, Res<LastShot>),
    solids: Query<(&Solid, &Transform)>,
    level: Res<BayouLevel>,
) {
    let Some(shot) = &last.0 else { return };
    let age = if replay.is_over() { f64::INFINITY } else { replay.age() };
    let mut trail = |path: &Path, color| {
        let flown = path.0.iter().take_while(|point| point.0 < age).map(|point| point.1);
        gizmos.linestrip(flown.chain([path.at(age)]), color);
    };
    for end in shot.log.ends.iter().filter(|end| end.bullet != replay.story.bullet) {
        trail(&shot.path(end.bullet), theme::color(theme::MUTED));
    }
    trail(&replay.story.path, Color::srgb(1.0, 0.94, 0.7));
    for beat in replay.reached() {
        let color = theme::color(color(beat));
        match beat.kind {
            BeatKind::Solid { entity, exit } => {
                gizmos.linestrip([beat.point].into_iter().chain(exit), theme::color(theme::BLOOD));
                if let Ok((Solid { shape: Shape::Box { size } }, transform)) = solids.get(entity) {
                    gizmos.cube(transform.with_scale(transform.scale * *size), color);
                }
            }
            BeatKind::Blast { radius } => {
                let level = Quat::from_rotation_arc(Vec3::Z, Vec3::Y);
                gizmos.circle(Isometry3d::new(beat.point, level), radius, color).resolution(48);
            }
            _ => {}
        }
    }
    // A line down to the ground tells the bullet's height.
    let bullet = replay.story.path.at(replay.age());
    gizmos.line(bullet, level.terrain.on_ground(bullet.xz()), Color::WHITE.with_alpha(0.12));
}
