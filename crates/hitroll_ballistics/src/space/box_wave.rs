//! Tests many paths against boxes, several at a time.
//!
//! Most of a level is boxes, and the exact test of one is a long chain of divisions. Laid out in
//! columns, the same arithmetic runs in SIMD lanes, and gives the same bits as it does alone.

use fearless_simd::{Level, dispatch};
use glam::{DQuat, DVec3, Vec3};

use super::{Form, Object};
use crate::Shape;
use crate::bits::set_bits;
use crate::columns::{row, set_row};
use crate::line::Line;
use crate::pose::ExactPose;
use crate::shape::{Inside, cuboid};
use crate::tree::Found;

const LANES: usize = 32;

#[derive(Debug, Default)]
struct Block {
    translations: [[f32; LANES]; 3],
    rotations: [[f32; LANES]; 4],
    scales: [[f32; LANES]; 3],
    sizes: [[f32; LANES]; 3],
    paths: [[[f32; LANES]; 3]; 2],
}

#[derive(Debug, Default)]
pub(crate) struct BoxWave {
    blocks: Vec<Block>,
    /// A path's index, and the box that it comes near.
    pairs: Vec<(usize, Found)>,
}

/// A box that has never moved.
pub(crate) struct FixedBox {
    pose: ExactPose,
    size: Vec3,
}

impl FixedBox {
    /// The normal is in world space. The stretch has no length if the line misses.
    #[inline(always)]
    pub fn inside(&self, line: &Line) -> Inside {
        // A pose divides by its scale only if it must, and a lane cannot choose.
        let (rigid, scale) = (ExactPose { scale: DVec3::ONE, ..self.pose }, self.pose.scale);
        let Line { origin, direction } = rigid.line_to_local(line);
        let inside = cuboid(&Line { origin: origin / scale, direction: direction / scale }, self.size);
        Inside { normal: rigid.normal_to_parent(inside.normal / scale), ..inside }
    }
}

impl Block {
    #[inline(always)]
    fn fixed_box(&self, lane: usize) -> FixedBox {
        let [x, y, z, w] = row(&self.rotations, lane);
        let pose = ExactPose {
            translation: Vec3::from(row(&self.translations, lane)).as_dvec3(),
            // Not by way of `Quat`, which is itself a SIMD type and would keep the loop scalar.
            rotation: DQuat::from_xyzw(x.into(), y.into(), z.into(), w.into()),
            scale: Vec3::from(row(&self.scales, lane)).as_dvec3(),
        };
        FixedBox { pose, size: row(&self.sizes, lane).into() }
    }
}

impl BoxWave {
    /// Takes the pair if its object is a box that has never moved, and returns whether it did. `path`
    /// is any two vectors from which the test can work out the line.
    #[inline(always)]
    pub fn defer(&mut self, index: usize, found: Found, object: &Object, path: [Vec3; 2]) -> bool {
        let Form::Fixed { ref pose, shape: Shape::Box { size }, .. } = object.form else { return false };
        let (block, lane) = (self.pairs.len() / LANES, self.pairs.len() % LANES);
        if block == self.blocks.len() {
            self.grow();
        }
        let block = &mut self.blocks[block];
        set_row(&mut block.translations, lane, pose.translation.to_array());
        set_row(&mut block.rotations, lane, pose.rotation.to_array());
        set_row(&mut block.scales, lane, pose.scale.to_array());
        set_row(&mut block.sizes, lane, size.to_array());
        set_row(&mut block.paths[0], lane, path[0].to_array());
        set_row(&mut block.paths[1], lane, path[1].to_array());
        self.pairs.push((index, found));
        true
    }

    #[cold]
    fn grow(&mut self) {
        self.blocks.resize_with(self.blocks.len() * 2 + 4, Block::default);
        self.pairs.reserve(self.blocks.len() * LANES);
    }

    /// Tests each pair that has been deferred since the last call, and visits those that pass, with
    /// their figures. `test` must be arithmetic with no branch, and always inlined.
    #[inline(always)]
    pub fn drain<const N: usize>(
        &mut self,
        test: impl Fn(&FixedBox, [Vec3; 2]) -> (bool, [f64; N]),
        mut visit: impl FnMut(usize, Found, [f64; N]),
    ) {
        let level = Level::new();
        let mut figures = [[0.0; LANES]; N];
        for (block, pairs) in self.blocks.iter().zip(self.pairs.chunks(LANES)) {
            let met = dispatch!(level, _ => test_block(block, pairs.len(), &test, &mut figures));
            for lane in set_bits(met).take_while(|&lane| lane < pairs.len()) {
                visit(pairs[lane].0, pairs[lane].1, row(&figures, lane));
            }
        }
        self.pairs.clear();
    }
}

/// Returns a bit for each lane that passed. Lanes past `len` hold stale pairs.
#[inline(always)]
fn test_block<const N: usize>(
    block: &Block,
    len: usize,
    test: &impl Fn(&FixedBox, [Vec3; 2]) -> (bool, [f64; N]),
    figures: &mut [[f64; LANES]; N],
) -> u64 {
    let mut met = 0;
    // Whole vectors, since a remainder would be done one by one.
    for lane in 0..len.next_multiple_of(8).min(LANES) {
        let path = [row(&block.paths[0], lane).into(), row(&block.paths[1], lane).into()];
        let (passed, row) = test(&block.fixed_box(lane), path);
        met |= u64::from(passed) << lane;
        set_row(figures, lane, row);
    }
    met
}
