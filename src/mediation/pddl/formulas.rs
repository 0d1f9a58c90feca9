//! Conditions and effects.

use super::model::When;
use super::vocabulary::Part;
use super::{Atom, Effect, Expression, Formula, OperatorId, Reader, parse, unsupported};
use crate::content::Node;
use crate::ids::Id;

impl Reader {
    /// Several conditions where one belongs are all required.
    pub(super) fn conditions(&mut self, expressions: &[Expression]) -> Formula {
        self.warn_of_missing_and(expressions);
        Formula::All(expressions.iter().filter_map(|expression| self.condition(expression, true)).collect())
    }

    /// `expression` or, unless `wanted`, its negation. `None` where it is faulty or ignored.
    fn condition(&mut self, expression: &Expression, wanted: bool) -> Option<Formula> {
        let join = |is_all, parts| Some(if is_all { Formula::All(parts) } else { Formula::Any(parts) });
        match (&*expression.head(), expression.tail()) {
            _ if expression.is_list() && expression.items().is_empty() => join(wanted, Vec::new()),
            (head @ ("and" | "or"), parts) => {
                let read: Vec<_> = parts.iter().filter_map(|part| self.condition(part, wanted)).collect();
                (parts.is_empty() || !read.is_empty()).then(|| join((head == "and") == wanted, read))?
            }
            ("not", [inner]) => self.condition(inner, !wanted),
            ("imply", [cause, result]) => {
                let parts = [self.condition(cause, !wanted), self.condition(result, wanted)];
                join(!wanted, parts.into_iter().collect::<Option<_>>()?)
            }
            (head @ ("forall" | "exists"), [variables, body]) if variables.is_list() => {
                let (outer, is_universal) = (self.scope.len(), (head == "forall") == wanted);
                let read = self.declare_variables(variables.items()).and_then(|kinds| {
                    let quantify = |body, (offset, kind)| Formula::Quantified {
                        is_universal,
                        variable: outer + offset,
                        kind,
                        body: Box::new(body),
                    };
                    Some(kinds.into_iter().enumerate().rfold(self.condition(body, wanted)?, quantify))
                });
                self.scope.truncate(outer);
                read
            }
            ("=", [left, right]) if !left.is_list() && !right.is_list() => {
                Some(Formula::Equal(self.term(left)?, self.term(right)?, wanted))
            }
            _ => Some(Formula::Atom(self.atom(expression)?, wanted)),
        }
    }

    /// `None` where it is faulty or ignored.
    pub(super) fn atom(&mut self, expression: &Expression) -> Option<Atom> {
        let (head, is_nested) = (expression.head(), expression.tail().iter().any(Expression::is_list));
        match &*head {
            "intends" if is_nested || !self.has_predicate("intends") => {
                self.warn_once(expression, "intentions (intends) are ignored, so plans are classical".to_owned());
            }
            "" if expression.span.starts_with('?') => {
                expression.error("variables that stand for expressions (:expression-variables) are not supported");
            }
            "" => expression.error("expected (PREDICATE ARGUMENT ...)"),
            "not" => expression.error("expected (not ONE-THING); in an effect, that is one atom"),
            "imply" => expression.error("expected (imply CONDITION CONDITION), and only in a condition"),
            "when" => expression.error("expected (when CONDITION EFFECT), and only in an effect"),
            "forall" => expression.error("expected (forall (VARIABLE ...) ONE-THING)"),
            "exists" => expression.error("expected (exists (VARIABLE ...) CONDITION), and only in a condition"),
            "and" | "or" => expression.error(format_args!("{head:?} cannot stand here: expected one atom")),
            _ if is_nested => unsupported::refuse_nested(expression),
            "=" => expression.error("expected (= ONE OTHER), and only in a condition"),
            "<" | ">" | "<=" | ">=" => _ = unsupported::refuses(&head, expression),
            _ if head.starts_with(['?', ':']) => expression.error("expected the name of a predicate"),
            _ => {
                let terms: Vec<_> = expression.tail().iter().map(|term| self.term(term)).collect();
                let predicate = self.predicate(expression)?;
                return Some(Atom { predicate, terms: terms.into_iter().collect::<Option<_>>()? });
            }
        }
        None
    }

    pub(super) fn literal(&mut self, expression: &Expression) -> Option<(Atom, bool)> {
        match (&*expression.head(), expression.tail()) {
            ("not", [atom]) => Some((self.atom(atom)?, false)),
            _ => Some((self.atom(expression)?, true)),
        }
    }

    /// The effects of the operator that is added next.
    pub(super) fn effects(&mut self, expressions: &[Expression]) -> Vec<Effect> {
        let mut found = Vec::new();
        self.effects_within(expressions, Effect::default(), &mut found);
        found
    }

    fn effects_within(&mut self, expressions: &[Expression], mut around: Effect, found: &mut Vec<Effect>) {
        self.warn_of_missing_and(expressions);
        expressions.iter().for_each(|expression| self.effect(expression, &mut around, found));
        found.extend(Some(around).filter(|effect| !effect.changes.is_empty()));
    }

    fn effect(&mut self, expression: &Expression, around: &mut Effect, found: &mut Vec<Effect>) {
        let inner = || Effect { variables: around.variables.clone(), whens: around.whens.clone(), changes: Vec::new() };
        match (&*expression.head(), expression.tail()) {
            _ if expression.is_list() && expression.items().is_empty() => {}
            ("and", parts) => parts.iter().for_each(|part| self.effect(part, around, found)),
            ("forall", [variables, body @ ..]) if variables.is_list() && !body.is_empty() => {
                let (outer, mut inner) = (self.scope.len(), inner());
                if let Some(kinds) = self.declare_variables(variables.items()) {
                    inner.variables.extend(kinds);
                    self.effects_within(body, inner, found);
                }
                self.scope.truncate(outer);
            }
            ("when", [written, body @ ..]) if !body.is_empty() => {
                let (mut inner, condition) = (inner(), self.conditions(std::slice::from_ref(written)));
                inner.whens.push(self.model.whens.len());
                let operator = OperatorId::new(self.model.operators.len());
                self.model.whens.push(When { operator, condition, text: written.plain() });
                self.effects_within(body, inner, found);
            }
            _ => around.changes.extend(self.literal(expression)),
        }
    }

    fn warn_of_missing_and(&mut self, expressions: &[Expression]) {
        if let [_, second, ..] = expressions {
            second.warn("several things stand where one belongs, and are read as if within (and ...)");
        }
    }

    /// A condition in a RON string.
    pub fn quoted_condition(&mut self, node: Node) -> Option<Formula> {
        self.quoted(node, &[], Self::conditions)
    }

    /// The effects in a RON string, for the operator that is added next.
    pub fn quoted_effects(&mut self, node: Node, parameters: &[String]) -> Option<Vec<Effect>> {
        let effects = self.quoted(node, parameters, Self::effects)?;
        let mut changes = effects.iter().flat_map(|effect| &effect.changes);
        if changes.any(|(atom, _)| self.is_derived(atom.predicate)) {
            node.error("a derived predicate cannot be set");
        }
        Some(effects)
    }

    fn quoted<T>(&mut self, node: Node, scope: &[String], read: fn(&mut Self, &[Expression]) -> T) -> Option<T> {
        (self.part, self.scope) = (Part::Quotation, scope.to_vec());
        let text = node.text()?;
        Some(read(self, &parse(&text, &node)?))
    }
}
