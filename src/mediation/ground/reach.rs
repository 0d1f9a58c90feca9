//! Every atom and every binding of a clause that could be reached if nothing were ever deleted.
//!
//! Each new atom is joined only with those before it, so the work follows the size of the result.

use hashbrown::HashMap;

use super::clauses::Clause;
use super::conditions::{Instantiator, Truth};
use super::{Binding, Limit, MAX_GROUND_ITEMS, Row, TooLarge, Universe, object, row};
use crate::ids::Id;
use crate::mediation::pddl::{Atom, MAX_VARIABLES, Model, Term};
use crate::mediation::rows::Rows;
use crate::mediation::task::Condition;

pub(super) struct Reached {
    pub atoms: Rows<u32>,
    /// The atoms before this one are those of `:init`.
    pub initial_count: usize,
    /// The atoms of each relation.
    pub by_relation: Vec<Vec<u32>>,
    /// By relation, argument position and object.
    by_argument: HashMap<[u32; 3], Vec<u32>>,
    /// Only the atoms before this one take part in joins.
    indexed: u32,
}

pub(super) fn reach(model: &Model, clauses: &[Clause], universe: &Universe) -> Result<Reached, TooLarge> {
    let relations = model.predicates.len() + clauses.len();
    let mut atoms = Rows::default();
    model.initial.iter().for_each(|atom| _ = atoms.insert(&row(atom, &[0; MAX_VARIABLES])));
    let (initial_count, by_relation) = (atoms.len(), vec![Vec::new(); relations]);
    let mut reached = Reached { atoms, initial_count, by_relation, by_argument: HashMap::new(), indexed: 0 };
    let mut listeners = vec![Vec::new(); relations];
    for (index, clause) in clauses.iter().enumerate() {
        clause.body.iter().for_each(|part| listeners[part.0.predicate.index()].push((index, part)));
    }

    let (mut found, mut binding) = (Vec::new(), [0; MAX_VARIABLES]);
    let mut run = |reached: &mut Reached, index: usize, trigger: Option<(&(Atom, u64), u32)>| {
        let (clause, relation) = (&clauses[index], (model.predicates.len() + index) as u32);
        let mut join = Join { reached, universe, clause, relation, binding: &mut binding, found: &mut found, count: 0 };
        let joined = match trigger {
            Some(((atom, variables), id)) if join.unify(atom, id, 0) => join.extend(*variables, None),
            Some(_) => universe.spend(1),
            None => join.extend(0, None),
        };
        let recorded = joined.and_then(|()| reached.record(clause, &found, &mut binding, universe));
        found.clear();
        recorded.map_err(|limit| (limit, Some(clause.place.clone())))
    };
    (0..initial_count).for_each(|_| _ = reached.index_next(&listeners));
    (0..clauses.len()).try_for_each(|index| run(&mut reached, index, None))?;
    while (reached.indexed as usize) < reached.atoms.len() {
        let (id, relation) = reached.index_next(&listeners);
        listeners[relation].iter().try_for_each(|&(index, part)| run(&mut reached, index, Some((part, id))))?;
    }
    Ok(reached)
}

impl Reached {
    /// Gives the atom and its relation.
    fn index_next<T>(&mut self, listeners: &[Vec<T>]) -> (u32, usize) {
        let (id, row) = (self.indexed, self.atoms.get(self.indexed));
        let relation = row[0] as usize;
        self.by_relation[relation].push(id);
        if row.len() > 2 && !listeners[relation].is_empty() {
            for (position, &object) in (0..).zip(&row[1..]) {
                self.by_argument.entry([row[0], position, object]).or_default().push(id);
            }
        }
        self.indexed += 1;
        (id, relation)
    }

    fn record(
        &mut self,
        clause: &Clause,
        found: &[u32],
        binding: &mut Binding,
        universe: &Universe,
    ) -> Result<(), Limit> {
        for instance in found.chunks(1 + clause.variables.len()) {
            if self.atoms.insert(instance).1 {
                binding[..clause.variables.len()].copy_from_slice(&instance[1..]);
                let adds = clause.changes.iter().filter(|(_, value)| *value);
                adds.for_each(|(atom, _)| _ = self.atoms.insert(&row(atom, binding)));
                universe.spend(clause.changes.len())?;
            }
            if self.atoms.len() > MAX_GROUND_ITEMS {
                return Err(Limit::Items);
            }
        }
        Ok(())
    }
}

/// A search for the bindings of one clause.
struct Join<'a> {
    reached: &'a Reached,
    universe: &'a Universe,
    clause: &'a Clause<'a>,
    relation: u32,
    binding: &'a mut Binding,
    found: &'a mut Vec<u32>,
    count: usize,
}

impl<'a> Join<'a> {
    /// `bound` has a bit for each variable that has its object. What lies within `checked` is known to hold.
    fn extend(&mut self, bound: u64, checked: Option<u64>) -> Result<(), Limit> {
        let Self { reached, universe, clause, .. } = *self;
        universe.spend(1 + clause.body.len())?;
        let is_due =
            |variables: u64| variables & !bound == 0 && checked.is_none_or(|checked| variables & !checked != 0);
        for (atom, _) in clause.body.iter().filter(|&&(_, variables)| is_due(variables)) {
            if reached.atoms.find(&row(atom, self.binding)).is_none_or(|id| id >= reached.indexed) {
                return Ok(());
            }
        }
        let truth = |row: &Row| match universe.changing.contains(row[0] as usize) {
            true => Truth::Either,
            false => Truth::Known(reached.atoms.find(row).is_some()),
        };
        for (filter, _) in clause.filters.iter().filter(|&&(_, variables)| is_due(variables)) {
            if !(Instantiator { universe, truth }).require(filter, self.binding, &mut Condition::default())? {
                return Ok(());
            }
        }

        let open = clause.body.iter().filter(|(_, variables)| variables & !bound != 0);
        let narrowest = open.map(|part| (part, self.candidates(&part.0, bound))).min_by_key(|(_, ids)| ids.len());
        let unbound = bound.trailing_ones() as usize;
        if let Some(((atom, variables), candidates)) = narrowest {
            universe.spend(candidates.len())?;
            for &id in candidates {
                if self.unify(atom, id, bound) {
                    self.extend(bound | variables, Some(bound))?;
                }
            }
        } else if let Some(&kind) = clause.variables.get(unbound) {
            for object in universe.members(kind).ones() {
                self.binding[unbound] = object as u32;
                self.extend(bound | 1 << unbound, Some(bound))?;
            }
        } else {
            self.found.push(self.relation);
            self.found.extend(&self.binding[..unbound]);
            self.count += 1;
        }
        if self.count > MAX_GROUND_ITEMS { Err(Limit::Items) } else { Ok(()) }
    }

    /// The shortest list of atoms that holds every match.
    fn candidates(&self, atom: &Atom, bound: u64) -> &'a [u32] {
        let (reached, relation) = (self.reached, atom.predicate.index());
        let known = (0..).zip(&atom.terms).filter(|&(_, &term)| Term::variables(&[term]) & !bound == 0);
        let lists = known.map(|(position, &term)| {
            let key = [relation as u32, position, object(term, self.binding)];
            reached.by_argument.get(&key).map_or(&[][..], Vec::as_slice)
        });
        lists.min_by_key(|list| list.len()).unwrap_or(&reached.by_relation[relation])
    }

    /// Binds the variables of `atom` so that it becomes the atom `id`, if their types allow it.
    fn unify(&mut self, atom: &Atom, id: u32, mut bound: u64) -> bool {
        atom.terms.iter().zip(&self.reached.atoms.get(id)[1..]).all(|(&term, &wanted)| match term {
            Term::Variable(variable) if bound >> variable & 1 == 0 => {
                bound |= 1 << variable;
                self.binding[variable] = wanted;
                self.universe.members(self.clause.variables[variable]).contains(wanted as usize)
            }
            _ => object(term, self.binding) == wanted,
        })
    }
}
