//! `storyhelm new`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::json;

use super::bundle::BUNDLE;
use super::output::{print_json, print_line};
use crate::content::Sources;

const FILES: [&str; 2] = ["story.ron", "map.ron"];

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder to write into; it is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print the paths written as JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Arguments { folder, json }: Arguments) -> Result<()> {
    let paths = FILES.map(|name| folder.join(name));
    for path in &paths {
        anyhow::ensure!(path.symlink_metadata().is_err(), "{} exists already; nothing was written", path.display());
    }
    std::fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for (name, path) in FILES.iter().zip(&paths) {
        let content = BUNDLE.read(&Path::new("domains/starter").join(name))?;
        std::fs::File::create_new(path)
            .and_then(|mut file| file.write_all(&content))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let [story, map] = paths.map(|path| path.display().to_string());
    if json {
        return print_json(&json!({ "story": story, "map": map }));
    }
    print_line(format_args!(
        "Wrote {story} and {map}. Next:\n  storyhelm check {story}\n  storyhelm compare {story} --report report.html\n  storyhelm studio {}",
        folder.display()
    ))
}
