//! Search by relation: the strongest edges, wherever they are.

use super::best::{Best, Route};
use super::filter::Filter;
use crate::brainstorm::vocabulary::Concept;

/// Each edge is told the way it points, so love that is returned shows twice.
pub(super) fn find(filter: &Filter, required: &[Concept], best: &mut Best) {
    let mut offer = |concept, only, backward| {
        // Half of all edges point each way, which would be a mispredicted branch if it were tested alone.
        for step in filter.steps_where(concept, only, |half| (half.backward == backward) & filter.allows(half)) {
            best.offer(Route::new(step.cost, [concept, step.concept], backward == 1));
        }
    };
    match required.first() {
        Some(&concept) => [0, 1].into_iter().for_each(|backward| offer(concept, required.get(1).copied(), backward)),
        None => {
            let allowed = filter.graph.concepts.all().filter(|&concept| !filter.excludes(concept));
            allowed.for_each(|concept| offer(concept, None, 0));
        }
    }
}
