//! The problem file.

use super::domain::refuse_keyword;
use super::vocabulary::Part;
use super::{Definition, Expression, Reader};

const SECTIONS: [&str; 5] = [":domain", ":requirements", ":objects", ":init", ":goal"];

impl Reader {
    pub(super) fn declare_problem(&mut self, problem: &Definition) {
        problem.sections(":objects").for_each(|section| self.declare_objects(section));
    }

    pub(super) fn read_problem(&mut self, problem: &Definition) {
        self.part = Part::Problem;
        self.scope.clear();
        for section in &problem.sections {
            match (&*section.head(), section.tail()) {
                (":domain", [name]) if name.word() != self.model.name => name.warn(format_args!(
                    "the problem is for the domain {:?}, and is read with {:?}",
                    name.word(),
                    self.model.name
                )),
                (":requirements", _) => self.requirements(section),
                (":init", [all]) if all.head() == "and" => self.initial(all.tail()),
                (":init", facts) => self.initial(facts),
                (":goal", []) => section.error("expected a condition after :goal"),
                (":goal", conditions) => self.model.goal = self.conditions(conditions),
                (":length", _) => section.warn("the hint of a plan's length (:length) is ignored"),
                (keyword, _) if SECTIONS.contains(&keyword) => {}
                (keyword, _) => refuse_keyword(keyword, section, &SECTIONS),
            }
        }
        match problem.sections(":goal").enumerate().last() {
            None => problem.heading.error("the problem has no (:goal ...)"),
            Some((1.., last)) => last.error("duplicate :goal"),
            Some(_) => {}
        }
    }

    fn initial(&mut self, facts: &[Expression]) {
        for fact in facts {
            match self.literal(fact) {
                Some((atom, true)) => self.model.initial.push(atom),
                Some(_) => self.warn_once(fact, "(not ...) in :init is ignored: what is not listed is false".into()),
                None => {}
            }
        }
    }
}
