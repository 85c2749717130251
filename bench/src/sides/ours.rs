//! hitroll without an engine: the first-hit query and the full tick.

use std::hash::Hash;
use std::ops::Range;

use anyhow::Result;
use hitroll::{RuleSet, Sheet};
use hitroll_ballistics::{
    Actor, EventKind, Filter, FirstHit, HitInputs, Hitbox, Label, Motion, ObjectId, Pose, QueryScratch, Shape,
    Simulation, Solid,
};
use rayon::ThreadPool;
use seahash::SeaHasher;

use super::Side;
use crate::oracle::Targets;
use crate::pilot::Tick;
use crate::scene::body::{Limbs, PARTS, Part};
use crate::scene::{Block, Scene};

pub fn hunt() -> Result<RuleSet> {
    Ok(RuleSet::preset("hunt")?)
}

pub fn actor_id(index: usize) -> ObjectId {
    ObjectId(index as u64)
}

fn solid_id(index: usize) -> ObjectId {
    ObjectId((1 << 32) + index as u64)
}

pub fn part_shape(part: &Part) -> Shape {
    Shape::Capsule { radius: part.radius, length: part.length }
}

/// The walls, in order, and then the ponds and meshes.
pub fn solids(scene: &Scene) -> Result<Vec<Solid>> {
    let block = |block: &Block| {
        let pose = Pose::at(block.centre).rotated(block.rotation);
        Solid::new(block.material, Shape::Box { size: block.size }, pose)
    };
    let mut solids: Vec<_> = scene.walls.iter().chain(&scene.ponds).map(block).collect();
    for mesh in &scene.meshes {
        let shape = Shape::mesh(&mesh.vertices, &mesh.triangles, mesh.thickness)?;
        solids.push(Solid::new(mesh.material, shape, Pose::IDENTITY));
    }
    Ok(solids)
}

/// A scene in a simulation.
pub struct Level {
    pub simulation: Simulation<()>,
    limbs: Limbs,
}

impl Level {
    pub fn new(scene: &Scene) -> Result<Self> {
        let mut simulation = Simulation::new();
        let space = simulation.space_mut();
        for (index, solid) in solids(scene)?.into_iter().enumerate() {
            space.insert_solid(solid_id(index), solid)?;
        }
        for (index, runner) in scene.runners.iter().enumerate() {
            let hitboxes = PARTS
                .iter()
                .zip(runner.parts(scene.limbs, 0.0))
                .map(|(part, pose)| Hitbox::new(part.zone, part_shape(part), pose))
                .collect::<Vec<_>>();
            space.insert_actor(actor_id(index), Actor::new(runner.root(0.0), hitboxes))?;
        }
        Ok(Self { simulation, limbs: scene.limbs })
    }

    pub fn update(&mut self, tick: &Tick) -> Result<()> {
        let space = self.simulation.space_mut();
        if let Some(wall) = tick.destroyed_wall {
            space.remove(solid_id(wall));
        }
        for (index, root) in tick.roots.iter().enumerate() {
            space.set_pose(actor_id(index), *root, Motion::Smooth)?;
            if self.limbs == Limbs::Animated {
                space.pose_hitboxes(actor_id(index), &tick.parts[index])?;
            }
        }
        Ok(())
    }

    pub fn fire(&mut self, rules: &RuleSet, tick: &Tick) -> Result<()> {
        for shot in &tick.shots {
            self.simulation.fire(rules, *shot, ())?;
        }
        Ok(())
    }
}

pub struct FirstHits {
    level: Level,
    water: Vec<Label>,
    scratch: QueryScratch,
    hits: Vec<Option<FirstHit>>,
}

impl FirstHits {
    pub fn new(scene: &Scene) -> Result<Self> {
        let level = Level::new(scene)?;
        let water = level.simulation.space().water_labels(&hunt()?);
        Ok(Self { level, water, scratch: QueryScratch::default(), hits: Vec::new() })
    }
}

impl Side for FirstHits {
    fn run(&mut self, tick: &Tick) -> Result<()> {
        self.level.update(tick)?;
        self.level.simulation.step(tick.end)?;
        let filter = Filter { see_through: &self.water, ..Filter::default() };
        self.level.simulation.space().first_hits(&tick.segments, &filter, &mut self.scratch, &mut self.hits);
        Ok(())
    }

    fn distances(&self, _tick: &Tick) -> Vec<f32> {
        self.hits.iter().map(|hit| hit.as_ref().map_or(f32::INFINITY, |hit| hit.distance)).collect()
    }

    fn digest(&self, hasher: &mut SeaHasher) {
        for hit in self.hits.iter().flatten() {
            (hit.target.id, hit.distance.to_bits()).hash(hasher);
        }
    }
}

pub struct FullTick {
    level: Level,
    rules: RuleSet,
    inputs: HitInputs,
    ledgers: [Ledger; 2],
    /// Threads that work beside the caller's.
    helpers: Option<ThreadPool>,
}

/// The damage of impacts, on walls as well as on actors. Two threads' ledgers share no cache line.
#[repr(align(128))]
struct Ledger {
    sheet: Sheet,
    damage: f64,
}

impl Ledger {
    fn add(&mut self, simulation: &Simulation<()>, inputs: HitInputs, events: Range<usize>) -> Result<()> {
        for event in events.filter_map(|index| simulation.event(index)) {
            if let Some((_, hit)) = event.hit() {
                inputs.feed(&mut self.sheet, hit)?;
                self.damage += self.sheet.resolve(&mut event.roller(0))?.damage;
            }
        }
        Ok(())
    }
}

impl FullTick {
    pub fn new(scene: &Scene) -> Result<Self> {
        let rules = hunt()?;
        Ok(Self {
            level: Level::new(scene)?,
            inputs: HitInputs::new(&rules),
            ledgers: [(); 2].map(|()| Ledger { sheet: rules.sheet().adaptive(), damage: 0.0 }),
            rules,
            helpers: None,
        })
    }

    pub fn on_two_threads(scene: &Scene) -> Result<Self> {
        let helpers = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
        Ok(Self { helpers: Some(helpers), ..Self::new(scene)? })
    }
}

impl Side for FullTick {
    fn run(&mut self, tick: &Tick) -> Result<()> {
        self.level.update(tick)?;
        self.level.fire(&self.rules, tick)?;
        let simulation = &mut self.level.simulation;
        match &self.helpers {
            None => simulation.step(tick.end)?,
            Some(helpers) => simulation.step_on(tick.end, |work: &(dyn Fn() + Sync)| {
                helpers.in_place_scope(|scope| {
                    scope.spawn(|_| work());
                    work();
                });
            })?,
        }

        // In halves on any number of threads, so that the totals are the same.
        let (simulation, inputs) = (&*simulation, self.inputs);
        let count = simulation.events().len();
        let [first, second] = &mut self.ledgers;
        let mut first_half = || first.add(simulation, inputs, 0..count / 2);
        let mut second_half = || second.add(simulation, inputs, count / 2..count);
        let Some(helpers) = &self.helpers else { return first_half().and_then(|()| second_half()) };
        let mut helped = Ok(());
        helpers.in_place_scope(|scope| {
            scope.spawn(|_| helped = second_half());
            first_half()
        })?;
        helped
    }

    fn distances(&self, tick: &Tick) -> Vec<f32> {
        let impacts = self.level.simulation.events().filter(|event| matches!(event.kind, EventKind::Impact(_)));
        first_impacts(tick, impacts.map(|event| (event.bullet.count, event.distance)))
    }

    fn targets(&self) -> Targets {
        Targets::Moving
    }

    fn digest(&self, hasher: &mut SeaHasher) {
        for event in self.level.simulation.events() {
            let target = event.hit().map(|(target, _)| target.id);
            (event.bullet, target, event.distance.to_bits()).hash(hasher);
        }
        self.ledgers.each_ref().map(|ledger| ledger.damage.to_bits()).hash(hasher);
    }
}

/// The distance to each new shot's first impact, from impacts given as a shot's count and a distance.
pub fn first_impacts(tick: &Tick, impacts: impl Iterator<Item = (u64, f64)>) -> Vec<f32> {
    let mut distances = vec![f32::INFINITY; tick.shots.len()];
    for (count, distance) in impacts {
        if let Ok(shot) = tick.shots.binary_search_by_key(&count, |shot| shot.id.count) {
            distances[shot] = distances[shot].min(distance as f32);
        }
    }
    distances
}
