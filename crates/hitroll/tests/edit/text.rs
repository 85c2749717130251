//! What an edit does to the text.

use hitroll::{
    Curve, Path, RuleSet, Source,
    edit::{Draft, Literal},
    path,
};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::draft;

fn edited(text: &str, path: Path, literal: impl Into<Literal>) -> String {
    let mut draft = draft(text);
    draft.set(&path, literal).unwrap();
    draft.source().text().to_owned()
}

/// Checks that the edit turns `before` into `after` in the text, and nothing else, with either line end.
#[track_caller]
fn assert_edit(text: &str, path: Path, literal: impl Into<Literal>, before: &str, after: &str) {
    assert_eq!(text.matches(before).count(), 1);
    let (literal, expected) = (literal.into(), text.replace(before, after));
    for end in ["\n", "\r\n"] {
        assert_eq!(edited(&text.replace('\n', end), path.clone(), literal.clone()), expected.replace('\n', end));
    }
}

fn curve(points: &[(f64, f64)]) -> Literal {
    (&Curve { points: points.to_vec() }).into()
}

const FILE: &str = r#"// Règles de l'été
(
	extends: "fallout_tactics",
	parameters: {
		"Cover_Penalty" :  9.0 , // was 7
		"max_chance": (value: 90 /* ours */, max: Some(99))
		// more to come
	},
	values: {"reach": "attacker.perception * 3"},
	terms: {"hit_chance": {"luck": 5}, "reach": {"bonus": 1}},
)"#;

#[test]
fn only_the_edited_item_changes_however_it_is_spelt() {
    assert_edit(FILE, path!["parameters", "COVER_penalty", "value"], 12.5, "9.0", "12.5");
    assert_edit(FILE, path!["parameters", "max_chance", "value"], 80.0, "90", "80");
    assert_edit(FILE, path!["parameters", "max_chance", "max"], 98.0, "99", "98");
    assert_edit(FILE, path!["parameters", "max_chance", "max"], Literal::None, "Some(99)", "None");
    assert_edit(FILE, path!["values", "hit_chance", "terms", "luck"], "light * 5", ": 5", ": \"light * 5\"");
    assert_edit(FILE, path!["values", "reach", "terms", "base"], "4\n + 1", "attacker.perception * 3", "4\n + 1");
}

#[test]
fn an_inherited_item_becomes_the_smallest_override() {
    let tail = "Some(99))\n\t\t// more to come\n";
    let added = "Some(99)),\n\t\t// more to come\n\t\t\"close_bonus\": 25\n";
    assert_edit(FILE, path!["parameters", "close_bonus", "value"], 25.0, tail, added);
    assert_edit(FILE, path!["parameters", "max_chance", "min"], 1.0, "Some(99)", "Some(99), min: 1");
    assert_edit(FILE, path!["values", "hit_chance", "terms", "size"], 0.0, ": 5", ": 5, \"size\": 0");
    assert_edit(FILE, path!["values", "hit_chance", "max"], 99.0, "* 3\"", "* 3\", \"hit_chance\": (max: 99)");
    assert_edit(FILE, path!["values", "threshold", "formula"], "2", "* 3\"", "* 3\", \"threshold\": \"2\"");
    let table = "\n\ttables: {\n\t\t\"aim_modifier\": {\"head\": -25},\n\t},\n)";
    assert_edit(FILE, path!["tables", "aim_modifier", "head"], -25.0, "\n)", table);
    let ammo = "\n\tammo: {\n\t\t\"ap\": (stats: {\"damage\": -10}),\n\t},\n)";
    assert_edit(FILE, path!["ammo", "ap", "stats", "damage"], -10.0, "\n)", ammo);
    assert_edit(FILE, path!["rewind", "cap"], 0.5, "\n)", "\n\trewind: (cap: 0.5),\n)");
}

#[test]
fn a_shorthand_is_written_out_when_it_gains_a_field() {
    assert_edit(FILE, path!["parameters", "cover_penalty", "min"], 0.0, "9.0", "(value: 9, min: 0)");
    let long = "Formula(formula: \"attacker.perception * 3\", max: 30)";
    assert_edit(FILE, path!["values", "reach", "max"], 30.0, "\"attacker.perception * 3\"", long);
}

#[test]
fn empty_brackets_take_an_entry() {
    let head = path!["zones", "head"];
    assert_edit("(extends: \"hunt\", zones: {})", head.clone(), 2.0, "{}", "{\"head\": 2}");
    assert_edit("(\n  extends: \"hunt\",\n  zones: {\n  },\n)", head, 2.0, "{\n", "{\n    \"head\": 2,\n");
    assert_edit("()", path!["parameters", "x", "value"], 1.0, "()", "(parameters: {\"x\": 1})");
}

#[test]
fn quotes_and_backslashes_stay_text() {
    let doc = r#"a "b" \ c"), extends: ("#;
    let mut draft = draft(FILE);
    draft.set(&path!["doc"], doc).unwrap();
    assert_eq!(draft.rules().definition().doc, doc);
}

#[test]
fn a_list_keeps_the_items_and_comments_that_did_not_change() {
    let text = "(curves: {\"c\": [\n  (0, 1.0), // near\n  (10, 0.50),\n  (20, 0), // far\n]})";
    let c = || path!["curves", "c"];
    assert_edit(text, c(), curve(&[(0., 1.), (12., 0.5), (20., 0.)]), "10", "12");
    assert_edit(text, c().join(1).join(1), 0.4, "0.50", "0.4");
    assert_edit(text, c(), curve(&[(0., 1.), (5., 1.), (10., 0.5), (20., 0.)]), "(10", "(5, 1),\n  (10");
    assert_edit(text, c(), curve(&[(0., 1.), (10., 0.5), (20., 0.), (30., 0.)]), "far\n", "far\n  (30, 0),\n");
    assert_edit(text, c(), curve(&[(0., 1.), (20., 0.)]), "(10, 0.50),\n  ", "");
    assert_edit(text, c(), curve(&[(10., 0.5), (20., 0.)]), "(0, 1.0),", "");
}

#[test]
fn unspaced_commas_stay_unspaced() {
    let text = "(ammo: {\"a\": (kept: [1,0.5])})";
    assert_edit(text, path!["ammo", "a", "kept"], &[1.0, 0.5, 0.2][..], "0.5", "0.5,0.2");
}

#[test]
fn an_item_of_an_inherited_list_overrides_the_whole_list() {
    let text = edited("(extends: \"hunt\")", path!["ammo", "long", "kept", 1], 0.7);
    assert_eq!(text, "(extends: \"hunt\", ammo: {\"long\": (kept: [1, 0.7, 0.49])})");
}

#[test]
fn a_bare_preset_becomes_a_file_that_extends_it() {
    let preset = RuleSet::preset("hunt").unwrap();
    let mut draft = Draft::new(preset.clone()).unwrap();
    assert_eq!(draft.rules().hash(), preset.hash());
    draft.set(&path!["ammo", "long", "speed"], 600.0).unwrap();
    draft.set(&path!["ammo", "long", "zones", "leg"], 1.0).unwrap();
    let ammo = "    ammo: {\n        \"long\": (speed: 600, zones: {\"leg\": 1}),\n    },\n";
    assert_eq!(draft.source().text(), format!("(\n    extends: \"hunt\",\n{ammo})\n"));
    assert_eq!(draft.rules().origin(&path!["ammo", "long", "speed"]), Some(("hunt", 4)));
}

#[test]
fn a_refused_edit_names_its_cause_and_changes_nothing() {
    let mut draft = draft(FILE);
    let refusals: [(Path, Literal, &str); 5] = [
        (path!["parameters", "max_chance", "value"], 120.0.into(), "from 0 to 99"),
        (path!["parameters", "max_chance", "value"], f64::NAN.into(), "not a finite number"),
        (path!["values", "threshold", "formula"], "distnce".into(), "did you mean `distance`"),
        (path!["ammo", "ap", "sped"], 1.0.into(), "did you mean `speed`"),
        (path!["inputs", "aim", "options", 40], "x".into(), "no item at `inputs / aim / options / 40`"),
    ];
    for (path, literal, cause) in refusals {
        let error = draft.set(&path, literal).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!((draft.source().text(), draft.undo_steps()), (FILE, 0));
}

#[test]
fn editing_a_copy_of_a_preset_and_overriding_it_give_the_same_rules() {
    for name in RuleSet::preset_names() {
        let preset = RuleSet::preset(name).unwrap();
        let copy = RuleSet::parse(Source::new("copy.ron", preset.sources()[0].text())).unwrap();
        let (mut in_place, mut overriding) = (Draft::new(copy).unwrap(), Draft::new(preset.clone()).unwrap());
        let mut expected = preset.definition().clone();
        for draft in [&mut in_place, &mut overriding] {
            for (name, parameter) in preset.definition().parameters.iter().step_by(7) {
                expected.parameters[name].value = parameter.max.unwrap_or(parameter.value + 1.0);
                draft.set(&path!["parameters", name, "value"], expected.parameters[name].value).unwrap();
            }
            for (name, value) in &mut expected.values {
                if let hitroll::Value::Sum(sum) | hitroll::Value::Product(sum) = value {
                    let (term, formula) = sum.terms.last_mut().unwrap();
                    formula.0 = "2".into();
                    draft.set(&path!["values", name, "terms", term], 2.0).unwrap();
                }
            }
        }
        assert_eq!(in_place.rules().definition(), &expected);
        assert_eq!(overriding.rules().hash(), in_place.rules().hash());
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_list_in_any_layout_becomes_the_new_one_and_keeps_its_comments(
        old in prop::collection::vec((0..4, 0..6usize), 0..5),
        new in prop::collection::vec(0..4, 0..6),
        ending in 0..4usize,
    ) {
        const GAPS: [&str; 6] = [", ", ",\n  ", ", // a, ]\n", " /* b, */ , ", ",\r\n\t", " , "];
        let mut list = String::new();
        for (index, &(quarters, gap)) in old.iter().enumerate() {
            list += &(f64::from(quarters) / 4.0).to_string();
            list += if index + 1 < old.len() || ending % 2 == 0 { GAPS[gap] } else { "" };
        }
        list += if ending < 2 { "" } else { " // c\n" };
        let text = format!("(ammo: {{\"a\": (kept: [{list}])}})");
        let new: Vec<_> = new.into_iter().map(|quarters| f64::from(quarters) / 4.0).collect();

        let mut draft = draft(&text);
        draft.set(&path!["ammo", "a", "kept"], &new[..]).unwrap();
        prop_assert_eq!(&draft.rules().definition().ammo["a"].kept, &new);
        for comment in ["// a, ]", "/* b, */", "// c"] {
            prop_assert_eq!(draft.source().text().matches(comment).count(), text.matches(comment).count());
        }
    }
}
