//! Compiles look-ups by choice: in a file's tables, and in the figures of ammo and zones.

use std::{ops::Range, sync::Arc};

use indexmap::IndexSet;

use super::{
    Compiler,
    formula::{Emitter, Typed},
    scope::Symbol,
};
use crate::{
    Kind, Path, Problem, Problems, UnknownName,
    definition::Table,
    limits, path,
    program::{graph::Operand, kernel::Operation},
};

/// For each level of a table, the options that it is looked up by, or `None` once a formula has
/// picked a row by name, after which any other row may be there for a reason.
pub(super) type TableUse = Vec<Option<IndexSet<String>>>;

impl Emitter<'_, '_> {
    pub fn table(&mut self, name: &str, bytes: &Range<usize>, keys: &[Typed]) -> Option<Operand> {
        let mut choices: Vec<&Arc<[String]>> = Vec::new();
        for key in keys {
            let Kind::Choice(options) = &key.kind else {
                let help = "for a figure that depends on a number, use a curve; for a flag, use `if`";
                return self.fail(
                    &key.bytes,
                    format!("a table is looked up by a choice, but this is {}", key.kind),
                    help,
                );
            };
            choices.push(options);
        }
        let used = self.compiler.table_uses.entry(name.to_owned()).or_default();
        used.resize(used.len().max(keys.len()), Some(IndexSet::new()));
        for (level, options) in used.iter_mut().zip(&choices) {
            level.take_if(|_| options.len() == 1);
            level.iter_mut().for_each(|known| known.extend(options.iter().cloned()));
        }

        let mut level = vec![(self.compiler.definition.tables.get(name)?, path!["tables", name])];
        let mut position = Operand::Constant(0.0);
        for (depth, (key, options)) in keys.iter().zip(choices).enumerate() {
            self.reserve_cells(level.len() * options.len(), bytes)?;
            let wanted = level.iter().flat_map(|rows| options.iter().map(move |option| (rows, option)));
            level = wanted
                .map(|((table, path), option)| self.row(name, table, path, option, key))
                .collect::<Option<_>>()?;
            position = if depth == 0 { key.operand } else { self.next_level(position, options.len(), key.operand) };
        }
        let cells = level.iter().map(|(table, _)| match table {
            Table::Cell(cell) => Some(*cell),
            Table::Rows(_) => None,
        });
        match cells.collect() {
            Some(cells) => self.look_up(cells, position, bytes),
            None => self.fail(
                bytes,
                format!("`{name}` has more levels than this look-up has choices"),
                format!("write {name}[row, column]"),
            ),
        }
    }

    fn row<'t>(
        &mut self,
        name: &str,
        table: &'t Table,
        path: &Path,
        option: &str,
        key: &Typed,
    ) -> Option<(&'t Table, Path)> {
        let Table::Rows(rows) = table else {
            return self.fail(
                &key.bytes,
                format!("`{name}` has fewer levels than this look-up has choices"),
                "remove this choice",
            );
        };
        let row = rows.get(option).map(|row| (row, path.join(option)));
        if row.is_none() && matches!(&key.kind, Kind::Choice(options) if options.len() == 1) {
            let unknown = UnknownName::new("row", option, rows.keys().map(String::as_str));
            return self.report(&key.bytes, Problem::unknown(self.path.clone(), &unknown));
        } else if row.is_none() {
            let problem = Problem::at(path.clone(), format!("the table `{name}` has no row for the option `{option}`"));
            self.compiler.problems.push(problem.on_key().help(format!("add \"{option}\": with its figure")));
        }
        row
    }

    pub fn ammo_figure(&mut self, name: &str, bytes: &Range<usize>) -> Option<(Operand, Kind)> {
        let figure = name.strip_prefix("ammo.")?;
        let cells = self.compiler.definition.ammo.iter().map(|(owner, ammo)| ammo.figure(figure).ok_or(owner));
        let cells = cells.collect::<Result<_, _>>().map_err(|owner| {
            let problem = Problem::at(
                path!["ammo", owner],
                format!("`{owner}` has no `{figure}`, which a formula reads as `{name}`"),
            );
            let field = if figure == "speed" { "speed: ...".into() } else { format!("stats: {{\"{figure}\": ...}}") };
            self.compiler.problems.push(problem.on_key().help(format!("add {field}")));
        });
        let ammo = self.chosen("ammo")?;
        let kind = if figure == "sticky" { Kind::Flag } else { Kind::Number };
        Some((self.look_up(cells.ok()?, ammo, bytes)?, kind))
    }

    pub fn zone_multiplier(&mut self, bytes: &Range<usize>) -> Option<Operand> {
        let definition = self.compiler.definition;
        let (mut position, columns) = (self.chosen("zone")?, definition.zones.len() + 1);
        let rows = definition.ammo.len().max(1);
        if !definition.ammo.is_empty() {
            let ammo = self.chosen("ammo")?;
            position = self.next_level(ammo, columns, position);
        }
        self.reserve_cells(rows * columns, bytes)?;
        let cells = (0..rows * columns).map(|cell| definition.zone_multiplier(cell / columns, cell % columns));
        self.look_up(cells.collect(), position, bytes)
    }

    /// The option that the input `name` stands at.
    pub fn chosen(&mut self, name: &str) -> Option<Operand> {
        match self.symbol(name)? {
            Symbol::Known { register, .. } => Some(Operand::Register(register)),
            _ => None,
        }
    }

    fn next_level(&mut self, row: Operand, columns: usize, column: Operand) -> Operand {
        let graph = &mut self.compiler.graph;
        let start = graph.apply(Operation::Multiply, &[row, Operand::Constant(columns as f64)]);
        graph.apply(Operation::Add, &[start, column])
    }

    pub fn look_up(&mut self, cells: Vec<f64>, position: Operand, bytes: &Range<usize>) -> Option<Operand> {
        self.reserve_cells(cells.len(), bytes)?;
        let graph = &mut self.compiler.graph;
        let first = Operand::Constant(graph.lookups.cells.len() as f64);
        graph.lookups.cells.extend(cells);
        Some(graph.apply(Operation::Cell, &[position, first]))
    }

    /// Counts work on choices against one limit, since a few bytes of formula can ask for a lot of it.
    pub fn reserve_cells(&mut self, count: usize, bytes: &Range<usize>) -> Option<()> {
        let before = self.compiler.cells;
        self.compiler.cells = before.saturating_add(count);
        if self.compiler.cells <= limits::TABLE_CELLS {
            return Some(());
        }
        let message = format!("the rules' look-ups come to more than the limit of {} cells", limits::TABLE_CELLS);
        (before <= limits::TABLE_CELLS)
            .then(|| self.fail(bytes, message, "look a large table up once, in a named value"))?
    }
}

impl Compiler<'_> {
    /// A row that no look-up can reach is a misspelling, which would leave the row that was meant unchanged.
    pub(super) fn check_table_rows(&mut self) {
        for (name, table) in &self.definition.tables {
            let used = self.table_uses.get(name).map_or(&[][..], Vec::as_slice);
            check_rows(table, &path!["tables", name], used, self.problems);
        }
    }
}

fn check_rows(table: &Table, path: &Path, used: &[Option<IndexSet<String>>], problems: &mut Problems) {
    let (Table::Rows(rows), Some((options, deeper))) = (table, used.split_first()) else { return };
    for (name, row) in rows {
        if let Some(options) = options.as_ref().filter(|options| !options.contains(name) && !problems.is_full()) {
            let unknown = UnknownName::new("option", name, options.iter().map(String::as_str));
            problems.push(Problem::unknown(path.join(name), &unknown).on_key());
        }
        check_rows(row, &path.join(name), deeper, problems);
    }
}
