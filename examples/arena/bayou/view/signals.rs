//! What flashes up and fades: hit markers, damage numbers, wounds, bounties and the call of a new wave.

use std::f32::consts::FRAC_PI_4;

use bevy::prelude::*;
use bevy_egui::{
    EguiContexts,
    egui::{self, Align2, Color32, vec2},
};
use bevy_hitroll::prelude::*;

use crate::{
    bayou::{
        body::Posture,
        hunt::News,
        level::BayouLevel,
        player::{Intent, Player},
    },
    floating::FloatingText,
    theme,
};

/// Each signal with its age in seconds.
#[derive(Resource, Default)]
pub struct Signals(Vec<(Signal, f32)>);

enum Signal {
    Hit(Color32),
    /// From this way over the map.
    Wound(Vec2),
    Line(String, Color32),
    Banner(String),
}

impl Signal {
    fn life(&self) -> f32 {
        match self {
            Self::Hit(_) => 0.45,
            Self::Wound(_) => 1.6,
            Self::Line(..) | Self::Banner(_) => 3.5,
        }
    }
}

pub fn begin(mut commands: Commands) {
    commands.insert_resource(Signals::default());
}

pub fn gather(
    mut signals: ResMut<Signals>,
    (player, postures): (Single<Entity, With<Player>>, Query<&Posture>),
    (level, time): (Res<BayouLevel>, Res<Time>),
    (mut results, mut news, mut refusals): (MessageReader<AttackResolved>, MessageReader<News>, MessageReader<Refused>),
    mut floating: MessageWriter<FloatingText>,
) {
    signals.0.retain_mut(|(signal, age)| {
        *age += time.delta_secs();
        *age < signal.life()
    });
    let mut raise = |signal| signals.0.push((signal, 0.0));
    // Pellets that land together show as one number.
    let mut totals: Vec<(&AttackResolved, f64)> = Vec::new();
    for result in results.read() {
        match totals.iter_mut().find(|(other, _)| (other.id, other.target) == (result.id, result.target)) {
            Some(total) => *total = (if result.killed { result } else { total.0 }, total.1 + result.damage),
            None => totals.push((result, result.damage)),
        }
    }
    for (result, damage) in totals {
        let Some(bullet) = &result.bullet else { continue };
        if result.target == *player {
            raise(Signal::Wound(-bullet.direction.xz()));
        } else if result.attacker == *player {
            let headshot = bullet.zone.as_deref() == Some("head");
            let color = if result.killed {
                theme::BLOOD
            } else if headshot {
                theme::GOLD
            } else {
                theme::PAPER
            };
            raise(Signal::Hit(color));
            let above = postures.get(result.target).map_or(bullet.point, |posture| posture.feet + Vec3::Y * 2.1);
            let text = format!("{damage:.0} {}", bullet.zone.as_deref().unwrap_or_default());
            floating.write_batch((damage > 0.0).then(|| FloatingText::new(above, text, color).sized(22.0)));
        }
    }
    for news in news.read() {
        raise(match news {
            News::Wave(wave) => Signal::Banner(format!("Wave {wave} of {}", level.waves.len())),
            News::Bounty { what, points } => Signal::Line(format!("{what}  +{points}"), theme::GOLD),
            News::Note(note) => Signal::Line(note.clone(), theme::PAPER),
        });
    }
    for refused in
        refusals.read().filter(|refused| matches!(&refused.request, Request::Fire(fire) if fire.shooter == *player))
    {
        raise(Signal::Line(format!("No shot: {}", refused.reason), theme::BLOOD));
    }
}

pub fn draw(
    mut contexts: EguiContexts,
    signals: Res<Signals>,
    intent: Res<Intent>,
    health: Single<&Health, With<Player>>,
) -> Result {
    let context = contexts.ctx_mut()?;
    let (painter, screen) = (context.layer_painter(egui::LayerId::background()), context.content_rect());
    let (centre, mut line) = (screen.center(), 0.0);
    let mut pain = (0.5 - health.fraction() as f32).max(0.0);
    for (signal, age) in &signals.0 {
        let left = 1.0 - age / signal.life();
        let fade = |color: Color32| color.gamma_multiply((left * 3.0).min(1.0));
        match signal {
            Signal::Hit(color) => {
                for arm in [1.0, 3.0, 5.0, 7.0].map(|eighths| egui::Vec2::angled(eighths * FRAC_PI_4)) {
                    painter.line_segment([centre + arm * 10.0, centre + arm * 21.0], (4.5, fade(theme::INK)));
                    painter.line_segment([centre + arm * 11.0, centre + arm * 20.0], (2.5, fade(*color)));
                }
            }
            Signal::Wound(from) => {
                let bearing = from.to_angle() + intent.yaw;
                let arc = (-4..=4).map(|step| centre + egui::Vec2::angled(bearing + step as f32 * 0.07) * 130.0);
                painter.line(arc.collect(), (7.0, fade(theme::BLOOD)));
                pain = pain.max(left * left * 0.6);
            }
            Signal::Line(text, color) => {
                theme::outlined(
                    &painter,
                    centre + vec2(0.0, 150.0 + line),
                    Align2::CENTER_TOP,
                    text,
                    17.0,
                    fade(*color),
                );
                line += 22.0;
            }
            Signal::Banner(text) => {
                let at = egui::pos2(centre.x, screen.top() + 84.0);
                theme::outlined(&painter, at, Align2::CENTER_TOP, text, 34.0, fade(theme::PAPER));
            }
        }
    }
    if pain > 0.0 {
        painter.add(vignette(screen, Color32::from_rgb(150, 10, 6).gamma_multiply(pain * 1.4)));
    }
    Ok(())
}

fn vignette(screen: egui::Rect, color: Color32) -> egui::Mesh {
    let mut mesh = egui::Mesh::default();
    let corners = [screen.left_top(), screen.right_top(), screen.right_bottom(), screen.left_bottom()];
    for (corner, index) in corners.into_iter().zip(0..) {
        mesh.colored_vertex(corner, color);
        mesh.colored_vertex(corner.lerp(screen.center(), 0.45), Color32::TRANSPARENT);
        let (outer, next) = (2 * index, (2 * index + 2) % 8);
        mesh.add_triangle(outer, next, outer + 1);
        mesh.add_triangle(next, next + 1, outer + 1);
    }
    mesh
}
