//! The same fight gives the same results, whatever else differs.

use std::fmt::Write;

use bevy::{
    ecs::entity::{EntityHashMap, MapEntities},
    prelude::*,
};
use bevy_hitroll::{hitroll::random::Stream, prelude::*};

use crate::support::*;

const FIGHTERS: usize = 48;
const WALLS: usize = 150;
const TICKS: u64 = 400;
const WEAPONS: [&str; 6] = ["winfield", "shotgun", "mosin", "crossbow", "shotgun", "sticky_bomb"];
/// Change it only with a change that is meant to alter results, and say so in the changelog.
const BATTLE_HASH: u64 = 0x961a_8a24_080d_f42e;

const RULES: &str = r#"(
    extends: "hunt",
    rolls: {"graze": Chance(percent: 20)},
    terms: {"damage": {"graze": "if graze then 0.5 else 1"}},
    ammo: {"sticky_bomb": (fuse: 1.5)},
    materials: {"metal": (ricochet: (angle: 20, speed_kept: 0.6))},
)"#;

#[derive(Clone, Copy)]
enum Order {
    Forward,
    Reverse,
}

/// Rolled attacks and bullets among moving, animated fighters, all a function of the tick's number.
struct Battle {
    game: Game,
    /// Each fighter, its arm and its sidearm.
    fighters: Vec<[Entity; 3]>,
    walls: Vec<Entity>,
    log: String,
}

fn dice(index: usize, tick: u64) -> impl FnMut(f32) -> f32 {
    let mut stream = Stream::new(11, AttackId { attacker: index as u64, count: tick }, "battle");
    move |size| (stream.unit() as f32 * 2.0 - 1.0) * size
}

/// Made with no sine, which differs between platforms.
fn turn(amount: f32) -> Quat {
    Quat::from_xyzw(0.0, amount, 0.0, (1.0 - amount * amount).sqrt())
}

fn place(index: usize, tick: u64) -> Transform {
    let mut roll = dice(index, 0);
    let (home, stride) = (Vec3::new(roll(25.0), 0.0, roll(25.0)), Vec3::new(roll(3.0), 0.0, roll(3.0)));
    let swing = ((tick + 7 * index as u64) % 128).abs_diff(64) as f32 / 64.0;
    Transform::from_translation(home + stride * swing).with_rotation(turn(swing * 0.9))
}

impl Battle {
    fn new(order: Order, threads: usize) -> Self {
        let mut game = Game::with(HitrollPlugin::default().seed(5).attacks_in(FixedLast), 64.0);
        game.settings().flight_threads = threads;
        let mut rulebook = game.world_mut().resource_mut::<Rulebook>();
        rulebook.set_text("battle.ron", RULES).unwrap();
        rulebook.set_default("battle.ron");
        let mut battle = Self {
            game,
            fighters: vec![[Entity::PLACEHOLDER; 3]; FIGHTERS],
            walls: vec![Entity::PLACEHOLDER; WALLS],
            log: String::new(),
        };
        let mut indices: Vec<_> = (0..FIGHTERS + WALLS).collect();
        if matches!(order, Order::Reverse) {
            indices.reverse();
        }
        for index in indices {
            match index.checked_sub(FIGHTERS) {
                Some(wall) => battle.walls[wall] = battle.spawn_wall(wall),
                None => battle.fighters[index] = battle.spawn_fighter(index),
            }
        }
        battle
    }

    fn spawn_wall(&mut self, index: usize) -> Entity {
        let mut roll = dice(1000 + index, 0);
        let (shape, material, place) = match index {
            0 => (Cuboid::new(400.0, 1.0, 400.0), "stone", at(0.0, -0.5, 0.0)),
            1 => (Cuboid::new(10.0, 3.0, 10.0), "water", at(5.0, 0.0, 5.0)),
            _ => (
                Cuboid::new(2.0, 2.5, 0.05 + roll(0.04)),
                ["wood", "wood", "brick", "metal"][index % 4],
                at(roll(30.0), 1.2, roll(30.0)).with_rotation(turn(roll(1.0))),
            ),
        };
        self.game.spawn((Solid::new(shape), Surface::new(material), place))
    }

    fn spawn_fighter(&mut self, index: usize) -> [Entity; 3] {
        let stats = (
            Skill::new("small_guns", 60 + index as i32),
            Stats::new("critical_chance", 20).and("perception", 12),
            ArmorClass(5.0),
        );
        let weapon = Weapon::new(WEAPONS[index % WEAPONS.len()]).with_interval(0.07).with_magazine(20, 0.3);
        let fighter = self.game.spawn((
            Name::new(format!("fighter {index}")),
            Team(index as u32 % 3),
            Health::new(4000),
            Body::new("hunter"),
            stats,
            weapon,
            place(index, 0),
        ));
        let arm = self.game.spawn((Hitbox::new("arm", Capsule3d::new(0.06, 0.5)), at(0.5, 1.4, 0.0), ChildOf(fighter)));
        [
            fighter,
            arm,
            self.game
                .spawn((Weapon::default().with_skill("small_guns").with_interval(0.2), Rules::new("fallout_tactics"))),
        ]
    }

    fn pose(&mut self, tick: u64) {
        for (index, &[fighter, arm, _]) in self.fighters.iter().enumerate() {
            *self.game.get_mut(fighter) = place(index, tick);
            self.game.get_mut::<Transform>(arm).translation.y = 1.0 + (tick % 32) as f32 / 40.0;
        }
        self.game.get_mut::<Transform>(self.walls[2]).rotation = turn((tick % 100) as f32 / 110.0);
    }

    fn request(&mut self, tick: u64) {
        for (index, &[fighter, _, sidearm]) in self.fighters.iter().enumerate() {
            let mut roll = dice(index, tick + 1);
            let foe = (index + 1 + (tick / 16) as usize) % FIGHTERS;
            let [from, to] = [index, foe].map(|index| place(index, tick).translation + Vec3::Y * 1.3);
            let lag = f64::from(roll(0.15).abs());
            self.game.send(Fire::new(fighter, from, to + Vec3::new(roll(0.4), roll(0.4), 0.1) - from).lag(lag));
            if (tick + index as u64).is_multiple_of(8) {
                self.game.send(
                    Attack::new(fighter, self.fighters[foe][0])
                        .using(sidearm)
                        .with("aim", ["arms", "head", "legs"][index % 3]),
                );
            }
            // A tick is shared among threads only when thousands of bullets are in flight.
            if tick == TICKS / 2 - 2 && index < 8 {
                let cannon = self.game.spawn(Weapon::new("mosin").with_pellets(1000, 25.0));
                self.game
                    .send(Fire::new(fighter, from + Vec3::Y * 30.0, to - from - Vec3::Y * 30.0).using(cannon).lag(lag));
            }
            if self.game.get::<WeaponState>(fighter).rounds() == Some(0) {
                self.game.send(Reload::new(fighter));
            }
            if tick.is_multiple_of(100) {
                self.game.get_mut::<Health>(fighter).heal(1000.0);
            }
        }
    }

    fn play(&mut self, ticks: std::ops::Range<u64>) {
        for tick in ticks {
            self.pose(tick + 1);
            self.request(tick);
            self.game.tick();
            self.write_log();
        }
    }

    fn write_log(&mut self) {
        let everyone: Vec<_> =
            self.fighters.iter().map(|fighter| fighter[0]).chain(self.walls.iter().copied()).collect();
        let number = |entity| everyone.iter().position(|&known| known == entity);
        for result in self.game.take::<AttackResolved>() {
            let (attacker, target) = (number(result.attacker), number(result.target));
            let injuries: Vec<_> = result.injuries().collect();
            writeln!(
                self.log,
                "{:?} {attacker:?} {target:?} {} {injuries:?} {}",
                result.id, result.damage, result.killed
            )
            .unwrap();
        }
        for impact in self.game.take::<BulletImpact>() {
            writeln!(
                self.log,
                "{:?} {:?} {} {} {:?}",
                impact.bullet,
                number(impact.entity),
                impact.point,
                impact.thickness,
                impact.passage
            )
            .unwrap();
        }
        for end in self.game.take::<BulletEnded>() {
            writeln!(self.log, "{:?} {:?} {}", end.bullet, end.reason, end.point).unwrap();
        }
        assert!(self.game.take::<Refused>().iter().all(|refused| !refused.reason.is_mistake()));
    }

    fn entities(&self) -> impl Iterator<Item = Entity> {
        self.fighters.iter().flatten().chain(&self.walls).copied()
    }

    #[track_caller]
    fn assert_pinned(&self) {
        let hash = self
            .log
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
        assert_eq!(hash, BATTLE_HASH, "the battle's hash is {hash:#x}, over {} lines", self.log.lines().count());
    }
}

#[test]
fn a_long_battle_has_a_pinned_hash() {
    let mut battle = Battle::new(Order::Forward, 1);
    battle.play(0..TICKS);
    for sign in ["Penetrated", "Ricocheted", "Stuck", "Spent", "Range", "concussed", "true"] {
        assert!(battle.log.contains(sign), "the battle has no {sign}");
    }
    assert!(!battle.game.take::<Blast>().is_empty());
    battle.assert_pinned();
}

#[test]
fn spawn_order_and_threads_do_not_change_it() {
    let mut battle = Battle::new(Order::Reverse, 4);
    battle.play(0..TICKS);
    battle.assert_pinned();
}

#[test]
fn a_save_in_mid_flight_loaded_into_another_app_does_not_change_it() {
    let mut first = Battle::new(Order::Forward, 1);
    first.play(0..TICKS / 2);
    assert!(first.game.ballistics().in_flight() > 5000);
    let text = ron::to_string(&CombatSave::capture(first.game.world())).unwrap();

    let mut second = Battle::new(Order::Reverse, 4);
    second.game.settings().seed = 999;
    second.pose(TICKS / 2);
    let mut save: CombatSave = ron::from_str(&text).unwrap();
    save.map_entities(&mut first.entities().zip(second.entities()).collect::<EntityHashMap<_>>());
    save.restore(second.game.world_mut());
    second.log = first.log;
    second.play(TICKS / 2..TICKS);
    second.assert_pinned();
}

#[test]
fn rolling_back_does_not_change_it() {
    let mut battle = Battle::new(Order::Forward, 4);
    for start in (0..TICKS).step_by(50) {
        let (save, logged) = (CombatSave::capture(battle.game.world()), battle.log.len());
        battle.play(start + 1000..start + 1008);
        battle.log.truncate(logged);
        battle.pose(start);
        save.restore(battle.game.world_mut());
        battle.play(start..start + 50);
    }
    battle.assert_pinned();
}

/// Four named brawlers, and the log of a range of their attacks on each other.
fn brawl(game: &mut Game, brawlers: &[Entity], attacks: std::ops::Range<usize>) -> Vec<(AttackId, Outcome, f64)> {
    for index in attacks {
        game.send(Attack::new(brawlers[index % 4], brawlers[(index + 1) % 4]).with("aim", "arms"));
        index.is_multiple_of(7).then(|| game.tick());
    }
    game.tick();
    game.take::<AttackResolved>().iter().map(|result| (result.id, result.outcome, result.damage)).collect()
}

fn brawlers(order: Order) -> (Game, Vec<Entity>) {
    let mut game = Game::with(HitrollPlugin::new("fallout_tactics").seed(9), 64.0);
    let mut names = ["a", "b", "c", "d"];
    matches!(order, Order::Reverse).then(|| names.reverse());
    let mut brawlers = names.map(|name| (name, game.spawn((Name::new(name), Health::new(9000)))));
    brawlers.sort_by_key(|&(name, _)| name);
    (game, brawlers.map(|(_, entity)| entity).into())
}

#[test]
fn previews_spawn_order_and_a_save_change_no_roll() {
    let (mut plain, all) = brawlers(Order::Forward);
    let expected = brawl(&mut plain, &all, 0..800);
    assert_eq!(expected.len(), 800);

    let (mut busy, before) = brawlers(Order::Reverse);
    (0..500).for_each(|index| _ = busy.chance(&Attack::new(before[index % 4], before[0])));
    assert_eq!(brawl(&mut busy, &before, 0..400), expected[..400]);
    // A request that has yet to be answered is part of a save.
    busy.send(Attack::new(before[0], before[1]).with("aim", "arms"));
    let mut save: CombatSave =
        serde_json::from_str(&serde_json::to_string(&CombatSave::capture(busy.world())).unwrap()).unwrap();

    let (mut loaded, after) = brawlers(Order::Forward);
    save.map_entities(&mut before.into_iter().zip(after.clone()).collect::<EntityHashMap<_>>());
    save.restore(loaded.world_mut());
    assert_eq!(brawl(&mut loaded, &after, 401..800), expected[400..]);
}

#[test]
fn a_namesake_that_inherits_an_id_does_not_repeat_its_rolls() {
    let ways_to_free_an_id: [fn(&mut Game, Entity); 3] = [
        |game, goblin| game.entity(goblin).despawn(),
        |game, goblin| _ = game.entity(goblin).insert(CombatId(goblin.to_bits())),
        |game, goblin| {
            let save = CombatSave::capture(game.world());
            game.entity(goblin).despawn();
            save.restore(game.world_mut());
        },
    ];
    for free_the_id in ways_to_free_an_id {
        let mut game = Game::new("melvor");
        let target = game.spawn(Combatant::default());
        let [first, second] = [(); 2].map(|()| {
            let goblin = game.spawn((Name::new("goblin"), Combatant::default()));
            let id = game.attack(Attack::new(goblin, target)).unwrap().id;
            free_the_id(&mut game, goblin);
            id
        });
        assert_eq!(first.attacker, second.attacker);
        assert_ne!(first.count, second.count);
    }
}

#[test]
fn a_repeated_id_is_reported() {
    let mut game = Game::new("melvor");
    let twins = [(); 2].map(|()| game.spawn((CombatId(7), Combatant::default())));
    game.tick();
    assert_says(game.one::<SetupError>().message, "CombatId(7)");
    assert_ne!(game.get::<Combatant>(twins[0]).next_attack(), game.get::<Combatant>(twins[1]).next_attack());
}
