use super::{Recorder, Report, Scene};
use crate::{Actor, Error, HitInputs, Motion, Simulation};

/// Steps after any one shot; 26 minutes' worth at 64 Hz.
const MAX_STEPS: usize = 100_000;

/// Why a scene could not be run to its end.
#[derive(Clone, Debug, thiserror::Error)]
pub enum RunError {
    /// The simulation refused an object or a shot.
    #[error(transparent)]
    Refused(#[from] Error),
    /// The rules could not work out a hit's damage.
    #[error("shot {shot}: {source}")]
    Damage {
        /// The shot's position in the file, from 1.
        shot: u64,
        /// What went wrong.
        source: hitroll::Error,
    },
    /// Something is too slow, or has too long a fuse, to follow.
    #[error("a shot has not ended within the limit of {MAX_STEPS} ticks")]
    TooLong,
}

impl Scene {
    /// Flies every shot to its end.
    pub fn run(&self) -> Result<Report, RunError> {
        let mut simulation = self.populate()?;
        let mut waiting: Vec<_> = self.shots.iter().collect();
        waiting.sort_by(|a, b| self.seen_at(b).total_cmp(&self.seen_at(a)));
        let mut recorder = Recorder::new(self);
        let (inputs, mut sheet) = (HitInputs::new(&self.rules), self.rules.sheet());

        let mut steps = 0;
        while steps < MAX_STEPS {
            steps += 1;
            if recorder.is_complete() {
                return Ok(recorder.finish());
            }
            let now = simulation.time();
            let is_idle = simulation.bullets().all(|bullet| bullet.is_at_rest());
            // With nothing in flight, time jumps to the first moment that the next shot can see.
            let next_shot = waiting.last().map(|shot| self.tick_before(self.seen_at(shot)));
            let jump = next_shot.filter(|&time| is_idle && time > now);
            let to = jump.unwrap_or_else(|| self.next_step(now));
            for actor in &self.actors {
                let motion = if jump.is_some() { Motion::Teleport } else { actor.path.motion(now, to) };
                simulation.space_mut().set_pose(actor.id, actor.path.pose(to), motion)?;
            }
            while let Some(shot) = waiting.pop_if(|shot| self.seen_at(shot) < to) {
                simulation.fire(&self.rules, *shot, ())?;
                steps = 0;
            }
            simulation.step(to)?;

            for event in simulation.events() {
                let damage = event.hit().map(|(_, hit)| {
                    inputs.feed(&mut sheet, hit)?;
                    Ok(sheet.resolve(&mut event.roller(self.seed))?.damage)
                });
                let damage =
                    damage.transpose().map_err(|source| RunError::Damage { shot: event.bullet.count + 1, source })?;
                recorder.record(&event, simulation.space(), damage);
            }
        }
        Err(RunError::TooLong)
    }

    fn populate(&self) -> Result<Simulation, Error> {
        let start = self.start_time();
        let mut simulation = Simulation::starting_at(start);
        let space = simulation.space_mut();
        space.keep_history(self.rules.definition().rewind.cap);
        for solid in &self.solids {
            space.insert_solid(solid.id, solid.solid.clone())?;
        }
        for actor in &self.actors {
            space.insert_actor(actor.id, Actor::new(actor.path.pose(start), actor.hitboxes.clone()))?;
        }
        Ok(simulation)
    }
}
