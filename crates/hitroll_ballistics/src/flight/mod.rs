//! Flies bullets through one step.
//!
//! Bullets do not affect the world or each other, so any share of them can go to any thread. A
//! batch is searched for together, and only the bullets that come near something are looked at again.

mod blast;
mod body;
mod bullet;
mod bullets;
mod contact;
mod impact;
mod leg;
mod lodged;
mod passed;
mod record;
mod trip;

use crate::book::Books;
use crate::line::{Line, touch_tolerance};
use crate::space::MeshWave;
use crate::tree::{Found, Probe, Wave};
use crate::{Space, TriangleMesh};
pub(crate) use blast::Blast;
pub(crate) use bullet::{Bullet, Identity, Medium, Phase};
pub(crate) use bullets::Bullets;
use bullets::Vacancy;
pub(crate) use impact::POWER_MARGIN;
pub(crate) use leg::Leg;
pub(crate) use lodged::{Lodged, facing};
pub(crate) use passed::{Passed, PassedList, PassedLists};
pub(crate) use record::{Moment, Record, Records, Stamp};

/// Bullets that are searched for together: enough to fill the processor, few enough for its cache.
pub(crate) const BATCH: usize = 256;

/// What every bullet in a step reads.
pub(crate) struct Flight<'a> {
    pub space: &'a Space,
    pub books: &'a Books,
    pub passed: &'a PassedLists,
    pub from: f64,
    pub to: f64,
}

/// What one thread's bullets did.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub records: Records,
    /// The bullets that fly no more.
    pub finished: Vec<Vacancy>,
    /// Those of them that have left the world: their payloads' and books' indices.
    pub gone: Vec<(u32, u16)>,
    pub lodged: Vec<Lodged>,
    /// Each bullet whose list of passed objects has changed, with its length in `passed`.
    pub passers: Vec<(u32, u32)>,
    pub passed: Vec<Passed>,
}

/// One thread's buffers. The alignment keeps two threads off one cache line.
#[derive(Clone, Debug, Default)]
#[repr(align(128))]
pub(crate) struct Worker {
    pub outcome: Outcome,
    probes: Vec<Probe>,
    wave: Wave,
    meshes: MeshWave,
    near: Near,
    scratch: trip::Scratch,
}

/// What each bullet of a batch comes near.
#[derive(Clone, Debug, Default)]
struct Near {
    /// One bit for each bullet that needs a closer look.
    busy: [u64; BATCH / 64],
    /// Each bullet's last link, counted from 1; each link leads to the one before it.
    heads: Vec<u32>,
    links: Vec<(Found, u32)>,
}

impl Near {
    fn clear(&mut self) {
        self.busy.fill(0);
        self.heads.clear();
        self.heads.resize(BATCH, 0);
        self.links.clear();
    }

    #[inline]
    fn add(&mut self, bullet: usize, found: Found) {
        self.busy[bullet / 64] |= 1 << (bullet % 64);
        let earlier = std::mem::replace(&mut self.heads[bullet], self.links.len() as u32 + 1);
        self.links.push((found, earlier));
    }

    #[inline]
    fn of(&self, bullet: usize) -> impl Iterator<Item = Found> {
        let mut link = self.heads[bullet];
        std::iter::from_fn(move || {
            let found;
            (found, link) = *self.links.get((link as usize).wrapping_sub(1))?;
            Some(found)
        })
    }
}

impl Flight<'_> {
    /// The line of a straight bullet, and the part of it that is flown in this step.
    #[inline]
    fn path(&self, bullet: &Bullet) -> (Line, f64, f64) {
        let (start, speed) = (bullet.leg_start(), f64::from(bullet.speed));
        let line = Line { origin: bullet.origin.as_dvec3(), direction: bullet.direction.as_dvec3() };
        let longest = f64::from(bullet.straight) * 1.001;
        (line, (self.from - start).max(0.0) * speed, ((self.to - start) * speed).min(longest))
    }
}

impl Worker {
    /// Flies at most [`BATCH`] bullets, of which the first has the index `first`.
    pub fn fly(&mut self, flight: &Flight, bullets: &mut [Bullet], first: usize) {
        self.search(flight, bullets);
        self.search_meshes(flight, bullets);
        for (word, mut bits) in self.near.busy.into_iter().enumerate() {
            while bits != 0 {
                let index = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                self.scratch.near.clear();
                self.scratch.near.extend(self.near.of(index));
                trip::fly(flight, &mut bullets[index], (first + index) as u32, &mut self.scratch, &mut self.outcome);
            }
        }
    }

    fn search(&mut self, flight: &Flight, bullets: &[Bullet]) {
        self.near.clear();
        self.probes.clear();
        self.probes.extend(bullets.iter().enumerate().map(|(index, bullet)| {
            let (line, from, to) = flight.path(bullet);
            let curves = bullet.straight == 0.0;
            self.near.busy[index / 64] |= u64::from(curves || to >= bullet.straight.into()) << (index % 64);
            if curves { Probe::NONE } else { Probe::along(&line, from, to) }
        }));
        flight.space.search(&self.probes, &mut self.wave);
        for (index, found) in self.wave.found() {
            if !self.meshes.defer(index, found.value, flight.space.object(found.value)) {
                self.near.add(index, found);
            }
        }
    }

    /// Keeps a mesh for a bullet only if some triangle is near its path, or may enclose its muzzle.
    fn search_meshes(&mut self, flight: &Flight, bullets: &[Bullet]) {
        self.meshes.drain(flight.space, |search| {
            let (mesh, pose, paths) = (search.mesh, search.pose, search.paths);
            let local = |index: u32| {
                let (line, from, to) = flight.path(&bullets[index as usize]);
                let margin = 4.0 * touch_tolerance(line.origin) + 1e-6 * to;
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
                self.near.add(index as usize, Found { value: search.slot, entry: 0.0 });
            }
        });
    }
}
