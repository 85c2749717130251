//! Tables and curves.

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::{Names, Path, Problem, Problems};

/// Figures by the options of one choice, or, nested, of several.
#[derive(Clone, Debug, PartialEq)]
pub enum Table {
    /// A figure.
    Cell(f64),
    /// A row for each option.
    Rows(Names<Table>),
}

impl<'de> Deserialize<'de> for Table {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;

        impl<'de> de::Visitor<'de> for Visitor {
            type Value = Table;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("a number, or rows as in {\"head\": 2}")
            }

            fn visit_f64<E>(self, number: f64) -> Result<Table, E> {
                Ok(Table::Cell(number))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, rows: A) -> Result<Table, A::Error> {
                Names::deserialize(de::value::MapAccessDeserializer::new(rows)).map(Table::Rows)
            }
        }

        deserializer.deserialize_any(Visitor)
    }
}

/// Points joined by straight lines, and flat beyond the first and the last.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Curve {
    /// `(x, y)`, in rising order of x.
    pub points: Vec<(f64, f64)>,
}

impl Curve {
    /// The curve's height at `x`. It is not a number if `x` is not, or if there are no points.
    pub fn at(&self, x: f64) -> f64 {
        /// Up to this many points take one run of comparisons, with no branch that depends on the curve or on `x`.
        const FEW: usize = 8;
        let points = &self.points[..];
        let Some(last) = points.len().checked_sub(1).filter(|_| !x.is_nan()) else { return f64::NAN };
        let next = if last < FEW {
            (0..FEW).map(|index| usize::from(points[index.min(last)].0 <= x)).sum()
        } else {
            points.partition_point(|point| point.0 <= x)
        };
        let (low, high) = (next.saturating_sub(1).min(last), next.min(last));
        let ((x0, y0), (x1, y1)) = (points[low], points[high]);
        let between = y0 + (y1 - y0) * ((x - x0) / (x1 - x0));
        f64::from_bits(std::hint::select_unpredictable(low == high, y0.to_bits(), between.to_bits()))
    }

    pub(super) fn check(&self, path: &Path, problems: &mut Problems) {
        if self.points.is_empty() {
            problems
                .push(Problem::at(path.clone(), "a curve needs at least one point").help("as in [(0, 1), (50, 0.5)]"));
        }
        for (index, pair) in self.points.windows(2).enumerate().filter(|(_, pair)| pair[1].0 <= pair[0].0) {
            let message = format!("the curve is out of order: {} comes after {}", pair[1].0, pair[0].0);
            problems.push(
                Problem::at(path.join(index + 1), message).help("list the points by rising first number, each once"),
            );
        }
    }
}
