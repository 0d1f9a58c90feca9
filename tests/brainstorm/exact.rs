//! Every answer is what listing all paths, costing them by the manual's rule and sorting them would give.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use storyhelm::brainstorm::Query;

use crate::common::cases;
use crate::graph;

const RELATIONS: [&str; 4] = ["Fears", "IsA", "Loves", "RelatedTo"];
const WEIGHTS: [f64; 8] = [1.0, 1.0, 1.0, 1.0, 2.0, 0.7, 0.1, 6.5];

#[derive(Clone, Debug)]
struct Edge {
    start: String,
    relation: &'static str,
    end: String,
    weight: f64,
}

/// Low numbers are hubs. With `is_tied`, every weight is 1.
fn edges(concepts: usize, most: usize) -> impl Strategy<Value = Vec<Edge>> {
    let edge = (0..concepts, 0..concepts, 0..concepts, select(&RELATIONS[..]), select(&WEIGHTS[..]), any::<bool>());
    (vec(edge, 1..most), any::<bool>()).prop_map(move |(edges, is_tied)| {
        let edges = edges.into_iter().map(|(one, two, step, relation, weight, is_turned)| {
            let hub = one * two / concepts * two / concepts;
            let other = (hub + 1 + step % (concepts - 1)) % concepts;
            // Scattered, so that the order of names says nothing of degree.
            let [start, end] =
                if is_turned { [other, hub] } else { [hub, other] }.map(|n| format!("c{}", (n * 37 + 50) % 997));
            Edge { start, relation, end, weight: if is_tied { 1.0 } else { weight } }
        });
        edges.collect()
    })
}

fn with_query(edges: Vec<Edge>) -> impl Strategy<Value = (Vec<Edge>, Query)> {
    let names: Vec<String> = edges.iter().flat_map(|edge| [edge.start.clone(), edge.end.clone()]).collect();
    let used: Vec<String> = Vec::from_iter(BTreeSet::from_iter(edges.iter().map(|edge| edge.relation.to_owned())));
    let end = || proptest::option::weighted(0.85, select(names.clone()));
    let some = |most| prop_oneof![Just(Vec::new()), vec(select(names.clone()), 0..=most)];
    let relations = (proptest::option::weighted(0.3, subsequence(used.clone(), 0..=used.len())), any::<Index>(), 0..5);
    let numbers =
        (select(&[0.0, 0.0, 0.7, 1.0, 1.5][..]), select(&[2, 3, 4, 5, 5, 5, 5][..]), select(&[1, 2, 5, 50, 9999][..]));
    (end(), end(), some(3), some(2), relations, numbers).prop_map(
        move |(from, to, require, mut exclude, (relations, off, lot), (least_weight, most_concepts, limit))| {
            exclude.retain(|name| !from.iter().chain(&to).chain(&require).any(|asked| asked == name));
            let without_relations = Vec::from_iter((lot == 0).then(|| off.get(&used).clone()));
            let query =
                Query { from, to, require, exclude, relations, without_relations, least_weight, most_concepts, limit };
            (edges.clone(), query)
        },
    )
}

fn allows(query: &Query, edge: &Edge) -> bool {
    let names = |list: &[String]| list.iter().any(|name| name == edge.relation);
    query.relations.as_deref().map_or(edge.relation != "RelatedTo", names)
        && !names(&query.without_relations)
        && edge.weight >= query.least_weight
        && !query.exclude.iter().any(|name| [&edge.start, &edge.end].contains(&name))
}

fn other_end<'a>(edge: &'a Edge, concept: &str) -> Option<&'a String> {
    [(&edge.start, &edge.end), (&edge.end, &edge.start)]
        .into_iter()
        .find(|(here, _)| *here == concept)
        .map(|ends| ends.1)
}

fn link_cost(weight: f64) -> u64 {
    (1000.0 * (1.0 + 1.0 / weight)).round() as u64
}

fn toll(edges: &[Edge], concept: &str) -> u64 {
    let neighbours = BTreeSet::from_iter(edges.iter().filter_map(|edge| other_end(edge, concept)));
    (500.0 * (neighbours.len() as f64).log2()).round() as u64
}

/// Each path's cost in thousandths, and its concepts, best first.
fn every_path(edges: &[Edge], query: &Query) -> Vec<(u64, Vec<String>)> {
    let allowed: Vec<&Edge> = edges.iter().filter(|edge| allows(query, edge)).collect();
    let mut paths = Vec::new();
    if let Some(start) = query.from.as_ref().or(query.to.as_ref()) {
        let goal = query.from.as_ref().and(query.to.as_ref());
        let mut unfinished = vec![(0, vec![start.clone()])];
        while let Some((cost, path)) = unfinished.pop() {
            let here = &path[path.len() - 1];
            if path.len() > 1 && goal.is_none_or(|goal| goal == here) {
                paths.push((cost, path));
            } else if path.len() < query.most_concepts {
                let cost = cost + if path.len() > 1 { toll(edges, here) } else { 0 };
                let onward = allowed.iter().filter_map(|edge| Some((other_end(edge, here)?, link_cost(edge.weight))));
                let mut onward = Vec::from_iter(onward.filter(|(next, _)| !path.contains(next)));
                onward.sort();
                onward.dedup_by_key(|(next, _)| *next);
                unfinished.extend(
                    onward
                        .into_iter()
                        .map(|(next, link)| (cost + link, [&path[..], std::slice::from_ref(next)].concat())),
                );
            }
        }
        if query.from.is_none() {
            paths.iter_mut().for_each(|(_, path)| path.reverse());
        }
    } else {
        paths.extend(allowed.iter().map(|edge| (link_cost(edge.weight), vec![edge.start.clone(), edge.end.clone()])));
    }
    paths.sort_by_key(|(cost, path)| (*cost, path.len(), path.clone()));
    let mut seen = BTreeSet::new();
    paths.retain(|(_, path)| query.require.iter().all(|name| path.contains(name)) && seen.insert(path.clone()));
    paths
}

fn check(edges: &[Edge], query: &Query) -> Result<(), TestCaseError> {
    let row = |edge: &Edge| format!("{}\t{}\t{}\t{}\n", edge.start, edge.relation, edge.end, edge.weight);
    let ideas = graph(&edges.iter().map(row).collect::<String>()).search(query).unwrap();
    let all = every_path(edges, query);
    let found = ideas.paths.iter().map(|path| ((path.score * 1000.0).round() as u64, path.concepts.clone()));
    prop_assert_eq!(&Vec::from_iter(found), &all[..all.len().min(query.limit)]);
    prop_assert_eq!(ideas.has_more, all.len() > query.limit);
    for path in &ideas.paths {
        prop_assert_eq!(path.links.len(), path.concepts.len() - 1);
        for (link, pair) in path.links.iter().zip(path.concepts.windows(2)) {
            let (start, end) = if link.forward { (&pair[0], &pair[1]) } else { (&pair[1], &pair[0]) };
            let is_it = |edge: &Edge| {
                (&edge.start, edge.relation, &edge.end, edge.weight) == (start, &*link.relation, end, link.weight)
            };
            prop_assert!(edges.iter().any(|edge| is_it(edge) && allows(query, edge)), "{}", path.text);
            prop_assert!(link.also.iter().all(|other| other.weight <= link.weight));
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(cases(1500))]

    #[test]
    fn on_small_dense_graphs((edges, query) in edges(9, 70).prop_flat_map(with_query)) {
        check(&edges, &query)?;
    }

    #[test]
    fn on_sparse_graphs((edges, query) in edges(25, 60).prop_flat_map(with_query)) {
        check(&edges, &query)?;
    }
}

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn on_graphs_with_hubs((edges, query) in edges(300, 900).prop_flat_map(with_query)) {
        check(&edges, &query)?;
    }
}

/// Too large to enumerate, so the answer is known by construction: only the bridges join the two halves.
#[test]
fn two_crowded_halves_meet_only_at_their_bridges() {
    let mut text = String::new();
    for side in ["east", "west"] {
        text.extend((0..350).map(|near| format!("{side},IsA,{side} {near}\n")));
        text.extend((0..350 * 300).map(|pair| format!("{side} {},IsA,far {side} {}\n", pair / 300, pair % 300)));
    }
    text.push_str("east 7,IsA,ford\nford,IsA,west 9\neast 1,IsA,pass,2\npass,IsA,west 2\neast 3,RelatedTo,far west 0");
    let query = Query { from: Some("east".into()), to: Some("west".into()), ..Query::default() };
    let paths = graph(&text).search(&query).unwrap().paths;
    let inner = Vec::from_iter(paths.iter().map(|path| path.concepts[1..4].join(", ")));
    assert_eq!(inner, ["east 1, pass, west 2", "east 7, ford, west 9"]);
}
