//! The patterns of planks, bricks and the rest, drawn in code. They are nearly grey, and take the colour of a model.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use crate::bayou::level::Pattern;

const SIDE: usize = 256;

/// From 0 to 1, and unrelated from one cell to the next.
fn speckle(x: i32, y: i32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9e37_79b1) ^ (y as u32).wrapping_mul(0x85eb_ca77).wrapping_add(0x1234_5677);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d) >> 16) as f32 / 65_535.0
}

/// Smooth noise from 0 to 1, with so many cells to a unit each way. It repeats every `period` units.
fn tiled_noise(at: Vec2, cells: [i32; 2], period: i32) -> f32 {
    let (x, y) = (at.x * cells[0] as f32, at.y * cells[1] as f32);
    let ease = |along: f32| along * along * (3.0 - 2.0 * along);
    let (column, row) = (x.floor(), y.floor());
    let corner = |right: i32, down: i32| {
        speckle(
            (column as i32 + right).rem_euclid(cells[0] * period),
            (row as i32 + down).rem_euclid(cells[1] * period),
        )
    };
    let edge = |down| corner(0, down).lerp(corner(1, down), ease(x - column));
    edge(0).lerp(edge(1), ease(y - row))
}

/// Smooth noise from 0 to 1, with bumps about one unit across.
pub fn noise(at: Vec2) -> f32 {
    tiled_noise(at, [1, 1], 1024)
}

/// The colour at a point of a pattern, which repeats from 0 to 1.
fn texel(pattern: Pattern, at: Vec2) -> Vec3 {
    let noise = |across, down| tiled_noise(at, [across, down], 1);
    // One of a bond of blocks: its own shade, and whether the point is in a joint.
    let bond = |across: f32, down: f32, joint: f32| {
        let (row, x) = ((at.y * down).floor(), at.x * across + (at.y * down).floor() * 0.5);
        (speckle((x % across) as i32, row as i32), x.fract() < joint * across || (at.y * down).fract() < joint * down)
    };
    match pattern {
        Pattern::Planks => {
            let along = at.x * 10.0;
            let gap = if along.fract() < 0.07 { 0.45 } else { 1.0 };
            Vec3::splat((0.66 + 0.2 * speckle(along as i32, 3) + 0.12 * noise(96, 5) + 0.06 * noise(5, 4)) * gap)
        }
        Pattern::Corrugated => {
            let rust = ((noise(7, 3) * 0.7 + noise(40, 9) * 0.3 - 0.52) * 5.0).clamp(0.0, 1.0);
            Vec3::ONE.lerp(Vec3::new(0.86, 0.58, 0.42), rust) * (0.82 + 0.16 * (at.x * 16.0 * TAU).sin())
        }
        Pattern::Bricks => match bond(8.0, 24.0, 0.007) {
            (_, true) => Vec3::new(0.72, 1.0, 1.0),
            (shade, false) => Vec3::splat(0.62 + 0.26 * shade + 0.12 * noise(6, 6)),
        },
        Pattern::Stones => match bond(4.0, 8.0, 0.012) {
            (_, true) => Vec3::splat(0.45),
            (shade, false) => Vec3::splat(0.62 + 0.22 * shade + 0.16 * noise(32, 32)),
        },
        Pattern::Rough => Vec3::splat(0.72 + 0.1 * noise(7, 7) + 0.18 * noise(48, 48)),
    }
}

/// With its smaller copies, without which a distant wall would shimmer.
pub fn draw(pattern: Pattern) -> Image {
    let place = |index: usize| Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32;
    let bytes = |color: Vec3| color.extend(1.0).to_array().map(|channel| (channel * 255.0) as u8);
    let mut data: Vec<u8> = (0..SIDE * SIDE).flat_map(|index| bytes(texel(pattern, place(index)))).collect();
    let (mut side, mut start) = (SIDE, 0);
    while side > 1 {
        let (half, row) = (side / 2, side * 4);
        for byte in 0..half * half * 4 {
            let first = start + byte / (half * 4) * 2 * row + byte / 4 % half * 8 + byte % 4;
            let sum: u32 = [0, 4, row, row + 4].iter().map(|offset| u32::from(data[first + offset])).sum();
            data.push((sum / 4) as u8);
        }
        (side, start) = (half, start + side * row);
    }
    let size = Extent3d { width: SIDE as u32, height: SIDE as u32, depth_or_array_layers: 1 };
    let usage = RenderAssetUsages::RENDER_WORLD;
    let mut image = Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8UnormSrgb, usage);
    image.data = Some(data);
    image.texture_descriptor.mip_level_count = SIDE.ilog2() + 1;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
