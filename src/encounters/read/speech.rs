//! The libraries of greetings and generic summaries.

use super::Reader;
use super::marks::read_affinity;
use crate::content::{Node, Parts};
use crate::encounters::speech::Bands;
use crate::rules::{Kinds, Scope};

const USUAL_GREETINGS: [(f64, &str); 5] =
    [(-1.0, "You."), (-0.6, "Oh. It's you."), (-0.2, "Hello."), (0.2, "Hello there!"), (0.6, "My friend!")];
const USUAL_SUMMARIES: [(f64, &str); 3] =
    [(-1.0, "I had hoped not to see you."), (-0.2, "So, here you are."), (0.2, "I'm glad you came.")];

impl Reader {
    pub(super) fn read_libraries(&mut self, parts: &Parts) -> (Bands, Bands) {
        (
            self.read_bands(parts, "greetings", &USUAL_GREETINGS),
            self.read_bands(parts, "generic_summaries", &USUAL_SUMMARIES),
        )
    }

    fn read_bands(&mut self, parts: &Parts, field: &str, usual: &[(f64, &str)]) -> Bands {
        let (scope, mut bands) = (Scope::of(&[("self", Kinds::CHARACTER)]), Vec::new());
        let mut lowest = None;
        for ((level, text), number) in parts.list(field).into_iter().filter_map(Node::pair).zip(1..) {
            let line = self.script.read_line(&format!("{field}.{number}"), text, &scope, &self.vocabulary);
            let Some((from, line)) = read_affinity(level).zip(line) else { continue };
            let place = bands.partition_point(|&(other, _)| other < from);
            if bands.get(place).is_some_and(|&(other, _)| other == from) {
                level.error("another line starts at this affinity; write both in one, as {this|that}");
            }
            bands.insert(place, (from, line));
            lowest = if place == 0 { Some((level, from)) } else { lowest };
        }
        match lowest {
            Some((level, from)) if from > -1.0 => {
                level.warn("no line starts at -1, so this one is said below its level too")
            }
            Some(_) => {}
            None => bands.extend(
                usual
                    .iter()
                    .zip(1..)
                    .map(|(&(from, text), number)| (from, self.script.add_title(&format!("{field}.{number}"), text))),
            ),
        }
        Bands(bands)
    }
}
