//! Nothing outside the folder is read or written, by any path or link.
#![cfg(unix)]

use std::os::unix::fs::symlink;

use serde_json::json;

use crate::{Desk, STORY};

const SECRET: &str = "Story(plot_points: [hunter2 isa password])\nhunter2\tIsA\tpassword\n";

/// With every way that there is to name a file outside.
fn desk_with_ways_out() -> (Desk, Vec<String>) {
    let desk = Desk::story();
    let secret = desk.parent.path().join("secret.ron");
    std::fs::write(&secret, SECRET).unwrap();
    symlink("../secret.ron", desk.path("relative.ron")).unwrap();
    symlink(&secret, desk.path("absolute.ron")).unwrap();
    symlink("..", desk.path("up")).unwrap();
    let names = ["../secret.ron", "relative.ron", "absolute.ron", "up/secret.ron", secret.to_str().unwrap()];
    (desk, names.map(String::from).to_vec())
}

#[test]
fn no_request_reads_outside() {
    let (desk, names) = desk_with_ways_out();
    for name in names {
        desk.write("story.ron", STORY.replace("\"map.ron\"", &format!("{name:?}")));
        desk.write("parts.ron", format!("Social(include: [{name:?}])"));
        let graph = json!({ "file": name, "language": "en" });
        for request in [
            json!({ "op": "text", "file": name }),
            json!({ "op": "values", "main": "story.ron", "file": name, "paths": [[]] }),
            json!({ "op": "work", "main": name }),
            json!({ "op": "work", "main": "story.ron" }),
            json!({ "op": "work", "main": "parts.ron" }),
            json!({ "op": "simulate", "work": { "main": name } }),
            json!({ "op": "concepts", "graph": graph, "prefix": "h" }),
        ] {
            let reply = desk.attempt(request.clone()).to_string();
            assert!(!reply.contains("hunter2") && reply.contains("leads outside"), "{request}: {reply}");
        }
        assert_eq!(desk.ask(json!({ "op": "status", "watch": [name] }))["revisions"], json!({ &name: null }));
    }
    assert_eq!(desk.ask(json!({ "op": "folder" }))["files"], json!(["map.ron", "parts.ron", "story.ron"]));
}

#[test]
fn no_request_writes_outside() {
    let (desk, _) = desk_with_ways_out();
    symlink("../new.ron", desk.path("dangling.ron")).unwrap();
    let absolute = desk.parent.path().join("new.ron");
    for name in ["../new.ron", "up/new.ron", "up/deep/new.ron", "dangling.ron", absolute.to_str().unwrap()] {
        desk.refusal(json!({ "op": "create", "file": name }));
    }

    desk.write("big.tsv", (0..60_000).map(|number| format!("cave{number}\tHas\tbat{number}\n")).collect::<String>());
    symlink("../index", desk.path("big.tsv.en.index")).unwrap();
    desk.refusal(json!({ "op": "concepts", "graph": { "file": "big.tsv", "language": "en" }, "prefix": "" }));

    // Only the link's target holds what the draft was made from.
    desk.retitle("Mine");
    std::fs::rename(desk.path("story.ron"), desk.parent.path().join("moved.ron")).unwrap();
    symlink("../moved.ron", desk.path("story.ron")).unwrap();
    desk.refusal(json!({ "op": "save" }));
    assert_eq!(desk.on_disk("../moved.ron"), STORY);
    assert_eq!(desk.parent.path().read_dir().unwrap().count(), 3);
}

#[test]
fn hidden_files_and_pipes_are_left_alone() {
    let desk = Desk::with(&[(".env", b"hunter2")]);
    std::fs::create_dir(desk.path(".git")).unwrap();
    symlink(".env", desk.path("env.txt")).unwrap();
    symlink(".git", desk.path("git")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(desk.path("pipe.ron")).status().unwrap().success());
    for name in [".env", "env.txt", "pipe.ron"] {
        desk.refusal(json!({ "op": "text", "file": name }));
        assert!(!desk.ask(json!({ "op": "work", "main": name })).to_string().contains("hunter2"));
    }
    for name in [".git/config", "git/config", "git/hooks/pre-commit"] {
        desk.refusal(json!({ "op": "create", "file": name }));
    }
    assert_eq!(desk.path(".git").read_dir().unwrap().count(), 0);
    assert_eq!(desk.ask(json!({ "op": "folder" }))["files"], json!([]));
}
