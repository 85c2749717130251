//! An app whose clock the test turns, and which keeps every message.

use std::time::Duration;

use bevy::{
    ecs::{schedule::SingleThreadedExecutor, system::RunSystemOnce},
    prelude::*,
    tasks::{ComputeTaskPool, TaskPoolBuilder},
    time::TimeUpdateStrategy,
};
use bevy_hitroll::prelude::*;

/// The tick rates at which every flight test runs.
pub const TICK_RATES: [f64; 3] = [20.0, 64.0, 128.0];

#[derive(Deref, DerefMut)]
pub struct Game(pub App);

#[derive(Resource)]
struct Seen<M: Message>(Vec<M>);

impl Game {
    /// A game at 64 Hz with these default rules.
    pub fn new(rules: &str) -> Self {
        Self::with(HitrollPlugin::new(rules), 64.0)
    }

    /// A game of the `hunt` preset.
    pub fn hunt(tick_hz: f64) -> Self {
        Self::with(HitrollPlugin::new("hunt"), tick_hz)
    }

    /// A game whose default rules are this text.
    pub fn from_text(text: &str) -> Self {
        let mut game = Self::with(HitrollPlugin::default(), 64.0);
        let mut rulebook = game.world_mut().resource_mut::<Rulebook>();
        rulebook.set_text("test.ron", text).unwrap();
        rulebook.set_default("test.ron");
        game
    }

    /// `MinimalPlugins` and `plugins`, with one fixed tick in each frame.
    pub fn with<M>(plugins: impl bevy::app::Plugins<M>, tick_hz: f64) -> Self {
        // More threads than a small machine would get, so that flight is really shared.
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(3).build());
        let mut app = App::new();
        app.add_plugins(MinimalPlugins).add_plugins(plugins).insert_resource(Time::<Fixed>::from_hz(tick_hz));
        let mut game = Self(app);
        macro_rules! keep {
            ($($message:ty),*) => { $(game.keep::<$message>();)* };
        }
        keep!(AttackResolved, Refused, Died, Fired, Reloading, Retrieved, SetupError, RulesChanged);
        keep!(BulletImpact, BulletSplash, BulletEnded, Blast, BlastImpact, StickyMoved);
        game.finish();
        // Waking other threads for each system would make the tests several times slower.
        for (_, schedule) in game.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        // Bevy's first frame has no length.
        game.tick();
        game
    }

    fn keep<M: Message + Clone>(&mut self) {
        let keep = |mut messages: MessageReader<M>, mut seen: ResMut<Seen<M>>| seen.0.extend(messages.read().cloned());
        self.insert_resource(Seen::<M>(Vec::new())).add_systems(Last, keep);
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    pub fn get_mut<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn send(&mut self, request: impl Message) {
        self.world_mut().write_message(request);
    }

    /// The messages since the last call.
    pub fn take<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.world_mut().resource_mut::<Seen<M>>().0)
    }

    /// The message since the last call, of which there must be exactly one.
    #[track_caller]
    pub fn one<M: Message + std::fmt::Debug>(&mut self) -> M {
        let mut messages = self.take::<M>();
        assert_eq!(messages.len(), 1, "{messages:#?} with refusals {:#?}", self.take::<Refused>());
        messages.remove(0)
    }

    pub fn tick_length(&self) -> Duration {
        self.world().resource::<Time<Fixed>>().timestep()
    }

    pub fn frame(&mut self, length: Duration) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(length)).update();
    }

    /// One frame with one fixed tick.
    pub fn tick(&mut self) {
        self.frame(self.tick_length());
    }

    pub fn run_for(&mut self, seconds: f64) {
        for _ in 0..(seconds / self.tick_length().as_secs_f64()).round() as usize {
            self.tick();
        }
    }

    /// Ticks until nothing is in flight.
    pub fn settle(&mut self) {
        for _ in 0..10_000 {
            self.tick();
            if self.ballistics().in_flight() == 0 {
                return;
            }
        }
        panic!("something is still in flight");
    }

    pub fn pause(&mut self) {
        self.world_mut().resource_mut::<Time<Virtual>>().pause();
    }

    pub fn ballistics(&self) -> &Ballistics {
        self.world().resource()
    }

    pub fn settings(&mut self) -> Mut<'_, HitrollSettings> {
        self.world_mut().resource_mut()
    }

    /// Sends an attack and returns its answer.
    pub fn attack(&mut self, attack: Attack) -> Result<AttackResolved, Refusal> {
        self.send(attack);
        self.tick();
        let mut answers: Vec<_> = self.take::<Refused>().into_iter().map(|refused| Err(refused.reason)).collect();
        answers.extend(self.take::<AttackResolved>().into_iter().map(Ok));
        assert_eq!(answers.len(), 1, "{answers:#?}");
        answers.remove(0)
    }

    pub fn preview<T: 'static>(
        &mut self,
        attack: &Attack,
        read: fn(Forecast) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let attack = attack.clone();
        self.world_mut().run_system_once(move |mut preview: Preview| read(preview.attack(&attack)?)).unwrap()
    }

    pub fn chance(&mut self, attack: &Attack) -> f64 {
        self.preview(attack, |mut forecast| forecast.chance()).unwrap()
    }

    /// Fires from a shooter of its own, with a base damage of 100.
    pub fn shoot(&mut self, ammo: &str, from: Vec3, toward: Vec3) -> Entity {
        let shooter = self.spawn(Combatant::default());
        self.send(shot(shooter, ammo, from, toward));
        shooter
    }

    /// A wall two metres square whose near face is `distance` down -Z.
    pub fn wall(&mut self, material: &str, distance: f32, thickness: f32) -> Entity {
        self.spawn((
            Solid::new(Cuboid::new(2.0, 2.0, thickness)),
            Surface::new(material),
            at(0.0, 0.0, -distance - thickness / 2.0),
        ))
    }

    /// An actor of 1000 health that is one sphere of chest.
    pub fn ball(&mut self, radius: f32, place: Transform) -> Entity {
        self.spawn((Health::new(1000), Hitbox::new("chest", Sphere::new(radius)), place))
    }

    /// What was hit since the last call, in order.
    pub fn struck(&mut self) -> Vec<Entity> {
        self.take::<BulletImpact>().iter().map(|impact| impact.entity).collect()
    }
}

pub fn shot(shooter: Entity, ammo: &str, from: Vec3, toward: Vec3) -> Fire {
    Fire::new(shooter, from, toward - from).with_ammo(ammo).with("weapon.damage", 100)
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!((found - expected).abs() <= tolerance, "found {found}, expected {expected} within {tolerance}");
}

#[track_caller]
pub fn assert_says(found: impl ToString, expected: &str) {
    let found = found.to_string();
    assert!(found.contains(expected), "expected `{expected}` in:\n{found}");
}

/// Rules in which every attack hits for `weapon.damage`, 10 by default.
pub const SURE_HIT: &str = r#"(
    inputs: {"weapon.damage": Number(default: 10, min: 0)},
    values: {"hit_chance": 100, "damage": "weapon.damage"},
)"#;
