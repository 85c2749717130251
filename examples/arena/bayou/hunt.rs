//! The match: waves of hunters, the score, and how it ends.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;
use hitroll::AttackId;

use super::{body::Posture, hunters::Hunter, level::BayouLevel, player::Player};

/// Seconds between the end of one wave and the start of the next.
const RESPITE: f32 = 5.0;

#[derive(Resource, Default)]
pub struct Hunt {
    /// How many waves have come.
    pub wave: usize,
    pub score: u32,
    /// The highest score of the matches before this one.
    pub best: u32,
    pub kills: u32,
    pub shots: u32,
    pub hits: u32,
    pub ending: Option<Ending>,
    /// Seconds until the next wave, once this one is dead.
    pub respite: f32,
    last_hit: Option<AttackId>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Ending {
    Won,
    /// With what did it.
    Killed(String),
}

/// Something to tell the player.
#[derive(Message, Clone)]
pub enum News {
    Wave(usize),
    Bounty { what: String, points: u32 },
    Note(String),
}

pub fn begin(mut commands: Commands, last: Option<Res<Hunt>>) {
    commands.insert_resource(Hunt { best: last.map_or(0, |last| last.best.max(last.score)), ..default() });
}

pub fn send_waves(
    mut commands: Commands,
    mut hunt: ResMut<Hunt>,
    (hunters, player): (Query<Has<Dead>, With<Hunter>>, Single<&Posture, With<Player>>),
    (level, time, settings): (Res<BayouLevel>, Res<Time>, Res<HitrollSettings>),
    mut news: MessageWriter<News>,
) {
    if hunt.ending.is_some() || hunters.iter().any(|dead| !dead) {
        return;
    }
    let Some(wave) = level.waves.get(hunt.wave) else {
        hunt.ending = Some(Ending::Won);
        return;
    };
    hunt.respite -= time.delta_secs();
    if hunt.respite <= 0.0 {
        for (arrival, number) in wave.iter().zip(hunters.count() + 1..) {
            commands.spawn(Hunter::arriving(&level, arrival, number, settings.seed, player.feet.xz()));
        }
        (hunt.wave, hunt.respite) = (hunt.wave + 1, RESPITE);
        news.write(News::Wave(hunt.wave));
    }
}

pub fn keep_score(
    mut hunt: ResMut<Hunt>,
    player: Single<Entity, With<Player>>,
    (names, hunters, level): (Query<&Name>, Query<&Hunter>, Res<BayouLevel>),
    (mut fired, mut results): (MessageReader<Fired>, MessageReader<AttackResolved>),
    mut news: MessageWriter<News>,
) {
    let name = |entity| names.get(entity).map_or("Someone", Name::as_str);
    hunt.shots += fired.read().filter(|shot| shot.shooter == *player).count() as u32;
    for result in results.read() {
        let Some(bullet) = &result.bullet else { continue };
        if result.target == *player {
            if result.killed && hunt.ending.is_none() {
                let cause = match &bullet.zone {
                    _ if result.attacker == *player => format!("Your own {}", bullet.ammo.replace('_', " ")),
                    Some(zone) => {
                        format!("{} hit your {} from {:.0} m", name(result.attacker), &**zone, bullet.distance)
                    }
                    None => name(result.attacker).to_owned(),
                };
                hunt.ending = Some(Ending::Killed(cause));
            }
            continue;
        }
        if result.attacker != *player {
            continue;
        }
        hunt.hits += u32::from(hunt.last_hit.replace(result.id) != Some(result.id));
        let (true, Ok(hunter)) = (result.killed, hunters.get(result.target)) else { continue };
        let bonuses = &level.bonuses;
        let awards = [
            (name(result.target).to_owned(), hunter.temper.bounty),
            ("Headshot".to_owned(), bonuses.headshot * u32::from(bullet.zone.as_deref() == Some("head"))),
            ("Through cover".to_owned(), bonuses.through_cover * u32::from(bullet.objects_passed > 0)),
            (format!("At {:.0} m", bullet.distance), (bullet.distance * bonuses.per_metre).round() as u32),
        ];
        hunt.kills += 1;
        for (what, points) in awards.into_iter().filter(|&(_, points)| points > 0) {
            hunt.score = hunt.score.saturating_add(points);
            news.write(News::Bounty { what, points });
        }
    }
}
