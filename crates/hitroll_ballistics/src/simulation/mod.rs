//! The bullets and the world, and the calls that a game makes each tick.

mod fire;
mod fleet;
mod order;
mod save;
mod view;

use crate::error::Error;
use crate::prefetch::prefetch;
use crate::{Event, Space};
pub use fire::{Fired, Shot, ShotRole, Tracking};
use fleet::Fleet;
pub use view::{BulletState, BulletView, Retrieved};

/// Projectiles in a world of solids and actors.
///
/// Each tick a game tells the [`Space`] what has moved, fires its shots, takes a step and reads
/// the events. Results do not depend on the number of threads, the processor or the order in which
/// things were added. `P` is whatever the game wants back with each bullet's events.
///
/// It is `Clone`, for rollback, and can be saved with serde; the last step's events are not saved.
///
/// ```
/// use glam::Vec3;
/// use hitroll::{AttackId, RuleSet};
/// use hitroll_ballistics::{HitInputs, ObjectId, Pose, Shape, Shot, Simulation, Solid};
///
/// let rules = RuleSet::preset("hunt")?;
/// let mut simulation = Simulation::new();
/// let plank = Shape::Box { size: Vec3::new(2.0, 2.0, 0.02) };
/// let pose = Pose::at(Vec3::new(0.0, 0.0, -6.0));
/// simulation.space_mut().insert_solid(ObjectId(1), Solid::new("wood", plank, pose))?;
///
/// let (long, _) = rules.ammo("long")?;
/// let id = AttackId { attacker: 7, count: 0 };
/// simulation.fire(&rules, Shot::new(id, long, 136.0, Vec3::ZERO, Vec3::NEG_Z), ())?;
/// simulation.step(1.0 / 64.0)?;
///
/// let event = simulation.event(0).unwrap();
/// let (target, hit) = event.hit().unwrap();
/// let mut sheet = rules.sheet();
/// HitInputs::new(&rules).feed(&mut sheet, hit)?;
/// assert_eq!(target.id, ObjectId(1));
/// assert_eq!(sheet.resolve(&mut event.roller(0))?.damage, 136.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation<P = ()> {
    space: Space,
    /// Not generic, so that its code is compiled once, in this crate.
    fleet: Fleet,
    payloads: Vec<Option<P>>,
    free_payloads: Vec<u32>,
}

impl<P> Default for Simulation<P> {
    fn default() -> Self {
        Self::new()
    }
}

impl<P> Simulation<P> {
    /// An empty world at time 0.
    pub fn new() -> Self {
        Self::starting_at(0.0)
    }

    /// An empty world whose clock reads `time` seconds, or 0 if that is not finite.
    pub fn starting_at(time: f64) -> Self {
        let space = Space::new(if time.is_finite() { time } else { 0.0 });
        Self { space, fleet: Fleet::default(), payloads: Vec::new(), free_payloads: Vec::new() }
    }

    /// The time at which the last step ended, in seconds.
    pub fn time(&self) -> f64 {
        self.space.now
    }

    /// The solids and actors.
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// The solids and actors, to add, move and remove.
    pub fn space_mut(&mut self) -> &mut Space {
        &mut self.space
    }

    /// Flies every projectile on to the time `to`, and replaces the events with this step's.
    pub fn step(&mut self, to: f64) -> Result<(), Error> {
        self.step_on(to, |work| work())
    }

    /// Takes a step on the caller's threads, with the same results as [`Simulation::step`].
    ///
    /// `run` should call its argument once on each thread and wait for them all. It is not called
    /// when there is too little work to share.
    ///
    /// ```
    /// # let mut simulation = hitroll_ballistics::Simulation::<()>::new();
    /// simulation.step_on(1.0 / 64.0, |work| {
    ///     std::thread::scope(|scope| {
    ///         scope.spawn(work);
    ///         work();
    ///     });
    /// })?;
    /// # Ok::<(), hitroll_ballistics::Error>(())
    /// ```
    pub fn step_on<R>(&mut self, to: f64, run: impl FnOnce(&(dyn Fn() + Sync)) -> R) -> Result<(), Error> {
        if !(to >= self.time() && to < 1e12) {
            return Err(Error::range("a step's end", "no earlier than its start, and below 1e12 s", to));
        }
        if !self.fleet.gone.is_empty() {
            // Room for all, so that a lull in the firing allocates nothing.
            self.free_payloads.reserve_exact(self.payloads.capacity() - self.free_payloads.len());
        }
        // The last step's events held on to these.
        for (index, &(payload, book)) in self.fleet.gone.iter().enumerate() {
            if let Some(&(later, _)) = self.fleet.gone.get(index + 16) {
                prefetch(&self.payloads[later as usize]);
            }
            self.payloads[payload as usize] = None;
            self.free_payloads.push(payload);
            self.fleet.books[book].users -= 1;
        }
        self.fleet.gone.clear();
        let mut run = Some(run);
        self.fleet.step(&mut self.space, to, &mut |work| drop(run.take().map(|run| run(work))));
        Ok(())
    }

    /// What happened in the last step: by time, then by bullet, then along its path.
    pub fn events(&self) -> impl ExactSizeIterator<Item = Event<'_, P>> + DoubleEndedIterator {
        (0..self.fleet.order.entries().len()).map(|index| self.describe(index))
    }

    /// One of [`Simulation::events`], by its position.
    #[inline]
    pub fn event(&self, index: usize) -> Option<Event<'_, P>> {
        (index < self.fleet.order.entries().len()).then(|| self.describe(index))
    }

    /// Every payload, as when entities are mapped after a restore.
    pub fn payloads_mut(&mut self) -> impl Iterator<Item = &mut P> {
        self.payloads.iter_mut().flatten()
    }

    #[inline(always)]
    fn describe(&self, index: usize) -> Event<'_, P> {
        // Records lie in the order of the bullets, so events are scattered among them.
        const AHEAD: usize = 24;
        let entries = self.fleet.order.entries();
        if let Some(later) = entries.get(index + AHEAD) {
            prefetch(later.record(&self.fleet.workers));
        }
        if let Some(soon) = entries.get(index + AHEAD / 2).filter(|_| size_of::<P>() > 0) {
            prefetch(&self.payloads[soon.record(&self.fleet.workers).identity.payload as usize]);
        }
        let entry = entries[index];
        let record = entry.record(&self.fleet.workers);
        let identity = &record.identity;
        let book = &self.fleet.books[identity.book];
        Event {
            bullet: identity.id(),
            shooter: identity.shooter(),
            payload: self.payload(identity),
            rules: &book.rules,
            ammo: book.round(identity).id,
            role: identity.role(),
            tracking: identity.tracking(),
            time: record.time,
            age: record.time - identity.fired_at,
            rewind: identity.rewind(),
            distance: record.distance,
            point: record.point,
            kind: record.then.filter(|_| entry.is_sequel()).map_or(&record.kind, |end| end.as_event()),
            ordinal: record.ordinal,
        }
    }

    #[inline]
    fn payload(&self, identity: &crate::flight::Identity) -> &P {
        self.payloads[identity.payload as usize].as_ref().expect("a payload outlives its bullet's events")
    }
}
