//! `storyhelm brainstorm`, and every example in its manual.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::piped::storyhelm;

const MANUAL: &str = include_str!("../../docs/brainstormer.md");

/// The exit status, the output and the errors.
fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output = storyhelm(folder, ["brainstorm"].into_iter().chain(arguments.split_whitespace()), "");
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn blocks(kind: &str) -> Vec<&'static str> {
    MANUAL.split(&format!("```{kind}\n")).skip(1).map(|rest| rest.split("```").next().unwrap()).collect()
}

#[test]
fn the_manuals_examples_print_what_it_shows() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("court.csv"), blocks("csv")[0]).unwrap();
    let examples =
        Vec::from_iter(blocks("console").into_iter().flat_map(|block| block.split("$ storyhelm brainstorm").skip(1)));
    assert!(examples.len() >= 5);
    for example in examples {
        let (arguments, shown) = example.split_once('\n').unwrap();
        let (status, output, errors) = run(folder.path(), arguments);
        assert_eq!((status, &*errors), (0, ""), "{arguments}");
        match serde_json::from_str::<Value>(shown) {
            Ok(shown) => assert_eq!(serde_json::from_str::<Value>(&output).unwrap(), shown),
            Err(_) => assert_eq!(output.trim_end(), shown.trim_end(), "{arguments}"),
        }
    }
}

#[test]
fn each_option_reaches_the_search() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g"), "a,Loves,z,0.5\na,Fears,b\nb,Fears,z\na,RelatedTo,c\nc,Loves,z").unwrap();
    for (options, wanted) in [
        ("", "az abz"),
        ("--all-relations", "az abz acz"),
        ("--all-relations --without-relation fears", "az acz"),
        ("--relation loves,related_to", "az acz"),
        ("--require b", "abz"),
        ("--exclude b", "az"),
        ("--least-weight 1", "abz"),
        ("--most-concepts 2", "az"),
        ("--limit 1", "az"),
        ("--require c", ""),
    ] {
        let (status, output, _) = run(folder.path(), &format!("a z --graph g --json {options}"));
        let ideas: Value = serde_json::from_str(&output).unwrap();
        let letters = |path: &Value| path["concepts"].to_string().replace(|letter: char| !letter.is_alphabetic(), "");
        assert_eq!(
            (status, &*Vec::from_iter(ideas["paths"].as_array().unwrap().iter().map(letters)).join(" ")),
            (0, wanted)
        );
    }
}

#[test]
fn the_exit_status_says_who_is_at_fault() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.csv"), "a,IsA,b\nc,IsA").unwrap();
    for (arguments, wanted, told) in [
        ("cave --graph domains/concepts.tsv", 0, ""),
        ("dragn", 1, "did you mean \"dragon\""),
        ("a --graph bad.csv", 1, "bad.csv:2:1: error"),
        ("a --graph missing.csv", 1, "cannot read missing.csv"),
        ("a --graph .", 1, "cannot read"),
        ("", 2, "FROM"),
        ("cave light --most-concepts 6", 2, "--most-concepts"),
        ("cave --least-weight nan", 2, "--least-weight"),
    ] {
        let (status, _, errors) = run(folder.path(), arguments);
        assert!(status == wanted && errors.contains(told), "{arguments}: {status} {errors}");
    }
}

#[test]
fn a_large_graphs_index_goes_beside_it_or_where_it_is_told() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g"), "a,IsA,b\n".repeat(140_000)).unwrap();
    for (options, index) in [("--index kept", "kept"), ("", "g.en.index")] {
        assert!(!folder.path().join(index).exists());
        assert_eq!(run(folder.path(), &format!("a --graph g {options}")).1, " 2.00  a -IsA-> b\n");
        assert!(folder.path().join(index).is_file());
    }
}

#[test]
fn a_graph_cannot_command_the_terminal() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g"), "a,Is\x1b[2J,b\x1b[2J\nc,IsA,d").unwrap();
    for arguments in ["a --graph g", "--list-relations --graph g", "a --graph g --relation IsA"] {
        let (_, output, _) = run(folder.path(), arguments);
        assert!(output.contains("\\u{1b}") && !output.contains('\x1b'), "{output}");
    }
}
