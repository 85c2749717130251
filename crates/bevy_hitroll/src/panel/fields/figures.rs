//! The sections that are plain figures.

use hitroll::{InputOrigin, Path, RuleSet, Table, path};

use super::{Control, Field, Group, Number};

pub(super) fn parameters(rules: &RuleSet) -> Vec<Group> {
    let fields = rules.inputs().filter(|(_, input)| input.origin == InputOrigin::Parameter).map(|(_, parameter)| {
        let control = Control::of_input(parameter, parameter.default);
        Field::new(path!["parameters", &parameter.name, "value"], &parameter.name, parameter.doc.clone(), control)
    });
    vec![Group::untitled(fields)]
}

pub(super) fn defaults(rules: &RuleSet) -> Vec<Group> {
    let declared = rules.inputs().filter(|(_, input)| rules.definition().inputs.contains_key(&input.name));
    let fields = declared.map(|(_, input)| {
        let control = Control::of_input(input, input.default);
        Field::new(path!["inputs", &input.name, "default"], &input.name, input.doc.clone(), control)
    });
    vec![Group {
        title: "inputs".into(),
        doc: "What each is when the game gives none".into(),
        ..Group::untitled(fields)
    }]
}

pub(super) fn tables(rules: &RuleSet) -> Vec<Group> {
    let group = |(name, table): (&String, _)| {
        let mut group = Group { starts_open: true, ..Group::entry("tables", name, "") };
        let mut cells = Vec::new();
        collect_cells(table, group.path.clone(), &mut cells);
        // One scale for the table, so that its sliders compare like bars.
        let (least, most) =
            cells.iter().fold((0f64, 0f64), |(least, most), &(_, cell)| (least.min(cell), most.max(cell)));
        for (path, cell) in cells {
            let label = Path(path.0[2.min(path.0.len() - 1)..].to_vec()).to_string();
            let number = Number { usual: least * 1.5..=most.max(-least) * 1.5, ..Number::within(cell, Number::ANY) };
            group.fields.push(Field::new(path, &label, "", number));
        }
        group
    };
    rules.definition().tables.iter().map(group).collect()
}

fn collect_cells(table: &Table, path: Path, cells: &mut Vec<(Path, f64)>) {
    match table {
        Table::Cell(cell) => cells.push((path, *cell)),
        Table::Rows(rows) => rows.iter().for_each(|(name, row)| collect_cells(row, path.join(name), cells)),
    }
}

pub(super) fn curves(rules: &RuleSet) -> Vec<Group> {
    let curves = rules.definition().curves.iter();
    vec![Group::untitled(
        curves
            .map(|(name, curve)| Field::new(path!["curves", name], name, "", Control::Curve(curve.clone(), f64::MIN))),
    )]
}

pub(super) fn zones(rules: &RuleSet) -> Vec<Group> {
    let definition = rules.definition();
    let fields = definition.zones.iter().map(|(name, &multiplier)| {
        let own =
            definition.ammo.iter().filter(|(_, ammo)| ammo.zones.contains_key(name)).map(|(ammo, _)| ammo.as_str());
        let doc = match own.collect::<Vec<_>>().join(", ") {
            own if own.is_empty() => "Multiplies the damage".to_owned(),
            own => format!("Multiplies the damage, except of ammo that has its own figure: {own}"),
        };
        Field::new(path!["zones", name], name, doc, Number::size(multiplier, 5.0, "×"))
    });
    vec![Group { title: "zones".into(), doc: "Ammo can have its own figures".into(), ..Group::untitled(fields) }]
}

pub(super) fn rewind(rules: &RuleSet) -> Vec<Group> {
    let rewind = rules.definition().rewind;
    let mut group = Group { path: path!["rewind"], ..Group::untitled([]) };
    group.add("cap", "The most that any shot is rewound", Number::size(rewind.cap, 1.0, " s"));
    group.add("slack", "What a client may claim beyond its measured lag", Number::size(rewind.slack, 0.2, " s"));
    group.add("growth", "How much a client's allowance can grow in a second", Number::size(rewind.growth, 0.5, " s"));
    vec![group]
}
