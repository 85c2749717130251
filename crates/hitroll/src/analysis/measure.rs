//! The figures that can be asked of a matchup, by name.

use std::collections::HashSet;

use super::{AnalysisError, AttacksToKill, Matchup, Spread};
use crate::{Kind, RuleSet, UnknownName, ValueId, fold};

macro_rules! statistics {
    ($($variant:ident $name:literal $doc:literal;)*) => {
        /// A figure that any rules have, worked out exactly from their rolls.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Statistic {
            $(#[doc = $doc] $variant,)*
        }

        impl Statistic {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name by which a sweep or an assertion asks for it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// What it means.
            pub fn doc(self) -> &'static str {
                match self { $(Self::$variant => $doc,)* }
            }
        }
    };
}

statistics! {
    HitRate "hit_rate" "The percentage of attacks that land";
    MinDamage "min_damage" "The least that a hit does";
    MaxDamage "max_damage" "The most that a hit does";
    MeanDamage "mean_damage" "The mean damage of an attack, misses included";
    DamagePerSecond "dps" "The mean damage in a second, reloads included";
    OneShotChance "one_shot_chance" "The percentage of attacks that kill from full health";
    MinHits "min_hits" "The fewest hits that can kill";
    MaxHits "max_hits" "The number of damaging hits that is sure to kill";
    MeanAttacks "mean_attacks" "The mean number of attacks to kill";
    MedianAttacks "median_attacks" "The attacks within which half of all kills are made";
    MeanSeconds "mean_seconds" "The mean seconds from the first attack to the kill";
}

impl Statistic {
    /// Whether it counts up to a kill, so that less is better and having no figure means never.
    pub fn counts_to_kill(self) -> bool {
        matches!(self, Self::MinHits | Self::MaxHits | Self::MeanAttacks | Self::MedianAttacks | Self::MeanSeconds)
    }
}

/// Something to measure: one of the rules' values, or a statistic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// A named value. If it depends on a roll, its mean over the attacks that hit; for a flag, as a percentage.
    Value(ValueId),
    /// A figure of the whole attack or the whole kill.
    Statistic(Statistic),
}

impl From<Statistic> for Measure {
    fn from(statistic: Statistic) -> Self {
        Self::Statistic(statistic)
    }
}

impl Measure {
    /// The value of that name, or else the statistic.
    pub fn find(rules: &RuleSet, name: &str) -> Result<Self, UnknownName> {
        let statistic = Statistic::ALL.iter().find(|statistic| statistic.name() == fold(name));
        rules.value(name).map(Self::Value).or_else(|_| {
            statistic.map(|&statistic| statistic.into()).ok_or_else(|| unknown_measure(rules.definition(), name))
        })
    }

    /// The rules' results: the attack itself, and each value that no other formula reads.
    pub fn results(rules: &RuleSet) -> Vec<Self> {
        let compiled = rules.compiled();
        let figures = compiled.rolls.iter().flat_map(|roll| &roll.figures);
        let formulas = compiled.values.values().map(|value| &value.formula).chain(figures);
        let read: HashSet<_> = formulas.flat_map(|formula| &formula.reads).map(String::as_str).collect();
        let unread = rules.values().filter(|(_, value)| !read.contains(value.name));
        unread.map(|(value, _)| Self::Value(value)).chain([Statistic::MeanDamage.into()]).collect()
    }

    /// Its name.
    pub fn name(self, rules: &RuleSet) -> &str {
        match self {
            Self::Value(value) => rules.definition().values.get_index(value.index()).map_or("", |(name, _)| name),
            Self::Statistic(statistic) => statistic.name(),
        }
    }

    /// What its figures stand for: a flag or a choice only if it is a value that no roll affects.
    pub fn kind(self, rules: &RuleSet) -> &Kind {
        self.formula(rules).filter(|formula| formula.rolls == 0).map_or(&Kind::Number, |formula| &formula.kind)
    }

    /// Whether it counts up to a kill, so that less is better and having no figure means never.
    pub fn counts_to_kill(self) -> bool {
        matches!(self, Self::Statistic(statistic) if statistic.counts_to_kill())
    }

    pub(super) fn is_rolled(self, rules: &RuleSet) -> bool {
        self.formula(rules).is_some_and(|formula| formula.rolls != 0)
    }

    pub(super) fn needs_time(self) -> bool {
        matches!(self, Self::Statistic(Statistic::DamagePerSecond | Statistic::MeanSeconds))
    }

    fn formula(self, rules: &RuleSet) -> Option<&crate::compile::Formula> {
        let Self::Value(value) = self else { return None };
        rules.compiled().values.get_index(value.index()).map(|(_, value)| &value.formula)
    }
}

pub(super) fn unknown_measure(definition: &crate::Definition, name: &str) -> UnknownName {
    let statistics = Statistic::ALL.iter().map(|statistic| statistic.name());
    UnknownName::new("value or statistic", name, definition.values.keys().map(String::as_str).chain(statistics))
}

impl Matchup {
    /// One figure. It is `None` if it needs a hit or a kill that can never happen.
    pub fn measure(&mut self, measure: impl Into<Measure>) -> Result<Option<f64>, AnalysisError> {
        Ok(self.spread(measure.into())?.map(|spread| spread.mean))
    }

    /// As [`measure`](Self::measure), with the least and the most of a value that depends on a roll.
    pub(super) fn spread(&mut self, measure: Measure) -> Result<Option<Spread>, AnalysisError> {
        self.work += 1;
        let value = match measure {
            Measure::Statistic(statistic) => return Ok(self.statistic(statistic)?.map(Spread::of)),
            Measure::Value(value) => value,
        };
        let scale = match measure.formula(self.rules()).filter(|formula| formula.rolls != 0) {
            None => return Ok(Some(Spread::of(self.sheet.get(value)?))),
            Some(formula) => match formula.kind {
                Kind::Number => 1.0,
                Kind::Flag => 100.0,
                Kind::Choice(_) => return Err(AnalysisError::RolledChoice { name: formula.name.clone() }),
            },
        };
        let mut tally = super::rolled::Tally::default();
        self.each_hit(|sheet, probability| sheet.get(value).map(|number| tally.add(number * scale, probability)))?;
        Ok(tally.spread())
    }

    fn statistic(&mut self, statistic: Statistic) -> Result<Option<f64>, AnalysisError> {
        let mut of_kill =
            |figure: &dyn Fn(&AttacksToKill) -> f64| Ok::<_, AnalysisError>(self.attacks_to_kill()?.map(figure));
        Ok(match statistic {
            Statistic::MinHits => of_kill(&|attacks| attacks.fewest() as f64)?,
            Statistic::MaxHits => of_kill(&|attacks| attacks.most_hits() as f64)?,
            Statistic::MeanAttacks => of_kill(&AttacksToKill::mean)?,
            Statistic::MedianAttacks => of_kill(&|attacks| attacks.percentile(50.0) as f64)?,
            Statistic::OneShotChance => of_kill(&|attacks| attacks.chance_within(1))?.or(Some(0.0)),
            Statistic::HitRate => Some(100.0 * self.odds()?.hit),
            Statistic::MinDamage => self.odds()?.damage_range().map(|(least, _)| least),
            Statistic::MaxDamage => self.odds()?.damage_range().map(|(_, most)| most),
            Statistic::MeanDamage => Some(self.odds()?.mean_damage()),
            Statistic::DamagePerSecond => {
                let cadence = self.cadence()?.ok_or(AnalysisError::NoInterval)?;
                Some(self.odds()?.mean_damage() / cadence.sustained_interval())
            }
            Statistic::MeanSeconds => {
                let cadence = self.cadence()?.ok_or(AnalysisError::NoInterval)?;
                self.attacks_to_kill()?.map(|attacks| cadence.mean_time_to_kill(attacks))
            }
        })
    }
}
