//! A designer's file reads the same however it was saved, or is refused with the line and the cause.

use proptest::prelude::*;

use crate::common::cases;
use crate::{assert_read_or_refused, assert_refused, damage, damaged, edges, graph, gzipped, read};

const CLEAN: &str = "wild cat\tFears\tdog\t2.5\nfée\tLoves\twild cat\n";
const EDGES: [&str; 2] = ["fée -Loves-> wild cat 1", "wild cat -Fears-> dog 2.5"];

#[test]
fn every_way_of_saving_reads_alike() {
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(order).collect();
    let texts = [
        CLEAN,
        &format!("\u{feff}{CLEAN}"),
        &CLEAN.replace('\n', "\r\n"),
        &CLEAN.replace('\n', "\r"),
        CLEAN.trim_end(),
        "Wild_Cat, Fears, dog, 2.5\nFe\u{301}e, \"Loves\", wild  cat\n",
        "sep=;\nwild cat;Fears;dog;2,5\n;;;\n\nfée;Loves;wild cat;\n",
        "\"# mine, all\",,\n\"wild cat\",\"Fears\",\"dog\",\"2.5\"\n# more\nfée,Loves,wild cat # since spring\n",
        "Concept,Relation,Concept\nwild cat,Fears,dog,2.5\nfée,Loves,wild cat\n",
        "My graph,,,\n\nfrom,relation,to,weight\nwild cat,Fears,dog,2.5\nfrom,relation,to,weight\nfée,Loves,wild cat\n",
        ",Source,Target,Type,Notes,Weight\n,wild cat,dog,Fears,\"big, loud\",2.5\n,fée,wild cat,Loves,,\n",
    ];
    let encoded = [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), gzipped(CLEAN)];
    for bytes in texts.map(Vec::from).into_iter().chain(encoded) {
        let (graph, warnings) = read(&bytes).unwrap();
        assert_eq!(edges(&graph), EDGES, "{}", String::from_utf8_lossy(&bytes));
        assert_eq!(warnings.0, []);
    }
}

#[test]
fn names_may_hold_separators_quotes_and_hashes() {
    assert_eq!(edges(&graph("\"salt, pepper\",IsA,\"\"\"spice\"\"\"")), ["salt, pepper -IsA-> \"spice\" 1"]);
    assert_eq!(edges(&graph("one, two, three\tIsA\tc# minor")), ["one, two, three -IsA-> c# minor 1"]);
}

#[test]
fn a_repeated_edge_keeps_its_greatest_weight_and_its_relations_first_spelling() {
    let graph = graph("cat,AtLocation,barn,0.1\nCat,at location,barn,0.7\ncat,AT_LOCATION,barn,0.3");
    assert_eq!(edges(&graph), ["cat -AtLocation-> barn 0.7"]);
    assert_eq!((graph.concept_count(), graph.edge_count(), graph.relations()[0].edges), (2, 1, 1));
}

#[test]
fn a_loop_is_left_out_with_a_warning() {
    let (graph, warnings) = read("cat,Fears,dog\ncat,Loves,Cat").unwrap();
    assert_eq!((graph.edge_count(), warnings.0[0].line), (1, 2));
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (row, cause) in [
        ("cat,Fears", "2 cells parted by commas"),
        ("cat\tFears\tdog", "1 cell parted by commas"),
        ("cat,Fears,dog,1,5", "5 cells"),
        ("cat,\"Fears,dog", "quotation mark is not closed"),
        ("cat,,dog", "relation is missing"),
        ("_,Fears,dog", "first concept is missing"),
        ("cat,Fears,dog,much", "\"much\" should be a number"),
        ("cat,Fears,dog,0", "should be a number"),
        ("cat,Fears,dog,NaN", "should be a number"),
        ("cat,Fears,dog,\"1,500\"", "write 1.500 or 1500"),
        (&format!("cat,Fears,{}", "g".repeat(1001)), "limit of 1000 bytes"),
        (&"g".repeat(5 << 20), "limit of 4 MB"),
    ] {
        assert_refused(format!("a,IsA,b\r\n\r\n# note\r\n{row}\r\nb,IsA,c\r\n"), 4, cause);
    }
    assert_refused(b"a,IsA,b\nf\xe9e,IsA,b", 2, "not UTF-8");
    assert_refused(b"PK\x03\x04\0\0", 1, "save the file as CSV");
    assert_refused("From,To,Weight\ncat,dog,2\n", 1, "header lacks a column");
    assert_refused("", 1, "no edges");
    assert_refused("from,relation,to\n", 1, "no edges");
}

#[test]
fn faults_are_listed_together_in_order_and_not_without_end() {
    let lines = |bytes: &[u8]| Vec::from_iter(read(bytes).unwrap_err().0.iter().map(|fault| fault.line));
    assert_eq!(lines(b"a,IsA\na,IsA,b\nb,IsA\n\xff"), [1, 3, 4]);
    assert_eq!(lines("prose\n".repeat(1000).as_bytes()), Vec::from_iter(1..=20));
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn a_mangled_table_never_panics(damage in damage()) {
        let text = "from;relation;to;weight\n\"fée; reine\";Loves;cat;1,5\ncat;Fears;dog # why\ndog;IsA;é;2e1\n";
        assert_read_or_refused(&damaged(text, &damage));
        assert_read_or_refused(&damaged(CLEAN, &damage));
    }
}
