//! Answers a [`Query`].

mod best;
mod edges;
mod filter;
mod paths;
mod side;

use best::{Best, Route};
use filter::Filter;

use super::graph::{Graph, HalfEdge};
use super::vocabulary::Concept;
use super::{Idea, Ideas, Link, Query, QueryError, cost};

/// The concepts that a query asks for.
struct Wanted {
    from: Option<Concept>,
    to: Option<Concept>,
    /// Without repeats, and without the ends.
    required: Vec<Concept>,
    most_concepts: usize,
}

impl Graph {
    /// The cheapest paths that the query allows, exactly. Ties go to the shorter path, and then by the concepts' names.
    pub fn search(&self, query: &Query) -> Result<Ideas, QueryError> {
        query.check_ranges()?;
        let wanted = Wanted::new(self, query)?;
        let filter = Filter::new(self, query)?;
        if let Some(concept) = wanted.concepts().find(|&concept| filter.excludes(concept)) {
            return Err(QueryError::Contradiction(self.concepts.name(concept).to_owned()));
        }
        if let Some(note) = wanted.why_impossible() {
            return Ok(Ideas { paths: Vec::new(), has_more: false, note: Some(note) });
        }
        let routes = wanted.routes(&filter, query.limit + 1);
        Ok(Ideas {
            paths: routes.iter().take(query.limit).map(|route| wanted.describe(&filter, route)).collect(),
            has_more: routes.len() > query.limit,
            note: if routes.is_empty() { wanted.what_is_in_the_way(&filter) } else { None },
        })
    }
}

impl Wanted {
    fn new(graph: &Graph, query: &Query) -> Result<Self, QueryError> {
        let end = |name: &Option<String>| name.as_deref().map(|name| graph.find(name)).transpose();
        let (from, to) = (end(&query.from)?, end(&query.to)?);
        let mut required = query.require.iter().map(|name| graph.find(name)).collect::<Result<Vec<_>, _>>()?;
        required.retain(|&concept| ![from, to].contains(&Some(concept)));
        required.sort_unstable();
        required.dedup();
        let most_concepts = if from.and(to).is_some() { query.most_concepts } else { 2 };
        Ok(Self { from, to, required, most_concepts })
    }

    fn concepts(&self) -> impl Iterator<Item = Concept> {
        self.from.into_iter().chain(self.to).chain(self.required.iter().copied())
    }

    fn why_impossible(&self) -> Option<String> {
        if self.from.is_some() && self.from == self.to {
            return Some("the start and the goal are the same concept".to_owned());
        }
        let (asked, most) = (self.concepts().count(), self.most_concepts);
        (asked > most).then(|| format!("{asked} concepts are asked for, and a path here holds at most {most}"))
    }

    fn routes(&self, filter: &Filter, limit: usize) -> Vec<Route> {
        let mut best = Best::new(limit);
        match (self.from, self.to) {
            (Some(from), Some(to)) => paths::find(filter, [from, to], &self.required, self.most_concepts, &mut best),
            (Some(end), None) | (None, Some(end)) => {
                for step in filter.steps(end, self.required.first().copied()) {
                    best.offer(Route::new(step.cost, [end, step.concept], self.from.is_none()));
                }
            }
            (None, None) => edges::find(filter, &self.required, &mut best),
        }
        best.into_sorted()
    }

    /// For each step of `route`, the edges that `filter` allows. A search by relation tells them the way they point.
    fn edges_of<'a>(&self, filter: &Filter<'a>, route: &Route) -> Vec<Vec<&'a HalfEdge>> {
        let either_way = self.from.or(self.to).is_some();
        let allowed = |pair: &[Concept]| {
            let between = filter.graph.between(pair[0], pair[1]).iter();
            between.filter(|half| filter.allows(half) && (either_way || half.backward == 0)).collect()
        };
        route.concepts().windows(2).map(allowed).collect()
    }

    fn describe(&self, filter: &Filter, route: &Route) -> Idea {
        let link = |parallel: Vec<&HalfEdge>| {
            let mut links = parallel.into_iter().map(|half| Link::new(filter.graph, half));
            links.next().map(|strongest| Link { also: links.collect(), ..strongest })
        };
        let concepts = route.concepts().iter().map(|&concept| filter.graph.concepts.name(concept).to_owned());
        let links = self.edges_of(filter, route).into_iter().filter_map(link);
        Idea::new(concepts.collect(), links.collect(), cost::in_units(route.cost))
    }

    /// Searches once more with every edge, and says what the best path would need.
    fn what_is_in_the_way(&self, filter: &Filter) -> Option<String> {
        let loose = filter.with_every_edge()?;
        let route = self.routes(&loose, 1).pop()?;
        let mut needs = Vec::new();
        for parallel in self.edges_of(&loose, &route) {
            let nearest = parallel.into_iter().min_by_key(|half| filter.objections(half).count())?;
            needs.extend(filter.objections(nearest));
        }
        needs.sort_unstable();
        needs.dedup();
        Some(format!("there is a path with {}", needs.join(" and ")))
    }
}
