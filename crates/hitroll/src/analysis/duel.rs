//! Whole fights, by seeded simulation.

use super::{
    AnalysisError, Estimate, Matchup, Setup, Statistic,
    estimate::Samples,
    fighter::{Condition, Fighter, same_time},
    limits,
};
use crate::{AttackId, RuleSet};

/// How many fights to play, and under which seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Simulation {
    /// Four times as many halve the confidence interval.
    pub fights: u32,
    /// The same seed gives the same answer, on every platform.
    pub seed: u64,
}

impl Default for Simulation {
    fn default() -> Self {
        Self { fights: 10_000, seed: 0 }
    }
}

impl Simulation {
    /// Plays each fight with `play`, which says how many attacks it took. `share` is this
    /// simulation's share of the limit.
    fn play(
        self,
        share: f64,
        mut play: impl FnMut(u32) -> Result<u64, AnalysisError>,
        mut progress: impl FnMut(f64),
    ) -> Result<(), AnalysisError> {
        const JUDGED_AFTER: f64 = 1e5;
        if self.fights < 2 {
            let given = self.fights.into();
            return Err(AnalysisError::BadFigure { what: "the number of fights", allowed: "2 or more", given });
        }
        let mut attacks = 0.0;
        for fight in 0..self.fights {
            attacks += play(fight)? as f64;
            let done = f64::from(fight + 1) / f64::from(self.fights);
            if attacks > JUDGED_AFTER * share {
                let what = "the number of attacks in all these fights";
                limits::check(attacks / done / share, limits::WORK, what, "play fewer fights")?;
            }
            if fight % (self.fights / 100 + 1) == 0 {
                progress(done);
            }
        }
        Ok(())
    }
}

/// How long a kill takes when the target's injuries and health feed back into the attack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SimulatedKills {
    /// The mean number of attacks.
    pub attacks: Estimate,
    /// The mean seconds from the first attack to the kill, if the pace is known.
    pub seconds: Option<Estimate>,
}

/// Attacks a target that does not fight back until it dies, many times over. It gives `None` if any
/// outlasts [`limits::FIGHT_ATTACKS`].
pub fn simulate_kills(
    matchup: &Matchup,
    simulation: Simulation,
    progress: impl FnMut(f64),
) -> Result<Option<SimulatedKills>, AnalysisError> {
    let mut matchup = matchup.clone();
    let timed = matchup.cadence()?.is_some();
    let mut target = condition_of_target(&matchup)?;
    let mut fighter = Fighter::new(matchup, simulation.seed, AttackId::default());
    let (mut attacks, mut seconds, mut endless) = (Samples::default(), Samples::default(), false);
    let play = |_| {
        fighter.restart();
        target.restore();
        let mut now = 0.0;
        while !target.is_dead() && !endless {
            now = fighter.ready_at;
            fighter.strike(None, &mut target)?;
            endless = fighter.attacks > limits::FIGHT_ATTACKS as u64;
        }
        attacks.add(fighter.attacks as f64);
        seconds.add(now);
        Ok(if endless { 0 } else { fighter.attacks })
    };
    simulation.play(1.0, play, progress)?;
    let seconds = seconds.mean().filter(|_| timed);
    Ok(attacks.mean().filter(|_| !endless).map(|attacks| SimulatedKills { attacks, seconds }))
}

pub(super) fn condition_of_target(matchup: &Matchup) -> Result<Condition, AnalysisError> {
    let health = matchup.health().ok_or(AnalysisError::NoHealth)?;
    Ok(Condition::new(health, matchup.rules().definition().injuries.len()))
}

/// How fights to the death between two actor templates end.
///
/// Both attack at time 0, and then as often as their weapons allow; if neither has an interval, they
/// take turns. When both are ready at once, the first actor goes first in every other fight.
/// Injuries, reloads and health feed back as they do in play.
///
/// ```
/// use hitroll::{RuleSet, analysis::{Duel, Setup, Simulation}};
///
/// let rules = RuleSet::preset("hunt")?;
/// let duel = Duel::run(&rules, &Setup::default(), ["hunter", "hunter"], Simulation::default(), |_| {})?;
/// assert_eq!(duel.wins[0].value, 50.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Duel {
    /// The percentage of fights that each wins.
    pub wins: [Estimate; 2],
    /// The percentage in which neither can kill the other, or that outlast [`limits::FIGHT_ATTACKS`].
    pub draws: f64,
    /// The mean length of the fights that were won: seconds if `timed`, and otherwise rounds.
    pub length: Option<Estimate>,
    /// Whether the weapons' intervals are known.
    pub timed: bool,
    /// The mean health that each has left when it wins.
    pub health_left: [Option<Estimate>; 2],
}

impl Duel {
    /// Plays the fights. The setup's settings apply to the attacks of both. `progress` is told the share that is done.
    pub fn run(
        rules: &RuleSet,
        setup: &Setup,
        actors: [&str; 2],
        simulation: Simulation,
        progress: impl FnMut(f64),
    ) -> Result<Self, AnalysisError> {
        Self::run_share(rules, setup, actors, simulation, 1.0, progress)
    }

    /// Every actor against every other: a row for each, in which it is the first of the two. The
    /// diagonal is empty.
    pub fn matrix(
        rules: &RuleSet,
        setup: &Setup,
        actors: &[&str],
        simulation: Simulation,
        mut progress: impl FnMut(f64),
    ) -> Result<Vec<Vec<Option<Self>>>, AnalysisError> {
        super::axis::check_points((actors.len() as f64).powi(2))?;
        let mut matrix = vec![vec![None; actors.len()]; actors.len()];
        let pairs: Vec<_> = (0..actors.len()).flat_map(|b| (0..b).map(move |a| (a, b))).collect();
        let share = 1.0 / pairs.len() as f64;
        for (done, (a, b)) in pairs.into_iter().enumerate() {
            let progress = |part| progress((done as f64 + part) * share);
            let duel = Self::run_share(rules, setup, [actors[a], actors[b]], simulation, share, progress)?;
            let ([first, second], [first_left, second_left]) = (duel.wins, duel.health_left);
            matrix[a][b] = Some(duel);
            matrix[b][a] = Some(Self { wins: [second, first], health_left: [second_left, first_left], ..duel });
        }
        Ok(matrix)
    }

    fn run_share(
        rules: &RuleSet,
        setup: &Setup,
        actors: [&str; 2],
        simulation: Simulation,
        share: f64,
        progress: impl FnMut(f64),
    ) -> Result<Self, AnalysisError> {
        let mut ring = Ring::new(rules, setup, actors, simulation.seed)?;
        let (mut wins, mut length, mut health_left) = ([0; 2], Samples::default(), [Samples::default(); 2]);
        let play = |fight: u32| {
            if let Some((winner, time)) = ring.fight(fight as usize % 2)? {
                wins[winner] += 1;
                length.add(if ring.timed { time } else { time + 1.0 });
                health_left[winner].add(ring.conditions[winner].health);
            }
            Ok(ring.attacks().max(1))
        };
        simulation.play(share, play, progress)?;
        Ok(Self {
            wins: wins.map(|wins| Estimate::percentage(wins, simulation.fights)),
            draws: 100.0 * f64::from(simulation.fights - wins[0] - wins[1]) / f64::from(simulation.fights),
            length: length.mean(),
            timed: ring.timed,
            health_left: health_left.map(Samples::mean),
        })
    }
}

/// Two sides, ready to fight again and again.
struct Ring {
    fighters: [Fighter; 2],
    conditions: [Condition; 2],
    timed: bool,
    /// Neither can hurt or injure the other.
    stalemate: bool,
}

impl Ring {
    fn new(rules: &RuleSet, setup: &Setup, actors: [&str; 2], seed: u64) -> Result<Self, AnalysisError> {
        let refuse = |side: usize, reason: &str| {
            Err(AnalysisError::CannotDuel { actor: actors[side].to_owned(), reason: reason.to_owned() })
        };
        let matchup = |side: usize| {
            let [attacker, target] = [side, 1 - side].map(|side| Some(actors[side].to_owned()));
            let matchup = Matchup::new(rules, &Setup { attacker, target, ..setup.clone() })?;
            matchup.check_pins(rules, &[Statistic::MeanSeconds.into()])?;
            if matchup.health().is_none() { refuse(1 - side, "its template has no `health`") } else { Ok(matchup) }
        };
        let [mut first, mut second] = [matchup(0)?, matchup(1)?];
        let timed = [first.cadence()?.is_some(), second.cadence()?.is_some()];
        if timed[0] != timed[1] {
            refuse(timed[0].into(), "its weapon has no `interval`, and its opponent's has one")?;
        }
        // Odds that are too many to list belong to an attack that can be played all the same.
        let harmless = |matchup: &mut Matchup| {
            matchup.odds().is_ok_and(|odds| odds.mean_damage() == 0.0 && odds.injuries.iter().all(|&p| p == 0.0))
        };
        let fighter = |matchup, attacker| Fighter::new(matchup, seed, AttackId { attacker, count: 0 });
        Ok(Self {
            stalemate: harmless(&mut first) && harmless(&mut second),
            conditions: [condition_of_target(&second)?, condition_of_target(&first)?],
            fighters: [fighter(first, 1), fighter(second, 2)],
            timed: timed[0],
        })
    }

    /// The winner and the time of its last attack. `favoured` goes first when both are ready.
    fn fight(&mut self, favoured: usize) -> Result<Option<(usize, f64)>, AnalysisError> {
        self.fighters.iter_mut().for_each(Fighter::restart);
        self.conditions.iter_mut().for_each(Condition::restore);
        while !self.stalemate && self.attacks() < limits::FIGHT_ATTACKS as u64 {
            let ready = [self.fighters[0].ready_at, self.fighters[1].ready_at];
            let side = if same_time(ready[0], ready[1]) { favoured } else { usize::from(ready[1] < ready[0]) };
            let [first, second] = &mut self.conditions;
            let (own, target) = if side == 0 { (first, second) } else { (second, first) };
            self.fighters[side].strike(Some(own), target)?;
            if target.is_dead() {
                return Ok(Some((side, ready[side])));
            }
        }
        Ok(None)
    }

    fn attacks(&self) -> u64 {
        self.fighters[0].attacks + self.fighters[1].attacks
    }
}
