//! What was reached, as a task: facts numbered, and everything that cannot change folded away.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::clauses::{Clause, Source, clauses};
use super::conditions::{Instantiator, Truth};
use super::reach::{Reached, reach};
use super::{Binding, Limit, Row, TooLarge, Universe, row};
use crate::ids::Id;
use crate::mediation::pddl::{Formula, MAX_VARIABLES, Model, ObjectId, OperatorId, PredicateId};
use crate::mediation::task::{
    Action, Condition, Effect, FactId, GroundAtom, Literal, RuleId, Signature, State, Task, Vocabulary,
};

pub(super) fn compile(model: Model) -> Result<Task, TooLarge> {
    let universe = Universe::new(&model);
    let clauses = clauses(&model, &universe)?;
    let mut reached = reach(&model, &clauses, &universe)?;
    // In order of their arguments, so that the task does not depend on the order of `:init`.
    let Reached { atoms, by_relation, .. } = &mut reached;
    by_relation.iter_mut().for_each(|ids| ids.sort_unstable_by_key(|&id| atoms.get(id)));
    let mut compiler = Compiler { model: &model, universe: &universe, reached: &reached, truths: Vec::new() };
    let mut task = compiler.number_facts(&clauses)?;

    let (mut layers, mut action_of) = (BTreeMap::<_, Vec<_>>::new(), vec![None; reached.atoms.len()]);
    compiler.each_instance(&clauses, |clause, id, binding| {
        let Some(mut effect) = compiler.instantiate(clause, binding)? else { return Ok(()) };
        match clause.source {
            Source::Operator(operator) => {
                action_of[id as usize] = Some(task.actions.len());
                task.actions.push(Action {
                    operator: OperatorId::new(operator),
                    arguments: ground_atom(reached.atoms.get(id)).1,
                    precondition: std::mem::take(&mut effect.condition),
                    effects: [effect].into(),
                });
            }
            _ if effect.changes.is_empty() => {}
            Source::Effect(owner, _) => {
                let mut action = Row::from_slice(&reached.atoms.get(id)[..=clauses[owner].variables.len()]);
                action[0] = (model.predicates.len() + owner) as u32;
                let Some(action) = reached.atoms.find(&action).and_then(|id| action_of[id as usize]) else {
                    return Ok(());
                };
                let effects = &mut task.actions[action].effects;
                if !effect.is_conditional { effects[0].changes.extend(effect.changes) } else { effects.push(effect) }
            }
            Source::Axiom(axiom) => layers.entry(model.axioms[axiom].layer).or_default().push(effect),
        }
        Ok(())
    })?;
    task.updates = layers.remove(&None).unwrap_or_default();
    task.definitions = layers.into_values().collect();
    task.goal = compiler.closed_condition(&model.goal)?;
    task.watched = model.watched.iter().map(|formula| compiler.closed_condition(formula)).collect::<Result<_, _>>()?;
    Ok(task)
}

fn ground_atom(row: &[u32]) -> GroundAtom {
    (PredicateId::new(row[0] as usize), row[1..].iter().map(|&object| ObjectId::new(object as usize)).collect())
}

struct Compiler<'a> {
    model: &'a Model,
    universe: &'a Universe,
    reached: &'a Reached,
    /// For each atom that was reached.
    truths: Vec<Truth>,
}

impl Compiler<'_> {
    fn each_instance(
        &self,
        clauses: &[Clause],
        mut visit: impl FnMut(&Clause, u32, &mut Binding) -> Result<(), Limit>,
    ) -> Result<(), TooLarge> {
        let mut binding = [0; MAX_VARIABLES];
        for (clause, ids) in clauses.iter().zip(&self.reached.by_relation[self.model.predicates.len()..]) {
            for &id in ids {
                binding[..clause.variables.len()].copy_from_slice(&self.reached.atoms.get(id)[1..]);
                visit(clause, id, &mut binding).map_err(|limit| (limit, Some(clause.place.clone())))?;
            }
        }
        Ok(())
    }

    /// Gives a task that has its facts and names, and nothing else yet.
    fn number_facts(&mut self, clauses: &[Clause]) -> Result<Task, TooLarge> {
        let Self { model, reached, .. } = *self;
        let mut deleted = FixedBitSet::with_capacity(reached.atoms.len());
        self.each_instance(clauses, |clause, _, binding| {
            let deletes = clause.changes.iter().filter(|(_, value)| !value);
            deleted.extend(deletes.filter_map(|(atom, _)| Some(reached.atoms.find(&row(atom, binding))? as usize)));
            Ok(())
        })?;
        let is_initial = |id: u32| (id as usize) < reached.initial_count;
        let atoms = reached.by_relation[..model.predicates.len()].iter().flatten().copied();
        let (constants, facts): (Vec<_>, Vec<_>) =
            atoms.partition(|&id| is_initial(id) && !deleted.contains(id as usize));

        let rule_count = model.dynamic.len();
        let (mut initial, mut derived) =
            (State::empty(rule_count + facts.len()), State::empty(rule_count + facts.len()));
        (0..rule_count).for_each(|rule| _ = initial.set(RuleId::new(rule).in_force()));
        let definitions = model.axioms.iter().filter(|axiom| axiom.layer.is_some());
        let defined: FixedBitSet = definitions.map(|axiom| axiom.changes[0].0.predicate.index()).collect();
        self.truths = vec![Truth::Known(true); reached.atoms.len()];
        for (fact, &id) in (rule_count..).map(FactId::new).zip(&facts) {
            self.truths[id as usize] = Truth::Fact(fact);
            initial.set(Literal::of(fact, is_initial(id)));
            derived.set(Literal::of(fact, defined.contains(reached.atoms.get(id)[0] as usize)));
        }

        let named = |ids: Vec<u32>| ids.into_iter().map(|id| ground_atom(reached.atoms.get(id))).collect();
        let signatures = model.operators.iter().map(|operator| Signature {
            name: operator.name.clone(),
            role: operator.role,
            parameters: operator.parameters.iter().map(|(name, _)| name.clone()).collect(),
        });
        let vocabulary = Vocabulary {
            objects: model.objects.clone(),
            predicates: model.predicates.clone(),
            operators: signatures.collect(),
            fact_atoms: named(facts),
            constant_atoms: named(constants),
        };
        let (actions, definitions, updates, goal, watched) = Default::default();
        Ok(Task { vocabulary, actions, definitions, derived, updates, initial, goal, watched, rule_count })
    }

    fn truth(&self, row: &Row) -> Truth {
        self.reached.atoms.find(row).map_or(Truth::Known(false), |id| self.truths[id as usize])
    }

    /// `None` if it can never hold.
    fn condition<'f>(
        &self,
        formulas: impl IntoIterator<Item = &'f Formula>,
        binding: &mut Binding,
    ) -> Result<Option<Condition>, Limit> {
        let instantiator = Instantiator { universe: self.universe, truth: |row: &Row| self.truth(row) };
        let mut condition = Condition::default();
        for formula in formulas {
            if !instantiator.require(formula, binding, &mut condition)? {
                return Ok(None);
            }
        }
        condition.literals.sort_unstable();
        condition.literals.dedup();
        let is_contradictory = condition.literals.windows(2).any(|pair| pair[0] == pair[1].negated());
        Ok((!is_contradictory).then_some(condition))
    }

    fn closed_condition(&self, formula: &Formula) -> Result<Condition, TooLarge> {
        let condition = self.condition([formula], &mut [0; MAX_VARIABLES]).map_err(|limit| (limit, None))?;
        Ok(condition.unwrap_or_else(Condition::never))
    }

    fn instantiate(&self, clause: &Clause, binding: &mut Binding) -> Result<Option<Effect>, Limit> {
        let model = self.model;
        let condition = match clause.source {
            Source::Operator(operator) => self.condition([&*model.operators[operator].precondition], binding)?,
            Source::Axiom(axiom) => self.condition([&model.axioms[axiom].condition], binding)?,
            Source::Effect(_, effect) => {
                let rules = effect.whens.iter().filter_map(|when| model.dynamic.iter().position(|rule| rule == when));
                let mut condition =
                    self.condition(effect.whens.iter().map(|&when| &model.whens[when].condition), binding)?;
                if let Some(condition) = &mut condition {
                    condition.literals.extend(rules.map(|rule| RuleId::new(rule).in_force()));
                }
                condition
            }
        };
        self.universe.keep_literals(clause.changes.len())?;
        let changes = clause.changes.iter().filter_map(|(atom, value)| match self.truth(&row(atom, binding)) {
            Truth::Fact(fact) => Some(Literal::of(fact, *value)),
            _ => None,
        });
        let is_conditional = matches!(clause.source, Source::Effect(_, effect) if !effect.whens.is_empty());
        Ok(condition.map(|condition| Effect { condition, changes: changes.collect(), is_conditional }))
    }
}
