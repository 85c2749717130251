//! Shots to kill, by weapon, zone and distance.

use hitroll::{
    Ammo, InputId, NO_ZONE, RuleSet,
    analysis::{AnalysisError, Matchup, Setup, Statistic, health_after, limits},
};

use super::{flying_ammo, hold};

/// How many of the lowest numbers of shots get a [`reach`](KillRow::reach).
pub const REACHES: usize = 3;
/// Distances that are tried along the range before the furthest kill is refined.
const TRIALS: u32 = 256;

/// One weapon's shots at one zone, in air, with nothing in the way and every pellet landing.
#[derive(Clone, Debug, PartialEq)]
pub struct KillRow {
    /// The weapon template, or the ammo if no template fires it.
    pub weapon: String,
    /// The zone. It is [`NO_ZONE`] for a blast, whose distances are from its centre.
    pub zone: String,
    /// Metres that the ammo carries over level ground, or that its blast reaches.
    pub range: f64,
    /// The least damage of a shot at each distance; `None` out of range.
    pub damage: Vec<Option<f64>>,
    /// The shots that are sure to kill at each distance; `None` if no number is.
    pub shots: Vec<Option<u64>>,
    /// The furthest metres at which one, two and three shots are sure to kill, if they ever are.
    pub reach: [Option<f64>; REACHES],
}

/// A row for each weapon that fires a projectile and each zone. A setup with a weapon, an attacker,
/// an `ammo` or a `zone` narrows it to that; it needs a health.
pub fn kills(rules: &RuleSet, setup: &Setup, distances: &[f64]) -> Result<Vec<KillRow>, AnalysisError> {
    if setup.settings.contains_key("distance") {
        return Err(AnalysisError::BadAxis { name: "distance".into(), reason: "it is also set".into() });
    }
    let (definition, arms) = (rules.definition(), arms(rules, setup));
    let points =
        arms.len() as f64 * definition.zones.len().max(1) as f64 * (distances.len() as f64 + f64::from(TRIALS));
    if points > (10 * limits::POINTS) as f64 {
        let (what, advice) = ("the number of weapons, times zones, times distances,", "name one weapon");
        return Err(AnalysisError::TooLarge { what, limit: 10 * limits::POINTS, advice });
    }
    let mut rows = Vec::new();
    for (weapon, setup) in arms {
        let mut matchup = Matchup::new(rules, &setup)?;
        matchup.check_pins(rules, &[Statistic::MinDamage.into()])?;
        let ammo = &definition.ammo[matchup.sheet().input(rules.input("ammo")?)? as usize];
        let explodes = ammo.blast_radius > 0.0;
        if let Some(blast) = rules.optional_input("blast").filter(|_| explodes) {
            matchup.sheet().set(blast, 1.0)?;
        }
        let zones = match setup.settings.get("zone") {
            _ if explodes || definition.zones.is_empty() => vec![NO_ZONE.to_owned()],
            Some(zone) => vec![zone.to_string()],
            None => definition.zones.keys().cloned().collect(),
        };
        let health = matchup.health().ok_or(AnalysisError::NoHealth)?;
        let range = if explodes { ammo.blast_radius } else { level_range(ammo) };
        let mut shooter = Shooter { matchup, distance: rules.optional_input("distance"), health, range };
        for zone in zones.into_iter().filter(|_| ammo.speed.is_some()) {
            if !definition.zones.is_empty() {
                shooter.matchup.sheet().set_named("zone", zone.as_str())?;
            }
            rows.push(shooter.row(weapon.clone(), zone, distances)?);
        }
    }
    Ok(rows)
}

/// Each thing that fires a projectile, with its name.
fn arms(rules: &RuleSet, setup: &Setup) -> Vec<(String, Setup)> {
    if flying_ammo(rules).next().is_none() {
        return Vec::new();
    } else if let Some(name) = setup.weapon.as_ref().or(setup.attacker.as_ref()) {
        return vec![(name.clone(), setup.clone())];
    }
    let weapons = rules.definition().weapons.iter();
    let loaded: Vec<_> =
        weapons.filter_map(|(name, weapon)| Some((name, hitroll::fold(weapon.ammo.as_deref()?)))).collect();
    let chosen = setup.settings.get("ammo").map(|ammo| hitroll::fold(&ammo.to_string()).into_owned());
    let wanted = |ammo: &str| chosen.as_ref().is_none_or(|chosen| chosen == ammo);
    let armed = loaded.iter().filter(|(_, ammo)| wanted(ammo));
    let armed = armed.map(|&(name, _)| (name.clone(), Setup { weapon: Some(name.clone()), ..setup.clone() }));
    let spare = flying_ammo(rules).filter(|&(ammo, _)| wanted(ammo) && !loaded.iter().any(|(_, used)| used == ammo));
    armed.chain(spare.map(|(ammo, _)| (ammo.to_owned(), setup.clone().with("ammo", ammo)))).collect()
}

/// A thrown knife falls long before it has flown its range.
fn level_range(ammo: &Ammo) -> f64 {
    let reaches = |distance| Ok::<_, std::convert::Infallible>(hold(ammo, distance, 0.0).is_some());
    let Ok(range) = if ammo.gravity == 0.0 { Ok(ammo.range) } else { furthest(0.0, ammo.range, reaches) };
    range
}

/// The last distance at which something holds that does at `near` and does not at `far`.
fn furthest<E>(mut near: f64, mut far: f64, mut holds: impl FnMut(f64) -> Result<bool, E>) -> Result<f64, E> {
    while far - near > 1e-6 {
        let middle = near.midpoint(far);
        *if holds(middle)? { &mut near } else { &mut far } = middle;
    }
    Ok(near)
}

struct Shooter {
    matchup: Matchup,
    distance: Option<InputId>,
    health: f64,
    range: f64,
}

impl Shooter {
    fn row(&mut self, weapon: String, zone: String, distances: &[f64]) -> Result<KillRow, AnalysisError> {
        let damage = distances.iter().map(|&distance| self.damage(distance)).collect::<Result<Vec<_>, _>>()?;
        let shots = damage.iter().map(|&damage| self.shots(damage)).collect();
        let trial = |index: u32| self.range * f64::from(index) / f64::from(TRIALS);
        let trials: Vec<_> = (0..=TRIALS).map(trial).collect();
        let tried = trials.iter().map(|&distance| self.shots_at(distance)).collect::<Result<Vec<_>, _>>()?;
        let mut reach = [None; REACHES];
        for (reach, allowed) in reach.iter_mut().zip(1..) {
            let kills = |shots: Option<u64>| shots.is_some_and(|shots| shots <= allowed);
            let Some(last) = tried.iter().rposition(|&shots| kills(shots)) else { continue };
            let far = *trials.get(last + 1).unwrap_or(&self.range);
            *reach = Some(furthest(trials[last], far, |distance| self.shots_at(distance).map(kills))?);
        }
        Ok(KillRow { weapon, zone, range: self.range, damage, shots, reach })
    }

    fn damage(&mut self, distance: f64) -> Result<Option<f64>, AnalysisError> {
        if distance > self.range {
            return Ok(None);
        } else if let Some(input) = self.distance {
            self.matchup.sheet().set(input, distance)?;
        }
        self.matchup.measure(Statistic::MinDamage)
    }

    fn shots_at(&mut self, distance: f64) -> Result<Option<u64>, AnalysisError> {
        self.damage(distance).map(|damage| self.shots(damage))
    }

    fn shots(&self, damage: Option<f64>) -> Option<u64> {
        let damage = damage.filter(|&damage| damage > 0.0)?;
        let enough = (self.health / damage).ceil();
        let one_fewer_kills = health_after(self.health, (enough - 1.0) * damage, self.health) == 0.0;
        Some(enough as u64 - u64::from(one_fewer_kills))
    }
}
