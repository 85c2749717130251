//! Finds which triangles of a mesh enclose a volume.

use glam::Vec3;
use rustc_hash::FxHashMap;

use super::triangle;

/// What a triangle is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    /// A surface with no inside.
    Open,
    /// A closed shell whose normals point away from its material.
    Outward,
    /// A closed shell whose normals point into its material.
    Inward,
}

/// Triangles that are joined by edges.
pub(super) struct Shells {
    /// For each triangle, the index of the first triangle of its shell.
    pub first: Vec<u32>,
    /// At a shell's first triangle: its signed volume, or 0 if it is open.
    pub volumes: Vec<f64>,
}

pub(super) fn find(triangles: &[[Vec3; 3]]) -> Shells {
    let mut edges = directed_edges(triangles);
    edges.sort_unstable_by_key(|edge| edge.ends);
    let mut first: Vec<u32> = (0..triangles.len() as u32).collect();
    let shared = || edges.chunk_by(|a, b| a.ends == b.ends);
    let balanced = |uses: &[Edge]| uses.iter().map(|edge| i64::from(edge.way)).sum::<i64>() == 0;

    // Where more than two faces meet, they are first left apart, so that a fence which ends on a
    // wall's edge does not make the wall open.
    for uses in shared().filter(|uses| uses.len() == 2 && balanced(uses)) {
        join(&mut first, uses[0].triangle, uses[1].triangle);
    }
    let patches: Vec<_> = (0..triangles.len() as u32).map(|index| root(&mut first, index)).collect();
    let mut leaks = Vec::new();
    let mut owners = Vec::new();
    for uses in shared().filter(|uses| uses.len() != 2 || !balanced(uses)) {
        owners.clear();
        owners.extend(uses.iter().map(|edge| Edge { triangle: patches[edge.triangle as usize], ..*edge }));
        owners.sort_unstable_by_key(|edge| edge.triangle);
        let by_patch = owners.chunk_by(|a, b| a.triangle == b.triangle);
        let mut loose = by_patch.filter(|uses| !balanced(uses)).map(|uses| uses[0].triangle);
        if let Some(one) = loose.next() {
            loose.for_each(|other| join(&mut first, one, other));
            leaks.extend((!balanced(uses)).then_some(one));
        }
    }

    let mut volumes = vec![0.0; triangles.len()];
    let mut gross = vec![0.0; triangles.len()];
    for (index, corners) in triangles.iter().enumerate() {
        let shell = root(&mut first, index as u32) as usize;
        first[index] = shell as u32;
        let offset = corners[0].as_dvec3() - triangles[shell][0].as_dvec3();
        let normal = triangle::normal(corners);
        volumes[shell] += offset.dot(normal) / 6.0;
        gross[shell] += offset.length() * normal.length() / 6.0;
    }
    // A surface that is doubled to be seen from both sides has no holes, but no volume either.
    for (volume, gross) in volumes.iter_mut().zip(gross) {
        if volume.abs() <= gross * 1e-7 {
            *volume = 0.0;
        }
    }
    for leak in leaks {
        volumes[first[leak as usize] as usize] = 0.0;
    }
    Shells { first, volumes }
}

#[derive(Clone, Copy)]
struct Edge {
    /// The two vertices' numbers, the lower first.
    ends: u64,
    triangle: u32,
    /// 1 if the triangle runs along it from the lower vertex, else -1.
    way: i8,
}

/// Vertices are matched by position, since exporters split them at every crease and seam.
fn directed_edges(triangles: &[[Vec3; 3]]) -> Vec<Edge> {
    let mut numbers = FxHashMap::default();
    let mut edges = Vec::with_capacity(triangles.len() * 3);
    for (corners, triangle) in triangles.iter().zip(0..) {
        let [a, b, c] = corners.map(|corner| {
            let next = numbers.len() as u64;
            // Adding zero turns -0 into 0.
            *numbers.entry((corner + 0.0).to_array().map(f32::to_bits)).or_insert(next)
        });
        edges.extend([(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| from != to).map(|(from, to)| Edge {
            ends: from.min(to) << 32 | from.max(to),
            triangle,
            way: if from < to { 1 } else { -1 },
        }));
    }
    edges
}

fn root(parents: &mut [u32], mut index: u32) -> u32 {
    while parents[index as usize] != index {
        parents[index as usize] = parents[parents[index as usize] as usize];
        index = parents[index as usize];
    }
    index
}

fn join(parents: &mut [u32], a: u32, b: u32) {
    let (a, b) = (root(parents, a), root(parents, b));
    parents[a.max(b) as usize] = a.min(b);
}
