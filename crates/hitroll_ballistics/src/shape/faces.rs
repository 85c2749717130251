//! The two ways in which a mesh holds its triangles.

use std::ops::Range;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::error::{Error, check_count, check_point, check_size};

const MAX_TRIANGLES: usize = 50_000_000;
const MAX_HEIGHTS: usize = 4097 * 4097;
/// A height field's triangles are indexed in strips of this many along a row, to keep its tree small.
const STRIP: u32 = 8;

#[derive(PartialEq, Serialize, Deserialize)]
pub(super) enum Faces {
    Loose(Vec<[Vec3; 3]>),
    /// Row by row, two triangles to a cell.
    Grid {
        heights: Vec<f32>,
        columns: u32,
        size: Vec2,
    },
}

impl Faces {
    pub fn loose(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, Error> {
        check_count("triangles", triangles.len(), MAX_TRIANGLES)?;
        let vertices = super::weld::weld(vertices);
        let corner = |index: u32| {
            let missing = || Error::range("a triangle's index", "below the number of vertices", index);
            vertices.get(index as usize).copied().ok_or_else(missing)
        };
        let mut corners = Vec::with_capacity(triangles.len());
        for &[a, b, c] in triangles {
            let [a, b, c] = [corner(a)?, corner(b)?, corner(c)?];
            corners.extend((a != b && b != c && c != a).then_some([a, b, c]));
        }
        Ok(Self::Loose(corners))
    }

    pub fn grid(rows: &[Vec<f32>], size: Vec2) -> Result<Self, Error> {
        let columns = rows.first().map_or(0, Vec::len);
        if let Some(row) = rows.iter().find(|row| row.len() != columns) {
            return Err(Error::range("the length of each row of heights", "that of the first", row.len()));
        }
        check_count("heights", rows.len() * columns, MAX_HEIGHTS)?;
        Ok(Self::Grid { heights: rows.concat(), columns: columns as u32, size })
    }

    pub fn check(&self) -> Result<(), Error> {
        match *self {
            Self::Loose(ref triangles) if triangles.is_empty() => {
                Err(Error::range("a mesh's number of triangles", "at least 1", 0))
            }
            Self::Loose(ref triangles) => {
                triangles.iter().flatten().try_for_each(|&vertex| check_point("a vertex", vertex))
            }
            Self::Grid { ref heights, columns, size } => {
                let rows = heights.len() / columns.max(1) as usize;
                if rows < 2 || columns < 2 {
                    return Err(Error::range("a height field", "at least 2 by 2", format!("{rows} by {columns}")));
                }
                size.to_array().into_iter().try_for_each(|side| check_size("a height field's size", side))?;
                heights.iter().try_for_each(|&height| check_point("a height", Vec3::ZERO.with_y(height)))
            }
        }
    }

    pub fn count(&self) -> u32 {
        match *self {
            Self::Loose(ref triangles) => triangles.len() as u32,
            Self::Grid { ref heights, columns, .. } => (heights.len() as u32 / columns - 1) * (columns - 1) * 2,
        }
    }

    #[inline]
    pub fn corners(&self, triangle: u32) -> [Vec3; 3] {
        match *self {
            Self::Loose(ref triangles) => triangles[triangle as usize],
            Self::Grid { ref heights, columns, size } => {
                let step = size / Vec2::new((columns - 1) as f32, (heights.len() as u32 / columns - 1) as f32);
                let vertex = |row: u32, column: u32| {
                    let place = Vec2::new(column as f32, row as f32) * step - size / 2.0;
                    Vec3::new(place.x, heights[(row * columns + column) as usize], place.y)
                };
                let (row, column, second) = (triangle / 2 / (columns - 1), triangle / 2 % (columns - 1), triangle % 2);
                [vertex(row, column + second), vertex(row + 1, column), vertex(row + second, column + 1)]
            }
        }
    }

    /// How many leaves the mesh's tree has.
    pub fn leaves(&self) -> u32 {
        match *self {
            Self::Loose(_) => self.count(),
            Self::Grid { columns, .. } => self.count() / in_row(columns) * in_row(columns).div_ceil(STRIP),
        }
    }

    /// The triangles in one of those leaves.
    #[inline]
    pub fn in_leaf(&self, leaf: u32) -> Range<u32> {
        match *self {
            Self::Loose(_) => leaf..leaf + 1,
            Self::Grid { columns, .. } => {
                let (length, strips) = (in_row(columns), in_row(columns).div_ceil(STRIP));
                let (row_start, offset) = (leaf / strips * length, leaf % strips * STRIP);
                row_start + offset..row_start + length.min(offset + STRIP)
            }
        }
    }
}

#[inline]
fn in_row(columns: u32) -> u32 {
    (columns - 1) * 2
}
