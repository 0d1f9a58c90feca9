//! The cheapest paths between two concepts, by meeting in the middle.
//!
//! Two hubs can have millions of paths between them, so they are never listed. Each length is searched on its own,
//! shortest first, and what is found bounds the rest. No search reads further than two steps from either end.

use super::best::{Best, Route};
use super::filter::{Filter, Step};
use super::side::{Middles, Side};
use crate::brainstorm::cost::{Cost, LEAST_LINK};
use crate::brainstorm::vocabulary::Concept;

/// A place between the ends: kept for a required concept, or free.
type Place = Option<Concept>;

/// With more edges than this on both sides, it pays to find where they meet before costing any.
const MUCH_WORK: usize = 100_000;

pub(super) fn find(filter: &Filter, ends: [Concept; 2], required: &[Concept], most_concepts: usize, best: &mut Best) {
    let [from, to] = ends;
    let island = |concept: Concept| filter.graph.islands[concept as usize];
    if required.iter().chain([&to]).any(|&concept| island(concept) != island(from)) {
        return;
    }
    if let Some(cost) = filter.link(from, to).filter(|_| required.is_empty()) {
        best.offer(Route::new(cost, ends, false));
    }
    let filter = &filter.excluding(ends);
    let free = ends.map(|end| Side::new(filter, end, None));
    for places in (1..=most_concepts - 2).flat_map(|count| placements(count, required)) {
        let kept = [(from, places[0]), (to, places[places.len() - 1])]
            .map(|(end, place)| place.map(|only| Side::new(filter, end, Some(only))));
        let [first, last] = [0, 1].map(|end| kept[end].as_ref().unwrap_or(&free[end]));
        if first.steps.is_empty() || last.steps.is_empty() {
            continue;
        }
        let meeting = Meeting { filter, near: first, far: last, is_reversed: false };
        match places[..] {
            [_] => meeting.through_one(best),
            [_, _] => meeting.lighter_first(LEAST_LINK, best).through_two(best),
            [_, Some(middle), _] => meeting.through_required_middle(middle, best),
            _ => meeting.lighter_first(2 * LEAST_LINK, best).turned().through_three(best),
        }
    }
}

/// Every way to put the required concepts in `count` places. A path that holds them all fits exactly one.
fn placements(count: usize, required: &[Concept]) -> Vec<Vec<Place>> {
    required.iter().fold(vec![vec![None; count]], |ways, &concept| {
        let put = |way: &[Place], place: usize| [&way[..place], &[Some(concept)], &way[place + 1..]].concat();
        let free = |way: &[Place]| (0..count).filter(|&place| way[place].is_none()).collect::<Vec<_>>();
        ways.iter().flat_map(|way| free(way).into_iter().map(move |place| put(way, place))).collect()
    })
}

/// A walk from the near end to the far one. Neither side is empty.
#[derive(Clone, Copy)]
struct Meeting<'a> {
    filter: &'a Filter<'a>,
    near: &'a Side,
    far: &'a Side,
    is_reversed: bool,
}

impl Meeting<'_> {
    fn turned(self) -> Self {
        Self { near: self.far, far: self.near, is_reversed: !self.is_reversed, ..self }
    }

    /// The most that a near step can cost, if the two sides are at least `gap` apart.
    fn budget(&self, gap: Cost, best: &Best) -> Cost {
        best.bound().saturating_sub(gap + self.far.steps[0].cost)
    }

    fn work(&self, gap: Cost, best: &Best) -> usize {
        self.near.work(self.filter, self.budget(gap, best))
    }

    /// Turned so that the near side has the fewer edges to read.
    fn lighter_first(self, gap: Cost, best: &Best) -> Self {
        if self.work(gap, best) <= self.turned().work(gap, best) { self } else { self.turned() }
    }

    fn through_one(&self, best: &mut Best) {
        self.far.join(self.filter, self.near.end, |inner| {
            best.offer(Route::new(inner.cost, [self.near.end, inner.concept, self.far.end], self.is_reversed));
        });
    }

    fn through_two(&self, best: &mut Best) {
        for first in &self.near.steps {
            if first.cost > self.budget(LEAST_LINK, best) {
                break;
            }
            self.far.join(self.filter, first.concept, |last| {
                let walked = [self.near.end, first.concept, last.concept, self.far.end];
                best.offer(Route::new(first.cost + last.cost, walked, self.is_reversed));
            });
        }
    }

    fn through_required_middle(&self, middle: Concept, best: &mut Best) {
        let [firsts, lasts] = [self.near, self.far].map(|side| {
            let mut ways = Vec::new();
            side.join(self.filter, middle, |way| ways.push(way));
            ways.sort_unstable();
            ways
        });
        for (rank, first) in firsts.iter().enumerate() {
            // At least i × j pairs come before the ith first with the jth last.
            let worth_trying = lasts.iter().take(2 + (best.limit + 1) / rank.max(1));
            for &last in worth_trying.filter(|last| last.concept != first.concept) {
                best.offer(self.route(first.cost + self.filter.toll(middle), first.concept, middle, last));
            }
        }
    }

    /// Paths that share their first three concepts are a family. The best k paths all come from the k families whose
    /// own best paths are best, so only those are listed in full.
    fn through_three(&self, best: &mut Best) {
        for leader in self.family_leaders(best) {
            if leader.cost > best.bound() {
                break;
            }
            let (first, middle) = (leader.concepts()[if self.is_reversed { 3 } else { 1 }], leader.concepts()[2]);
            let links = [(self.near.end, first), (first, middle)].map(|(one, next)| self.filter.link(one, next));
            let cost = links.into_iter().flatten().sum::<Cost>() + self.filter.toll(first) + self.filter.toll(middle);
            self.far.join(self.filter, middle, |last| {
                if last.concept != first {
                    best.offer(self.route(cost, first, middle, last));
                }
            });
        }
    }

    /// The best path of each of the best families, best first.
    fn family_leaders(&self, best: &Best) -> Vec<Route> {
        let is_heavy = self.turned().work(2 * LEAST_LINK, best) > MUCH_WORK;
        let reach = is_heavy.then(|| self.near.reach(self.filter, self.budget(2 * LEAST_LINK, best)));
        let middles = Middles::new(self.filter, self.far, reach.as_ref(), self.turned().budget(LEAST_LINK, best));
        let Some(cheapest_rest) = middles.cheapest() else { return Vec::new() };
        let mut leaders = Best::new(best.limit);
        for first in &self.near.steps {
            if first.cost + LEAST_LINK + cheapest_rest > best.bound().min(leaders.bound()) {
                break;
            }
            for step in self.filter.steps_where(first.concept, None, |half| middles.has(half.other)) {
                if let Some(last) = middles.way(step.concept, first.concept) {
                    leaders.offer(self.route(first.cost + step.cost, first.concept, step.concept, last));
                }
            }
        }
        leaders.into_sorted()
    }

    #[inline]
    fn route(&self, cost: Cost, first: Concept, middle: Concept, last: Step) -> Route {
        Route::new(cost + last.cost, [self.near.end, first, middle, last.concept, self.far.end], self.is_reversed)
    }
}
