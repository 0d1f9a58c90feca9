//! Random worlds, and an evaluator that tries every cast of every rule against the whole of history.
//! It shares no code with the engine, and is also the benchmark's baseline.

use std::collections::BTreeMap;

use rand::RngExt;
use storyhelm::random::{Random, stream};

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Own,
    Directed,
    Mutual,
}

pub struct Predicate {
    pub shape: Shape,
    pub is_number: bool,
    pub lasts: Option<usize>,
}

const fn predicate(shape: Shape, is_number: bool, lasts: Option<usize>) -> Predicate {
    Predicate { shape, is_number, lasts }
}

const KINDS: [Predicate; 8] = [
    predicate(Shape::Own, false, None),
    predicate(Shape::Own, false, Some(3)),
    predicate(Shape::Own, true, None),
    predicate(Shape::Directed, false, Some(4)),
    predicate(Shape::Directed, false, Some(1)),
    predicate(Shape::Directed, true, None),
    predicate(Shape::Mutual, false, None),
    predicate(Shape::Mutual, true, None),
];

pub fn kind(predicate: usize) -> &'static Predicate {
    &KINDS[predicate % KINDS.len()]
}

#[derive(Clone, Copy, PartialEq)]
pub enum Term {
    Role(usize),
    Named(usize),
    Anyone,
}

#[derive(Clone, Copy)]
pub struct Fact(pub usize, pub Term, pub Term);

#[derive(Clone)]
pub struct Test {
    fact: Fact,
    sign: &'static str,
    level: i32,
    /// From so many turns ago to so many, or to the first.
    window: Option<(usize, Option<usize>)>,
}

#[derive(Clone)]
pub enum Formula {
    Test(Test),
    Exceeds(Fact, Fact),
    Is(usize, usize),
    Then(Test, Test),
    Not(Box<Formula>),
    Or(Box<Formula>, Box<Formula>),
}

pub struct Rule {
    roles: usize,
    pub when: Vec<Formula>,
    /// Role 0 wants it.
    wants: (Fact, bool),
    pub weight: i64,
}

/// A holder, a predicate, its two objects and a direction.
pub type Table = BTreeMap<(usize, usize, usize, usize, bool), i64>;

/// A value, the turn in which it was written, and the turn at which it wears off.
type Cell = (i32, i64, Option<usize>);

pub struct World {
    pub cast: usize,
    predicates: usize,
    pub rules: Vec<Rule>,
    /// Whether conditions use the whole language, or only what Ensemble's usually do.
    is_rich: bool,
    random: Random,
    /// Every turn's whole state.
    history: Vec<Vec<Cell>>,
}

const ROLES: [&str; 4] = ["initiator", "responder", "other", "fourth"];

impl Term {
    fn text(self) -> String {
        match self {
            Self::Role(role) => ROLES[role].to_owned(),
            Self::Named(character) => format!("c{character}"),
            Self::Anyone => "anyone".to_owned(),
        }
    }
}

impl Fact {
    pub fn text(self) -> String {
        let second = if kind(self.0).shape == Shape::Own { String::new() } else { format!(", {}", self.2.text()) };
        format!("p{}({}{second})", self.0, self.1.text())
    }
}

impl Test {
    fn text(&self) -> String {
        let test = match (kind(self.fact.0).is_number, self.level) {
            (true, level) => format!("{} {} {level}", self.fact.text(), self.sign),
            (false, 0) => format!("(not {})", self.fact.text()),
            (false, _) => self.fact.text(),
        };
        match self.window {
            None => test,
            Some((0, None)) => format!("{test} ever"),
            Some((0, Some(earliest))) => format!("{test} within {}", earliest + 1),
            Some((latest, None)) => format!("{test} at least {latest} turns ago"),
            Some((latest, Some(earliest))) => format!("{test} from {latest} to {earliest} turns ago"),
        }
    }
}

impl Formula {
    /// Whether a test that must hold, or must fail, pairs a role with the very character that it names.
    fn pairs_with_itself(&self, cast: &[usize], is_negated: bool) -> bool {
        match self {
            Self::Test(Test { fact: Fact(predicate, Term::Role(role), Term::Named(named)), .. }) => {
                kind(*predicate).shape != Shape::Own && cast[*role] == *named
            }
            Self::Not(inner) => inner.pairs_with_itself(cast, !is_negated),
            Self::Or(one, other) => {
                is_negated && (one.pairs_with_itself(cast, true) || other.pairs_with_itself(cast, true))
            }
            _ => false,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Test(test) => test.text(),
            Self::Exceeds(one, other) => format!("{} > {}", one.text(), other.text()),
            Self::Is(role, character) => format!("{} is c{character}", ROLES[*role]),
            Self::Then(first, second) => format!("({} then {})", first.text(), second.text()),
            Self::Not(inner) => format!("not ({})", inner.text()),
            Self::Or(one, other) => format!("({} or {})", one.text(), other.text()),
        }
    }
}

impl Rule {
    pub fn condition(&self) -> String {
        self.when.iter().map(Formula::text).collect::<Vec<_>>().join(" and ")
    }

    pub fn intent(&self) -> String {
        match (self.wants.0.text(), kind(self.wants.0.0).is_number, self.wants.1) {
            (fact, true, is_up) => format!("{fact} {}", if is_up { "up" } else { "down" }),
            (fact, false, is_up) => format!("{}{fact}", if is_up { "" } else { "not " }),
        }
    }
}

impl World {
    pub fn new(cast: usize, predicates: usize, rules: usize, is_rich: bool, seed: u64) -> Self {
        let state =
            (0..predicates * cast * cast).map(|cell| (Self::default_of(cell / cast / cast), i64::MIN, None)).collect();
        let mut world =
            Self { cast, predicates, rules: Vec::new(), is_rich, random: stream(seed, 0), history: vec![state] };
        world.rules = (0..rules).map(|_| world.rule()).collect();
        world
    }

    fn default_of(predicate: usize) -> i32 {
        if kind(predicate).is_number { 50 } else { 0 }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.random.random_range(0..bound)
    }

    fn rule(&mut self) -> Rule {
        let roles = [2, 2, 2, 2, 2, 2, 2, 3, 3, if self.is_rich && self.cast < 8 { 4 } else { 3 }][self.below(10)];
        let (predicate, parties) =
            (self.below(self.predicates), if self.is_rich { self.below(if roles > 2 { 3 } else { 2 }) } else { 0 });
        let (first, second) = [(0, 1), (1, 0), (1, 2)][parties];
        let when = (0..1 + self.below(4)).map(|_| self.formula(roles, 0)).collect();
        Rule {
            roles,
            when,
            wants: (Fact(predicate, Term::Role(first), Term::Role(second)), self.below(2) == 0),
            weight: self.below(15) as i64 - 5,
        }
    }

    fn fact(&mut self, roles: usize, fits: fn(&Predicate) -> bool) -> Fact {
        let predicate =
            std::iter::repeat_with(|| self.below(self.predicates)).find(|&predicate| fits(kind(predicate))).unwrap();
        let first = self.below(roles);
        let second = match self.below(if self.is_rich { 12 } else { 1 }) {
            10 => Term::Named(self.below(self.cast)),
            11 => Term::Role(first),
            _ => Term::Role((first + 1 + self.below(roles - 1)) % roles),
        };
        Fact(predicate, Term::Role(first), second)
    }

    fn test(&mut self, roles: usize, has_window: bool) -> Test {
        let (fact, latest) = (self.fact(roles, |_| true), self.below(3));
        let window = has_window.then(|| (latest, [None, Some(latest + 1), Some(latest + 4)][self.below(3)]));
        match kind(fact.0).is_number {
            true => Test {
                fact,
                window,
                sign: [">", "<", ">=", "<=", "=", "!="][self.below(if self.is_rich { 6 } else { 2 })],
                level: 10 * (2 + self.below(7) as i32),
            },
            false => Test { fact, window, sign: "=", level: i32::from(self.below(6) > 0) },
        }
    }

    fn formula(&mut self, roles: usize, depth: usize) -> Formula {
        match self.below(if self.is_rich && depth < 2 { 14 } else { 1 }) {
            5 | 6 => Formula::Test(self.test(roles, true)),
            7 => Formula::Exceeds(self.fact(roles, |kind| kind.is_number), self.fact(roles, |kind| kind.is_number)),
            8 => Formula::Not(Formula::Is(self.below(roles), self.below(self.cast)).into()),
            9 => Formula::Then(self.test(roles, true), self.test(roles, true)),
            10 => Formula::Not(self.formula(roles, depth + 1).into()),
            11 | 12 => Formula::Or(self.formula(roles, depth + 1).into(), self.formula(roles, depth + 1).into()),
            13 => {
                let has_window = self.below(2) == 0;
                let mut test = self.test(roles, has_window);
                *if self.below(2) == 0 { &mut test.fact.1 } else { &mut test.fact.2 } = Term::Anyone;
                test.level = test.level.max(1);
                Formula::Test(test)
            }
            _ => Formula::Test(self.test(roles, false)),
        }
    }

    /// The file, with `more` fields.
    pub fn text(&self, more: &str) -> String {
        let declared = |wanted: fn(&Predicate) -> bool| {
            let entry = |id: usize| {
                let shape = match kind(id).shape {
                    Shape::Own => "",
                    Shape::Directed => "to: Character,",
                    Shape::Mutual => "mutual: true,",
                };
                format!(
                    "(id: \"p{id}\", {shape} {}),",
                    kind(id).lasts.map(|turns| format!("lasts: {turns}")).unwrap_or_default()
                )
            };
            (0..self.predicates).filter(|&id| wanted(kind(id))).map(entry).collect::<String>()
        };
        let rule = |rule: &Rule| {
            format!(
                "(roles: {:?}, when: {:?}, wants: {:?}, weight: {}),\n",
                &ROLES[..rule.roles],
                rule.condition(),
                rule.intent(),
                rule.weight
            )
        };
        format!(
            "Social(characters: {:?}, statuses: [{}], networks: [{}], attributes: [{}],\nmicrotheories: [(id: \"all\", rules: [\n{}])], {more})",
            (0..self.cast).map(|character| format!("c{character}")).collect::<Vec<_>>(),
            declared(|kind| !kind.is_number),
            declared(|kind| kind.is_number && kind.shape != Shape::Own),
            declared(|kind| kind.is_number && kind.shape == Shape::Own),
            self.rules.iter().map(rule).collect::<String>()
        )
    }

    fn cell(&self, predicate: usize, first: usize, second: usize) -> usize {
        (predicate * self.cast + first) * self.cast + if kind(predicate).shape == Shape::Own { 0 } else { second }
    }

    /// Makes a random change, and gives its text.
    pub fn change(&mut self) -> String {
        let (predicate, first, now) = (self.below(self.predicates), self.below(self.cast), self.history.len() - 1);
        let second = (first + 1 + self.below(self.cast - 1)) % self.cast;
        let (fact, cell) =
            (Fact(predicate, Term::Named(first), Term::Named(second)).text(), self.cell(predicate, first, second));
        let (value, text) = match (kind(predicate).is_number, 10 * self.below(9) as i32 - 40) {
            (true, amount) => ((self.history[now][cell].0 + amount).clamp(0, 100), format!("{fact} += {amount}")),
            (false, ..-10) => (0, format!("not {fact}")),
            (false, _) => (1, fact),
        };
        for cell in
            [cell, if kind(predicate).shape == Shape::Mutual { self.cell(predicate, second, first) } else { cell }]
        {
            self.history[now][cell] =
                (value, now as i64, kind(predicate).lasts.filter(|_| value != 0).map(|turns| now + turns));
        }
        text
    }

    pub fn advance(&mut self) {
        let (now, state) = (self.history.len(), self.history.last().unwrap());
        self.history
            .push(state.iter().map(|&cell| if cell.2 == Some(now) { (0, now as i64, None) } else { cell }).collect());
    }

    /// The turn in which the first value that passes was written, looking only at turns after `after`.
    fn passes(&self, test: &Test, cast: &[usize], after: i64) -> Option<i64> {
        let Fact(predicate, first, second) = test.fact;
        let objects = |term| match term {
            Term::Role(role) => cast[role]..cast[role] + 1,
            Term::Named(character) => character..character + 1,
            Term::Anyone => 0..self.cast,
        };
        let accepts = |value: i32| match test.sign {
            ">" => value > test.level,
            "<" => value < test.level,
            ">=" => value >= test.level,
            "<=" => value <= test.level,
            "=" => value == test.level,
            _ => value != test.level,
        };
        let (now, (latest, earliest)) = (self.history.len() as i64 - 1, test.window.unwrap_or((0, Some(0))));
        let (from, to) = (earliest.map_or(0, |turns| now - turns as i64).max(0).max(after + 1), now - latest as i64);
        if to < 0 {
            return (after < to && accepts(Self::default_of(predicate))).then_some(i64::MIN);
        }
        let is_pair = kind(predicate).shape != Shape::Own && (first == Term::Anyone || second == Term::Anyone);
        let mut pairs = objects(first)
            .flat_map(|one| objects(second).map(move |other| (one, other)))
            .filter(|(one, other)| !is_pair || one != other);
        pairs.find_map(|(one, other)| {
            (from..=to)
                .map(|turn| self.history[turn as usize][self.cell(predicate, one, other)])
                .find(|cell| accepts(cell.0))
                .map(|cell| cell.1)
        })
    }

    pub fn holds(&self, formula: &Formula, cast: &[usize]) -> bool {
        let object = |term| {
            if let Term::Role(role) = term {
                cast[role]
            } else if let Term::Named(character) = term {
                character
            } else {
                0
            }
        };
        let value = |Fact(predicate, first, second): Fact| {
            self.history.last().unwrap()[self.cell(predicate, object(first), object(second))].0
        };
        match formula {
            Formula::Test(test) => self.passes(test, cast, i64::MIN).is_some(),
            Formula::Exceeds(one, other) => value(*one) > value(*other),
            Formula::Is(role, character) => cast[*role] == *character,
            Formula::Then(first, second) => {
                self.passes(first, cast, i64::MIN).and_then(|written| self.passes(second, cast, written)).is_some()
            }
            Formula::Not(inner) => !self.holds(inner, cast),
            Formula::Or(one, other) => self.holds(one, cast) || self.holds(other, cast),
        }
    }

    pub fn volitions(&self) -> Table {
        let mut table = Table::new();
        for rule in &self.rules {
            for number in 0..self.cast.pow(rule.roles as u32) {
                let cast = &std::array::from_fn::<_, 4, _>(|role| number / self.cast.pow(role as u32) % self.cast)
                    [..rule.roles];
                if (1..rule.roles).all(|role| !cast[..role].contains(&cast[role]))
                    && rule.when.iter().all(|part| self.holds(part, cast) && !part.pairs_with_itself(cast, false))
                {
                    let (Fact(predicate, Term::Role(first), Term::Role(second)), is_up) = rule.wants else {
                        unreachable!()
                    };
                    let (first, second) = match (kind(predicate).shape, cast[first], cast[second]) {
                        (Shape::Own, first, _) => (first, 0),
                        (Shape::Mutual, first, second) if second == cast[0] || first != cast[0] && second < first => {
                            (second, first)
                        }
                        (_, first, second) => (first, second),
                    };
                    *table.entry((cast[0], predicate, first, second, is_up)).or_default() += rule.weight;
                }
            }
        }
        table
    }
}
