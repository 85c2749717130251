//! The balance tables, against arithmetic and against bullets that really fly.

use hitroll::{RuleSet, Source, analysis::Setup};
use hitroll_ballistics::{scene::Scene, tables};

fn hunt() -> RuleSet {
    RuleSet::preset("hunt").unwrap()
}

#[test]
fn shots_to_kill_follow_falloff_zone_and_pellets() {
    let rows = tables::kills(&hunt(), &Setup::default().with_health(150.0), &[5.0, 50.0, 300.0]).unwrap();
    let row = |weapon: &str, zone: &str| rows.iter().find(|row| row.weapon == weapon && row.zone == zone).unwrap();
    // 110, then x 0.58 and x 0.22.
    assert_eq!(row("winfield", "chest").shots, [Some(2), Some(3), Some(7)]);
    assert_eq!(row("shotgun", "chest").damage, [Some(216.0), None, None]);
    assert_eq!(row("mosin", "leg").reach[..2], [None, None], "136 x 0.538 is just under half of 150");
    // From 0.43 at 40 m, nitro loses 0.006 a metre; a blast loses a sixth.
    assert!((row("nitro", "chest").reach[0].unwrap() - (40.0 + (0.43 - 150.0 / 364.0) / 0.006)).abs() < 1e-4);
    assert!((row("sticky_bomb", "none").reach[0].unwrap() - 3.0).abs() < 1e-4);
    assert_eq!(row("mosin", "head").reach[0], Some(300.0));
    assert!((row("knife", "head").reach[0].unwrap() - 20.0 * 20.0 / 9.81).abs() < 0.01, "as far as it can be thrown");
}

#[test]
fn a_wall_just_thinner_than_the_table_says_is_passed_and_one_just_thicker_is_not() {
    let passes = |ammo: &str, material: &str, depth: f64| {
        let wall =
            format!(r#"(name: "wall", material: "{material}", shape: Box(size: (9, 9, {depth})), at: (0, 0, -2))"#);
        let shot = format!(r#"(ammo: "{ammo}", damage: 1, from: (0, 0, 0), toward: (0, 0, -1))"#);
        let source = Source::new("wall.ron", format!(r#"(rules: "hunt", solids: [{wall}], shots: [{shot}])"#));
        Scene::parse(source, RuleSet::open).unwrap().run().unwrap().shots[0].impacts[0].penetrated
    };
    for row in tables::penetration(&hunt()) {
        for (material, depth) in &row.depths {
            assert!(*depth == 0.0 || passes(&row.ammo, material, depth * 0.98), "{} in {material}", row.ammo);
            assert!(!passes(&row.ammo, material, (depth * 1.02).max(0.0003)), "{} in {material}", row.ammo);
        }
    }
}

#[test]
fn a_hold_is_the_targets_travel_and_the_projectiles_drop() {
    let rules = hunt();
    let hold = |ammo, distance| tables::hold(rules.ammo(ammo).unwrap().1, distance, 4.5);
    for (ammo, ahead) in [("long", 0.5625), ("medium", 0.9), ("compact", 1.2)] {
        assert!((hold(ammo, 100.0).unwrap().ahead - ahead).abs() < 1e-3);
    }
    assert!((hold("bolt", 50.0).unwrap().above - 9.81 / 2.0 * 0.25).abs() < 0.01);
    assert_eq!(hold("shotgun", 50.0), None);
}
