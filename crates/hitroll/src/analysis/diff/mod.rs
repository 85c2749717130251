//! What a change to the rules did.

mod changes;
mod pair;

pub use self::changes::Change;
use self::pair::{Pair, check_work};
use super::{AnalysisError, Estimate, Setup, Statistic, limits};
use crate::{Names, RuleSet, Setting};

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
        // To nine places, so that rounding does not decide the order of equal changes.
        (smooth.map(|&(_, figures)| share(figures)).fold(0.0, f64::max) * 1e9).round() / 1e9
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
        let usual_work = pair.work;
        for (index, cast) in casts.iter().enumerate() {
            matchups.extend(pair.compare(cast.clone())?);
            let done = (index + 1) as f64 / casts.len() as f64;
            progress(done / 3.0);
            if pair.work > limits::WORK / 50 {
                check_work((pair.work - usual_work) as f64 / done)?;
            }
        }
        matchups.sort_by(|a, b| b.size().total_cmp(&a.size()));
        let usual_size = base.as_ref().map_or(0.0, Moved::size);
        let situations = pair.situations(usual_size, usual_work, |done| progress((1.0 + done) / 3.0))?;
        matchups.splice(0..0, base);
        let duels = pair.duels(|done| progress((2.0 + done) / 3.0))?;
        Ok(Self { changes: changes::between(before, after), matchups, situations, duels, compared: pair.compared })
    }
}
