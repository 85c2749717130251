//! Seeded properties: the compiler against a plain tree-walking oracle, and the reader against damaged files.

use hitroll::{AttackId, RuleSet, SeededRoller, Source};
use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};

use crate::rules;

const INPUTS: usize = 4;

#[derive(Clone, Debug)]
enum Tree {
    Constant(f64),
    /// An input, or past those, an earlier value.
    Name(usize),
    Binary(&'static str, Box<Tree>, Box<Tree>),
    IfLess(Box<[Tree; 4]>),
}

impl Tree {
    fn text(&self, names: usize) -> String {
        match self {
            Self::Constant(number) => format!("({number})"),
            Self::Name(index) => format!("n{}", index % names),
            Self::Binary(name @ ("min" | "max"), a, b) => format!("{name}({}, {})", a.text(names), b.text(names)),
            Self::Binary(symbol, a, b) => format!("({} {symbol} {})", a.text(names), b.text(names)),
            Self::IfLess(parts) => {
                let [a, b, yes, no] = parts.each_ref().map(|part| part.text(names));
                format!("(if {a} < {b} then {yes} else {no})")
            }
        }
    }

    /// Lazy, and fails at the first step that is not finite.
    fn evaluate(&self, known: &[Option<f64>]) -> Option<f64> {
        let number = match self {
            Self::Constant(number) => *number,
            Self::Name(index) => known[index % known.len()]?,
            Self::Binary(symbol, a, b) => match (*symbol, a.evaluate(known)?, b.evaluate(known)?) {
                ("+", a, b) => a + b,
                ("-", a, b) => a - b,
                ("*", a, b) => a * b,
                ("/", a, b) => a / b,
                ("min", a, b) => a.min(b),
                (_, a, b) => a.max(b),
            },
            Self::IfLess(parts) => {
                parts[if parts[0].evaluate(known)? < parts[1].evaluate(known)? { 2 } else { 3 }].evaluate(known)?
            }
        };
        number.is_finite().then_some(number)
    }
}

fn number() -> impl Strategy<Value = f64> {
    (-12..12).prop_map(|tenths| f64::from(tenths) / 10.0)
}

fn tree() -> impl Strategy<Value = Tree> {
    let leaf = prop_oneof![1 => number().prop_map(Tree::Constant), 2 => (0..1000usize).prop_map(Tree::Name)];
    leaf.prop_recursive(4, 16, 3, |inner| {
        let symbol = prop::sample::select(vec!["+", "-", "*", "/", "min", "max"]);
        prop_oneof![
            6 => (symbol, inner.clone(), inner.clone()).prop_map(|(symbol, a, b)| Tree::Binary(symbol, a.into(), b.into())),
            1 => prop::array::uniform4(inner).prop_map(|parts| Tree::IfLess(parts.into())),
        ]
    })
}

fn compile(trees: &[Tree]) -> RuleSet {
    let inputs: String = (0..INPUTS).map(|index| format!(r#""n{index}": Number, "#)).collect();
    let values: String =
        (INPUTS..).zip(trees).map(|(index, tree)| format!(r#""n{index}": "{}", "#, tree.text(index))).collect();
    // What an attack needs is run apart from the rest.
    let damage = INPUTS + trees.len() / 2;
    rules(&format!(r#"(inputs: {{{inputs}}}, values: {{{values} "damage": "n{damage}"}})"#))
}

fn oracle(trees: &[Tree], inputs: [f64; INPUTS], value: usize) -> Option<f64> {
    let mut known = Vec::from(inputs.map(Some));
    trees[..=value].iter().for_each(|tree| known.push(tree.evaluate(&known)));
    known.pop().flatten()
}

proptest! {
    #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    /// Past 63 values, several share a group.
    #[test]
    fn a_reused_sheet_agrees_with_the_oracle(
        trees in prop::collection::vec(tree(), 1..150),
        steps in prop::collection::vec((0..=INPUTS, number(), 0..1000usize), 60),
        adaptive: bool,
    ) {
        let sheet = compile(&trees).sheet();
        let mut sheet = if adaptive { sheet.adaptive() } else { sheet };
        let mut inputs = [0.0; INPUTS];
        for (input, number, value) in steps {
            if let Some(slot) = inputs.get_mut(input) {
                *slot = number;
                sheet.set_named(&format!("n{input}"), number).unwrap();
            } else {
                inputs = [0.0; INPUTS];
                sheet.reset();
            }
            let value = value % trees.len();
            prop_assert_eq!(sheet.get_named(&format!("n{}", INPUTS + value)).ok(), oracle(&trees, inputs, value));
        }
    }

    #[test]
    fn batches_and_functions_agree_with_the_oracle(
        trees in prop::collection::vec(tree(), 1..8),
        rows in prop::collection::vec((-5.0..5.0, -5.0..5.0), 0..600),
        adaptive: bool,
    ) {
        let rules = compile(&trees);
        let (mut sheet, last) = (rules.sheet(), trees.len() - 1);
        sheet.set_named("n2", 0.7).unwrap();
        sheet.set_named("n3", -1.3).unwrap();
        let mut sheet = if adaptive { sheet.adaptive() } else { sheet };
        let (first, second): (Vec<_>, Vec<_>) = rows.iter().copied().unzip();
        let columns = [(rules.input("n0").unwrap(), &first[..]), (rules.input("n1").unwrap(), &second[..])];
        let value = rules.value(&format!("n{}", INPUTS + last)).unwrap();
        let mut function = sheet.function(value, &columns.map(|(input, _)| input)).unwrap();
        for &(a, b) in &rows {
            prop_assert_eq!(function.call(&[a, b]).ok(), oracle(&trees, [a, b, 0.7, -1.3], last));
        }
        let mut out = vec![0.0; rows.len()];
        let batch = sheet.batch(value, &columns, &mut out).ok().map(|()| out);
        prop_assert_eq!(batch, rows.iter().map(|&(a, b)| oracle(&trees, [a, b, 0.7, -1.3], last)).collect());
        prop_assert_eq!(sheet.get(value).ok(), oracle(&trees, [0.0, 0.0, 0.7, -1.3], last));
    }

    /// Few inputs change at a time, so that most are still held. Huge numbers make formulas overflow.
    #[test]
    fn an_adaptive_sheet_plays_each_preset_as_a_plain_one_does(
        preset in prop::sample::select(RuleSet::preset_names().collect::<Vec<_>>()),
        steps in prop::collection::vec(
            (any::<prop::sample::Index>(), prop::sample::select(vec![0.0, 1.0, 1.0, 2.0, 0.5, 13.0, 90.0, f64::MAX])),
            1..200,
        ),
    ) {
        let rules = RuleSet::preset(preset).unwrap();
        let inputs: Vec<_> = rules.inputs().map(|(input, _)| input).collect();
        let mut sheets = [rules.sheet(), rules.sheet().adaptive()];
        for (count, (input, number)) in (0..).zip(steps) {
            let [plain, adaptive] = sheets.each_mut().map(|sheet| {
                if count % 7 == 0 {
                    sheet.reset();
                }
                let set = sheet.set(*input.get(&inputs), number);
                let attack = sheet.resolve(&mut SeededRoller::new(3, AttackId { attacker: 1, count }));
                (set, attack.map_err(|error| error.to_string()), sheet.explain().map_err(|error| error.to_string()))
            });
            prop_assert_eq!(plain, adaptive);
        }
    }

    #[test]
    fn a_damaged_preset_loads_or_says_where_it_is_wrong(
        preset in prop::sample::select(RuleSet::preset_names().collect::<Vec<_>>()),
        edits in prop::collection::vec((0.0..1.0, 0..12usize, "[\\[\\](){}\",:'0-9a-z.#/*\\\\“é -]{0,3}"), 1..4),
    ) {
        let mut text = RuleSet::preset_source(preset).unwrap().text().to_owned();
        for (place, length, replacement) in edits {
            let start = text.floor_char_boundary((place * text.len() as f64) as usize);
            text.replace_range(start..text.floor_char_boundary(start + length), &replacement);
        }
        match RuleSet::parse(Source::new("damaged.ron", text)) {
            Ok(rules) => {
                let attack = rules.sheet().resolve(&mut SeededRoller::new(1, Default::default()));
                prop_assert!(attack.is_err() || attack.is_ok_and(|attack| attack.damage >= 0.0));
            }
            Err(errors) => {
                prop_assert!(!errors.is_empty() && errors.iter().all(|error| error.line > 0));
                prop_assert!(errors.to_string().contains("damaged.ron:"));
            }
        }
    }
}
