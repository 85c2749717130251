//! What a change to the rules did.

mod changes;

pub use self::changes::Change;
use super::{
    AnalysisError, Axis, Duel, Estimate, Knob, Matchup, Setup, Simulation, Statistic, limits, weights::without_noise,
};
use crate::{Error, InputOrigin, Names, RuleSet, Setting};

/// The statistics that are compared.
const COMPARED: [Statistic; 6] = [
    Statistic::HitRate,
    Statistic::MeanDamage,
    Statistic::DamagePerSecond,
    Statistic::MeanAttacks,
    Statistic::MinHits,
    Statistic::MaxHits,
];

/// The differences between two versions of some rules.
///
/// ```
/// use hitroll::{RuleSet, Source, analysis::{Diff, Setup}};
///
/// let before = RuleSet::preset("fallout_tactics")?;
/// let after = RuleSet::parse(Source::new("new.ron", r#"(extends: "fallout_tactics", parameters: {"prone_distance": 50})"#))?;
/// let diff = Diff::new(&before, &after, &Setup::default().with_health(60.0), |_| {})?;
/// assert_eq!(diff.changes[0].path, ["parameters", "prone_distance"]);
/// assert_eq!(diff.situations[0].conditions["target.stance"], "prone".into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Diff {
    /// What the files say differently.
    pub changes: Vec<Change>,
    /// The matchups that moved, of the setup itself and of every attacker, weapon and target that both versions have.
    pub matchups: Vec<Moved>,
    /// For each input, the setting at which the rules differ most, if they differ more there than in the setup itself.
    pub situations: Vec<Moved>,
    /// The duels whose win rate moved by more than chance would explain.
    pub duels: Vec<MovedDuel>,
    /// How many matchups and situations were compared.
    pub compared: usize,
}

/// A matchup whose figures differ.
#[derive(Clone, Debug, PartialEq)]
pub struct Moved {
    /// What sets it apart from the setup: templates, or an input's setting.
    pub conditions: Names<Setting>,
    /// Each statistic that differs, before and after.
    pub figures: Vec<(Statistic, [Option<f64>; 2])>,
}

/// A duel whose win rate differs.
#[derive(Clone, Debug, PartialEq)]
pub struct MovedDuel {
    /// Who fights.
    pub actors: [String; 2],
    /// The percentage that the first wins, before and after.
    pub wins: [Estimate; 2],
}

impl Moved {
    /// The largest change in a figure that is not a threshold, as a share of the larger side.
    pub fn size(&self) -> f64 {
        let smooth = self.figures.iter().filter(|(which, _)| !matches!(which, Statistic::MinHits | Statistic::MaxHits));
        let share = |figures: [Option<f64>; 2]| match figures {
            [Some(before), Some(after)] => (after - before).abs() / before.max(after),
            _ => 1.0,
        };
        smooth.map(|&(_, figures)| share(figures)).fold(0.0, f64::max)
    }
}

impl Diff {
    /// Compares them. A target with no health of its own gets [some](Setup::with_some_health), the
    /// same in both. `progress` is told the share that is done.
    pub fn new(
        before: &RuleSet,
        after: &RuleSet,
        setup: &Setup,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, AnalysisError> {
        let mut pair = Pair { rules: [before, after], setup, compared: 0, work: 0 };
        let base = pair.compare(Names::new())?;
        let mut matchups = Vec::new();
        let casts = pair.casts()?;
        for (done, cast) in casts.iter().enumerate() {
            progress(done as f64 / casts.len() as f64 / 2.0);
            matchups.extend(pair.compare(cast.clone())?);
        }
        matchups.sort_by(|a, b| b.size().total_cmp(&a.size()));
        let situations = pair.situations(base.as_ref().map_or(0.0, Moved::size))?;
        matchups.splice(0..0, base);
        let duels = pair.duels(|done| progress(0.5 + done / 2.0))?;
        Ok(Self { changes: changes::between(before, after), matchups, situations, duels, compared: pair.compared })
    }
}

struct Pair<'a> {
    rules: [&'a RuleSet; 2],
    setup: &'a Setup,
    compared: usize,
    work: usize,
}

impl Pair<'_> {
    /// The setup for one version, without the settings that only the other version knows.
    fn setup(&self, side: usize, conditions: &Names<Setting>) -> Result<Setup, AnalysisError> {
        let (mut setup, rules) = (self.setup.clone(), self.rules[side]);
        let only_other =
            |name: &str| Knob::find(rules, name).is_err() && Knob::find(self.rules[1 - side], name).is_ok();
        setup.settings.retain(|name, _| !only_other(name));
        for (name, setting) in conditions.iter().filter(|(name, _)| !only_other(name)) {
            setup.set(rules, name, setting.clone())?;
        }
        Ok(setup)
    }

    fn compare(&mut self, conditions: Names<Setting>) -> Result<Option<Moved>, AnalysisError> {
        let matchup = |side: usize| {
            let matchup =
                Matchup::new(self.rules[side], &self.setup(side, &conditions)?.with_some_health(self.rules[0]))?;
            matchup.check_pins(self.rules[side], &COMPARED.map(Into::into)).map(|()| matchup)
        };
        let [mut before, mut after] = [matchup(0)?, matchup(1)?];
        let timed = before.cadence()?.and(after.cadence()?).is_some();
        let mut figures = Vec::new();
        for statistic in COMPARED.into_iter().filter(|&statistic| timed || statistic != Statistic::DamagePerSecond) {
            match [before.measure(statistic)?, after.measure(statistic)?] {
                [Some(before), Some(after)] if without_noise(after, before) == 0.0 => {}
                [None, None] => {}
                moved => figures.push((statistic, moved)),
            }
        }
        const SETTING_UP: usize = 1_000;
        self.compared += 1;
        self.work += before.work + after.work + SETTING_UP;
        let advice = "name an attacker or a target";
        limits::check(self.work as f64, limits::WORK, "the number of steps that all these matchups take", advice)?;
        Ok((!figures.is_empty()).then_some(Moved { conditions, figures }))
    }

    fn actors(&self) -> Vec<&str> {
        let [before, after] = self.rules.map(|rules| &rules.definition().actors);
        after.keys().filter(|&name| before.contains_key(name)).map(String::as_str).collect()
    }

    /// Every attacker, and every weapon that none of them holds, against every target.
    fn casts(&self) -> Result<Vec<Names<Setting>>, AnalysisError> {
        let [before, after] = self.rules.map(RuleSet::definition);
        let actors = self.actors();
        let held: std::collections::HashSet<_> =
            actors.iter().filter_map(|&actor| after.actors[actor].weapon.as_deref().map(crate::fold)).collect();
        let spare = after.weapons.keys().filter(|&name| before.weapons.contains_key(name) && !held.contains(&**name));
        let part = |role: &'static str, open: bool, names: &[&str]| -> Vec<_> {
            let free =
                open && self.rules.iter().all(|rules| !matches!(Knob::find(rules, role), Ok(Knob::Input | Knob::Pin)));
            names.iter().filter(|_| free).map(|&name| Some((role.to_owned(), Setting::from(name)))).collect()
        };
        let mut attackers = part("attacker", self.setup.attacker.is_none(), &actors);
        let unarmed = self.setup.weapon.is_none() && self.setup.attacker.is_none();
        attackers.extend(part("weapon", unarmed, &spare.map(String::as_str).collect::<Vec<_>>()));
        let targets = part("target", self.setup.target.is_none(), &actors);
        let [attackers, targets] = [attackers, targets].map(|side| if side.is_empty() { vec![None] } else { side });
        let count = attackers.len() as f64 * targets.len() as f64;
        limits::check(count, limits::POINTS / 10, "the number of matchups", "name an attacker or a target")?;
        let cast =
            |attacker: &Option<_>, target: &Option<_>| attacker.iter().chain(target).cloned().collect::<Names<_>>();
        let casts = attackers.iter().flat_map(|attacker| targets.iter().map(move |target| cast(attacker, target)));
        Ok(casts.filter(|cast| !cast.is_empty()).collect())
    }

    /// Tries each input on its own, since a change often shows only at some range or with some flag.
    fn situations(&mut self, usual_size: f64) -> Result<Vec<Moved>, AnalysisError> {
        const STEPS: u32 = 25;
        let [before, after] = self.rules;
        let gone = before.inputs().filter(|(_, input)| after.optional_input(&input.name).is_none());
        let inputs = after.inputs().map(|(_, input)| (after, input)).chain(gone.map(|(_, input)| (before, input)));
        let mut situations = Vec::new();
        for (rules, input) in inputs.filter(|(_, input)| input.origin == InputOrigin::Input) {
            if self.setup.settings.contains_key(&input.name) {
                continue;
            }
            let (mut largest, mut to_beat) = (None, usual_size);
            for setting in Axis::survey(rules, &input.name, STEPS)?.points {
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

    fn duels(&self, mut progress: impl FnMut(f64)) -> Result<Vec<MovedDuel>, AnalysisError> {
        const MOST_ACTORS: usize = 24;
        let mut actors = self.actors();
        actors.retain(|&actor| self.rules.iter().all(|rules| rules.definition().actors[actor].health.is_some()));
        if actors.len() > MOST_ACTORS || self.setup.attacker.is_some() || self.setup.target.is_some() {
            return Ok(Vec::new());
        }
        let mut matrices = Vec::new();
        for (side, rules) in self.rules.into_iter().enumerate() {
            let progress = |done| progress((side as f64 + done) / 2.0);
            match Duel::matrix(rules, &self.setup(side, &Names::new())?, &actors, Simulation::default(), progress) {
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
