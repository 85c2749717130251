//! The plugin, its system sets, and the order of everything in them.

use bevy::{
    asset::AssetTrackingSystems,
    ecs::schedule::{InternedScheduleLabel, ScheduleLabel, SingleThreadedExecutor},
    prelude::*,
    time::check_delayed_command_queues,
};

use crate::{
    actor, attack, damage, flight, geometry, log,
    prelude::*,
    problems::{Faults, Logged},
    request::{self, RequestApp, any},
    rules, scene,
    weapon::{Pace, Urgency, cool_down, recruit_wielders, reload},
};

/// Adds combat to an app. It needs only `MinimalPlugins`, and `AssetPlugin` for rules in files.
#[derive(Clone, Debug)]
pub struct HitrollPlugin {
    rules: Option<String>,
    seed: Option<u64>,
    attacks: InternedScheduleLabel,
    flight: InternedScheduleLabel,
}

/// The steps of combat. They run in this order, in the schedule for attacks and in that for flight.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HitrollSystems {
    /// Reads what has changed in components and transforms. Write requests and move things before it.
    Prepare,
    /// Answers requests, flies bullets and writes results. Health and injuries are not yet touched.
    Resolve,
    /// Applies results to [`Health`] and [`Injuries`], and triggers [`Hit`] and [`Died`].
    Apply,
}

/// Brings actors and weapons up to date. It is a schedule of its own so that each change is seen
/// once, whichever of the plugin's two schedules comes first.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SyncActors;

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ActorSystems {
    Complete,
    Feed,
    Bind,
}

impl Default for HitrollPlugin {
    /// With no default rules: each attacker or weapon has its own [`Rules`].
    fn default() -> Self {
        Self { rules: None, seed: None, attacks: PostUpdate.intern(), flight: FixedLast.intern() }
    }
}

impl HitrollPlugin {
    /// With these default rules: a preset such as `"hunt"`, or an asset such as `"rules/arena.ron"`.
    pub fn new(rules: impl Into<String>) -> Self {
        Self { rules: Some(rules.into()), ..default() }
    }

    /// Sets [`HitrollSettings::seed`]. It is 0 by default, so every run of a game rolls alike.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Resolves rolled attacks in this schedule. The default, `PostUpdate`, runs while time is paused.
    /// A fixed schedule makes a real-time fight independent of the frame rate.
    #[must_use]
    pub fn attacks_in(self, schedule: impl ScheduleLabel) -> Self {
        Self { attacks: schedule.intern(), ..self }
    }

    /// Flies bullets in this schedule. The default, `FixedLast`, comes after physics.
    #[must_use]
    pub fn flight_in(self, schedule: impl ScheduleLabel) -> Self {
        Self { flight: schedule.intern(), ..self }
    }

    fn add_data(&self, app: &mut App) {
        app.init_resource::<HitrollSettings>()
            .init_resource::<Rulebook>()
            .init_resource::<Ballistics>()
            .init_resource::<CombatCounts>()
            .init_resource::<actor::Ids>()
            .init_resource::<actor::CauseOfDeath>()
            .init_resource::<damage::Desks>()
            .init_resource::<damage::Pending>()
            .init_resource::<damage::Applied>()
            .init_resource::<flight::Projectiles>()
            .init_resource::<log::LogCursors>()
            .init_resource::<Faults>()
            .init_resource::<Logged<Refused>>()
            .init_resource::<Logged<SetupError>>();
        app.add_request::<Attack>().add_request::<Fire>().add_request::<Reload>().add_request::<Retrieve>();
        app.add_result::<AttackResolved>()
            .add_result::<Died>()
            .add_result::<Fired>()
            .add_result::<Reloading>()
            .add_result::<Retrieved>()
            .add_result::<Refused>()
            .add_result::<SetupError>()
            .add_result::<RulesChanged>();
        app.add_message::<BulletImpact>()
            .add_message::<BulletSplash>()
            .add_message::<BulletEnded>()
            .add_message::<Blast>()
            .add_message::<BlastImpact>()
            .add_message::<StickyMoved>();
        if let Some(seed) = self.seed {
            app.world_mut().resource_mut::<HitrollSettings>().seed = seed;
        }
        if let Some(rules) = &self.rules {
            app.world_mut().resource_mut::<Rulebook>().set_default(rules);
        }
    }

    fn add_stages(&self, app: &mut App) {
        use HitrollSystems::{Apply, Prepare, Resolve};
        let attacks = (
            reload(Pace::Attacks, Urgency::OnlyEmpty).run_if(any::<Reload>),
            attack::resolve_attacks,
            reload(Pace::Attacks, Urgency::Any).run_if(any::<Reload>),
            cool_down(Pace::Attacks),
            actor::wear_off_injuries,
        );
        let flight = (
            flight::grow_allowances.run_if(any_with_component::<RemoteShooter>),
            flight::retrieve.run_if(any::<Retrieve>),
            reload(Pace::Flight, Urgency::OnlyEmpty).run_if(any::<Reload>),
            flight::fire_shots,
            reload(Pace::Flight, Urgency::Any).run_if(any::<Reload>),
            cool_down(Pace::Flight),
            flight::fly,
            flight::report_events,
            flight::follow_bullets,
            scene::record_scenes.run_if(any_with_component::<ScenePlayer>),
        );
        let (attacks, flight) = (attacks.chain_ignore_deferred(), flight.chain_ignore_deferred().run_if(time_passes));
        let prepare_flight =
            (scene::play_scenes.run_if(time_passes).run_if(any_with_component::<ScenePlayer>), prepare_flight)
                .chain()
                .in_set(Prepare);
        app.add_systems(self.flight, prepare_flight);
        let schedules = if self.attacks == self.flight {
            app.add_systems(self.flight, (attacks, flight).chain_ignore_deferred().in_set(Resolve));
            vec![self.flight]
        } else {
            app.add_systems(self.attacks, (prepare_attacks.in_set(Prepare), attacks.in_set(Resolve)));
            app.add_systems(self.flight, flight.in_set(Resolve));
            vec![self.attacks, self.flight]
        };
        for schedule in schedules {
            let apply = (damage::apply_results, log::keep_log.run_if(resource_exists::<CombatLog>)).chain();
            // What an observer moves or spawns is then drawn in its place in the same frame.
            app.configure_sets(schedule, (Prepare, Resolve, Apply).chain().before(TransformSystems::Propagate))
                .add_systems(schedule, apply.in_set(Apply));
        }
    }
}

impl Plugin for HitrollPlugin {
    fn build(&self, app: &mut App) {
        self.add_data(app);
        crate::types::register(app);
        rules::register_loader(app);
        app.add_plugins((damage::plugin, geometry::plugin, request::plugin));
        // Templates are filled in as soon as their rules arrive, so that `Update` finds whole actors.
        let arrive = (
            rules::follow_files,
            scene::load_scenes.run_if(any_with_component::<ScenePlayer>),
            prepare_attacks.run_if(rules_changed),
        );
        app.add_systems(PreUpdate, arrive.chain().after(AssetTrackingSystems).after(check_delayed_command_queues));

        let complete =
            (recruit_wielders, actor::enlist, actor::apply_templates, geometry::fit_bodies, actor::follow_health)
                .chain();
        app.configure_sets(SyncActors, (ActorSystems::Complete, ActorSystems::Feed, ActorSystems::Bind).chain())
            .add_systems(SyncActors, complete.in_set(ActorSystems::Complete))
            .add_observer(actor::welcome_enabled);
        // These systems are short and in a row, so handing them to other threads would cost more than they do.
        for schedule in [SyncActors.intern(), SyncGeometry.intern()] {
            app.edit_schedule(schedule, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        }
        self.add_stages(app);
        #[cfg(any(feature = "avian3d", feature = "mesh"))]
        crate::level::plugin(app);
        #[cfg(feature = "mesh")]
        crate::mesh::plugin(app);
        #[cfg(feature = "avian3d")]
        crate::avian::plugin(app, self.flight);
    }

    fn finish(&self, app: &mut App) {
        // `AssetPlugin` may have been added after this plugin.
        rules::register_loader(app);
    }
}

fn rules_changed(rulebook: Res<Rulebook>, mut generation: Local<u64>) -> bool {
    rulebook.has_changed_since(&mut generation)
}

fn time_passes(time: Res<Time>) -> bool {
    !time.delta().is_zero()
}

fn prepare_flight(world: &mut World) {
    world.run_schedule(SyncActors);
    world.run_schedule(SyncGeometry);
    if world.resource::<geometry::Queried>().0 {
        world.resource_mut::<Ballistics>().simulation.space_mut().refresh();
    }
}

/// Geometry waits for the next tick of flight unless an attack may ask about it, or no tick is coming.
fn prepare_attacks(world: &mut World) {
    /// Changes to geometry that may pile up while flight is switched off.
    const BACKLOG: usize = 100_000;
    world.run_schedule(SyncActors);
    let paused = world.resource::<Time>().delta().is_zero();
    if paused || world.resource::<geometry::Queried>().0 || world.resource::<geometry::Stale>().trees.len() > BACKLOG {
        world.run_schedule(SyncGeometry);
        world.resource_mut::<Ballistics>().simulation.space_mut().refresh();
    }
}
