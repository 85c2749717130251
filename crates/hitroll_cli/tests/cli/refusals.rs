//! Bad arguments get an error that names the cause.

use crate::Desk;

#[test]
fn a_pin_that_the_command_would_ignore_is_an_error() {
    let desk = Desk::new();
    desk.refuses("ttk the_west --health 50 --set hit_chance=100", "the pin on `hit_chance` would be ignored");
    desk.refuses("ttk melvor --health 50 --interval 1 --set attack_interval=3", "`attack_interval`");
    desk.refuses("explain melvor --set accuracy=900 --set hit_chance=50", "only through `hit_chance`");
    desk.refuses("sweep melvor --vary max_hit=1..5 --show hit_chance", "the pin on `max_hit`");
    desk.refuses("duel d20.ron --set hit_chance=50", "the pin on `hit_chance`");
    assert_eq!(desk.json("explain the_west --set hit_chance=100")["values"]["hit_chance"], 100.0);
    assert_eq!(desk.json("ttk melvor --health 1 --set hit=true --set attack_interval=3")["mean_attacks"], 1.0);
}

#[test]
fn mistakes_are_named() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("new melvr", "did you mean `melvor`?"),
        ("explain melvor --set attacker.atack=3", "did you mean `attacker.attack`?"),
        ("explain melvor --set attacker.attack", "NAME=VALUE"),
        ("explain melvor --set attacker.attack=1,5", "write a decimal with a point"),
        ("explain melvor --set attacker.attack=NaN", "not a finite number"),
        ("explain melvor --set attacker.attack=-1", "0 or more"),
        ("explain d20.ron --set advantage=1", "true or false"),
        ("explain the_west --set weapon.min_damage=30", "damage_in_order"),
        ("ttk melvor", "--health 100"),
        ("ttk melvor --health -5", "above 0"),
        ("ttk d20.ron --target gaurd", "did you mean `guard`?"),
        ("sweep the_west --vary distance --show hit_chance", "needs a range"),
        ("sweep the_west --vary distance=0..9:0 --show hit_chance", "its step"),
        ("sweep the_west --vary distance=0..9 --set distance=3 --show hit_chance", "also set"),
        ("sweep the_west --vary distance=0..9 --show hit_chanse", "did you mean `hit_chance`?"),
        ("sweep the_west --vary distance=0..9 --show dps", "--interval"),
        ("duel melvor", "needs two actors"),
        ("bullets melvor", "nothing flies"),
        ("shoot missing.ron", "cannot read the file"),
    ] {
        desk.refuses(arguments, cause);
    }
}

#[test]
fn too_much_work_is_refused_with_the_limit() {
    let desk = Desk::new();
    for arguments in [
        "ttk melvor --health 1e15",
        "ttk melvor --health 10 --set max_hit=100000000",
        "sweep melvor --vary attacker.attack=1..1e12 --show hit_chance",
        "sweep melvor --vary attacker.attack=1..9999 --vary target.defence=1..9999 --show hit_chance",
        "duel d20.ron --fights 4000000000",
    ] {
        desk.refuses(arguments, "past the limit of");
    }
}
