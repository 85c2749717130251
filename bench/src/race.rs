//! Runs sides over the same ticks: warms them up, checks their hits, and then times them in turns.

use std::hash::Hasher;

use anyhow::{Context, Result};
use seahash::SeaHasher;

use crate::agreement::Agreement;
use crate::meter::{Clock, Meter};
use crate::oracle::Oracle;
use crate::pilot::{Pilot, Tick};
use crate::report::{Subject, Timing};
use crate::scene::Scene;
use crate::sides::Side;

/// Enough to fill a history of 250 ms, and to mix the bullets' ages.
const WARM_UP_TICKS: usize = 20;
const CHECKED_TICKS: usize = 4;
/// A turn is long enough for a side to have its data in the cache, and short enough for a change
/// in the machine's load to fall on every side.
const TICKS_A_TURN: usize = 5;

/// One scene, and the sides that run over it.
pub struct Heat<'a> {
    scene: &'a Scene,
    pilot: Pilot<'a>,
    lanes: Vec<Lane>,
}

struct Lane {
    subject: Subject,
    side: Box<dyn Side>,
    meter: Meter,
    agreement: Agreement,
    hasher: SeaHasher,
}

impl<'a> Heat<'a> {
    pub fn new(scene: &'a Scene, seed: u64) -> Result<Self> {
        Ok(Self { scene, pilot: Pilot::new(scene, seed)?, lanes: Vec::new() })
    }

    pub fn enter<S: Side + 'static>(
        &mut self,
        subject: Subject,
        build: impl FnOnce(&Scene) -> Result<S>,
    ) -> Result<()> {
        self.enter_on(Clock::Thread, subject, build)
    }

    pub fn enter_on<S: Side + 'static>(
        &mut self,
        clock: Clock,
        subject: Subject,
        build: impl FnOnce(&Scene) -> Result<S>,
    ) -> Result<()> {
        let mut meter = Meter::new(clock);
        let side = Box::new(meter.untimed(|| build(self.scene))?);
        self.lanes.push(Lane { subject, side, meter, agreement: Agreement::default(), hasher: SeaHasher::new() });
        Ok(())
    }

    fn warm_up_and_check(&mut self) -> Result<()> {
        let mut oracle = Oracle::new(self.scene)?;
        for number in 0..WARM_UP_TICKS + CHECKED_TICKS {
            let tick = self.pilot.next_tick()?;
            oracle.follow(&tick);
            for lane in &mut self.lanes {
                lane.meter.untimed(|| lane.side.prepare(&tick).and_then(|()| lane.side.run(&tick)))?;
                if number >= WARM_UP_TICKS {
                    let expected = oracle.expect(&tick, lane.side.targets());
                    lane.agreement.add(&lane.side.distances(&tick), &expected, lane.side.overshoot());
                }
            }
        }
        for lane in &self.lanes {
            lane.agreement.check().with_context(|| format!("the time for {} would mean nothing", lane.subject))?;
        }
        Ok(())
    }

    fn take_turns(&mut self, ticks: usize) -> Result<()> {
        let ticks = (0..ticks).map(|_| self.pilot.next_tick()).collect::<Result<Vec<Tick>>>()?;
        for lane in &mut self.lanes {
            for tick in &ticks {
                lane.meter.untimed(|| lane.side.prepare(tick))?;
                lane.meter.time(1, || lane.side.run(tick))?;
                lane.side.digest(&mut lane.hasher);
            }
        }
        Ok(())
    }
}

/// Times every side of these heats for `ticks` ticks. The timings are in the order of entry.
pub fn run(mut heats: Vec<Heat>, ticks: u32) -> Result<Vec<Timing>> {
    for heat in &mut heats {
        heat.warm_up_and_check()?;
    }
    for done in (0..ticks as usize).step_by(TICKS_A_TURN) {
        for heat in &mut heats {
            heat.take_turns(TICKS_A_TURN.min(ticks as usize - done))?;
        }
    }
    let nothing = SeaHasher::new().finish();
    let timing = |lane: Lane| Timing {
        agreement_percent: Some(lane.agreement.percent()),
        state_hash: Some(lane.hasher.finish()).filter(|&hash| hash != nothing).map(|hash| format!("{hash:016x}")),
        ..Timing::new(lane.subject, lane.meter.figures())
    };
    Ok(heats.into_iter().flat_map(|heat| heat.lanes).map(timing).collect())
}
