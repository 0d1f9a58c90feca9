//! ConceptNet's format is read in one language, with word senses merged.

use std::path::Path;

use proptest::prelude::*;
use storyhelm::brainstorm::{Graph, Query};

use crate::common::cases;
use crate::{assert_read_or_refused, assert_refused, damage, damaged, edges, graph, gzipped, read};

pub fn line(relation: &str, start: &str, end: &str, weight: f64) -> String {
    let details = format!(r#"{{"surfaceText": "\"weight\": 9", "sources": [{{"weight": 8}}], "weight": {weight}}}"#);
    format!("/a/[/r/{relation}/,{start}/,{end}/]\t/r/{relation}\t{start}\t{end}\t{details}\n")
}

fn dump() -> String {
    [
        line("UsedFor", "/c/en/rune_stone/n/wikt/en_1", "/c/en/ward", 1.0),
        line("UsedFor", "/c/en/rune_stone", "/c/en/ward/v", 2.828),
        line("dbpedia/genre", "/c/en/ward", "/c/en/saga", 0.5),
        line("Synonym", "/c/en/ward/n", "/c/en/ward/v", 1.0),
        line("Synonym", "/c/en/ward", "/c/fr/garde", 1.0),
        line("IsA", "/c/fr/garde", "/c/fr/métier", 1.0),
        line("IsA", "/c/enm/warde", "/c/enm/thing", 1.0),
        line("IsA", "/c/en/ward", "/c/en/soup", -1.0),
        line("ExternalURL", "/c/en/ward", "http://example.org/ward", 1.0),
    ]
    .concat()
}

#[test]
fn only_edges_between_two_concepts_of_the_language_are_kept() {
    let graph = graph(&dump());
    assert_eq!(edges(&graph), ["rune stone -UsedFor-> ward 2.828", "ward -dbpedia/genre-> saga 0.5"]);
    assert_eq!(Vec::from_iter(graph.relations().iter().map(|relation| relation.is_default)), [true, false]);

    let in_language = |language| Graph::read(Path::new("dump"), dump().as_bytes(), language);
    assert_eq!(edges(&in_language("FR").unwrap().0), ["garde -IsA-> métier 1"]);
    assert!(in_language("english").unwrap_err().to_string().contains("language \"english\""));
}

#[test]
fn a_gzipped_dump_reads_alike_even_in_several_members() {
    let text = dump();
    let (first, rest) = text.split_at(50);
    assert_eq!(edges(&read([gzipped(first), gzipped(rest)].concat()).unwrap().0), edges(&graph(&text)));
}

#[test]
fn a_broken_dump_is_refused() {
    let good = line("IsA", "/c/en/a", "/c/en/b", 1.0);
    assert_refused(format!("{good}{}", &good[..40]), 2, "five fields");
    assert_refused(format!("{good}{}", &good[..good.len() - 5]), 2, "cut short");
    assert_refused(format!("{good}{}", good.replace("\"weight\": 1", "\"mass\": 1")), 2, "\"weight\"");
    assert_refused(format!("{good}{}", good.replace("\t/r/", "\t")), 2, "should be a relation");
    assert_refused(good.replace("\t{", "\t\"{"), 1, "a spreadsheet has put it in quotes");
    let packed = gzipped(&dump());
    assert!(read(&packed[..packed.len() - 4]).unwrap_err().to_string().contains("gzipped file is cut short"));
}

#[test]
#[ignore = "reads STORYHELM_OUTSIDE"]
fn conceptnets_own_sample_is_read() {
    let file = Path::new(&std::env::var("STORYHELM_OUTSIDE").unwrap()).join("conceptnet/assertions.csv");
    let folder = tempfile::tempdir().unwrap();
    let (graph, warnings) = Graph::open(&file, &folder.path().join("index"), "en", &mut |_| {}).unwrap();
    assert_eq!(warnings.0, []);
    // Counted with awk: of 96 English lines, these are left when senses are merged and loops dropped.
    assert_eq!((graph.concept_count(), graph.edge_count()), (88, 86));
    let query = Query { from: Some("Hard_Questions".into()), to: Some("assay".into()), ..Query::default() };
    assert_eq!(graph.search(&query).unwrap().paths[0].text, "hard questions -AtLocation-> test <-IsA- assay");
}

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn a_mangled_dump_never_panics(damage in damage()) {
        assert_read_or_refused(&damaged(dump(), &damage));
        assert_read_or_refused(&damaged(gzipped(&dump()), &damage));
    }
}
