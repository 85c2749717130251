//! Marks that are pinned to the world: the compass, signs, the lead marker, and things to pick up.

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, Pos2, vec2},
};
use bevy_hitroll::prelude::*;

use super::{ShownTime, eye::Eye, options::Options};
use crate::{
    bayou::{
        arsenal::{Arsenal, within_reach},
        body::Posture,
        hunters::{Hunter, Task},
        level::BayouLevel,
        player::{Intent, Player},
        tape::Tape,
    },
    camera::{ArenaCamera, to_screen},
    theme,
};

/// Degrees from the sights within which a target gets a lead marker.
const LEAD_CONE: f32 = 7.0;
/// Half the compass, in points and in degrees.
const COMPASS: (f32, f32) = (210.0, 100.0);

struct Canvas<'a> {
    painter: egui::Painter,
    screen: egui::Rect,
    /// What the gun covers while its sights are up.
    gun: egui::Rect,
    camera: &'a Camera,
    eye: Transform,
    ballistics: &'a Ballistics,
}

impl Canvas<'_> {
    fn project(&self, point: Vec3) -> Option<Pos2> {
        to_screen(self.camera, &self.eye.into(), point)
    }

    /// The same, unless something hides the point.
    fn sight(&self, point: Vec3) -> Option<Pos2> {
        let short = point.move_towards(self.eye.translation, 0.3);
        self.project(point)
            .filter(|&at| self.screen.contains(at) && self.ballistics.line_of_sight(self.eye.translation, short))
    }

    fn diamond(&self, at: Pos2, size: f32, fill: Color32, edge: Color32) {
        let corners = [vec2(0.0, -size), vec2(size, 0.0), vec2(0.0, size), vec2(-size, 0.0)].map(|corner| at + corner);
        self.painter.add(egui::Shape::closed_line(corners.into(), (3.5, Color32::from_black_alpha(150))));
        self.painter.add(egui::Shape::convex_polygon(corners.into(), fill, (1.6, edge)));
    }

    /// Where a place is on the compass. One that is behind waits at the nearer end.
    fn bearing(&self, toward: Vec2) -> Pos2 {
        let degrees = self.eye.forward().xz().angle_to(toward).to_degrees();
        self.screen.center_top() + vec2((degrees / COMPASS.1).clamp(-1.0, 1.0) * COMPASS.0, 26.0)
    }

    fn compass(&self) {
        let strip = egui::Rect::from_center_size(
            self.screen.center_top() + vec2(0.0, 26.0),
            vec2(2.0 * COMPASS.0 + 24.0, 24.0),
        );
        self.painter.rect_filled(strip, 12, theme::INK.gamma_multiply(0.6));
        for step in 0..24 {
            let at = self.bearing(Vec2::from_angle((step as f32 * 15.0 - 90.0).to_radians()));
            if (at.x - strip.center().x).abs() >= COMPASS.0 {
                continue;
            }
            if step % 6 == 0 {
                theme::outlined(
                    &self.painter,
                    at,
                    Align2::CENTER_CENTER,
                    ["N", "E", "S", "W"][step / 6],
                    14.0,
                    theme::PAPER,
                );
            } else {
                self.painter.vline(at.x, at.y - 3.0..=at.y + 3.0, (1.0, theme::MUTED));
            }
        }
    }

    fn sign(&self, text: &str, point: Vec3) {
        let Some(at) = self.sight(point).filter(|&at| !self.gun.contains(at)) else { return };
        let text = self.painter.layout_no_wrap(text.to_owned(), egui::FontId::proportional(13.0), theme::PAPER);
        let board = Align2::CENTER_CENTER.anchor_size(at, text.size());
        self.painter.rect_filled(board.expand2(vec2(5.0, 1.0)), 3, theme::INK.gamma_multiply(0.75));
        self.painter.galley(board.min, text, theme::PAPER);
    }

    /// A ring on each thing that can be picked up, or its fuse if it has one.
    fn munitions(&self) {
        for bullet in self.ballistics.bullets().filter(|bullet| bullet.state != BulletState::Flying) {
            match (bullet.explodes_at().map(|end| end - self.ballistics.time()), self.project(bullet.position)) {
                (Some(left), Some(at)) => {
                    self.diamond(at - vec2(0.0, 18.0), 5.0, theme::BLOOD, theme::PAPER);
                    let text = format!("{left:.1} s");
                    theme::outlined(
                        &self.painter,
                        at - vec2(0.0, 26.0),
                        Align2::CENTER_BOTTOM,
                        &text,
                        16.0,
                        theme::PAPER,
                    );
                }
                (None, Some(at)) => _ = self.painter.circle_stroke(at, 9.0, (1.5, theme::WATER)),
                (_, None) => {}
            }
        }
    }
}

pub fn draw(
    mut contexts: EguiContexts,
    camera: Single<(&Camera, &Transform), With<ArenaCamera>>,
    player: Single<(&Posture, &Arsenal), (With<Player>, Without<Dead>)>,
    others: Query<(Entity, Option<&Hunter>), (With<Posture>, Without<Player>, Without<Dead>)>,
    (level, options, eye, intent): (Res<BayouLevel>, Res<Options>, Res<Eye>, Res<Intent>),
    (ballistics, tape, shown): (Res<Ballistics>, Res<Tape>, Res<ShownTime>),
    mut preview: Preview,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (painter, screen) = (context.layer_painter(egui::LayerId::background()), context.content_rect());
    let gun = egui::Rect::from_center_size(screen.center_bottom(), vec2(0.25, 1.0) * screen.height() * eye.sights);
    let canvas = Canvas { painter, screen, gun, camera: camera.0, eye: *camera.1, ballistics: &ballistics };
    let (own, arsenal) = *player;
    let distance = |point: Vec3| point.distance(own.eyes());

    canvas.compass();
    for sign in level.signs.iter().filter(|sign| distance(sign.at) < sign.seen_from) {
        canvas.sign(&sign.text, sign.at);
    }
    for at in level.supplies.iter().map(|&at| level.terrain.on_ground(at) + Vec3::Y).filter(|&at| distance(at) < 20.0) {
        canvas.sign("Supplies", at);
    }
    canvas.munitions();

    let sights = intent.facing() * Vec3::NEG_Z;
    for (actor, hunter) in &others {
        const GLANCE: f64 = 0.05;
        let (Some(now), Some(before)) = (tape.posture(actor, shown.0), tape.posture(actor, shown.0 - GLANCE)) else {
            continue;
        };
        if let Some(hunter) = hunter {
            let color = if hunter.is_alert() { theme::BLOOD } else { theme::GOLD };
            canvas.diamond(canvas.bearing((now.feet - own.feet).xz()), 5.0, color, color);
            if let (Task::Aim(_), Some(at)) = (hunter.task, canvas.sight(now.eyes())) {
                let above = canvas.project(now.feet + Vec3::Y * 2.0).unwrap_or(at);
                theme::outlined(&canvas.painter, above, Align2::CENTER_BOTTOM, "!", 26.0, theme::BLOOD);
            }
        }
        let velocity = (now.feet - before.feet) / GLANCE as f32;
        let near_sights = |toward: Vec3| toward.angle_between(sights) < LEAD_CONE.to_radians();
        if options.lead_marker
            && let Ok(Some(lead)) = preview.lead(arsenal.held().entity, own.eyes(), now.chest(), velocity)
            && (near_sights(lead.direction) || near_sights(now.chest() - own.eyes()))
            && lead.aim.distance(now.chest()) > 0.05
            && let (Some(chest), Some(aim)) = (canvas.sight(now.chest()), canvas.project(lead.aim))
        {
            canvas.painter.line_segment([chest, aim], (1.0, theme::WATER.gamma_multiply(0.6)));
            canvas.diamond(aim, 5.0, Color32::TRANSPARENT, Color32::from_rgb(150, 235, 255));
        }
    }

    let centre = screen.center();
    if eye.sights < 0.5 {
        canvas.painter.circle(centre, 2.2, theme::PAPER, (1.0, Color32::from_black_alpha(170)));
    }
    if let Some((_, ammo)) = within_reach(&ballistics, own) {
        let prompt = format!("E   pick up the {}", ammo.replace('_', " "));
        theme::outlined(&canvas.painter, centre + vec2(0.0, 60.0), Align2::CENTER_TOP, &prompt, 18.0, theme::PAPER);
    }
    Ok(())
}
