//! The reference pages for the rule format and the presets.

use hitroll::{InputOrigin, Kind, RuleSet, Source};

use crate::{read, root};

#[test]
fn the_rule_files_shown_load_and_pass_their_examples() {
    for (page, least) in [("docs/rule-format.md", 5), ("README.md", 1)] {
        let text = read(page);
        let snippets: Vec<_> = text.split("```ron\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
        assert!(snippets.len() >= least);
        for snippet in snippets {
            RuleSet::parse(Source::new(page, snippet)).unwrap().check_examples().unwrap();
        }
    }
}

/// With `UPDATE_MANUAL=1` it rewrites the tables instead.
#[test]
fn the_presets_page_lists_every_input() {
    const PAGE: &str = "docs/presets.md";
    let mut expected = read(PAGE);
    for name in RuleSet::preset_names() {
        let marker = format!("<!-- inputs of {name} -->\n");
        let start = expected.find(&marker).unwrap() + marker.len();
        let end = start + expected[start..].find("<!-- end -->").unwrap();
        expected.replace_range(start..end, &input_table(&RuleSet::preset(name).unwrap()));
    }
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(root().join(PAGE), &expected).unwrap();
    }
    assert!(read(PAGE) == expected, "{PAGE} is out of date: run this test with UPDATE_MANUAL=1");
}

fn input_table(rules: &RuleSet) -> String {
    let inputs = rules.inputs().map(|(_, input)| input).filter(|input| input.origin == InputOrigin::Input);
    let rows = inputs.map(|input| {
        let takes = match &input.kind {
            Kind::Number => input.allowed.to_string(),
            Kind::Flag => "true or false".into(),
            Kind::Choice(options) => options.join(", "),
        };
        format!("| `{}` | {takes} | {} | {} |\n", input.name, input.kind.decode(input.default), input.doc)
    });
    format!("| Input | Takes | Default | Meaning |\n|---|---|---|---|\n{}", rows.collect::<String>())
}
