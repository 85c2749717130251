use glam::Vec3;
use hitroll::random::Stream;
use hitroll::{AttackId, Diagnostics, RuleSet, Source};
use hitroll_ballistics::scene::{Report, Scene, ShotReport};
use hitroll_ballistics::{Actor, BulletId, EventKind, Hitbox, Impact, ObjectId, Pose, Shape, Shot, Simulation, Solid};

pub const TICK_RATES: [f64; 3] = [20.0, 64.0, 128.0];

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} within {tolerance}");
}

pub fn hunt() -> RuleSet {
    static RULES: std::sync::OnceLock<RuleSet> = std::sync::OnceLock::new();
    RULES.get_or_init(|| RuleSet::preset("hunt").unwrap()).clone()
}

/// The `hunt` preset with some fields changed.
pub fn hunt_with(fields: &str) -> RuleSet {
    RuleSet::parse(Source::new("changed.ron", format!("(extends: \"hunt\", {fields})"))).unwrap()
}

pub fn scene(rules: &RuleSet, fields: &str) -> Result<Scene, Diagnostics> {
    Scene::parse(Source::new("scene.ron", format!("(rules: \"hunt\", {fields})")), |_| Ok(rules.clone()))
}

/// Runs a scene of these fields at each tick rate.
pub fn reports_under(rules: &RuleSet, fields: &str) -> [Report; 3] {
    TICK_RATES.map(|rate| scene(rules, &format!("tick_hz: {rate}, {fields}")).unwrap().run().unwrap())
}

pub fn reports(fields: &str) -> [Report; 3] {
    reports_under(&hunt(), fields)
}

/// Fires one shot of 100 damage along -Z from the origin, at each tick rate.
pub fn shoot(ammo: &str, fields: &str) -> [ShotReport; 3] {
    let shot = format!("(ammo: \"{ammo}\", damage: 100, from: (0, 0, 0), toward: (0, 0, -1))");
    reports(&format!("{fields}, shots: [{shot}]")).map(|mut report| report.shots.remove(0))
}

/// A wall across -Z, as a scene writes it, with its near face `distance` away.
pub fn wall(name: &str, material: &str, distance: f64, thickness: f64) -> String {
    let z = -distance - thickness / 2.0;
    format!("(name: \"{name}\", material: \"{material}\", shape: Box(size: (4, 4, {thickness})), at: (0, 0, {z}))")
}

pub fn targets(shot: &ShotReport) -> Vec<&str> {
    shot.impacts.iter().map(|impact| impact.target.as_str()).collect()
}

pub fn shot(ammo: &str, muzzle: Vec3, direction: Vec3) -> Shot {
    Shot::new(AttackId { attacker: 1, count: 0 }, hunt().ammo(ammo).unwrap().0, 100.0, muzzle, direction)
}

pub fn cuboid(material: &str, size: [f32; 3], at: [f32; 3]) -> Solid {
    Solid::new(material, Shape::Box { size: size.into() }, Pose::at(at.into()))
}

pub fn ball(zone: &str, radius: f32, at: [f32; 3]) -> Hitbox {
    Hitbox::new(zone, Shape::Sphere { radius }, Pose::at(at.into()))
}

/// A simulation that is stepped at a fixed rate, and keeps all of its events.
pub struct Range {
    pub simulation: Simulation,
    pub rate: f64,
    pub log: Vec<Logged>,
    ticks: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Logged {
    pub bullet: BulletId,
    pub time: f64,
    pub point: Vec3,
    pub kind: EventKind,
}

impl Range {
    pub fn new(rate: f64) -> Self {
        Self { simulation: Simulation::new(), rate, log: Vec::new(), ticks: 0 }
    }

    pub fn add(&mut self, id: u64, solid: Solid) {
        self.simulation.space_mut().insert_solid(ObjectId(id), solid).unwrap();
    }

    pub fn add_actor(&mut self, id: u64, at: [f32; 3], hitboxes: Vec<Hitbox>) {
        self.simulation.space_mut().insert_actor(ObjectId(id), Actor::new(Pose::at(at.into()), hitboxes)).unwrap();
    }

    pub fn fire(&mut self, shot: Shot) {
        self.simulation.fire(&hunt(), shot, ()).unwrap();
    }

    /// Steps on to `end`. Before each step `prepare` gets the time at which that step ends.
    pub fn run_with(&mut self, end: f64, mut prepare: impl FnMut(&mut hitroll_ballistics::Space, f64)) {
        while self.simulation.time() < end - 1e-9 {
            self.ticks += 1;
            let to = f64::from(self.ticks) / self.rate;
            prepare(self.simulation.space_mut(), to);
            self.simulation.step(to).unwrap();
            self.log.extend(self.simulation.events().map(|event| Logged {
                bullet: event.bullet,
                time: event.time,
                point: event.point,
                kind: *event.kind,
            }));
        }
    }

    pub fn run(&mut self, end: f64) {
        self.run_with(end, |_, _| {});
    }

    pub fn impacts(&self) -> Vec<Impact> {
        let impact = |logged: &Logged| if let EventKind::Impact(impact) = logged.kind { Some(impact) } else { None };
        self.log.iter().filter_map(impact).collect()
    }

    pub fn struck(&self) -> Vec<u64> {
        self.impacts().iter().map(|impact| impact.target.id.0).collect()
    }
}

pub struct Random(Stream);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Stream::new(seed, AttackId { attacker: 0, count: 0 }, "test"))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.0.unit() as f32
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.0.unit() * count as f64) as usize
    }

    pub fn vector(&mut self, low: f32, high: f32) -> Vec3 {
        Vec3::from_array(std::array::from_fn(|_| self.between(low, high)))
    }

    pub fn pose(&mut self, reach: f32) -> Pose {
        let turn = self.vector(-180.0, 180.0).as_dvec3();
        Pose::at(self.vector(-reach, reach)).turned(turn.x, turn.y, turn.z)
    }
}

/// The vertices and outward triangles of some boxes, each given by its least and greatest corner.
pub fn box_mesh(boxes: &[([f32; 3], [f32; 3])]) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    const FACES: [[u32; 4]; 6] = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for &(min, max) in boxes {
        let first = vertices.len() as u32;
        let corner = |index: usize| std::array::from_fn(|axis| [min, max][index >> axis & 1][axis]);
        vertices.extend((0..8).map(|index| Vec3::from_array(corner(index))));
        for [a, b, c, d] in FACES.map(|face| face.map(|index| first + index)) {
            triangles.extend([[a, b, c], [a, c, d]]);
        }
    }
    (vertices, triangles)
}
