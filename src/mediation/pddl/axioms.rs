//! Derived predicates, and the older `:axiom`s.

use fixedbitset::FixedBitSet;
use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::domain::Fields;
use super::model::Axiom;
use super::{Atom, Expression, PredicateId, Reader, Term};
use crate::content::{Document, Severity};
use crate::ids::Id;

impl Reader {
    pub(super) fn derived(&mut self, section: &Expression) -> Option<()> {
        let Some((heading, body)) = section.tail().split_first().filter(|(heading, _)| !heading.head().is_empty())
        else {
            return section.refuse("expected (:derived (PREDICATE ?VARIABLE ...) CONDITION)");
        };
        let variables = self.declare_variables(heading.tail())?;
        let predicate = self.declare_predicate(&heading.head(), variables.len());
        let changes = vec![(Atom { predicate, terms: (0..variables.len()).map(Term::Variable).collect() }, true)];
        let condition = self.conditions(body);
        self.model.axioms.push(Axiom { variables, condition, changes, layer: Some(0), place: section.place() });
        Some(())
    }

    pub(super) fn axiom(&mut self, section: &Expression) -> Option<()> {
        let fields = Fields::read(section.tail(), &[":vars", ":context", ":implies"]);
        let variables = self.declare_variables(fields.list(":vars")?)?;
        let condition = self.conditions(fields.get(":context"));
        let implied = match fields.get(":implies") {
            [all] if all.head() == "and" => all.tail(),
            literals => literals,
        };
        let changes = implied.iter().filter_map(|literal| self.literal(literal)).collect();
        self.model.axioms.push(Axiom { variables, condition, changes, layer: None, place: section.place() });
        Some(())
    }

    pub(super) fn is_derived(&self, predicate: PredicateId) -> bool {
        let mut definitions = self.model.axioms.iter().filter(|axiom| axiom.layer.is_some());
        definitions.any(|axiom| axiom.changes[0].0.predicate == predicate)
    }

    /// Tells definitions from updates, and puts each definition after those that it rests on.
    pub(super) fn order_axioms(&mut self, domain: &Document) {
        let raise = |severity, axiom: &Axiom, message: &str| {
            domain.raise(severity, &domain.text()[axiom.place.clone()], message.to_owned());
        };
        let stored = self.stored_predicates();
        let mut rests_on = DiGraph::<(), bool>::new();
        self.model.predicates.iter().for_each(|_| _ = rests_on.add_node(()));
        let node = |atom: &Atom| NodeIndex::new(atom.predicate.index());
        for axiom in &mut self.model.axioms {
            let is_stored = axiom.changes.iter().all(|(atom, _)| stored.contains(atom.predicate.index()));
            match (axiom.layer, is_stored) {
                (Some(_), true) => raise(Severity::Error, axiom, "a derived predicate cannot be set, nor be in :init"),
                (None, true) => {
                    raise(Severity::Warning, axiom, "this :axiom is applied after every action, as in Glaive")
                }
                (None, false) => raise(Severity::Warning, axiom, "this :axiom is read as a derived predicate"),
                (Some(_), false) => {}
            }
            axiom.layer = (!is_stored).then_some(0);
            if let Some((head, _)) = axiom.changes.first().filter(|_| !is_stored) {
                axiom.condition.each_atom(&mut |atom, wanted| _ = rests_on.add_edge(node(head), node(atom), wanted));
            }
        }
        let mut layers = vec![0; rests_on.node_count()];
        for (layer, knot) in kosaraju_scc(&rests_on).into_iter().enumerate() {
            knot.into_iter().for_each(|predicate| layers[predicate.index()] = layer);
        }
        for axiom in self.model.axioms.iter_mut().filter(|axiom| axiom.layer.is_some()) {
            let (layer, mut is_circular) = (layers[axiom.changes[0].0.predicate.index()], false);
            axiom
                .condition
                .each_atom(&mut |atom, wanted| is_circular |= !wanted && layers[node(atom).index()] == layer);
            if is_circular {
                raise(Severity::Error, axiom, "this derived predicate rests on its own negation");
            }
            axiom.layer = Some(layer);
        }
    }

    /// Those that keep their value until something changes it. In PDDL 1.2 an `:axiom` defines a predicate; Glaive's
    /// set and clear one, and are known by that or by asking that it is not set yet.
    fn stored_predicates(&self) -> FixedBitSet {
        let mut stored = FixedBitSet::with_capacity(self.model.predicates.len());
        let set = self.model.changes().map(|(atom, _)| atom).chain(&self.model.initial);
        stored.extend(set.map(|atom| atom.predicate.index()));
        for axiom in self.model.axioms.iter().filter(|axiom| axiom.layer.is_none()) {
            let mut is_update = !matches!(axiom.changes[..], [(_, true)]);
            axiom.condition.each_atom(&mut |atom, wanted| {
                is_update = is_update || !wanted && atom.predicate == axiom.changes[0].0.predicate;
            });
            stored.extend(axiom.changes.iter().filter(|_| is_update).map(|(atom, _)| atom.predicate.index()));
        }
        stored
    }
}
