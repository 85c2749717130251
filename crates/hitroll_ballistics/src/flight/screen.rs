//! Narrows a batch of bullets down to those that may meet something.
//!
//! Each stage is a short loop whose turns do not depend on each other, so the processor overlaps
//! their divisions and cache misses. A stage may keep too much, but never drops a real contact.

use glam::DVec3;

use super::{BATCH, Bullet, Flight};
use crate::TriangleMesh;
use crate::line::{Line, touch_tolerance};
use crate::shape::Inside;
use crate::space::{BoxWave, FixedBox, Form, MeshWave, Singles};
use crate::tree::{Found, Probe, Wave};

/// An object that a bullet's path comes near.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub found: Found,
    /// Where the line is inside it, if that is already known; the normal is in world space.
    pub inside: Option<Inside>,
}

impl From<Found> for Candidate {
    #[inline]
    fn from(found: Found) -> Self {
        Self { found, inside: None }
    }
}

#[derive(Debug, Default)]
pub(super) struct Screen {
    wave: Wave,
    boxes: BoxWave,
    singles: Singles,
    meshes: MeshWave,
    near: Near,
}

/// The buffers mean nothing between steps, and a rollback should not pay to copy them.
impl Clone for Screen {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// What each bullet of a batch comes near.
#[derive(Debug, Default)]
struct Near {
    /// One bit for each bullet that needs a closer look.
    busy: [u64; BATCH / 64],
    /// Each bullet's last link, counted from 1; each link leads to the one before it.
    heads: Vec<u32>,
    links: Vec<(Candidate, u32)>,
}

impl Near {
    fn clear(&mut self) {
        self.busy.fill(0);
        self.heads.clear();
        self.heads.resize(BATCH, 0);
        self.links.clear();
    }

    #[inline]
    fn add(&mut self, bullet: usize, candidate: Candidate) {
        self.busy[bullet / 64] |= 1 << (bullet % 64);
        let earlier = std::mem::replace(&mut self.heads[bullet], self.links.len() as u32 + 1);
        self.links.push((candidate, earlier));
    }

    /// Adds a solid that the bullet's line goes through, if it may do so in this step.
    #[inline(always)]
    fn add_inside(&mut self, bullet: usize, (line, from, to): (Line, f64, f64), found: Found, inside: Inside) {
        let margin = margin(&line, to);
        if (inside.entry < to + margin) & (inside.exit > from - margin) {
            self.add(bullet, Candidate { found, inside: Some(inside) });
        }
    }

    #[inline]
    fn of(&self, bullet: usize) -> impl Iterator<Item = &Candidate> {
        let mut link = self.heads[bullet];
        std::iter::from_fn(move || {
            let (candidate, earlier) = self.links.get((link as usize).wrapping_sub(1))?;
            link = *earlier;
            Some(candidate)
        })
    }
}

impl Flight<'_> {
    /// The line of a straight bullet, and the part of it that is flown in this step.
    #[inline(always)]
    fn path(&self, bullet: &Bullet) -> (Line, f64, f64) {
        let (start, speed) = (bullet.leg_start(), f64::from(bullet.speed));
        let line = Line { origin: bullet.origin.as_dvec3(), direction: bullet.direction.as_dvec3() };
        let longest = f64::from(bullet.straight) * 1.001;
        (line, (self.from - start).max(0.0) * speed, ((self.to - start) * speed).min(longest))
    }
}

/// More metres than the careful path looks beyond each end of a stretch.
#[inline]
fn margin(line: &Line, to: f64) -> f64 {
    4.0 * touch_tolerance(line.origin) + 1e-6 * to
}

impl Screen {
    /// Returns a bit for each bullet that needs a closer look.
    pub fn run(&mut self, flight: &Flight, bullets: &[Bullet]) -> [u64; BATCH / 64] {
        self.load(flight, bullets);
        self.sort_out(flight, bullets);
        self.test_boxes(flight, bullets);
        self.test_singles(flight, bullets);
        self.search_meshes(flight, bullets);
        self.near.busy
    }

    /// What a straight bullet's leg comes near in this step.
    #[inline]
    pub fn candidates(&self, bullet: usize) -> impl Iterator<Item = &Candidate> {
        self.near.of(bullet)
    }

    fn load(&mut self, flight: &Flight, bullets: &[Bullet]) {
        self.near.clear();
        self.wave.load(bullets.iter().enumerate().map(|(index, bullet)| {
            let (line, from, to) = flight.path(bullet);
            let curves = bullet.straight == 0.0;
            if curves | (to >= bullet.straight.into()) {
                self.near.busy[index / 64] |= 1 << (index % 64);
            }
            if curves { Probe::NONE } else { Probe::along(&line, from, to) }
        }));
    }

    /// Hands each object that a bullet comes near to the stage for its kind.
    fn sort_out(&mut self, flight: &Flight, bullets: &[Bullet]) {
        flight.space.each_near(&mut self.wave, |index, found, object| {
            let bullet = &bullets[index];
            if bullet.heeds(object)
                && !self.boxes.defer(index, found, object, [bullet.origin, bullet.direction])
                && !self.meshes.defer(index, found.value, object)
            {
                self.singles.defer(index, found, object, flight.space);
            }
        });
    }

    fn test_boxes(&mut self, flight: &Flight, bullets: &[Bullet]) {
        self.boxes.drain(
            #[inline(always)]
            |solid: &FixedBox, [origin, direction]| {
                let line = Line { origin: origin.as_dvec3(), direction: direction.as_dvec3() };
                let inside @ Inside { entry, exit, normal } = solid.inside(&line);
                (inside.has_length(), [entry, exit, normal.x, normal.y, normal.z])
            },
            |index, found, [entry, exit, x, y, z]| {
                let inside = Inside { entry, exit, normal: DVec3::new(x, y, z) };
                self.near.add_inside(index, flight.path(&bullets[index]), found, inside);
            },
        );
    }

    fn test_singles(&mut self, flight: &Flight, bullets: &[Bullet]) {
        self.singles.drain(flight.space, |index, found, object| {
            let bullet = &bullets[index];
            let (line, from, to) = flight.path(bullet);
            let margin = margin(&line, to);
            match object.form {
                Form::Fixed { ref pose, ref shape, .. } if shape.is_convex() => {
                    let pose = pose.exact();
                    if let Some(inside) = shape.convex_inside(&pose.line_to_local(&line)) {
                        let inside = Inside { normal: pose.normal_to_parent(inside.normal), ..inside };
                        self.near.add_inside(index, (line, from, to), found, inside);
                    }
                }
                // The index holds an actor's whole history, of which one bullet can meet little.
                Form::Actor { mover } if bullet.identity.is_rewound() => {
                    let (rewind, slack) = (bullet.identity.rewind(), margin / f64::from(bullet.speed));
                    let bounds = flight
                        .space
                        .track(mover)
                        .bounds_during(flight.from - rewind - slack, flight.to - rewind + slack);
                    if bounds.clip(&line, from - margin, to + margin).is_some() {
                        self.near.add(index, found.into());
                    }
                }
                _ => self.near.add(index, found.into()),
            }
        });
    }

    /// Keeps a mesh for a bullet only if some triangle is near its path, or may enclose its muzzle.
    fn search_meshes(&mut self, flight: &Flight, bullets: &[Bullet]) {
        self.meshes.drain(flight.space, |search| {
            let (mesh, pose, paths) = (search.mesh, search.pose, search.paths);
            let local = |index: u32| {
                let (line, from, to) = flight.path(&bullets[index as usize]);
                let margin = margin(&line, to);
                (pose.line_to_local(&line), from - margin, to + margin)
            };
            let mut kept = [false; BATCH];
            let along = paths.iter().map(|&index| local(index)).map(|(line, from, to)| Probe::along(&line, from, to));
            search.run(along).found().for_each(|(path, _)| kept[path] = true);
            if mesh.has_inside() {
                let upward = paths.iter().map(|&index| match &bullets[index as usize] {
                    bullet if bullet.distance == 0.0 && bullet.leg_start() >= flight.from => {
                        let muzzle = pose.point_to_local(bullet.origin.as_dvec3());
                        Probe::along(&TriangleMesh::way_out(muzzle), 0.0, f64::MAX)
                    }
                    _ => Probe::NONE,
                });
                search.run(upward).found().for_each(|(path, _)| kept[path] = true);
            }
            for (&index, _) in paths.iter().zip(kept).filter(|&(_, kept)| kept) {
                self.near.add(index as usize, Found { value: search.slot, entry: 0.0 }.into());
            }
        });
    }
}
