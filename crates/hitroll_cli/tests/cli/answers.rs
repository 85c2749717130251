//! What each command answers.

use serde_json::{Value, json};

use crate::{Desk, PLANK, assert_near};

#[test]
fn explain_gives_every_value_with_its_terms() {
    let settings = "--set attacker.skill=100 --set AIM=Head --set attacker.left_arm_injured=true \
        --set target.armor_class=15 --set height_advantage=2 --set distance=20 --set attacker.perception=8";
    let explained = Desk::new().json(&format!("explain fallout_tactics {settings}"));
    assert_eq!(explained["values"]["hit_chance"], 37.0);
    let terms = explained["terms"]["hit_chance"].as_array().unwrap();
    assert_eq!(terms[0], json!({"name": "skill", "value": 100.0}));
    assert_eq!(terms.iter().map(|term| term["value"].as_f64().unwrap()).sum::<f64>(), 37.0);
    // 10 to 20, doubled on the tenth of hits that are critical.
    assert_eq!(
        (&explained["rolled"]["damage"]["min"], &explained["rolled"]["damage"]["max"]),
        (&json!(10.0), &json!(40.0))
    );
    assert_near(&explained["values"]["damage"], 16.5, 1e-9);
}

#[test]
fn explain_gives_a_bullets_damage_as_a_product() {
    let explained = Desk::new().json("explain hunt --set ammo=long --set objects_passed=3");
    assert_eq!(explained["values"]["damage"], 49.0);
    assert_eq!(explained["terms"]["damage"][2], json!({"name": "penetration", "value": 0.49}));
}

#[test]
fn explain_still_answers_when_there_are_no_odds() {
    let desk = Desk::new();
    desk.write("preview.ron", r#"(values: {"hit_chance": 40})"#);
    assert_eq!(desk.json("explain preview.ron")["values"]["hit_chance"], 40.0);
    assert!(desk.text("explain melvor --set max_hit=100000000").contains("No odds"));
}

#[test]
fn ttk_is_exact_and_null_if_it_never_kills() {
    let desk = Desk::new();
    let kill = desk.json("ttk melvor --health 10 --set max_hit=4");
    assert_near(&kill["mean_attacks"], 8.798, 5e-4);
    // Three hits in a row, of which 10 of the 64 ways make 10 or more.
    assert_eq!(kill["distribution"][0]["attacks"], 3);
    assert_near(&kill["distribution"][0]["chance"], 100.0 / 8.0 * 10.0 / 64.0, 1e-9);
    assert_near(&kill["dps"], 1.25 / 2.4, 1e-12);
    let never = "ttk melvor --health 10 --set target.damage_reduction=100";
    assert_eq!(desk.json(never)["mean_attacks"], Value::Null);
    assert!(desk.text(&format!("{never} --csv - --svg never.svg")).starts_with("attacks,"));
}

#[test]
fn ttk_simulates_what_injuries_change() {
    let kill = Desk::new().json("ttk fallout_tactics --health 100 --set aim=legs --set attacker.critical_chance=50");
    assert!(kill["simulated"]["attacks"]["high"].as_f64() < kill["mean_attacks"].as_f64(), "a broken leg is +20");
}

#[test]
fn sweep_takes_ranges_lists_and_options() {
    let desk = Desk::new();
    let csv = desk.text("sweep fallout_tactics --vary distance=10..20:5 --show hit_chance,reach --csv -");
    assert_eq!(csv, "distance,hit_chance,reach\n10,50,10\n15,30,10\n20,10,10\n");
    let grid = desk.json("sweep d20.ron --vary target.armor_class=10,20 --vary advantage --show hit_chance");
    assert_eq!(grid["values"]["hit_chance"], json!([80.0, 96.0, 30.0, 51.0]));
    assert!(desk.run("sweep melvor --vary attacker.prayer=1..3 --show dps").stderr.contains("warning: nothing"));
}

#[test]
fn shoot_gives_the_fixed_fields() {
    let desk = Desk::new();
    desk.write("plank.ron", PLANK);
    let shot = &desk.json("shoot plank.ron")["shots"][0];
    let impact = &shot["impacts"][0];
    assert_eq!(
        [&impact["target"], &impact["zone"], &impact["penetrated"]],
        [&json!("plank"), &Value::Null, &json!(true)]
    );
    for (field, expected) in [("distance", 5.99), ("time", 0.007_487_5), ("thickness", 0.02), ("damage", 100.0)] {
        assert_near(&impact[field], expected, 1e-6);
    }
    assert_eq!((&shot["rewind"], &shot["end"]["reason"]), (&json!(0.0), &json!("range")));
    assert!(desk.text("shoot plank.ron").contains("passes through   plank (wood)"));
}

#[test]
fn a_duel_repeats_under_its_seed() {
    let desk = Desk::new();
    let wins = |seed| {
        desk.json(&format!("duel graze.ron knight brute --fights 300 --seed {seed}"))["duels"][0]["wins"].clone()
    };
    assert_eq!(wins(1), wins(1));
    assert_ne!(wins(1), wins(2));
    assert_eq!(desk.json("duel d20.ron --fights 10")["duels"].as_array().unwrap().len(), 4 * 3);
}

#[test]
fn diff_reports_the_ranges_that_moved() {
    let desk = Desk::new();
    desk.write("new.ron", r#"(extends: "hunt", weapons: {"mosin": (stats: {"damage": 150})})"#);
    let shift = &desk.json("diff hunt new.ron")["bullets"][0];
    assert_eq!([&shift["of"], &shift["before"]], [&json!("mosin, chest"), &Value::Null]);
    assert_near(&shift["after"], 40.0, 1e-4);
    assert!(desk.text("diff the_west the_west").contains("The rules are the same."));
}

#[test]
fn a_report_is_one_file_for_any_rules() {
    let desk = Desk::new();
    desk.write("preview.ron", r#"(values: {"hit_chance": 40})"#);
    for (rules, shown) in
        [("melvor", "Damage per second"), ("hunt", "Shots to kill 150"), ("preview.ron", "hit_chance")]
    {
        let page = desk.text(&format!("report {rules} --out -"));
        assert!(page.contains(shown) && page.ends_with("</html>\n"), "{rules}");
        assert!(
            ["<script", "<link", "src=", "url(", "NaN", "inf\""].iter().all(|text| !page.contains(text)),
            "{rules}"
        );
    }
}

#[test]
fn a_sweep_says_when_damage_went_on_a_grid() {
    let desk = Desk::new();
    desk.write("curved.ron", r#"(values: {"damage": "roll ^ 1.1"}, rolls: {"roll": Range(min: 10, max: 40)})"#);
    let sweep = |healths| desk.run(&format!("sweep curved.ron --vary health={healths} --show mean_attacks --json"));
    let (exact, gridded) = (sweep("50,100"), sweep("2000,100"));
    assert!(exact.stdout.contains(r#""grid_step":"#) && exact.stderr.is_empty(), "{}", exact.stderr);
    assert!(gridded.stderr.contains("put on a grid"), "{}", gridded.stderr);
    assert!(serde_json::from_str::<serde_json::Value>(&gridded.stdout).unwrap()["grid_step"].is_f64());
}
