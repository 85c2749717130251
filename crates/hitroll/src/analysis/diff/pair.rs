//! Puts the same questions to two versions of the rules.

use super::{Moved, MovedDuel};
use crate::{
    Error, InputOrigin, Names, RuleSet, Setting,
    analysis::{
        AnalysisError, Axis, Duel, Knob, Matchup, Setup, Simulation, Statistic, limits, rounding::without_noise,
    },
};

const NARROW: &str = "name an attacker or a target";

/// The statistics that are compared.
const COMPARED: [Statistic; 6] = [
    Statistic::HitRate,
    Statistic::MeanDamage,
    Statistic::DamagePerSecond,
    Statistic::MeanAttacks,
    Statistic::MinHits,
    Statistic::MaxHits,
];

pub(super) fn check_work(work: f64) -> Result<(), AnalysisError> {
    limits::check(work, limits::WORK, "the number of steps that all these matchups take", NARROW)
}

pub(super) struct Pair<'a> {
    pub rules: [&'a RuleSet; 2],
    pub setup: &'a Setup,
    pub compared: usize,
    pub work: usize,
}

impl<'a> Pair<'a> {
    /// The setup for one version, without the settings that only the other version knows.
    fn setup(&self, side: usize, conditions: &Names<Setting>) -> Result<Setup, AnalysisError> {
        let (mut setup, rules) = (self.setup.clone(), self.rules[side]);
        let only_other =
            |name: &str| Knob::optional(rules, name).is_none() && Knob::optional(self.rules[1 - side], name).is_some();
        setup.settings.retain(|name, _| !only_other(name));
        for (name, setting) in conditions.iter().filter(|(name, _)| !only_other(name)) {
            setup.set(rules, name, setting.clone())?;
        }
        Ok(setup)
    }

    pub fn compare(&mut self, conditions: Names<Setting>) -> Result<Option<Moved>, AnalysisError> {
        let matchup = |side: usize| {
            let matchup =
                Matchup::new(self.rules[side], &self.setup(side, &conditions)?.with_some_health(self.rules[0]))?;
            matchup.check_pins(self.rules[side], &COMPARED.map(Into::into)).map(|()| matchup)
        };
        let [mut before, mut after] = [matchup(0)?, matchup(1)?];
        let timed = before.cadence()?.and(after.cadence()?).is_some();
        // Most matchups are untouched, and attacks to kill are the slow part.
        let same_kill = before.health() == after.health() && before.odds()?.damage == after.odds()?.damage;
        let wanted = |which: &Statistic| match which {
            Statistic::DamagePerSecond => timed,
            _ => !(same_kill && which.counts_to_kill()),
        };
        let mut figures = Vec::new();
        for statistic in COMPARED.into_iter().filter(wanted) {
            match [before.measure(statistic)?, after.measure(statistic)?] {
                [Some(before), Some(after)] if without_noise(after, before) == 0.0 => {}
                [None, None] => {}
                moved => figures.push((statistic, moved)),
            }
        }
        const SETTING_UP: usize = 100;
        self.compared += 1;
        self.work += before.work + after.work + SETTING_UP;
        check_work(self.work as f64)?;
        Ok((!figures.is_empty()).then_some(Moved { conditions, figures }))
    }

    fn actors(&self) -> Vec<&str> {
        let [before, after] = self.rules.map(|rules| &rules.definition().actors);
        after.keys().filter(|&name| before.contains_key(name)).map(String::as_str).collect()
    }

    /// Every attacker, and every weapon that none of them holds, against every target.
    pub fn casts(&self) -> Result<Vec<Names<Setting>>, AnalysisError> {
        let [before, after] = self.rules.map(RuleSet::definition);
        let actors = self.actors();
        let held: std::collections::HashSet<_> =
            actors.iter().filter_map(|&actor| after.actors[actor].weapon.as_deref().map(crate::fold)).collect();
        let spare = after.weapons.keys().filter(|&name| before.weapons.contains_key(name) && !held.contains(&**name));
        let part = |role: &'static str, open: bool, names: &[&str]| -> Vec<_> {
            let free = open
                && self.rules.iter().all(|rules| !matches!(Knob::optional(rules, role), Some(Knob::Input | Knob::Pin)));
            names.iter().filter(|_| free).map(|&name| Some((role.to_owned(), Setting::from(name)))).collect()
        };
        let mut attackers = part("attacker", self.setup.attacker.is_none(), &actors);
        let unarmed = self.setup.weapon.is_none() && self.setup.attacker.is_none();
        attackers.extend(part("weapon", unarmed, &spare.map(String::as_str).collect::<Vec<_>>()));
        let targets = part("target", self.setup.target.is_none(), &actors);
        let [attackers, targets] = [attackers, targets].map(|side| if side.is_empty() { vec![None] } else { side });
        let count = attackers.len() as f64 * targets.len() as f64;
        limits::check(count, limits::POINTS / 10, "the number of matchups", NARROW)?;
        let cast =
            |attacker: &Option<_>, target: &Option<_>| attacker.iter().chain(target).cloned().collect::<Names<_>>();
        let casts = attackers.iter().flat_map(|attacker| targets.iter().map(move |target| cast(attacker, target)));
        Ok(casts.filter(|cast| !cast.is_empty()).collect())
    }

    /// Tries each input on its own, since a change often shows only at some range or with some flag.
    pub fn situations(
        &mut self,
        usual_size: f64,
        usual_work: usize,
        mut progress: impl FnMut(f64),
    ) -> Result<Vec<Moved>, AnalysisError> {
        const MOST_INPUTS: usize = 200;
        let [before, after] = self.rules;
        // New inputs first, since they are the likeliest to matter.
        let only_in = |own: &'a RuleSet, other: &'a RuleSet| {
            own.inputs().filter(|(_, input)| other.optional_input(&input.name).is_none()).map(move |(_, i)| (own, i))
        };
        let shared = after.inputs().filter(|(_, input)| before.optional_input(&input.name).is_some());
        let inputs =
            only_in(after, before).chain(only_in(before, after)).chain(shared.map(|(_, input)| (after, input)));
        let free = inputs.filter(|(_, i)| i.origin == InputOrigin::Input && !self.setup.settings.contains_key(&i.name));
        let inputs: Vec<_> = free.take(MOST_INPUTS).collect();
        let steps = (limits::WORK / 50 / usual_work / inputs.len().max(1)).clamp(2, 25) as u32;
        let mut situations = Vec::new();
        for (done, &(rules, input)) in inputs.iter().enumerate() {
            progress(done as f64 / inputs.len() as f64);
            let (mut largest, mut to_beat) = (None, usual_size);
            for setting in Axis::survey(rules, &input.name, steps)?.points {
                match self.compare([(input.name.clone(), setting)].into()) {
                    Ok(Some(moved)) if moved.size() > to_beat + 1e-9 => {
                        (to_beat, largest) = (moved.size(), Some(moved))
                    }
                    // Nobody asked for this setting, so it is no fault if a version does not allow it.
                    Ok(_) | Err(AnalysisError::Rules(_)) => {}
                    Err(AnalysisError::TooLarge { .. }) if self.work <= limits::WORK => {}
                    Err(error) => return Err(error),
                }
            }
            situations.extend(largest);
        }
        situations.sort_by(|a, b| b.size().total_cmp(&a.size()));
        Ok(situations)
    }

    pub fn duels(&self, mut progress: impl FnMut(f64)) -> Result<Vec<MovedDuel>, AnalysisError> {
        const MOST_ACTORS: usize = 24;
        let mut actors = self.actors();
        actors.retain(|&actor| self.rules.iter().all(|rules| rules.definition().actors[actor].health.is_some()));
        if actors.len() > MOST_ACTORS || self.setup.attacker.is_some() || self.setup.target.is_some() {
            return Ok(Vec::new());
        }
        // About as many fights in all, however many actors there are.
        let simulation = Simulation { fights: (400_000 / actors.len().pow(2).max(1)).min(10_000) as u32, seed: 0 };
        let mut matrices = Vec::new();
        for (side, rules) in self.rules.into_iter().enumerate() {
            let progress = |done| progress((side as f64 + done) / 2.0);
            match Duel::matrix(rules, &self.setup(side, &Names::new())?, &actors, simulation, progress) {
                Ok(matrix) => matrices.push(matrix),
                // The exact matchups stand on their own.
                Err(
                    AnalysisError::CannotDuel { .. }
                    | AnalysisError::TooLarge { .. }
                    | AnalysisError::Rules(Error::OutOfRange { .. }),
                ) => return Ok(Vec::new()),
                Err(error) => return Err(error),
            }
        }
        let pairs = (0..actors.len()).flat_map(|a| (a + 1..actors.len()).map(move |b| (a, b)));
        let moved = pairs.filter_map(|(a, b)| {
            let [before, after] = [matrices[0][a][b]?.wins[0], matrices[1][a][b]?.wins[0]];
            let apart = before.high < after.low || after.high < before.low;
            apart.then(|| MovedDuel { actors: [actors[a].into(), actors[b].into()], wins: [before, after] })
        });
        Ok(moved.collect())
    }
}
