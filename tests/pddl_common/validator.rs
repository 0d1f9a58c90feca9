//! A slow and literal reading of PDDL, on strings. It uses nothing of the crate, so it can judge the crate's plans.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

pub type Atom = Vec<String>;
pub type World = BTreeSet<Atom>;
type Scope = BTreeMap<String, String>;

#[derive(Clone, Debug, PartialEq)]
enum Tree {
    Word(String),
    List(Vec<Tree>),
}

impl Tree {
    fn parse(text: &str) -> Self {
        let code: Vec<&str> = text.lines().map(|line| line.split(';').next().unwrap()).collect();
        let spaced = code.join(" ").to_lowercase().replace('(', " ( ").replace(')', " ) ").replace(" -", " - ");
        let mut stack = vec![Vec::new()];
        for token in spaced.trim_start_matches('\u{feff}').split_whitespace() {
            let tree = match token {
                "(" => {
                    stack.push(Vec::new());
                    continue;
                }
                ")" => Self::List(stack.pop().unwrap()),
                word => Self::Word(word.to_owned()),
            };
            stack.last_mut().unwrap().push(tree);
        }
        stack.remove(0).remove(0)
    }

    fn word(&self) -> &str {
        if let Self::Word(word) = self { word } else { "" }
    }

    fn list(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    fn head(&self) -> &str {
        self.list().first().map_or("", Self::word)
    }

    fn rest(&self) -> &[Self] {
        self.list().get(1..).unwrap_or(&[])
    }

    fn field(&self, keyword: &str) -> &Self {
        static NOTHING: Tree = Tree::List(Vec::new());
        self.list().iter().skip_while(|item| item.word() != keyword).nth(1).unwrap_or(&NOTHING)
    }

    fn atom(&self, scope: &Scope) -> Atom {
        self.list().iter().map(|item| scope.get(item.word()).map_or(item.word(), String::as_str).to_owned()).collect()
    }
}

/// Each name with the types that it may have.
fn typed(items: &[Tree]) -> Vec<(String, Vec<String>)> {
    let Some(dash) = items.iter().position(|item| item.word() == "-") else {
        return items.iter().map(|item| (item.word().to_owned(), vec!["object".to_owned()])).collect();
    };
    let kind = &items[dash + 1];
    let kinds = if kind.head() == "either" { kind.rest() } else { std::slice::from_ref(kind) };
    let kinds: Vec<String> = kinds.iter().map(|kind| kind.word().to_owned()).collect();
    items[..dash].iter().map(|item| (item.word().to_owned(), kinds.clone())).chain(typed(&items[dash + 2..])).collect()
}

pub struct Validator {
    sections: Vec<Tree>,
    /// Each object with all the types that it belongs to.
    objects: Vec<(String, BTreeSet<String>)>,
    /// An action's name and the condition of a `when` that is left out.
    removed: Vec<(String, Tree)>,
}

impl Validator {
    pub fn new(domain: &str, problem: &str) -> Self {
        let sections = [Tree::parse(domain).rest(), Tree::parse(problem).rest()].concat();
        let declared = |head: &str| -> Vec<_> {
            sections.iter().filter(|section| section.head() == head).flat_map(|section| typed(section.rest())).collect()
        };
        let parents = declared(":types");
        let with_ancestors = |(object, kinds): (String, Vec<String>)| {
            let mut all: BTreeSet<String> = kinds.into_iter().chain(["object".to_owned()]).collect();
            for (kind, above) in parents.iter().cycle().take(parents.len() * parents.len()) {
                if all.contains(kind) {
                    all.extend(above.clone());
                }
            }
            (object, all)
        };
        let objects = [declared(":constants"), declared(":objects")].concat().into_iter().map(with_ancestors).collect();
        Self { sections, objects, removed: Vec::new() }
    }

    pub fn remove_when(&mut self, action: &str, condition: &str) {
        self.removed.push((action.to_owned(), Tree::parse(condition)));
    }

    fn all(&self, head: &str) -> impl Iterator<Item = &Tree> {
        self.sections.iter().filter(move |section| section.head() == head)
    }

    fn members(&self, kinds: &[String]) -> impl Iterator<Item = &String> {
        self.objects.iter().filter(|(_, has)| kinds.iter().any(|kind| has.contains(kind))).map(|(object, _)| object)
    }

    fn scopes(&self, variables: &[Tree], outer: &Scope) -> Vec<Scope> {
        typed(variables).into_iter().fold(vec![outer.clone()], |scopes, (variable, kinds)| {
            let bind = |scope: &Scope, object: &String| {
                scope.clone().into_iter().chain([(variable.clone(), object.clone())]).collect()
            };
            scopes.iter().flat_map(|scope| self.members(&kinds).map(move |object| bind(scope, object))).collect()
        })
    }

    fn holds(&self, formula: &Tree, scope: &Scope, world: &World) -> bool {
        let (parts, holds) = (formula.rest(), |part| self.holds(part, scope, world));
        match formula.head() {
            "" | "and" => parts.iter().all(holds),
            "or" => parts.iter().any(holds),
            "not" => !holds(&parts[0]),
            "imply" => !holds(&parts[0]) || holds(&parts[1]),
            "forall" => self.scopes(parts[0].list(), scope).iter().all(|scope| self.holds(&parts[1], scope, world)),
            "exists" => self.scopes(parts[0].list(), scope).iter().any(|scope| self.holds(&parts[1], scope, world)),
            "=" => formula.atom(scope)[1] == formula.atom(scope)[2],
            _ => world.contains(&formula.atom(scope)),
        }
    }

    fn changes(&self, action: &str, effect: &Tree, scope: &Scope, world: &World) -> Vec<(bool, Atom)> {
        let (parts, within) = (effect.rest(), |part, scope: &Scope| self.changes(action, part, scope, world));
        match effect.head() {
            "" | "and" => parts.iter().flat_map(|part| within(part, scope)).collect(),
            "forall" => self.scopes(parts[0].list(), scope).iter().flat_map(|scope| within(&parts[1], scope)).collect(),
            "when" if self.removed.iter().any(|(name, when)| name == action && *when == parts[0]) => Vec::new(),
            "when" if self.holds(&parts[0], scope, world) => within(&parts[1], scope),
            "when" | "intends" => Vec::new(),
            "not" => vec![(false, parts[0].atom(scope))],
            _ => vec![(true, effect.atom(scope))],
        }
    }

    fn change(world: &mut World, mut changes: Vec<(bool, Atom)>) {
        changes.sort();
        changes.into_iter().for_each(|(adds, atom)| _ = if adds { world.insert(atom) } else { world.remove(&atom) });
    }

    /// Derived predicates must be written after those that they rest on.
    fn settled(&self, mut world: World) -> World {
        world.retain(|atom| self.all(":derived").all(|rule| rule.rest()[0].head() != atom[0]));
        for rule in self.all(":derived") {
            let (head, scopes) = (&rule.rest()[0], self.scopes(rule.rest()[0].rest(), &Scope::new()));
            let atom = |scope: &Scope| -> Atom {
                let arguments = typed(head.rest()).into_iter().map(|(variable, _)| scope[&variable].clone());
                std::iter::once(head.head().to_owned()).chain(arguments).collect()
            };
            let is_due =
                |scope, world: &World| !world.contains(&atom(scope)) && self.holds(&rule.rest()[1], scope, world);
            while let Some(scope) = scopes.iter().find(|scope| is_due(scope, &world)) {
                world.insert(atom(scope));
            }
        }
        for axiom in self.all(":axiom") {
            for scope in self.scopes(axiom.field(":vars").list(), &Scope::new()) {
                if self.holds(axiom.field(":context"), &scope, &world) {
                    let changes = self.changes("", axiom.field(":implies"), &scope, &world);
                    Self::change(&mut world, changes);
                }
            }
        }
        world
    }

    pub fn start(&self) -> World {
        let facts = self.all(":init").flat_map(Tree::rest).filter(|fact| !["not", "intends"].contains(&fact.head()));
        self.settled(facts.map(|fact| fact.atom(&Scope::new())).collect())
    }

    pub fn is_goal(&self, world: &World) -> bool {
        self.holds(&self.all(":goal").next().unwrap().rest()[0], &Scope::new(), world)
    }

    /// `None` if the step names no action, has an argument of the wrong type, or is not allowed.
    pub fn after(&self, world: &World, step: &str) -> Option<World> {
        let step = Tree::parse(step).atom(&Scope::new());
        let action = self.all(":action").find(|action| action.rest()[0].word() == step[0])?;
        let parameters = typed(action.field(":parameters").list());
        let fits = |((_, kinds), object): (&(_, Vec<_>), _)| self.members(kinds).any(|member| member == object);
        let is_typed = parameters.len() == step.len() - 1 && parameters.iter().zip(&step[1..]).all(fits);
        let scope = parameters.into_iter().map(|(name, _)| name).zip(step[1..].to_vec()).collect();
        (is_typed && self.holds(action.field(":precondition"), &scope, world)).then(|| {
            let mut next = world.clone();
            Self::change(&mut next, self.changes(&step[0], action.field(":effect"), &scope, world));
            self.settled(next)
        })
    }

    pub fn after_all(&self, steps: &[String]) -> Option<World> {
        steps.iter().try_fold(self.start(), |world, step| self.after(&world, step))
    }

    pub fn accepts(&self, plan: &[String]) -> bool {
        self.after_all(plan).is_some_and(|world| self.is_goal(&world))
    }

    /// Every well-typed step.
    pub fn steps(&self) -> Vec<String> {
        let steps_of = |action: &Tree| -> Vec<String> {
            let parameters = action.field(":parameters").list();
            let arguments = |scope: Scope| -> String {
                typed(parameters).iter().flat_map(|(name, _)| [" ", &scope[name]]).collect()
            };
            let scopes = self.scopes(parameters, &Scope::new()).into_iter();
            scopes.map(|scope| format!("({}{})", action.rest()[0].word(), arguments(scope))).collect()
        };
        self.all(":action").flat_map(steps_of).collect()
    }

    /// By breadth-first search: the shortest plan's length, or that there is none. `None` past `most` states.
    pub fn shortest(&self, from: World, most: usize) -> Option<Option<usize>> {
        let (steps, mut seen, mut queue) = (self.steps(), BTreeSet::from([from.clone()]), VecDeque::from([(from, 0)]));
        while let Some((world, length)) = queue.pop_front() {
            if self.is_goal(&world) {
                return Some(Some(length));
            } else if seen.len() > most {
                return None;
            }
            let new = steps.iter().filter_map(|step| self.after(&world, step)).filter(|next| seen.insert(next.clone()));
            queue.extend(new.map(|next| (next, length + 1)));
        }
        Some(None)
    }
}
