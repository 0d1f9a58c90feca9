//! `storyhelm studio`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::bundle::BUNDLE;
use super::output::print_line;
use crate::content::printable;
use crate::studio::{Studio, serve};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The folder to work in; nothing outside it is read or written
    #[arg(value_name = "DIR", default_value = ".")]
    folder: PathBuf,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub(super) fn run(Arguments { folder, port }: Arguments) -> Result<()> {
    let name = printable(&folder.display().to_string());
    anyhow::ensure!(!folder.is_file(), "{name} is a file; name the folder that it is in");
    let studio = Studio::open(&folder, BUNDLE.clone()).with_context(|| format!("cannot open the folder {name}"))?;
    // The page works even if nobody reads this.
    let announce = |address: &str| {
        _ = print_line(format_args!("{address}\nOpen that address in a browser. Ctrl-C stops the studio."))
    };
    serve(studio, port.unwrap_or(0), announce).context("cannot serve the studio")
}
