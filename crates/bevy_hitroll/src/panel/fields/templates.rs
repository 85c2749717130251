//! Ammo, materials, weapons and actors.

use std::sync::Arc;

use hitroll::{Ammo, InputId, Names, RuleSet, Setting, edit::Literal, fold};

use super::{Control, Field, Group, Number};

pub(super) fn ammo(rules: &RuleSet) -> Vec<Group> {
    let group = |(name, ammo): (&String, &Ammo)| {
        let mut group = Group { starts_open: ammo.speed.is_none(), ..Group::entry("ammo", name, &ammo.doc) };
        let stats = ammo.stats.iter().map(|(stat, &figure)| {
            let doc = format!("Formulas read it as ammo.{stat}");
            Field::new(group.path.join("stats").join(stat), stat, doc, Number::within(figure, Number::ANY))
        });
        group.fields = stats.collect();
        if let Some(speed) = ammo.speed {
            add_flight(&mut group, ammo, speed, rules);
        }
        group
    };
    rules.definition().ammo.iter().map(group).collect()
}

fn add_flight(group: &mut Group, ammo: &Ammo, speed: f64, rules: &RuleSet) {
    let pull = |gravity| Number::size(gravity, 20.0, " m/s²").limited(-1e3, 1e3);
    let falloff = Control::Curve(ammo.falloff.clone(), 0.0);
    group.add("falloff", "The share of damage kept, by metres flown or from the centre of a blast", falloff);
    group.add("speed", "At the muzzle", Number::size(speed, 0.0, " m/s"));
    group.add("range", "The path after which it ends", Number::size(ammo.range, 0.0, " m"));
    let power = Number::size(ammo.power, 1.0, "");
    group.add("power", "What it can spend on penetration: an object costs its thickness times its hardness", power);
    let kept = Control::Shares(ammo.kept.clone());
    group.add("kept", "The share of damage left after 1, 2, … objects. It stops in the next one", kept);
    for (zone, &usual) in &rules.definition().zones {
        let own = ammo.zones.get(zone);
        let multiplier = Number::size(*own.unwrap_or(&usual), 5.0, "×");
        let doc = "This ammo's multiplier for the zone. Until it is given one, it has the zone's own";
        let field = Field::new(group.path.join("zones").join(zone), &format!("zone: {zone}"), doc, multiplier);
        group.fields.push(Field { is_borrowed: own.is_none(), ..field });
    }
    group.add("gravity", "Its drop in air", pull(ammo.gravity));
    group.add("mass", "For the push that a hit gives", Number::size(ammo.mass, 0.05, " kg"));
    group.add(
        "water_drag",
        "Speed falls as exp(-water_drag × metres in water)",
        Number::size(ammo.water_drag, 2.0, ""),
    );
    group.add("water_gravity", "Its drop in water", pull(ammo.water_gravity));
    group.add("spent_below", "The speed at which it is spent", Number::size(ammo.spent_below, 100.0, " m/s"));
    group.add("sticky", "Whether it stays where it lands", ammo.sticky);
    group.add("fuse", "From firing to its blast", Number::size(3.0, 10.0, " s").optional(ammo.fuse));
    if ammo.fuse.is_some() {
        group.add("blast_radius", "How far its blast reaches", Number::size(ammo.blast_radius, 20.0, " m"));
    }
}

pub(super) fn materials(rules: &RuleSet) -> Vec<Group> {
    let solids = rules.definition().materials.iter().filter(|(_, material)| !material.water);
    let groups = solids.map(|(name, material)| {
        let mut group = Group { starts_open: true, ..Group::entry("materials", name, &material.doc) };
        let hardness = Number::size(1.0, 10.0, "").optional(material.hardness);
        group.add("hardness", "The power that a metre of it costs", hardness);
        group.add("impenetrable", "Whether it stops everything, whatever its hardness", material.impenetrable);
        let start = Literal::fields([("angle", 15.0.into()), ("speed_kept", 0.6.into())]);
        let switch = Control::Switch { start, is_on: material.ricochet.is_some() };
        group.add("ricochet", "Whether grazing shots glance off it", switch);
        if let Some(ricochet) = material.ricochet {
            let path = group.path.join("ricochet");
            let angle = Number::size(ricochet.angle, 90.0, "°").limited(0.0, 90.0);
            let kept = Number::size(ricochet.speed_kept, 1.0, "").limited(0.0, 1.0);
            group.fields.extend([
                Field::new(path.join("angle"), "angle", "The steepest path that glances off, from the surface", angle),
                Field::new(path.join("speed_kept"), "speed_kept", "The share of its speed that it keeps", kept),
            ]);
        }
        group
    });
    groups.collect()
}

pub(super) fn weapons(rules: &RuleSet) -> Vec<Group> {
    let definition = rules.definition();
    let (ammo, skills) = (names(&definition.ammo), names(&definition.skills));
    let groups = definition.weapons.iter().map(|(name, weapon)| {
        let mut group = Group::entry("weapons", name, &weapon.doc);
        add_stats(&mut group, &weapon.stats, rules, |stat| rules.weapon_stat(stat).ok());
        add_choice(&mut group, "ammo", "What it is loaded with", weapon.ammo.as_deref(), &ammo);
        add_choice(&mut group, "skill", "Which of its wielder's skills counts", weapon.skill.as_deref(), &skills);
        let interval = Number::size(1.0, 3.0, " s").limited(0.01, 1e6);
        group.add("interval", "Between attacks", interval.optional(weapon.interval));
        let magazine = Number::count(6, 30.0).optional(weapon.magazine.map(f64::from));
        group.add("magazine", "Attacks between reloads. When off, it never runs out", magazine);
        if weapon.magazine.is_some() {
            group.add("reload", "What a reload takes", Number::size(weapon.reload, 6.0, " s"));
        }
        if weapon.ammo.as_deref().is_some_and(|ammo| rules.ammo(ammo).is_ok_and(|(_, ammo)| ammo.speed.is_some())) {
            group.add("pellets", "Projectiles in one shot", Number::count(weapon.pellets, 20.0));
            let spread = Number::size(weapon.spread, 10.0, "°").limited(0.0, 90.0);
            group.add("spread", "The half-angle of the cone that they fill", spread);
        }
        group
    });
    groups.collect()
}

pub(super) fn actors(rules: &RuleSet) -> Vec<Group> {
    let definition = rules.definition();
    let weapons = names(&definition.weapons);
    let groups = definition.actors.iter().map(|(name, actor)| {
        let mut group = Group::entry("actors", name, &actor.doc);
        let health = Number::size(100.0, 0.0, "").limited(1.0, f64::MAX);
        group.add("health", "Its full health", health.optional(actor.health));
        add_choice(&mut group, "weapon", "What it starts with", actor.weapon.as_deref(), &weapons);
        add_stats(&mut group, &actor.stats, rules, |stat| {
            rules.stat(stat).ok().and_then(|fed| fed.attacker.or(fed.target))
        });
        group
    });
    groups.collect()
}

fn names<T>(entries: &Names<T>) -> Arc<[String]> {
    entries.keys().cloned().collect()
}

fn add_choice(group: &mut Group, name: &str, doc: &'static str, chosen: Option<&str>, options: &Arc<[String]>) {
    if !options.is_empty() {
        group.add(
            name,
            doc,
            Control::Choice { chosen: chosen.map(|chosen| fold(chosen).into()), options: options.clone() },
        );
    }
}

/// Each stat takes its kind, range and description from the input that it feeds.
fn add_stats(group: &mut Group, stats: &Names<Setting>, rules: &RuleSet, feeds: impl Fn(&str) -> Option<InputId>) {
    for (stat, setting) in stats {
        let input = feeds(stat).and_then(|input| rules.input_info(input).ok());
        let control = match (input.and_then(|input| Some((input, input.encode(setting).ok()?))), setting) {
            (Some((input, number)), _) => Control::of_input(input, number),
            (None, Setting::Number(number)) => Number::within(*number, Number::ANY).into(),
            (None, Setting::Flag(flag)) => (*flag).into(),
            (None, Setting::Choice(_)) => continue,
        };
        let doc = input.map(|input| &input.doc).or(rules.definition().skills.get(stat)).cloned().unwrap_or_default();
        group.fields.push(Field::new(group.path.join("stats").join(stat), stat, doc, control));
    }
}
