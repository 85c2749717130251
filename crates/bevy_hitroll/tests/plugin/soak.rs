//! Random spawns, despawns, teleports, reloads, broken files and bad requests, for a long time.

use bevy::{ecs::entity_disabling::Disabled, platform::collections::HashSet, prelude::*};
use bevy_hitroll::{hitroll::random::Stream, prelude::*};

use crate::{allocation::BYTES_HELD, support::*};

const MOST_ENTITIES: usize = 60;

struct Soak {
    game: Game,
    dice: Stream,
    /// Some have been despawned, on purpose.
    entities: Vec<Entity>,
    next_tag: u64,
    unanswered: HashSet<u64>,
    open_reloads: i64,
    open_pickups: i64,
    flying: HashSet<BulletId>,
    stuck: Vec<BulletId>,
}

impl Soak {
    fn below(&mut self, bound: usize) -> usize {
        self.dice.below(bound as u32) as usize
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }

    fn anyone(&mut self) -> Entity {
        let index = self.below(self.entities.len());
        self.entities[index]
    }

    fn point(&mut self) -> Vec3 {
        match self.below(200) {
            0 => Vec3::NAN,
            1 => Vec3::splat(1e30),
            _ => Vec3::from_array([6.0, 1.0, 6.0].map(|size| (self.dice.unit() as f32 * 2.0 - 1.0) * size)),
        }
    }

    fn tag(&mut self) -> u64 {
        self.next_tag += 1;
        self.unanswered.insert(self.next_tag);
        self.next_tag
    }

    fn spawn(&mut self) {
        if self.entities.len() == MOST_ENTITIES {
            let oldest = self.entities.remove(0);
            self.game.world_mut().try_despawn(oldest).ok();
        }
        let (place, parent) = (Transform::from_translation(self.point()), self.anyone());
        let weapon = Weapon::new(self.pick(&["winfield", "shotgun", "crossbow", "sticky_bomb", "nitro", "lance"]))
            .with_interval(0.05);
        let material = Surface::new(self.pick(&["wood", "brick", "stone", "water", "cheese"]));
        let entity = match self.below(6) {
            0 | 1 => self.game.spawn((ActorTemplate::new("hunter"), Name::new("hunter"), weapon, place)),
            2 => self.game.spawn((
                Stats::new("perception", 6),
                Rules::new("fallout_tactics"),
                Health::new(60),
                Body::new("hunter"),
                place,
            )),
            3 => self.game.spawn((Hitbox::new("head", Sphere::new(0.4)), place)),
            _ => self.game.spawn((Solid::new(Cuboid::new(3.0, 3.0, 0.1)), material, place)),
        };
        if self.below(3) == 0 && self.game.world().get_entity(parent).is_ok() {
            self.game.entity(entity).insert(ChildOf(parent));
        }
        self.entities.push(entity);
    }

    fn meddle(&mut self) {
        let (entity, point, action) = (self.anyone(), self.point(), self.below(18));
        let (id, scale) = (self.below(5) as u64, self.pick(&[0.0, 0.5, 1.0, 1.0, 1.0, -2.0]));
        let Ok(mut entity) = self.game.world_mut().get_entity_mut(entity) else { return };
        match action {
            0 => entity.despawn(),
            1 => _ = entity.insert((Transform::from_translation(point), Teleported)),
            2 => _ = entity.insert(Transform::from_translation(point).with_scale(Vec3::new(1.0, scale, 1.0))),
            3 => _ = entity.remove::<(ChildOf, Hitbox, RemoteShooter)>(),
            4 => _ = entity.remove::<(Solid, Body, Weapon)>(),
            5 => _ = entity.insert(CombatId(id)),
            6 => _ = entity.insert(RemoteShooter::default()),
            7 => _ = entity.remove::<Combatant>(),
            11 => _ = entity.insert((Dead, WeaponState::with_reserve(id as u32))),
            14 => _ = entity.insert(Disabled),
            15.. => _ = entity.remove::<Disabled>(),
            8..11 => _ = entity.insert(Health::new(150)),
            _ => entity.get_mut::<Transform>().into_iter().for_each(|mut place| place.translation += point * 0.01),
        }
    }

    fn request(&mut self) {
        let (from, to, aim) = (self.anyone(), self.anyone(), self.pick(&["head", "arms", "torso", "spleen"]));
        match self.below(12) {
            0 => {
                self.open_reloads += 1;
                self.game.send(Reload::new(from));
            }
            1 if !self.stuck.is_empty() => {
                self.open_pickups += 1;
                self.game.send(Retrieve { bullet: self.stuck.remove(0), by: from });
            }
            1..4 => {
                let attack = Attack::new(from, to).tagged(self.tag());
                self.game.send(if aim == "torso" { attack } else { attack.with("aim", aim) });
            }
            _ => {
                let lag = self.pick(&[0.0, 0.0, 0.1, 0.2, 9.0, f64::NAN]);
                let fire = Fire::new(from, self.point(), self.point()).lag(lag).tagged(self.tag());
                self.game.send(if aim == "head" { fire.visible() } else { fire });
            }
        }
    }

    fn edit_rules(&mut self) {
        let fuse = self.below(100) as f64 / 50.0;
        let good = format!(r#"(extends: "hunt", ammo: {{"sticky_bomb": (fuse: {fuse})}})"#);
        let text = self.pick(&[
            &good,
            &good,
            "",
            "(extends: \"hunt\", ammo: {",
            r#"(extends: "hunt", materials: {"water": Remove})"#,
        ]);
        self.game.world_mut().resource_mut::<Rulebook>().set_text("test.ron", text).ok();
    }

    fn tick(&mut self) {
        match self.below(2000) {
            0 => self.edit_rules(),
            1..4 => CombatSave::capture(self.game.world()).restore(self.game.world_mut()),
            4..200 => self.spawn(),
            200..800 => self.meddle(),
            _ => {}
        }
        (0..self.below(4)).for_each(|_| self.request());
        let frame = self.game.tick_length().mul_f64(self.pick(&[1.0, 1.0, 1.0, 1.0, 0.0, 0.3, 2.0]));
        self.game.frame(frame);
        self.account();
    }

    fn into_game(self) -> Game {
        self.game
    }

    fn account(&mut self) {
        let mut answered = Vec::new();
        for fired in self.game.take::<Fired>() {
            answered.push(fired.tag);
            for pellet in 0..fired.pellets as u16 {
                assert!(
                    self.flying.insert(BulletId { attacker: fired.id.attacker, count: fired.id.count, pellet }),
                    "{fired:?} reuses an id"
                );
            }
        }
        for result in self.game.take::<AttackResolved>() {
            assert!(result.damage.is_finite() && result.damage >= 0.0, "{result:?}");
            answered.extend(result.bullet.is_none().then_some(result.tag));
        }
        for refused in self.game.take::<Refused>() {
            match refused.request {
                Request::Attack(Attack { tag, .. }) | Request::Fire(Fire { tag, .. }) => answered.push(tag),
                Request::Reload(_) => self.open_reloads -= 1,
                Request::Retrieve(_) => self.open_pickups -= 1,
                Request::Impact { .. } => {}
            }
        }
        answered.iter().for_each(|tag| assert!(self.unanswered.remove(tag), "request {tag} was answered twice"));
        for end in self.game.take::<BulletEnded>() {
            assert!(self.flying.remove(&end.bullet), "{end:?} is a second end");
            self.stuck.extend((end.reason == EndReason::Stuck).then_some(end.bullet));
        }
        self.open_reloads -= self.game.take::<Reloading>().len() as i64;
        self.open_pickups -= self.game.take::<Retrieved>().len() as i64;
        macro_rules! discard {
            ($($message:ty),*) => { $(self.game.take::<$message>();)* };
        }
        discard!(Died, SetupError, RulesChanged, BulletImpact, BulletSplash, Blast, BlastImpact, StickyMoved);
    }
}

/// The bytes on the heap at the end of a run, by what frees them.
#[derive(Debug)]
struct Memory {
    /// Their `Local`s, and each query's list of the archetypes that it matches.
    systems: isize,
    /// Components and resources.
    data: isize,
    /// Bevy keeps each combination of components that it has seen, and random meddling goes on finding more.
    archetypes: isize,
    archetype_count: usize,
    leaked: isize,
}

impl Memory {
    fn freed_by_ending(mut game: Game, held_before_start: isize) -> Self {
        let mut world = std::mem::take(game.world_mut());
        drop(game);
        let archetype_count = world.archetypes().len();
        let systems = freed_by(|| drop(world.remove_resource::<Schedules>()));
        let data = freed_by(|| world.clear_all());
        let archetypes = freed_by(|| drop(world));
        Self { systems, data, archetypes, archetype_count, leaked: BYTES_HELD.get() - held_before_start }
    }
}

fn freed_by(free: impl FnOnce()) -> isize {
    let held = BYTES_HELD.get();
    free();
    held - BYTES_HELD.get()
}

fn soak(seed: u64, ticks: usize) -> Memory {
    let held_before_start = BYTES_HELD.get();
    let mut game = Game::from_text(r#"(extends: "hunt")"#);
    game.settings().flight_threads = 1;
    game.insert_resource(CombatLog::with_capacity(50));
    let entities = vec![game.spawn(Combatant::default())];
    let dice = Stream::new(seed, AttackId::default(), "soak");
    let mut soak = Soak {
        game,
        dice,
        entities,
        next_tag: 0,
        unanswered: default(),
        open_reloads: 0,
        open_pickups: 0,
        flying: default(),
        stuck: default(),
    };
    (0..ticks).for_each(|_| soak.tick());
    soak.game.settle();
    soak.account();
    assert_eq!((soak.unanswered.len(), soak.flying.len(), soak.open_reloads, soak.open_pickups), (0, 0, 0, 0));
    let counts = *soak.game.world().resource::<CombatCounts>();
    assert!(
        [counts.attacks, counts.shots, counts.impacts, counts.refusals]
            .iter()
            .all(|&count| count as usize > ticks / 400)
    );
    let memory = Memory::freed_by_ending(soak.into_game(), held_before_start);
    println!("{ticks} ticks: {counts:?}, {memory:?}");
    memory
}

#[test]
fn every_request_has_one_answer_and_every_bullet_one_end() {
    soak(1, 5_000);
}

#[test]
#[ignore = "takes minutes; run it with `cargo --config .ci/optimised.toml test`"]
fn memory_stays_flat_for_a_million_ticks() {
    /// What Bevy's queries spend on remembering one.
    const BYTES_AN_ARCHETYPE: isize = 512;
    // The first run also fills the plugin's bounded caches, and whatever a process sets up once.
    let [early, late] = [100_000, 1_000_000].map(|ticks| soak(2, ticks));
    let allowed = (late.archetype_count - early.archetype_count) as isize * BYTES_AN_ARCHETYPE;
    let growth = (late.systems + late.data) - (early.systems + early.data);
    assert!(growth < allowed, "it grew by {growth} bytes, apart from Bevy's {} for archetypes", late.archetypes);
    assert_eq!(late.leaked, 0);
}
