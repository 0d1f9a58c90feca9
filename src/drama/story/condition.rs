//! Conditions on what has happened, such as `key and (map or guide) and not alarm`.

use std::iter::Peekable;

use serde::Serialize;

use super::PointId;
use crate::content::Node;
use crate::ids::Names;

const MAX_NESTING: usize = 32;

/// A test of which plot points have happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Condition {
    /// This point has happened.
    Happened(PointId),
    /// This point has not happened.
    NotYet(PointId),
    /// Every part holds; with no parts, it always does.
    All(Vec<Condition>),
    /// Some part holds.
    Any(Vec<Condition>),
}

impl Condition {
    pub(crate) const ALWAYS: Self = Self::All(Vec::new());

    /// Whether it holds, given which points have happened.
    #[inline]
    pub fn holds(&self, has_happened: &impl Fn(PointId) -> bool) -> bool {
        self.is_always() || self.holds_if(&|point, wanted| has_happened(point) == wanted)
    }

    #[inline]
    pub(crate) fn is_always(&self) -> bool {
        matches!(self, Self::All(parts) if parts.is_empty())
    }

    /// `is_met(point, true)` judges [`Self::Happened`], and `is_met(point, false)` judges [`Self::NotYet`].
    pub(crate) fn holds_if(&self, is_met: &impl Fn(PointId, bool) -> bool) -> bool {
        match self {
            Self::Happened(point) => is_met(*point, true),
            Self::NotYet(point) => is_met(*point, false),
            Self::All(parts) => parts.iter().all(|part| part.holds_if(is_met)),
            Self::Any(parts) => parts.iter().any(|part| part.holds_if(is_met)),
        }
    }

    /// Like [`Self::mentions`], for those that no "or" offers a way round.
    pub(crate) fn demands(&self) -> Vec<(PointId, bool)> {
        match self {
            Self::Happened(_) | Self::NotYet(_) => self.mentions(),
            Self::Any(parts) if parts.len() > 1 => Vec::new(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::demands).collect(),
        }
    }

    /// Each point named, with whether it is wanted to have happened.
    pub fn mentions(&self) -> Vec<(PointId, bool)> {
        match self {
            Self::Happened(point) => vec![(*point, true)],
            Self::NotYet(point) => vec![(*point, false)],
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::mentions).collect(),
        }
    }

    fn negated(self) -> Self {
        let each = |parts: Vec<Self>| parts.into_iter().map(Self::negated).collect();
        match self {
            Self::Happened(point) => Self::NotYet(point),
            Self::NotYet(point) => Self::Happened(point),
            Self::All(parts) => Self::Any(each(parts)),
            Self::Any(parts) => Self::All(each(parts)),
        }
    }

    /// A faulty condition is reported, and stands as one that always holds.
    pub(super) fn read(node: Node, points: &Names<PointId>) -> Self {
        let Some(text) = node.text() else { return Self::ALWAYS };
        let parsed = parse(&text, &mut |name| node.resolve(name, points));
        parsed.map_err(|message| node.error(format_args!("in this condition, {message}"))).unwrap_or(Self::ALWAYS)
    }

    /// A condition's text as a plain sentence, with the names that it uses, unless it is malformed.
    pub fn read_aloud(text: &str) -> Option<(String, Names<PointId>)> {
        let mut points = Names::new("plot point");
        let condition = parse(text, &mut |name| Some(points.intern(name))).ok()?;
        Some((condition.sentence(&points, false), points))
    }

    fn sentence(&self, points: &Names<PointId>, is_inner: bool) -> String {
        let joined = |parts: &[Self], joint| {
            parts.iter().map(|part| part.sentence(points, true)).collect::<Vec<_>>().join(joint)
        };
        match self {
            Self::Happened(point) => format!("{} has happened", points.name(*point)),
            Self::NotYet(point) => format!("{} has not happened", points.name(*point)),
            Self::All(parts) if is_inner => format!("both {}", joined(parts, " and ")),
            Self::All(parts) => joined(parts, ", and "),
            Self::Any(parts) => format!("either {}", joined(parts, " or ")),
        }
    }
}

fn parse(text: &str, resolve: &mut dyn FnMut(&str) -> Option<PointId>) -> Parsed {
    let mut parser = Parser { tokens: tokens(text)?.into_iter().peekable(), resolve };
    let condition = parser.any(0)?;
    let extra = parser.tokens.next();
    extra.map_or(Ok(condition), |extra| Err(format!("expected \"and\" or \"or\" before {:?}", extra.text())))
}

#[derive(Clone, Copy)]
enum Token<'a> {
    Bare(&'a str),
    Quoted(&'a str),
}

impl Token<'_> {
    fn text(&self) -> &str {
        let (Self::Bare(text) | Self::Quoted(text)) = self;
        text
    }

    fn is(&self, word: &str) -> bool {
        matches!(self, Self::Bare(text) if text.eq_ignore_ascii_case(word))
    }
}

fn tokens(text: &str) -> Result<Vec<Token<'_>>, String> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        if let Some(quoted) = rest.strip_prefix('\'') {
            let (name, after) = quoted.split_once('\'').ok_or("a quoted name is never closed")?;
            tokens.push(Token::Quoted(name));
            rest = after.trim_start();
        } else {
            let length = rest.find(|c: char| c.is_whitespace() || c == '(' || c == ')').unwrap_or(rest.len());
            let (word, after) = rest.split_at(length.max(1));
            tokens.push(Token::Bare(word));
            rest = after.trim_start();
        }
    }
    Ok(tokens)
}

struct Parser<'a> {
    tokens: Peekable<std::vec::IntoIter<Token<'a>>>,
    resolve: &'a mut dyn FnMut(&str) -> Option<PointId>,
}

type Parsed = Result<Condition, String>;

impl Parser<'_> {
    fn any(&mut self, depth: usize) -> Parsed {
        self.joined("or", Condition::Any, |parser| parser.joined("and", Condition::All, |parser| parser.term(depth)))
    }

    fn joined(
        &mut self,
        word: &str,
        join: fn(Vec<Condition>) -> Condition,
        part: impl Fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let mut parts = vec![part(self)?];
        while self.tokens.next_if(|token| token.is(word)).is_some() {
            parts.push(part(self)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { join(parts) })
    }

    fn term(&mut self, depth: usize) -> Parsed {
        if depth > MAX_NESTING {
            return Err(format!("the nesting passes the limit of {MAX_NESTING} levels"));
        }
        let token = self.tokens.next().ok_or("a plot point is missing at the end")?;
        if token.is("not") {
            self.term(depth + 1).map(Condition::negated)
        } else if token.is("(") {
            let inner = self.any(depth + 1)?;
            self.tokens.next_if(|token| token.is(")")).map(|_| inner).ok_or_else(|| "a bracket is never closed".into())
        } else if ["and", "or", ")"].iter().any(|word| token.is(word)) {
            Err(format!("a plot point is missing before {:?}", token.text()))
        } else {
            Ok((self.resolve)(token.text()).map_or(Condition::ALWAYS, Condition::Happened))
        }
    }
}
