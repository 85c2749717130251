use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_hitroll::prelude::*;

use super::{
    ai,
    level::{Ground, Raid},
    soldier::{Action, Posture, Soldier, TORSO},
    tactics::{Hindrance, Tactics},
    turn::{self, Battle, Order, Reply},
};
use crate::{
    mode::Mode,
    rolled::{
        PLAYER, Step, Verdict,
        board::{Board, Tile},
        tally::Tallies,
        testing::*,
        underway,
    },
};

fn raid() -> App {
    start(Mode::Skirmish, |app| _ = app.add_plugins((crate::rolled::logic, super::logic)))
}

fn put(app: &mut App, name: &str, tile: Tile) -> Entity {
    let entity = named(app, name);
    let position = app.world().resource::<Board<Ground>>().position(tile);
    app.world_mut().get_mut::<Soldier>(entity).unwrap().tile = tile;
    app.world_mut().entity_mut(entity).insert(Transform::from_translation(position));
    app.update();
    entity
}

fn order(app: &mut App, soldier: Entity, action: Action) -> Result<Action, Hindrance> {
    app.world_mut().write_message(Order::Act(soldier, action));
    app.update();
    app.world_mut().resource_mut::<Messages<Reply>>().drain().last().unwrap().result
}

fn terms(app: &mut App, attacker: Entity, target: Entity) -> Result<Vec<(String, f64)>, Hindrance> {
    let preview = move |mut tactics: Tactics| -> Result<_, Hindrance> {
        let (attacker, target) = (tactics.unit(attacker).unwrap(), tactics.unit(target).unwrap());
        let explanation = tactics.shot(attacker, target, TORSO)?.explain()?;
        Ok(explanation
            .value("hit_chance")
            .unwrap()
            .active_terms()
            .map(|term| (term.name.clone(), term.value))
            .collect())
    };
    app.world_mut().run_system_once(preview).unwrap()
}

fn term(app: &mut App, attacker: Entity, target: Entity, name: &str) -> Option<f64> {
    terms(app, attacker, target).unwrap().into_iter().find(|(known, _)| known == name).map(|(_, value)| value)
}

#[test]
fn a_raid_between_two_ais_ends_and_hits_as_previewed() {
    let mut app = raid();
    let squad = ai::command(PLAYER).after(turn::judge).before(turn::obey).run_if(underway(Mode::Skirmish));
    app.add_systems(Update, squad.in_set(Step::Play));
    let verdict = play_out(&mut app);

    let mut living = app.world_mut().query_filtered::<&Team, Without<Dead>>();
    let raiders = living.iter(app.world()).filter(|&&team| team != PLAYER).count();
    assert_eq!(matches!(verdict, Verdict::Won(_)), raiders == 0, "{verdict:?}");
    let tallies = app.world().resource::<Tallies>();
    assert_previews_held(tallies.player, 12);
    assert_previews_held(tallies.enemy, 12);
    assert_eq!(app.world().resource::<CombatCounts>().refusals, 0);
}

#[test]
fn a_squad_that_only_waits_loses() {
    let mut app = raid();
    let wait = |battle: Res<Battle>, mut orders: MessageWriter<Order>| {
        orders.write_batch((battle.side == PLAYER && battle.pause == 0.0).then_some(Order::EndTurn));
    };
    app.add_systems(Update, wait.in_set(Step::Input));
    assert!(matches!(play_out(&mut app), Verdict::Lost(_)));
    assert!(app.world().resource::<Tallies>().enemy.hits > 0);
}

#[test]
fn cover_height_darkness_and_walls_come_from_the_map() {
    let mut app = raid();
    let (sergeant, raider) = (put(&mut app, "Sergeant", [9, 8]), named(&mut app, "Raider"));
    assert_eq!(term(&mut app, sergeant, raider, "cover"), Some(-25.0));
    put(&mut app, "Sergeant", [14, 5]);
    assert_eq!(term(&mut app, sergeant, raider, "cover"), None, "the crate is no help from the flank");

    put(&mut app, "Sergeant", [2, 3]);
    put(&mut app, "Raider", [2, 13]);
    assert_eq!(term(&mut app, sergeant, raider, "height"), Some(15.0));
    // Perception 7 reaches 14 tiles by day, and 6.3 by moonlight. Each of the other 3.7 costs 5.
    assert!((term(&mut app, sergeant, raider, "range").unwrap() + 18.5).abs() < 1e-4);

    put(&mut app, "Sergeant", [5, 10]);
    put(&mut app, "Raider", [8, 10]);
    assert_eq!(terms(&mut app, sergeant, raider), Err(Hindrance::NoSight));
}

#[test]
fn lying_behind_a_crate_hides_a_soldier() {
    let mut app = raid();
    let (sergeant, raider) = (named(&mut app, "Sergeant"), put(&mut app, "Raider", [7, 6]));
    order(&mut app, sergeant, Action::Take(Posture::Crouching)).unwrap();
    assert_eq!(term(&mut app, raider, sergeant, "hunkered"), Some(-10.0));
    order(&mut app, sergeant, Action::Take(Posture::Prone)).unwrap();
    assert_eq!(terms(&mut app, raider, sergeant), Err(Hindrance::NoSight));
}

#[test]
fn injuries_cost_aim_and_ground_until_they_are_treated() {
    let mut app = raid();
    let (scout, raider) = (put(&mut app, "Scout", [0, 5]), put(&mut app, "Raider", [0, 13]));
    app.world_mut().entity_mut(scout).insert(Injuries::new(["broken_leg", "blinded"]));
    assert_eq!(term(&mut app, scout, raider, "injuries"), Some(-50.0));
    assert_eq!(order(&mut app, scout, Action::Move([0, 11])), Err(Hindrance::Points { needed: 12, left: 10 }));

    order(&mut app, scout, Action::FirstAid).unwrap();
    assert_eq!(term(&mut app, scout, raider, "injuries"), None);
    order(&mut app, scout, Action::Move([0, 11])).unwrap();
    assert_eq!(order(&mut app, scout, Action::FirstAid), Err(Hindrance::NoKit));
}

#[test]
fn an_edit_to_the_rules_changes_the_next_shot() {
    let mut app = raid();
    let (sergeant, target) = (put(&mut app, "Sergeant", [12, 4]), named(&mut app, "Sentry"));
    edit_rules(&mut app, r#""min_damage": 13, "max_damage": 19"#, r#""min_damage": 500, "max_damage": 500"#);
    edit_rules(&mut app, r#""height_bonus": 15"#, r#""min_chance": 100, "max_chance": 100"#);
    order(&mut app, sergeant, Action::Attack { target, aim: TORSO }).unwrap();
    assert!(app.world().entity(target).contains::<Dead>());
}

#[test]
fn mistakes_in_the_level_are_named() {
    for (from, to, expected) in [
        (r#"actor: "brute""#, r#"actor: "brut""#, "did you mean `brute`?"),
        ("at: (2, 6)", "at: (3, 6)", "this tile is blocked"),
        ("at: (2, 6)", "at: (-1, 900)", "off the map"),
        ("..x........x", "..x..é.....x", "`é` is not a tile"),
        ("..x........x", "..x", "this row has 15 tiles, and the first has 24"),
        ("moonlight: 0.45", "moonlight: 4", "from 0 to 1"),
    ] {
        let errors = level_errors::<Raid>(from, to);
        assert!(errors.contains(expected), "{errors}");
    }
}
