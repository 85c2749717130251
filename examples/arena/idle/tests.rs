use bevy::prelude::*;
use bevy_hitroll::prelude::*;

use super::{
    fight::{Hunt, Order},
    hero::Hero,
    level::{Foe, Quest, Slot},
    prospect::Prospect,
};
use crate::{
    mode::Mode,
    rolled::{Step, Verdict, tally::Tallies, testing::*},
};

fn quest() -> App {
    let mut app = start(Mode::Idle, |app| _ = app.add_plugins((crate::rolled::logic, super::logic)));
    app.update();
    app
}

fn order(app: &mut App, order: Order) {
    app.world_mut().write_message(order);
    app.update();
}

fn hero(app: &mut App) -> Hero {
    app.world_mut().query::<&Hero>().single(app.world()).unwrap().clone()
}

fn prospect(app: &mut App, name: &str) -> Prospect {
    let monster = named(app, name);
    *app.world().get(monster).unwrap()
}

/// Between fights: trains, keeps fed, readies the style and the gear for the next monster,
/// and fights the furthest one that it expects to outlast.
fn play_well(
    hero: Single<(&Hero, &Health)>,
    monsters: Query<(&Foe, &Health, &Prospect)>,
    hunt: Res<Hunt>,
    quest: Res<Quest>,
    mut orders: MessageWriter<Order>,
) {
    let (hero, health) = *hero;
    if monsters.iter().any(|(_, health, _)| health.fraction() % 1.0 > 0.0) {
        return;
    }
    let (style, list) = match hunt.wins.iter().position(|&wins| wins == 0) {
        Some(0..=2) => (Slot::Melee, ["leather_coat", "steel_sword"]),
        Some(3) => (Slot::Magic, ["frost_staff", "hawk_feather"]),
        Some(4) => (Slot::Ranged, ["yew_bow", "hawk_feather"]),
        _ => (Slot::Melee, ["warded_robe", "runic_greatsword"]),
    };
    let mut list = list.iter().filter_map(|name| quest.shop.iter().position(|item| item.name == *name));
    let purchase = match list.find(|item| !hero.owned.contains(item)) {
        Some(item) if hero.food >= 2 => (hero.gold >= quest.shop[item].price).then_some(Order::Equip(item)),
        _ => hero.can_buy_food(&quest).then_some(Order::BuyFood),
    };
    orders.write_batch(purchase);
    orders.write_batch((hero.style != style).then_some(Order::Adopt(style)));
    orders.write_batch((hero.spare_levels(&quest) > 0).then_some(Order::TrainEvenly));

    let reserve = health.current + f64::from(hero.food) * quest.food.heals / 100.0 * health.max;
    let beatable = |(foe, _, prospect): &(&Foe, &Health, &Prospect)| {
        hunt.is_unlocked(**foe)
            && prospect.damage_taken() < 0.6 * reserve
            && prospect.monster.max_hit < 0.4 * health.max
    };
    let furthest = monsters.iter().filter(beatable).max_by_key(|(foe, ..)| foe.0);
    orders.write(furthest.map_or(Order::Camp, |(&foe, ..)| Order::Fight(foe)));
}

#[test]
fn a_careful_hero_slays_the_dragon_and_hits_as_previewed() {
    let careful = || {
        let mut app = quest();
        app.add_systems(Update, play_well.in_set(Step::Input));
        app
    };
    let app = first_match(careful, |verdict| matches!(verdict, Verdict::Won(_)));
    assert!(app.world().resource::<Hunt>().wins.iter().all(|&wins| wins > 0));
    let tallies = app.world().resource::<Tallies>();
    assert_previews_held(tallies.player, 100);
    assert_previews_held(tallies.enemy, 100);
}

#[test]
fn a_hero_who_is_left_alone_falls() {
    let mut app = quest();
    order(&mut app, Order::Fight(Foe(0)));
    assert_eq!(play_out(&mut app), Verdict::Lost("The hero fell with no food left.".into()));
    assert!(app.world().resource::<Hunt>().wins[0] > 1);
}

#[test]
fn the_clock_waits_in_camp_and_locked_monsters_and_dear_gear_are_refused() {
    let mut app = quest();
    order(&mut app, Order::Fight(Foe(1)));
    order(&mut app, Order::Equip(1));
    order(&mut app, Order::Train("attack", 99));
    let hero = hero(&mut app);
    assert_eq!((hero.gold, hero.worn[&Slot::Melee], hero.level("attack")), (30, 0, 6));
    let hunt = app.world().resource::<Hunt>();
    assert_eq!((hunt.foe, hunt.seconds_left), (None, 720.0));
}

#[test]
fn style_and_edits_to_the_rules_change_the_odds() {
    let mut app = quest();
    // Accuracy (6 + 9) x (12 + 64), against evasion (40 + 9) x (110 + 64).
    assert!((prospect(&mut app, "Iron golem").hero.chance - 100.0 * 1140.0 / (2.0 * 8526.0)).abs() < 1e-9);

    // The ten levels of Attack and Strength move to Magic: (11 + 9) x (4 + 64), against (14 + 9) x 64.
    order(&mut app, Order::Adopt(Slot::Magic));
    let magic = prospect(&mut app, "Iron golem").hero;
    assert!((magic.chance - 100.0 * 1360.0 / (2.0 * 1472.0)).abs() < 1e-9);
    assert_eq!(magic.max_hit, 40.0);

    edit_rules(&mut app, r#""attacker.spell_max_hit": 40"#, r#""attacker.spell_max_hit": 77"#);
    app.update();
    assert_eq!(prospect(&mut app, "Iron golem").hero.max_hit, 77.0);
}

#[test]
fn mistakes_in_the_level_are_named() {
    for (from, to, expected) in [
        (r#""yew_bow""#, r#""yew_bo""#, "did you mean `yew_bow`?"),
        ("slot: Magic, price: 0", "slot: Magic, price: 5", "no free magic weapon"),
        (r#""accuracy_prayer""#, r#""acuracy_prayer""#, "did you mean `accuracy_prayer`?"),
        (r#""damage_reduction": 5"#, r#""damage_reduction": 500"#, "target.damage_reduction"),
    ] {
        let errors = level_errors::<Quest>(from, to);
        assert!(errors.contains(expected), "{errors}");
    }
}
