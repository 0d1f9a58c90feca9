//! A mediated PDDL world beside the social one. Some of its facts are mirrored as flags.

use std::path::Path;
use std::sync::Arc;

use super::{GameError, GameMaster, Occurrence, What};
use crate::content::{Node, Parts, Sources};
use crate::ids::UnknownName;
use crate::mediation::{ActionId, Director, FactId, Mediator, Scenario};
use crate::rules::{Cast, Change, Operation, Reference, Scope, Vocabulary};
use crate::social::Happening;

#[derive(Debug)]
pub(super) struct Physical {
    scenario: Arc<Scenario>,
    /// A fact that never changes has no id, and is always true.
    mirrors: Vec<(Option<FactId>, Reference)>,
}

impl Physical {
    pub fn read(
        node: Node,
        parts: &Parts,
        path: &Path,
        sources: &dyn Sources,
        vocabulary: &Vocabulary,
    ) -> Option<Self> {
        let loaded = Scenario::load(path.with_file_name(node.text()?.replace('\\', "/")), sources);
        let told = |fault: &crate::content::Diagnostic| format!("{}:{}: {}", fault.file, fault.line, fault.message);
        let (scenario, warnings) =
            loaded.inspect_err(|faults| faults.0.iter().for_each(|fault| node.error(told(fault)))).ok()?;
        warnings.0.iter().for_each(|warning| node.warn(told(warning)));
        if scenario.story().is_some() {
            node.error("this world has a drama story of its own, but here the game's plot is the story");
        }
        let task = scenario.task();
        let atoms: Vec<_> = task.atoms().map(|(atom, fact)| (task.atom_name(atom), fact)).collect();
        let mirror = |(atom, flag): (Node, Node)| {
            let name = atom.text()?.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
            let unknown = || {
                atom.error(UnknownName::among(
                    "fact that can be true",
                    &name,
                    atoms.iter().map(|(known, _)| known.as_str()),
                ))
            };
            let &(_, fact) = atoms.iter().find(|(known, _)| *known == name).ok_or_else(unknown).ok()?;
            let reference = vocabulary
                .reference(&flag.text()?, &Scope::default())
                .map_err(|fault| flag.within(fault.at).error(fault))
                .ok()?;
            let predicate = vocabulary.predicate(reference.predicate);
            if predicate.range.is_some() || !predicate.is_plain() || reference.fact(&Cast::default()).is_none() {
                flag.error("this must be one trait or status of named objects");
            }
            Some((fact, reference))
        };
        let mirrors = parts.each("mirrors").flat_map(Node::entries).filter_map(mirror).collect();
        Some(Self { scenario: scenario.into(), mirrors })
    }

    pub fn director(&self) -> Director {
        Director::new(Mediator::new(self.scenario.clone()))
    }
}

impl GameMaster {
    /// The mediated world, if the game has one.
    pub fn mediator(&self) -> Option<&Mediator> {
        self.director.as_ref().map(Director::mediator)
    }

    /// The player acts in the mediated world, and then its characters do.
    pub fn act(&mut self, action: ActionId) -> Result<Vec<Occurrence>, GameError> {
        self.check_ready()?;
        let director = self.director.as_mut().ok_or(GameError::NoWorld)?;
        let (response, _) = director.act(action)?;
        // It refuses only once the world's own story is over.
        let happenings = director.advance().unwrap_or_default();
        let mut occurrences = vec![self.witnessed(What::World(response.into(), happenings).into(), Self::mirror)];
        self.take_stock(&mut occurrences);
        Ok(occurrences)
    }

    pub(super) fn mirror(&mut self, told: &mut dyn FnMut(Happening)) {
        let (Some(physical), Some(director)) = (&self.game.physical, &self.director) else { return };
        let change = |&(fact, subject): &(Option<FactId>, Reference)| {
            let holds = fact.is_none_or(|fact| director.mediator().state().has(fact));
            Change { subject, operation: Operation::Set(f64::from(holds)), lasts: None }
        };
        let differs = |change: &Change| {
            change
                .subject
                .fact(&Cast::default())
                .is_some_and(|fact| Operation::Set(self.social.situation.facts.value(fact)) != change.operation)
        };
        self.social.change(
            &physical.mirrors.iter().map(change).filter(differs).collect::<Vec<_>>(),
            &Cast::default(),
            None,
            &mut |happening| told(happening),
        );
    }
}
