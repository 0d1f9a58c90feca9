//! What a designer is told, and what the bundled graph offers.

use serde_json::{Value, json};
use storyhelm::brainstorm::{Graph, Ideas, Query, QueryError};

use crate::{every_relation, graph};

const SMALL: &str = "coal,AtLocation,underground\ncoal,UsedFor,burn,2\ncoal,CapableOf,burn\nburn,Causes,day light,4
    day light,RelatedTo,sun\nsun,IsA,star,0.5\nisland,HasA,palm";

fn ask(graph: &Graph, query: Value) -> Result<Ideas, QueryError> {
    graph.search(&serde_json::from_value(query).unwrap())
}

#[test]
fn the_answer_has_the_documented_shape() {
    let ideas = ask(&graph(SMALL), json!({"from": " Underground", "to": "Day_Light"})).unwrap();
    let also = json!([{"relation": "CapableOf", "forward": true, "weight": 1.0}]);
    let path = json!({
        "concepts": ["underground", "coal", "burn", "day light"],
        "links": [
            {"relation": "AtLocation", "forward": false, "weight": 1.0},
            {"relation": "UsedFor", "forward": true, "weight": 2.0, "also": also},
            {"relation": "Causes", "forward": true, "weight": 4.0},
        ],
        "score": 2.0 + 0.5 + 1.5 + 0.5 + 1.25,
        "text": "underground <-AtLocation- coal -UsedFor-> burn -Causes-> day light",
    });
    assert_eq!(json!(ideas), json!({"paths": [path], "has_more": false}));
}

#[test]
fn a_longer_path_of_particulars_beats_a_short_one_through_a_hub() {
    let spokes: String = (0..100).map(|spoke| format!("spoke {spoke},IsA,thing\n")).collect();
    let graph = graph(&format!("{spokes}spoke 0,Fears,a\na,Fears,b\nb,Fears,spoke 1"));
    let paths = ask(&graph, json!({"from": "spoke 0", "to": "spoke 1"})).unwrap().paths;
    assert_eq!(Vec::from_iter(paths.iter().map(|path| &path.concepts[1])), ["a", "thing"]);
}

#[test]
fn an_empty_answer_says_what_stood_in_the_way() {
    for (query, note) in [
        (json!({"from": "burn", "to": "star"}), Some("there is a path with RelatedTo turned on")),
        (json!({"from": "star", "least_weight": 1}), Some("there is a path with a lower least weight")),
        (json!({"from": "coal", "to": "coal"}), Some("the start and the goal are the same concept")),
        (
            json!({"from": "coal", "require": ["burn", "sun"]}),
            Some("3 concepts are asked for, and a path here holds at most 2"),
        ),
        (json!({"from": "coal", "to": "palm"}), None),
    ] {
        let ideas = ask(&graph(SMALL), query).unwrap();
        assert_eq!((ideas.paths.len(), ideas.note.as_deref()), (0, note));
    }
}

#[test]
fn a_bad_query_is_told_what_to_change() {
    for (query, message) in [
        (json!({"from": "cole"}), "unknown concept \"cole\"; did you mean \"coal\"?"),
        (json!({"exclude": ["daylight"]}), "unknown concept \"daylight\"; did you mean \"day light\"?"),
        (json!({"to": ""}), "unknown concept \"\""),
        (json!({"relations": ["at location", "UseFor"]}), "unknown relation \"UseFor\"; did you mean \"UsedFor\"?"),
        (json!({"from": "coal", "exclude": ["Coal"]}), "\"coal\" is both asked for and excluded"),
        (json!({"most_concepts": 6}), "a path holds from 2 to 5 concepts, not 6"),
        (json!({"limit": 0}), "the limit is from 1 to 100000 paths, not 0"),
        (json!({"least_weight": -1}), "the least weight is a number from 0 up, not -1"),
    ] {
        assert_eq!(ask(&graph(SMALL), query).unwrap_err().to_string(), message);
    }
}

#[test]
fn completion_offers_the_exact_match_and_then_the_best_known() {
    let graph = graph("cat,IsA,pet\ncatnip,IsA,herb\ncat flap,IsA,door\ncattle,Eats,herb\ncattle,Fears,wolf");
    assert_eq!(graph.complete("Cat", 3), ["cat", "cattle", "cat flap"]);
    assert_eq!(graph.complete("cat_", 9), ["cat flap"]);
    assert_eq!(graph.complete("", 2), ["cattle", "herb"]);
    assert!(graph.complete("z", 9).is_empty() && graph.complete("c", 0).is_empty());
}

#[test]
fn the_bundled_graph_is_marked_sound_and_well_connected() {
    let text = include_str!("../../domains/concepts.tsv");
    assert!(text.starts_with("# Model-written"));
    assert_eq!(crate::read(text).unwrap().1.0, []);
    let graph = Graph::adventure();
    assert!((600..=900).contains(&graph.edge_count()));
    let concepts = graph.complete("", usize::MAX);
    let is_near_a_cave = |concept: &&&str| {
        let (from, to) = (Some("cave".to_owned()), Some(concept.to_string()));
        let query = Query { from, to, relations: every_relation(&graph), ..Query::default() };
        !graph.search(&query).unwrap().paths.is_empty()
    };
    assert!(concepts.iter().filter(is_near_a_cave).count() * 100 >= concepts.len() * 90);
    for (from, to) in [("underground", "light"), ("church", "heal"), ("forest", "song"), ("dragon", "love")] {
        assert!(ask(&graph, json!({"from": from, "to": to})).unwrap().paths.len() >= 3, "{from} to {to}");
    }
}

#[test]
fn threads_can_share_a_graph() {
    let graph = Graph::adventure();
    let search = || ask(&graph, json!({"from": "cat", "to": "dragon"})).unwrap();
    assert_eq!(std::thread::scope(|scope| scope.spawn(search).join().unwrap()), search());
}
