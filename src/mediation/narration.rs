//! The story in words: the author's where there are any, and else the PDDL's own.

use hashbrown::HashMap;

use super::pddl::{ObjectId, PredicateId, Role};
use super::task::{ActionId, GroundAtom, Literal, RuleId, State};
use super::{Alibi, Event, Happening, Link, Scenario};
use crate::ids::Id;

#[derive(Debug)]
pub(crate) enum Piece {
    Text(String),
    Argument(usize),
}

#[derive(Debug)]
pub(crate) struct Template(pub Vec<Piece>);

#[derive(Debug, Default)]
pub(crate) struct OperatorPhrases {
    pub command: Option<Template>,
    pub text: Option<Template>,
}

#[derive(Debug, Default)]
pub(crate) struct Phrases {
    pub intro: Option<String>,
    pub operators: Vec<OperatorPhrases>,
    /// For each dynamic rule.
    pub alibis: Vec<Option<String>>,
    pub names: HashMap<ObjectId, String>,
    /// For a predicate being true, or having become false.
    pub facts: HashMap<(PredicateId, bool), Template>,
}

fn spaced(name: &str) -> String {
    name.replace(['-', '_'], " ")
}

fn capitalised(text: String) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

impl Scenario {
    /// The author's opening words.
    pub fn intro(&self) -> Option<&str> {
        self.phrases.intro.as_deref()
    }

    fn called(&self, object: ObjectId) -> String {
        self.phrases.names.get(&object).cloned().unwrap_or_else(|| spaced(self.task().objects().name(object)))
    }

    fn fill(&self, template: &Template, arguments: &[ObjectId]) -> String {
        let say = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Argument(argument) => self.called(arguments[*argument]),
        };
        template.0.iter().map(say).collect()
    }

    fn plain_command(&self, action: ActionId, left_out: Option<ObjectId>) -> String {
        let mut arguments = self.task().arguments(action).to_vec();
        arguments
            .iter()
            .position(|&object| Some(object) == left_out)
            .into_iter()
            .for_each(|at| _ = arguments.remove(at));
        let arguments: Vec<_> = arguments.into_iter().map(|object| self.called(object)).collect();
        format!("{} {}", spaced(self.task().verb(action)), arguments.join(", ")).trim_end().to_owned()
    }

    /// What a player types to take the action.
    pub fn command(&self, action: ActionId) -> String {
        match &self.phrases.operators[self.task().action(action).operator.index()].command {
            Some(template) => self.fill(template, self.task().arguments(action)),
            None => self.plain_command(action, self.player()),
        }
    }

    /// A sentence that says that the action was taken.
    pub fn narrate(&self, action: ActionId) -> String {
        let (task, actor) = (self.task(), self.actor(action));
        capitalised(match (&self.phrases.operators[task.action(action).operator.index()].text, actor) {
            (Some(template), _) => self.fill(template, task.arguments(action)),
            (None, Some(actor)) => format!("{}: {}.", self.called(actor), self.plain_command(action, Some(actor))),
            (None, None) => format!("{}.", self.plain_command(action, None)),
        })
    }

    /// An observed event, and what came of it. An author's sentence for an action covers its unconditional effects.
    pub fn narrate_event(&self, event: &Event) -> Vec<String> {
        let action = self.task().action(event.action);
        let is_directed = self.task().role(event.action) == Role::Direction;
        let is_authored = is_directed || self.phrases.operators[action.operator.index()].text.is_some();
        let is_covered = |change: &Literal| is_authored && !event.conditional.contains(change);
        let news =
            event.changes.iter().filter(|change| !is_covered(change) && self.senses.is_observable(change.fact()));
        let news = news.filter_map(|change| self.say(self.task().atom(change.fact())?, change.value()));
        (!is_directed).then(|| self.narrate(event.action)).into_iter().chain(news).collect()
    }

    /// What the player is shown of something that happened, if anything.
    pub fn narrate_happening(&self, happening: &Happening) -> Vec<String> {
        let seen = |event: &Event| if event.seen { self.narrate_event(event) } else { Vec::new() };
        match (happening, self.story()) {
            (Happening::Event(event), _) => seen(event),
            (Happening::Move(action, event), Some(story)) => {
                story.action(*action).text.iter().cloned().chain(event.iter().flat_map(seen)).collect()
            }
            (Happening::PlotPoint(point), Some(story)) => story.point(*point).text.iter().cloned().collect(),
            (_, None) => Vec::new(),
        }
    }

    /// Where the author has phrases for facts, those without one go unsaid.
    fn say(&self, atom: &GroundAtom, value: bool) -> Option<String> {
        match self.phrases.facts.get(&(atom.0, value)) {
            Some(template) => Some(capitalised(self.fill(template, &atom.1))),
            None if !self.phrases.facts.is_empty() => None,
            None if value => Some(self.task().atom_name(atom)),
            None => Some(format!("(not {})", self.task().atom_name(atom))),
        }
    }

    fn atoms_in_sight(&self, state: &State) -> impl Iterator<Item = (&GroundAtom, bool)> {
        let view = self.senses.view(state);
        let is_seen = move |&(atom, fact): &(_, Option<_>)| {
            fact.map_or_else(|| self.senses.shows(&view, atom), |fact| state.has(fact) && view.facts.has(fact))
        };
        self.task().atoms().filter(is_seen).map(|(atom, fact)| (atom, fact.is_some()))
    }

    /// The true atoms that the player observes in `state`, as PDDL.
    pub fn in_sight(&self, state: &State) -> Vec<String> {
        self.atoms_in_sight(state).map(|(atom, _)| self.task().atom_name(atom)).collect()
    }

    /// The names of the places where the player is.
    pub fn whereabouts(&self, state: &State) -> Vec<String> {
        let places = self.atoms_in_sight(state).filter(|(atom, _)| self.is_players_place(atom));
        places.map(|((_, arguments), _)| capitalised(self.called(arguments[1]))).collect()
    }

    fn is_players_place(&self, (predicate, arguments): &GroundAtom) -> bool {
        self.senses.rules.place.contains(predicate) && Some(arguments[0]) == self.player()
    }

    /// What else is in sight, in words. Of what never changes, only the author's phrases and where things are get told.
    pub fn describe(&self, state: &State) -> Vec<String> {
        let is_told = |&(atom, can_change): &(&GroundAtom, bool)| {
            (can_change || !self.phrases.facts.is_empty() || self.senses.rules.locates(atom.0))
                && !self.is_players_place(atom)
        };
        self.atoms_in_sight(state).filter(is_told).filter_map(|(atom, _)| self.say(atom, true)).collect()
    }

    /// Such as `(alive ann), which the goal needs`.
    pub fn explain_link(&self, link: &Link) -> String {
        let user = link.needed_by.map_or("the goal".to_owned(), |action| self.task().action_name(action));
        format!("{}, which {user} needs", self.task().literal_name(link.literal))
    }

    /// Why the world behaved as it did.
    pub fn explain_alibi(&self, alibi: &Alibi) -> String {
        let rule = |&rule: &RuleId| {
            let usual = || format!("The rule {:?} has never held.", self.rules().name(rule));
            self.phrases.alibis[rule.index()].clone().unwrap_or_else(usual)
        };
        let events = |lead: &str, events: &[ActionId]| {
            let told: Vec<_> = events.iter().map(|&event| self.narrate(event)).collect();
            (!told.is_empty()).then(|| format!("{lead}: {}", told.join(" ")))
        };
        let failure =
            alibi.failure_mode.map(|mode| format!("There is none; the action fails this once. {}", self.narrate(mode)));
        let past = [events("This never happened", &alibi.undone), events("Out of sight", &alibi.added), failure];
        alibi.rules.iter().map(rule).chain(past.into_iter().flatten()).collect::<Vec<_>>().join(" ")
    }
}
