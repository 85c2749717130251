//! The distributions that a roll can have: each can be sampled, and listed exactly.

use std::fmt;

use super::Stream;
use crate::{Error, Setting, compile::Shape, limits, rules::is_whole};

/// A roll with its figures worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distribution<'a> {
    /// 1 with this percentage, from 0 to 100, and otherwise 0.
    Chance(f64),
    /// One of `count` whole numbers, from `min` up.
    Range {
        /// The least.
        min: f64,
        /// How many there are.
        count: u32,
    },
    /// The total of some dice.
    Dice {
        /// How many.
        count: u32,
        /// The sides of each.
        sides: u32,
        /// Extra throws, of which the best is kept, or the worst if this is negative.
        advantage: i32,
    },
    /// The position of the band that a percentage falls in, given their widths; past the last if in none.
    Bands(&'a [f64]),
}

impl<'a> Distribution<'a> {
    /// Checks a roll's figures, which are finite.
    #[inline(always)]
    pub(crate) fn new(shape: Shape, figures: &'a [f64]) -> Result<Self, String> {
        let (dice, sides_limit) = (f64::from(limits::DICE), f64::from(limits::SIDES));
        Ok(match (shape, figures) {
            (Shape::Chance, &[percent]) => Self::Chance(percent.clamp(0.0, 100.0)),
            (Shape::Range, &[min, max]) => {
                const EXACT: f64 = 1e15;
                whole("min", min, -EXACT, EXACT)?;
                whole("max", max, min, min + (sides_limit - 1.0))?;
                Self::Range { min, count: (max - min) as u32 + 1 }
            }
            (Shape::Dice, &[count, sides, advantage]) => Self::Dice {
                count: whole("count", count, 0.0, dice)? as u32,
                sides: whole("sides", sides, 1.0, sides_limit)? as u32,
                advantage: whole("advantage", advantage, -dice, dice)? as i32,
            },
            _ => Self::Bands(figures),
        })
    }

    /// Draws a result.
    #[inline(always)]
    pub fn sample(self, stream: &mut Stream) -> f64 {
        match self {
            Self::Chance(percent) => f64::from(stream.unit() < percent / 100.0),
            Self::Range { min, count } => min + f64::from(stream.below(count)),
            Self::Dice { count, sides, advantage } => {
                let throws = (0..=advantage.unsigned_abs())
                    .map(|_| (0..count).map(|_| u64::from(stream.below(sides)) + 1).sum::<u64>());
                (if advantage < 0 { throws.min() } else { throws.max() }).unwrap_or(0) as f64
            }
            Self::Bands(widths) => {
                let drawn = stream.unit();
                band_ends(widths).take_while(|&end| end <= drawn).count() as f64
            }
        }
    }

    /// Whether `result` is one that a script may give. It may force a chance or a band that could not come up.
    pub(crate) fn admits(self, result: f64) -> bool {
        let (least, most) = match self {
            Self::Chance(_) => (0.0, 1.0),
            Self::Range { min, count } => (min, min + f64::from(count - 1)),
            Self::Dice { count, sides, .. } => (count.into(), f64::from(count) * f64::from(sides)),
            Self::Bands(widths) => (0.0, widths.len() as f64),
        };
        is_whole(result) && (least..=most).contains(&result)
    }

    /// Replaces `results` with every result that can come up, rising, and its probability.
    pub fn results(self, results: &mut Vec<(f64, f64)>) -> Result<(), Error> {
        results.clear();
        match self {
            Self::Chance(percent) => results.extend([(0.0, (100.0 - percent) / 100.0), (1.0, percent / 100.0)]),
            Self::Range { min, count } => {
                within_budget(count.into(), "the number of results of a range")?;
                results.extend((0..count).map(|step| (min + f64::from(step), 1.0 / f64::from(count))));
            }
            Self::Dice { count, sides, advantage } => {
                let totals = keep_one(dice_totals(count, sides)?, advantage);
                results.extend(
                    totals
                        .into_iter()
                        .enumerate()
                        .map(|(step, probability)| (f64::from(count) + step as f64, probability)),
                );
            }
            Self::Bands(widths) => {
                let mut start = 0.0;
                let shares = band_ends(widths).chain([1.0]).map(|end| end - std::mem::replace(&mut start, end));
                results.extend(shares.enumerate().map(|(band, share)| (band as f64, share)));
            }
        }
        results.retain(|&(_, probability)| probability > 0.0);
        Ok(())
    }
}

#[inline]
fn whole(field: &str, number: f64, least: f64, most: f64) -> Result<f64, String> {
    #[cold]
    fn refuse(field: &str, number: f64, least: f64, most: f64) -> String {
        let given = Setting::Number(number);
        if number < least {
            format!("its `{field}` must be {least} or more, not {given}")
        } else if number > most {
            format!("its `{field}` of {given} is past the limit of {most}")
        } else {
            format!("its `{field}` must be a whole number, not {given}; round it with floor(...)")
        }
    }
    if is_whole(number) && number >= least && number <= most {
        Ok(number)
    } else {
        Err(refuse(field, number, least, most))
    }
}

/// Where each band ends, from 0 to 1. A negative width counts as 0.
fn band_ends(widths: &[f64]) -> impl Iterator<Item = f64> {
    widths.iter().scan(0.0, |end: &mut f64, width| {
        *end = (*end + width.max(0.0)).min(100.0);
        Some(*end / 100.0)
    })
}

fn within_budget(work: u64, what: &str) -> Result<(), Error> {
    if work <= limits::COMBINATIONS as u64 {
        Ok(())
    } else {
        Err(Error::TooLarge { what: what.into(), limit: limits::COMBINATIONS })
    }
}

/// The probability of each total, from the least up.
fn dice_totals(count: u32, sides: u32) -> Result<Vec<f64>, Error> {
    within_budget(
        u64::from(count).pow(2).saturating_mul(sides.into()) / 2,
        "half the square of the number of dice, times their sides,",
    )?;
    let sides = sides as usize;
    let mut totals = vec![1.0];
    for _ in 0..count {
        // Each new total is the mean of a window of old ones. The totals are symmetric, and over the
        // rising half the running sum loses no precision in the tail.
        let length = totals.len() + sides - 1;
        let (mut next, mut window) = (vec![0.0; length], 0.0);
        for total in 0..length.div_ceil(2) {
            window += totals.get(total).unwrap_or(&0.0) - totals.get(total.wrapping_sub(sides)).unwrap_or(&0.0);
            next[total] = window / sides as f64;
            next[length - 1 - total] = next[total];
        }
        totals = next;
    }
    Ok(totals)
}

/// The distribution of the best of `1 + advantage` throws, or of the worst if `advantage` is negative.
fn keep_one(mut totals: Vec<f64>, advantage: i32) -> Vec<f64> {
    if advantage == 0 {
        return totals;
    }
    let throws = f64::from(advantage.abs() + 1);
    let (mut at_most, mut all_below) = (0.0, 0.0);
    for probability in &mut totals {
        at_most = f64::min(at_most + *probability, 1.0);
        let all_at_most = libm::pow(at_most, throws);
        *probability = all_at_most - std::mem::replace(&mut all_below, all_at_most);
    }
    // One throw's totals are symmetric, so the worst mirrors the best.
    if advantage < 0 {
        totals.reverse();
    }
    totals
}

impl fmt::Display for Distribution<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let percent = |percent: f64| format!("{}%", (percent * 100.0).round() / 100.0);
        match *self {
            Self::Chance(chance) => f.write_str(&percent(chance)),
            Self::Range { min, count } => write!(f, "{min} to {}", min + f64::from(count) - 1.0),
            Self::Dice { count, sides, advantage: 0 } => write!(f, "{count}d{sides}"),
            Self::Dice { count, sides, advantage } => {
                let kept = if advantage < 0 { "worst" } else { "best" };
                write!(f, "{count}d{sides}, {kept} of {}", advantage.unsigned_abs() + 1)
            }
            Self::Bands(widths) => {
                f.write_str(&widths.iter().map(|width| percent(width.max(0.0))).collect::<Vec<_>>().join(", "))
            }
        }
    }
}
