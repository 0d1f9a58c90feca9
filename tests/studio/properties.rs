//! Any edit does to the file what it says and no more, and the reader of RON's structure agrees with `ron`.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};

use crate::common::{cases, mangled};
use crate::{Desk, PICNIC, STORY};

/// Much of what RON allows, and few of our files use.
const ODD: &str = "#![enable(implicit_some /* ] */)] /* a /* nested */ one */ r#Odd (\n\ta : [ 1 /* c1 */ , -2.5e3 // c2\n, ], r#b: (r#\"x\"),\"#, ')', \"\\\"]\"), // c3\n\tc: {\"k\": [()]}, d: Name ( /* c4 */ ) , e: [\n// c5\n], f: (g: é // c6\n)) // c7";
const PIECES: &[&str] =
    &["", "(", ")", "[", "]", "{", ",", ":", "\"", "'", "\\", "r#", "#", "//", "/*", "*/", "\n", "é", "\u{2028}", "-"];

fn tree(desk: &Desk) -> Option<Value> {
    let mut reply = desk.attempt(json!({ "op": "values", "main": "none", "file": "a.ron", "paths": [[], ["absent"]] }));
    reply.get_mut("values").map(|values| values[0].take())
}

fn members(tree: &mut Value) -> Option<(&'static str, &mut Vec<Value>)> {
    let kind = ["fields", "list", "items"].into_iter().find(|kind| tree.get(kind).is_some())?;
    Some((kind, tree[kind].as_array_mut()?))
}

/// Goes down by `way`, makes an edit to the model, and gives the same as a request.
fn edit_model(tree: &mut Value, mut path: Vec<Value>, way: &[Index], verb: &str, value: &Value) -> Option<Value> {
    let (kind, members) = members(tree)?;
    let Some((turn, rest)) = way.split_first().filter(|_| !members.is_empty()) else {
        let field = json!(format!("new{}", members.len()));
        (kind != "items" && members.iter().all(|member| member[0] != field)).then_some(())?;
        members.push(if kind == "list" { value.clone() } else { json!([field, value]) });
        path.extend((kind == "fields").then_some(field));
        return Some(json!({ "do": if kind == "list" { "add" } else { "set" }, "path": path, "value": value }));
    };
    let (place, count) = (turn.index(members.len()), members.len());
    path.push(if kind == "fields" { members[place][0].clone() } else { place.into() });
    let member = if kind == "fields" { &mut members[place][1] } else { &mut members[place] };
    if let Some(edit) =
        (verb == "add" || !rest.is_empty()).then(|| edit_model(member, path.clone(), rest, verb, value)).flatten()
    {
        return Some(edit);
    }
    match (verb, kind) {
        ("remove", "fields" | "list") => _ = members.remove(place),
        ("duplicate", "list") => members.insert(place, members[place].clone()),
        ("swap", "list") if place + 1 < count => members.swap(place, place + 1),
        _ if member.get("text").is_some() => {
            *member = value.clone();
            return Some(json!({ "do": "set", "path": path, "value": value }));
        }
        _ => return None,
    }
    Some(json!({ "do": verb, "path": path }))
}

fn values() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        "[a-c\"\\\\\n\u{1}'é🕰(,]{0,40}".prop_map(|text| json!({ "text": text })),
        select(&["1", "-0.5", "Item"][..]).prop_map(|raw| json!({ "raw": raw })),
    ];
    leaf.prop_recursive(2, 8, 4, |inner| {
        prop_oneof![
            proptest::collection::vec(inner.clone(), 0..4).prop_map(|list| json!({ "list": list })),
            (inner.clone(), inner).prop_map(|(a, b)| json!({ "name": "", "fields": [["a", a], ["b", b]] })),
        ]
    })
}

fn comments(text: &str) -> usize {
    text.matches("//").count() + text.matches("/*").count()
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn edits_agree_with_a_model_keep_the_comments_and_are_undone(
        text in select(&[STORY, PICNIC, ODD][..]),
        steps in proptest::collection::vec(
            (proptest::collection::vec(any::<Index>(), 1..5), select(&["set", "add", "remove", "duplicate", "swap"][..]), values()),
            1..6,
        ),
    ) {
        let desk = Desk::with(&[("a.ron", text.as_bytes())]);
        let mut model = tree(&desk).unwrap();
        for (way, verb, value) in &steps {
            let Some(edit) = edit_model(&mut model, Vec::new(), way, verb, value) else { continue };
            let before = desk.text("a.ron");
            let old = desk.ask(json!({ "op": "values", "main": "none", "file": "a.ron", "paths": [edit["path"]] }));
            desk.edit("a.ron", edit.clone());
            let after = desk.text("a.ron");
            prop_assert_eq!(&tree(&desk).unwrap(), &model, "{} gave {}", edit, after);
            prop_assert!(ron::from_str::<serde::de::IgnoredAny>(&after).is_ok(), "{}", after);
            let may_hold_comments = edit["do"] == "remove" && old["values"][0].get("text").is_none();
            prop_assert!(may_hold_comments || comments(&after) >= comments(&before), "{} gave {}", edit, after);
        }
        steps.iter().for_each(|_| _ = desk.ask(json!({ "op": "undo" })));
        prop_assert_eq!(desk.text("a.ron"), text);
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn mangled_text_never_panics_and_no_struct_that_ron_reads_is_refused(
        text in select(&[ODD, ODD, PICNIC][..]),
        edits in proptest::collection::vec((any::<Index>(), 0..3usize, select(PIECES)), 1..3),
    ) {
        let text = mangled(text, &edits);
        let desk = Desk::with(&[("a.ron", text.as_bytes())]);
        desk.ask(json!({ "op": "work", "main": "a.ron" }));
        desk.ask(json!({ "op": "uses", "main": "a.ron", "query": { "files": ["a.ron"], "term": "buddy" } }));
        let is_struct = matches!(ron::from_str(&text), Ok(ron::Value::Map(_)));
        prop_assert!(!is_struct || tree(&desk).is_some(), "{}", text);
    }
}
