//! Closes the seams of a mesh whose vertices were worked out twice, such as at 0 and at 360 degrees.

use glam::Vec3;

/// Of the greatest coordinate: several steps of an `f32`.
const ROUNDING: f32 = 1e-6;
/// So that sheet metal in a very large mesh keeps its two sides.
const WIDEST_SEAM: f32 = 5e-5;
/// A unit vector that no level's walls face, so that few vertices are equally far along it.
const SKEW: Vec3 = Vec3::new(0.523_1, 0.687_3, 0.503_98);
/// Keeps the time linear even if they do.
const MOST_NEIGHBOURS: usize = 32;

/// The same vertices, with those that differ only by rounding put at one position.
pub(super) fn weld(vertices: &[Vec3]) -> Vec<Vec3> {
    let greatest = vertices.iter().fold(0.0, |greatest, vertex| vertex.abs().max_element().max(greatest));
    let seam = (greatest * ROUNDING).min(WIDEST_SEAM);
    let mut order: Vec<(f32, u32)> = vertices.iter().map(|vertex| vertex.dot(SKEW)).zip(0..).collect();
    order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

    let (mut welded, mut kept) = (vertices.to_vec(), Vec::<(f32, Vec3)>::new());
    for (along, index) in order {
        let vertex = &mut welded[index as usize];
        let mut near = kept.iter().rev().take(MOST_NEIGHBOURS).take_while(|other| along - other.0 <= 2.0 * seam);
        match near.find(|other| other.1.abs_diff_eq(*vertex, seam)) {
            Some(other) => *vertex = other.1,
            None => kept.push((along, *vertex)),
        }
    }
    welded
}
