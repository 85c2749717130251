use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_hitroll::prelude::*;

use super::{
    level::{Fighter, Fort, Sector},
    round::{Order, Phase, Siege},
    volley::Field,
};
use crate::{
    mode::Mode,
    rolled::{
        PLAYER, Step, Verdict,
        board::{Board, distance},
        tally::Tallies,
        testing::*,
    },
};

fn siege() -> App {
    start(Mode::Fort, |app| _ = app.add_plugins((crate::rolled::logic, super::logic)))
}

/// Sends whoever has nothing to shoot at to the wall that faces the latest wave, and fights the round.
fn redeploy(siege: Res<Siege>, mut field: Field, mut orders: MessageWriter<Order>) {
    if siege.phase != Phase::Orders {
        return;
    }
    if let Some(wave) = field.fort.waves.iter().rfind(|wave| wave.round <= siege.round).map(|wave| wave.at) {
        let post = field.board.all(Sector::Wall).min_by_key(|&tile| (10.0 * distance(tile, wave)) as u32).unwrap();
        let units = field.units();
        let garrison = units.iter().filter(|unit| unit.team == PLAYER && distance(unit.fighter.tile, post) > 6.0);
        let idle = garrison.filter(|&&unit| field.target(unit, &units, siege.focus).is_none());
        orders.write(Order::Post(idle.map(|unit| unit.entity).collect(), post));
    }
    orders.write(Order::Fight);
}

fn stand_fast(mut orders: MessageWriter<Order>) {
    orders.write(Order::Fight);
}

fn fight_round(app: &mut App) {
    app.world_mut().write_message(Order::Fight);
    app.update();
    while app.world().resource::<Siege>().phase != Phase::Orders {
        app.update();
    }
}

fn under<M>(commander: impl IntoSystem<(), (), M> + Copy) -> impl FnMut() -> App {
    move || {
        let mut app = siege();
        app.add_systems(Update, commander.in_set(Step::Input));
        app
    }
}

#[test]
fn a_garrison_that_meets_each_wave_wins_and_hits_as_previewed() {
    let mut app = first_match(under(redeploy), |verdict| matches!(verdict, Verdict::Won(_)));
    let mut fallen = app.world_mut().query_filtered::<&Team, With<Dead>>();
    assert_eq!(fallen.iter(app.world()).filter(|&&team| team != PLAYER).count(), 16 + 17 + 19);
    let tallies = app.world().resource::<Tallies>();
    for tally in [tallies.player, tallies.enemy] {
        assert_previews_held(tally, 80);
        assert!(tally.dodges > 0 && tally.hits + tally.dodges < tally.attacks, "{tally:?}");
    }
    assert_eq!(app.world().resource::<CombatCounts>().refusals, 0);
}

#[test]
fn a_garrison_that_stays_put_loses_the_flag() {
    let app = first_match(under(stand_fast), |verdict| matches!(verdict, Verdict::Lost(why) if why.contains("flag")));
    assert!(app.world().resource::<Siege>().hauled >= 12);
}

#[test]
fn a_party_lines_the_wall_that_it_is_sent_to_and_holds_its_fire() {
    let mut app = siege();
    edit_rules(&mut app, r#""range": 7"#, r#""range": 60"#);
    edit_rules(&mut app, r#""range": 9"#, r#""range": 60"#);
    let mut fighters = app.world_mut().query::<(Entity, &Team, &Fighter)>();
    let garrison: Vec<_> =
        fighters.iter(app.world()).filter(|(_, team, _)| **team == PLAYER).map(|(entity, ..)| entity).collect();
    app.world_mut().write_message(Order::Post(garrison.clone(), [10, 6]));
    app.update();

    let posts: std::collections::BTreeMap<_, _> = fighters
        .iter_many(app.world(), &garrison)
        .matched()
        .map(|(_, _, fighter)| (fighter.tile, fighter.post))
        .collect();
    assert_eq!(posts.len(), garrison.len(), "no two share a tile");
    let board = app.world().resource::<Board<Sector>>();
    assert!(posts.keys().all(|&tile| matches!(board.get(tile), Some(Sector::Wall | Sector::Tower)) && tile[0] < 15));
    let unmoved = posts.iter().filter(|(tile, post)| tile == post).count();
    fight_round(&mut app);
    assert!((1..garrison.len()).contains(&unmoved));
    assert_eq!(app.world().resource::<Tallies>().player.attacks as usize, unmoved);
}

#[test]
fn a_tower_adds_reach_and_a_cot_heals() {
    let mut app = siege();
    let reaches = |mut field: Field| {
        let trooper = field.units()[4];
        [[12, 4], [10, 4], [10, 1]].map(|tile| field.figure(trooper.moved(tile), "reach"))
    };
    assert_eq!(app.world_mut().run_system_once(reaches).unwrap(), [7.0, 8.0, 9.0]);

    let trooper = named(&mut app, "Trooper 5");
    app.world_mut().get_mut::<Health>(trooper).unwrap().current = 100.0;
    app.world_mut().write_message(Order::Post(vec![trooper], [12, 2]));
    fight_round(&mut app);
    assert_eq!(app.world().get::<Health>(trooper).unwrap().current, 350.0);
}

#[test]
fn mistakes_in_the_level_are_named() {
    for (from, to, expected) in [
        (r#""rustler": 1"#, r#""rusler": 1"#, "did you mean `rustler`?"),
        (r#""rustler": 1"#, r#""rustler": 400000000"#, "from 1 to 300 fighters"),
        ("at: (10, 1)", "at: (0, 0)", "not a tile of the fort"),
        ("round: 1,", "round: 0,", "from 1 to 999"),
    ] {
        let errors = level_errors::<Fort>(from, to);
        assert!(errors.contains(expected), "{errors}");
    }
}
