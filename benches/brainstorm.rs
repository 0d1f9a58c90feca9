//! The brainstormer on a generated dump of 3 million edges, beside baselines in the same run.
//!
//! The baseline for a search is pathfinding's Yen, on the same edges and costs. The baseline for opening the index is
//! reading the dump, which is what every run would do without one.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use criterion::{Criterion, criterion_group, criterion_main};
use rand::RngExt;
use storyhelm::brainstorm::{Graph, Query, index_beside};
use storyhelm::random::{Random, draw, stream};

const EDGES: usize = 3_000_000;
const RANKS: usize = 1_500_000;
/// The odd concepts have this share of the edges. Only one long chain joins them to the even ones, so two hubs can have
/// no path between them, and it takes a whole search to learn that.
const ISLAND_SHARE: f64 = 0.1;
const QUERIES: usize = 200;
const HUBS: usize = 20;

const RELATIONS: [(&str, f64); 8] = [
    ("RelatedTo", 0.45),
    ("Synonym", 0.1),
    ("IsA", 0.15),
    ("AtLocation", 0.08),
    ("UsedFor", 0.08),
    ("CapableOf", 0.06),
    ("Causes", 0.05),
    ("Desires", 0.03),
];
const WEIGHTS: [(f64, f64); 6] = [(1.0, 0.8), (2.0, 0.1), (0.5, 0.04), (0.25, 0.03), (2.828, 0.02), (6.325, 0.01)];

struct Edge {
    ends: [usize; 2],
    relation: &'static str,
    weight: f64,
}

/// A concept's share of the edges falls as its rank to the power -0.85.
fn generate() -> Vec<Edge> {
    let random = &mut stream(1, 0);
    let top = ((RANKS - 5) as f64).powf(0.15);
    let edge = || {
        let island = usize::from(random.random_bool(ISLAND_SHARE));
        let ends = [(); 2].map(|()| 2 * (random.random_range(1.0..top).powf(1.0 / 0.15) as usize - 1) + island);
        Edge { ends, relation: draw(&RELATIONS, random).unwrap(), weight: draw(&WEIGHTS, random).unwrap() }
    };
    let chain: Vec<usize> = [0].into_iter().chain(2 * RANKS - 5..2 * RANKS).chain([1]).collect();
    let chain = chain.windows(2).map(|pair| Edge { ends: [pair[0], pair[1]], relation: "IsA", weight: 1.0 });
    chain.chain(std::iter::repeat_with(edge).filter(|edge| edge.ends[0] != edge.ends[1])).take(EDGES).collect()
}

/// Scattered, so that hubs are not side by side in memory.
fn name(concept: usize) -> String {
    format!("word_{:08x}", (concept as u32).wrapping_mul(0x9e37_79b1))
}

fn write_dump(edges: &[Edge], path: &Path) {
    let mut out = BufWriter::new(std::fs::File::create(path).unwrap());
    for Edge { ends, relation, weight } in edges {
        let [start, end] = ends.map(|concept| format!("/c/en/{}/n", name(concept)));
        let details =
            format!(r#"{{"dataset": "/d/generated", "sources": [{{"process": "/s/bench"}}], "weight": {weight}}}"#);
        writeln!(out, "/a/[/r/{relation}/,{start}/,{end}/]\t/r/{relation}\t{start}\t{end}\t{details}").unwrap();
    }
    out.flush().unwrap();
}

/// For each concept, its neighbours and the cost of the strongest edge to each, in thousandths.
fn neighbours(edges: &[Edge]) -> Vec<Vec<(usize, u32)>> {
    let mut around = vec![Vec::new(); 2 * RANKS];
    for &Edge { ends: [start, end], weight, .. } in edges {
        let cost = (1000.0 + 1000.0 / weight).round() as u32;
        around[start].push((end, cost));
        around[end].push((start, cost));
    }
    for list in &mut around {
        list.sort_unstable();
        list.dedup_by_key(|(other, _)| *other);
    }
    around
}

fn query(graph: &Graph, from: usize, to: usize) -> Query {
    let relations = Some(graph.relations().into_iter().map(|relation| relation.name).collect());
    Query { from: Some(name(from)), to: Some(name(to)), relations, ..Query::default() }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

fn median_and_worst(mut times: Vec<Duration>) -> String {
    times.sort_unstable();
    format!("{:.1} / {:.1}", times[times.len() / 2].as_secs_f64() * 1e3, times[times.len() - 1].as_secs_f64() * 1e3)
}

/// Criterion reports a mean, and a designer feels the worst case.
fn print_spread(graph: &Graph, leaves: &[usize]) {
    let hub = |random: &mut Random| 2 * random.random_range(0..HUBS);
    let leaf = |random: &mut Random| leaves[random.random_range(0..leaves.len())];
    let island_hub = |random: &mut Random| hub(random) + 1;
    let lesser_hub = |random: &mut Random| name(2 * random.random_range(HUBS..2 * HUBS));
    type Lot<'a> = &'a dyn Fn(&mut Random) -> usize;
    let pairs: [(&str, Lot, Lot); 4] = [
        ("hub to hub", &hub, &hub),
        ("hub to leaf", &hub, &leaf),
        ("leaf to leaf", &leaf, &leaf),
        ("hubs with no path", &hub, &island_hub),
    ];
    println!("median / worst ms of {QUERIES}: default relations | all | 1 required | 2 required | 5 excluded");
    for (kind, from, to) in pairs {
        let cells =
            [(false, 0, 0), (true, 0, 0), (true, 1, 0), (true, 2, 0), (true, 0, 5)].map(|(all, required, excluded)| {
                let random = &mut stream(2, 0);
                let time = |_| {
                    let mut query = query(graph, from(random), to(random));
                    query.relations = query.relations.filter(|_| all);
                    query.require = (0..required).map(|_| lesser_hub(random)).collect();
                    query.exclude = (0..excluded).map(|_| lesser_hub(random)).collect();
                    timed(|| graph.search(&query).unwrap()).1
                };
                median_and_worst((0..QUERIES).map(time).collect())
            });
        println!("| {kind} | {} |", cells.join(" | "));
    }
}

fn print_command_time(dump: &Path) {
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_storyhelm"));
    command.args(["brainstorm", &name(0), &name(2), "--all-relations", "--json", "--graph"]).arg(dump);
    let times = (0..20).map(|_| timed(|| assert!(command.output().unwrap().status.success())).1);
    println!("whole command, median / worst ms of 20: {}", median_and_worst(times.collect()));
}

/// Yen's paths may be of any length, which is the easier problem. It takes too long to repeat.
fn print_baseline(graph: &Graph, around: &[Vec<(usize, u32)>], [from, to]: [usize; 2]) {
    let tolls: Vec<u32> = around.iter().map(|list| (500.0 * (list.len() as f64).log2()).round() as u32).collect();
    let toll = |concept: usize| if concept == to { 0 } else { tolls[concept] };
    let onward = |&concept: &usize| around[concept].iter().map(|&(next, cost)| (next, cost + toll(next)));
    let (theirs, their_time) = timed(|| pathfinding::directed::yen::yen(&from, onward, |&concept| concept == to, 50));
    let (ours, our_time) = timed(|| graph.search(&query(graph, from, to)).unwrap().paths);
    let short = theirs.iter().filter(|(path, _)| path.len() <= 5);
    assert!(short.clone().zip(&ours).all(|((_, cost), path)| f64::from(*cost) / 1000.0 == path.score));
    println!(
        "the two largest hubs: {our_time:.1?}; baseline, Yen: {their_time:.1?}, and its {} short paths agree",
        short.count()
    );
}

fn brainstorm(criterion: &mut Criterion) {
    let (edges, folder) = (generate(), tempfile::tempdir().unwrap());
    let dump = folder.path().join("assertions.csv");
    write_dump(&edges, &dump);
    let index = index_beside(&dump, "en");
    let open = || Graph::open(&dump, &index, "en", &mut |_| {}).unwrap().0;
    let ((graph, build_time), around) = (timed(open), neighbours(&edges));
    let megabytes = |path: &Path| path.metadata().unwrap().len() / 1_000_000;
    println!("{graph:?}; the largest hub has {} neighbours", around[0].len());
    println!(
        "baseline, reading {} MB and writing an index of {} MB: {build_time:.1?}",
        megabytes(&dump),
        megabytes(&index)
    );

    let leaves: Vec<usize> =
        (0..around.len()).step_by(2).filter(|&leaf| (1..=3).contains(&around[leaf].len())).collect();
    print_spread(&graph, &leaves);
    print_command_time(&dump);
    print_baseline(&graph, &around, [0, 2]);

    let mut group = criterion.benchmark_group("brainstorm");
    group.sample_size(10).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(1));
    group.bench_function("open the index", |bencher| bencher.iter(open));
    for (kind, query) in [
        ("the two largest hubs", query(&graph, 0, 2)),
        ("the largest hub's neighbours", Query { to: None, ..query(&graph, 0, 2) }),
        ("by relation", Query { relations: Some(vec!["Desires".into()]), ..Query::default() }),
    ] {
        group.bench_function(kind, |bencher| bencher.iter(|| graph.search(&query).unwrap()));
    }
}

criterion_group!(benches, brainstorm);
criterion_main!(benches);
