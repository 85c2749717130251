use glam::{Vec2, Vec3};

use super::Shape;
use crate::error::{Error, check_count, check_size};

const MAX_HEIGHTS: usize = 4097 * 4097;

impl Shape {
    /// Terrain: an open surface, `thickness` metres thick, centred on the origin.
    ///
    /// `rows` run from -Z to +Z and each holds heights from -X to +X. `size` is the full extent
    /// along X and Z. Each cell is cut along the diagonal from its (+X, -Z) corner.
    pub fn height_field(rows: &[Vec<f32>], size: Vec2, thickness: f32) -> Result<Self, Error> {
        size.to_array().into_iter().try_for_each(|side| check_size("a height field's size", side))?;
        let columns = rows.first().map_or(0, Vec::len);
        if rows.len() < 2 || columns < 2 {
            let found = format!("{} by {columns}", rows.len());
            return Err(Error::range("a height field", "at least 2 by 2", found));
        }
        if let Some(row) = rows.iter().find(|row| row.len() != columns) {
            return Err(Error::range("the length of each row of heights", "that of the first", row.len()));
        }
        check_count("heights", rows.len() * columns, MAX_HEIGHTS)?;

        let across = |index: usize, count: usize| index as f32 / (count - 1) as f32 - 0.5;
        let mut vertices = Vec::with_capacity(rows.len() * columns);
        let mut triangles = Vec::with_capacity(rows.len() * columns * 2);
        for (row, heights) in rows.iter().enumerate() {
            for (column, &height) in heights.iter().enumerate() {
                if row > 0 && column > 0 {
                    let (here, behind) = (vertices.len() as u32, (vertices.len() - columns) as u32);
                    triangles.extend([[behind - 1, here - 1, behind], [behind, here - 1, here]]);
                }
                vertices.push(Vec3::new(across(column, columns) * size.x, height, across(row, rows.len()) * size.y));
            }
        }
        Self::mesh(&vertices, &triangles, Some(thickness))
    }
}
