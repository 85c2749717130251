//! Type-checks a definition's formulas and compiles them into one program.

mod attack;
mod call;
mod formula;
mod order;
mod scope;
mod table;
mod value;

use std::{collections::HashMap, sync::Arc};

pub(crate) use self::{
    attack::{Action, CompiledRoll, Shape, Stage},
    formula::Formula,
    order::dependencies_first,
    value::CompiledValue,
};
use self::{scope::Symbol, table::TableUse};
use crate::{
    InputInfo, Kind, Names, Problem, Problems,
    definition::Definition,
    limits, path,
    program::{Program, graph::Graph},
    rules::DAMAGE,
};

#[derive(Clone, Debug)]
pub(crate) struct Compiled {
    /// The program that holds no input still.
    pub program: Arc<Program>,
    /// Inputs, parameters and pins. The position of each is its register.
    pub slots: Names<InputInfo>,
    pub values: Arc<Names<CompiledValue>>,
    /// Each comes after those that it depends on.
    pub rolls: Vec<CompiledRoll>,
    pub requires: Vec<Formula>,
    /// True when every requirement holds.
    pub valid: Formula,
    pub misses: Vec<Formula>,
    pub injuries: Vec<Formula>,
    /// How an attack is played out. There are none if the rules have no damage.
    pub stages: Vec<Stage>,
}

struct Compiler<'a> {
    definition: &'a Definition,
    problems: &'a mut Problems,
    graph: Graph,
    slots: Names<InputInfo>,
    symbols: Names<Symbol>,
    table_uses: HashMap<String, TableUse>,
    /// Table cells gone through so far.
    cells: usize,
    rolls: Vec<CompiledRoll>,
}

/// The result must not be run if there are `problems`. Each of `pins` replaces the value or roll of its name.
pub(crate) fn compile(definition: &Definition, pins: &[InputInfo], problems: &mut Problems) -> Compiled {
    let mut compiler = Compiler {
        definition,
        problems,
        graph: Graph::default(),
        slots: Names::new(),
        symbols: Names::new(),
        table_uses: HashMap::new(),
        cells: 0,
        rolls: Vec::new(),
    };
    compiler.declare(pins);
    let mut values = HashMap::new();
    for name in dependencies_first(definition, compiler.problems) {
        if let Some(value) = definition.values.get(name) {
            values.extend(compiler.value(name, value).map(|value| (name, value)));
        } else if let Some(roll) = definition.rolls.get(name) {
            compiler.roll(name, roll);
        }
    }
    let requires = compiler.requires();
    let valid = compiler.all_hold(&requires);
    let misses = compiler.misses();
    let injuries = compiler.injuries();
    compiler.check_table_rows();

    let in_file_order = definition.values.keys().filter_map(|name| Some((name.clone(), values.remove(name.as_str())?)));
    let values: Names<_> = in_file_order.collect();
    let damage = values.get_full(DAMAGE).map(|(index, _, value)| (index, &value.formula));
    let stages = damage.map(|damage| compiler.stages(&misses, &injuries, damage)).unwrap_or_default();

    let Compiler { mut graph, problems, slots, rolls, .. } = compiler;
    graph.attack_needs = stages.iter().map(|stage| stage.needs).chain([valid.register]).collect();
    if graph.is_too_large() {
        let message = format!("the rules compile to more than the limit of {} steps", limits::PROGRAM);
        problems.push(Problem::at(path!["values"], message).on_key());
        graph = Graph::default();
    }
    let graph = Arc::new(graph);
    let program = Arc::new(Program::assemble(graph.clone(), &graph.defaults, |_| false));
    Compiled { program, slots, values: Arc::new(values), rolls, requires, valid, misses, injuries, stages }
}

impl Compiler<'_> {
    fn requires(&mut self) -> Vec<Formula> {
        let mut requires = Vec::new();
        for (name, expression) in &self.definition.requires {
            let path = path!["requires", name];
            let Some(formula) = self.formula(name, &path, expression, Some(&Kind::Flag)) else { continue };
            if formula.rolls != 0 {
                let problem = Problem::at(path, "a requirement cannot depend on a roll");
                self.problems.push(problem.help("to fail an attack on a roll, add to `misses`"));
            }
            requires.push(formula);
        }
        requires
    }
}
