//! What each fight would be like, from the exact odds of each side's attack.

use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::{hero::Hero, level::Foe};

/// One side's attacks on the other.
#[derive(Clone, Copy, Debug)]
pub struct Offence {
    pub chance: f64,
    pub max_hit: f64,
    pub interval: f64,
    pub damage_per_second: f64,
}

/// On a monster: how it and the hero would fare.
#[derive(Component, Clone, Copy, Debug)]
pub struct Prospect {
    pub hero: Offence,
    pub monster: Offence,
    /// Roughly, since the last hit is seldom all needed.
    pub seconds_to_win: f64,
}

impl Prospect {
    pub fn damage_taken(&self) -> f64 {
        if self.monster.damage_per_second > 0.0 { self.seconds_to_win * self.monster.damage_per_second } else { 0.0 }
    }
}

/// The monster's [`Prospect`] is of the hero and the rules as they are now.
#[derive(Component)]
pub struct Foreseen;

pub fn foresee(
    hero: Single<(Entity, Ref<Hero>)>,
    monsters: Query<(Entity, &Health, Has<Foreseen>), With<Foe>>,
    rulebook: Res<Rulebook>,
    mut generation: Local<u64>,
    mut preview: Preview,
    mut commands: Commands,
) {
    let stale =
        std::mem::replace(&mut *generation, rulebook.generation()) != rulebook.generation() || hero.1.is_changed();
    for (monster, health, _) in monsters.iter().filter(|&(_, _, foreseen)| stale || !foreseen) {
        match offence(&mut preview, hero.0, monster)
            .and_then(|ours| Ok((ours, offence(&mut preview, monster, hero.0)?)))
        {
            Ok((hero, theirs)) => {
                let prospect = Prospect { hero, monster: theirs, seconds_to_win: health.max / hero.damage_per_second };
                commands.entity(monster).insert((prospect, Foreseen));
            }
            // It keeps its last prospect until it is revived.
            Err(Refusal::Dead(_)) => _ = commands.entity(monster).remove::<Foreseen>(),
            Err(refusal) => {
                _ = commands.entity(monster).insert((Unforeseeable(refusal), Foreseen)).remove::<Prospect>()
            }
        }
    }
}

/// Why a monster has no [`Prospect`]. It cannot be fought.
#[derive(Component)]
pub struct Unforeseeable(pub Refusal);

fn offence(preview: &mut Preview, attacker: Entity, target: Entity) -> Result<Offence, Refusal> {
    let mut forecast = preview.attack(&Attack::new(attacker, target))?;
    let (odds, interval) = (forecast.odds()?, forecast.value("attack_interval")?);
    let max_hit = odds.damage_range().map_or(0.0, |(_, most)| most);
    Ok(Offence { chance: forecast.chance()?, max_hit, interval, damage_per_second: odds.mean_damage() / interval })
}
