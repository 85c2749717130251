//! Files and pipes.

use std::{fs, process::Stdio};

use crate::Desk;

const ODD_NAMES: &str = r#"(
    doc: "<b>bold</b> & more",
    inputs: {"side": Choice(options: ["=1+1", "<b>", "-x", "@a", "007", "a,\"b\""]), "shift": Number(min: -5)},
    tables: {"worth": {"=1+1": 1, "<b>": 2, "-x": 3, "@a": 4, "007": 5, "a,\"b\"": 6}},
    values: {"score": "worth[side] + shift", "damage": Sum(doc: "<b>", terms: {"<b>": "max(0, score)"})},
    actors: {"=1+1": (health: 2), "<b>": (health: 3)},
)"#;

#[test]
fn names_stay_text_in_a_spreadsheet_and_negative_numbers_stay_numbers() {
    let desk = Desk::new();
    desk.write("odd.ron", ODD_NAMES);
    let csv = desk.text("sweep odd.ron --vary side --vary shift=-2.5..-2.5 --show score --csv -");
    let rows = [
        "'=1+1,-2.5,-1.5",
        "<b>,-2.5,-0.5",
        "'-x,-2.5,0.5",
        "'@a,-2.5,1.5",
        "'007,-2.5,2.5",
        "\"a,\"\"b\"\"\",-2.5,3.5",
    ];
    assert_eq!(csv.lines().skip(1).collect::<Vec<_>>(), rows);
    assert!(desk.text("duel odd.ron --fights 2 --csv -").contains("\n'=1+1,<b>,"));
    assert!(desk.text("sweep odd.ron --set side=007 --vary shift=0..0 --show score --csv -").ends_with("0,5\n"));
}

#[test]
fn names_stay_text_in_a_plot_and_a_page() {
    let desk = Desk::new();
    desk.write("odd.ron", ODD_NAMES);
    let plots =
        ["--vary side", "--vary shift=0..20 --vary side", "--vary shift=0..20 --vary health=1..20 --set side=<b>"];
    let plots = plots.map(|axes| format!("sweep odd.ron {axes} --show score --svg -"));
    for command in plots.iter().map(String::as_str).chain(["report odd.ron --against melvor -o -"]) {
        let markup = desk.text(command);
        assert!(markup.contains("&lt;b&gt;") && !markup.contains("<b>"), "{command}");
    }
}

#[test]
fn a_spreadsheet_with_accents_is_marked_as_utf8() {
    let desk = Desk::new();
    desk.write("accents.ron", r#"(inputs: {"arme": Choice(options: ["épée"])}, values: {"x": 1})"#);
    assert_eq!(desk.text("sweep accents.ron --vary arme --show x --csv -"), "\u{feff}arme,x\népée,1\n");
}

#[test]
fn no_input_is_overwritten_and_a_failure_leaves_the_old_output() {
    let desk = Desk::new();
    desk.write("base.txt", r#"(extends: "melvor")"#);
    desk.write("top.ron", r#"(extends: "base.txt")"#);
    desk.write("old.csv", "old");
    let sweep = "sweep top.ron --show hit_chance --vary attacker.attack";
    desk.refuses(&format!("{sweep}=1..3 --csv ./base.txt"), "one of the files being read");
    desk.refuses("report top.ron --out d20.ron", "a rule file's");
    desk.refuses(&format!("{sweep}=1..3 --csv old.csv --svg old.csv"), "the same place");
    desk.refuses(&format!("{sweep}=1..3 --csv old.csv --svg nowhere/plot.svg"), "cannot write nowhere/plot.svg");
    desk.refuses(&format!("{sweep}=3..-3 --csv old.csv"), "must be a number of 0 or more");
    assert_eq!([desk.read("old.csv"), desk.read("base.txt")], ["old", r#"(extends: "melvor")"#]);

    desk.text(&format!("{sweep}=1..1 --csv old.csv"));
    assert_eq!(desk.read("old.csv"), "attacker.attack,hit_chance\n1,50\n");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 5, "no draft is left behind");
}

#[test]
fn a_closed_pipe_is_no_error_but_hides_none() {
    let desk = Desk::new();
    let into_closed_pipe = |arguments: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        desk.command(arguments).stdout(writer).stderr(Stdio::piped()).output().unwrap()
    };
    for format in ["", "--json", "--csv -", "--svg -"] {
        let output =
            into_closed_pipe(&format!("sweep melvor --vary attacker.attack=1..5000 --show hit_chance {format}"));
        assert_eq!((output.status.code(), output.stderr.as_slice()), (Some(0), &b""[..]), "{format}");
    }
    assert_eq!(into_closed_pipe("check melvor missing.ron").status.code(), Some(1));
}
