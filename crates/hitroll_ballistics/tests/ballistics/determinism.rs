use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use hitroll_ballistics::{EventKind, Simulation};

use crate::battle::{Battle, Order, RATE};

/// A line for each event, with every figure in it exact.
fn play(
    battle: &Battle,
    simulation: &mut Simulation<u64>,
    ticks: RangeInclusive<u64>,
    order: Order,
    threads: usize,
) -> Vec<String> {
    let mut log = Vec::new();
    for tick in ticks {
        Battle::demolish(simulation, tick);
        battle.prepare(simulation, tick, order);
        let on_threads = |work: &(dyn Fn() + Sync)| {
            std::thread::scope(|scope| {
                (1..threads).for_each(|_| drop(scope.spawn(work)));
                work();
            });
        };
        simulation.step_on(tick as f64 / RATE, on_threads).unwrap();
        log.extend(simulation.events().map(|event| {
            let detail = match *event.kind {
                // Labels are numbered in the order that names were first seen.
                EventKind::Impact(hit) => {
                    format!("{:?}", (hit.target.id, hit.hitbox, hit.thickness, hit.normal, hit.speed, hit.outcome))
                }
                EventKind::BlastHit(hit) => format!("blast {:?}", (hit.target.id, hit.hit.distance)),
                other => format!("{other:?}"),
            };
            format!(
                "{} {} {} {} {} {detail}",
                event.payload, event.bullet.pellet, event.time, event.distance, event.point
            )
        }));
    }
    log
}

fn whole(order: Order) -> Vec<String> {
    play(&Battle::mixed(30), &mut Battle::start(order), 1..=80, order, 1)
}

#[test]
fn a_mixed_battle_has_a_pinned_hash_in_any_spawn_order() {
    let log = whole(Order::Forward);
    for kind in [
        "Penetrated",
        "Ricocheted",
        "Stuck",
        "Some(",
        "EnteredWater",
        "LeftWater",
        "Spent",
        "Dropped",
        "blast",
        "Exploded",
        "Range",
    ] {
        assert!(log.iter().any(|line| line.contains(kind)), "the battle has no {kind}");
    }
    assert!(log == whole(Order::Backward));
    let hash = log
        .concat()
        .bytes()
        .fold(0xcbf2_9ce4_8422_2325u64, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3));
    assert_eq!(hash, 16_790_588_898_014_630_932, "results have changed, so replays and saves from before will diverge");
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs threads")]
fn threads_change_nothing() {
    let battle = Battle::mixed(2400);
    let [one, three] =
        [1, 3].map(|threads| play(&battle, &mut Battle::start(Order::Forward), 1..=3, Order::Forward, threads));
    assert!(one.len() > 2000 && one == three);
}

#[test]
fn a_save_or_a_clone_in_mid_flight_goes_on_as_the_original_does() {
    let (battle, mut simulation) = (Battle::mixed(30), Battle::start(Order::Forward));
    play(&battle, &mut simulation, 1..=40, Order::Forward, 1);
    // Poses and shots that are waiting for their step are saved too.
    battle.prepare(&mut simulation, 41, Order::Forward);
    let json = serde_json::to_string(&simulation).unwrap();
    let from_json: Simulation<u64> = serde_json::from_str(&json).unwrap();
    assert!(serde_json::to_string(&from_json).unwrap() == json);
    let from_ron = ron::from_str(&ron::to_string(&simulation).unwrap()).unwrap();

    let logs = [simulation.clone(), from_json, from_ron, simulation].map(|mut simulation| {
        simulation.step(41.0 / RATE).unwrap();
        play(&battle, &mut simulation, 42..=70, Order::Forward, 1)
    });
    assert!(logs[0].len() > 1000 && logs.iter().all(|log| *log == logs[3]));
}

#[test]
fn a_damaged_save_is_refused() {
    let (battle, mut simulation) = (Battle::mixed(5), Battle::start(Order::Forward));
    play(&battle, &mut simulation, 1..=3, Order::Forward, 1);
    let json = serde_json::to_string(&simulation).unwrap();
    for field in ["\"frame\":", "\"shape\":", "\"name\":", "\"book\":", "\"round\":", "\"version\":"] {
        let at = json
            .match_indices(field)
            .map(|(at, _)| at + field.len())
            .find(|&at| json.as_bytes()[at].is_ascii_digit())
            .unwrap();
        let damaged = format!("{}999{}", &json[..at], &json[at..]);
        assert!(serde_json::from_str::<Simulation<u64>>(&damaged).is_err(), "{field}");
    }
}

#[test]
fn events_come_in_order_and_each_bullet_ends_once() {
    let (battle, mut simulation) = (Battle::mixed(200), Battle::start(Order::Forward));
    let mut ends = BTreeMap::new();
    for tick in 1..=12 {
        battle.prepare(&mut simulation, tick, Order::Forward);
        for bullet in simulation.bullets() {
            ends.entry(bullet.id).or_insert(0);
        }
        simulation.step(if tick < 12 { tick as f64 / RATE } else { 30.0 }).unwrap();
        assert!(simulation.events().map(|event| (event.time, event.bullet)).is_sorted());
        for event in simulation.events() {
            let ended = ends.get_mut(&event.bullet).unwrap();
            assert!(*ended == 0 || !matches!(event.kind, EventKind::Impact(_)));
            *ended += u32::from(matches!(event.kind, EventKind::End(_)));
        }
    }
    assert!(ends.len() > 2400 && ends.values().all(|&count| count == 1));
}

#[test]
fn a_save_that_would_lose_a_pin_is_refused() {
    let rules = Battle::mixed(1).rules.pinned([("damage", &1.into())]).unwrap();
    let mut simulation = Battle::start(Order::Forward);
    Battle { rules, ..Battle::mixed(1) }.prepare(&mut simulation, 1, Order::Forward);
    assert!(serde_json::to_string(&simulation).unwrap_err().to_string().contains("pinned"));
}
