//! Fights to the death between two actors.

use super::{
    AnalysisError, Estimate, Matchup, Setup, Simulation, Statistic,
    estimate::Samples,
    fighter::{Condition, Fighter},
    limits,
    rounding::same_time,
};
use crate::{AttackId, RuleSet};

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
        limits::check_points((actors.len() as f64).powi(2))?;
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
            let matchup =
                Matchup::new(rules, &setup.clone().with_attacker(actors[side]).with_target(actors[1 - side]))?;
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
            conditions: [Condition::of_target(&second)?, Condition::of_target(&first)?],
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
