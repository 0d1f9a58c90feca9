//! `storyhelm volitions` and `storyhelm lines`

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use serde::Serializer;
use serde_json::json;

use super::bundle::{kind_of, sources_for};
use super::output::{print_json, print_line};
use crate::content::{Diagnostics, printable};
use crate::encounters::Adventure;
use crate::game_master::Game;
use crate::rules::Cast;
use crate::session::Kind;
use crate::social::{Row, Social, World};

#[derive(clap::Args)]
pub(super) struct VolitionsArguments {
    /// A social world
    file: PathBuf,
    /// Changes to make first, such as "trust(ada, bram) += 10"; or "triggers" to run those, or "turn" to let one pass
    #[arg(long, value_name = "STEP")]
    after: Vec<String>,
    /// Only what this character wants
    #[arg(long, value_name = "CHARACTER")]
    who: Option<String>,
    /// Print the table as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(super) struct LinesArguments {
    /// A social world or an adventure
    file: PathBuf,
    /// Check this table of translations, and print it with the lines that it lacks
    #[arg(long, value_name = "TABLE")]
    translation: Option<PathBuf>,
    /// Print the table as JSON
    #[arg(long)]
    json: bool,
}

fn warned<T>((content, warnings): (T, Diagnostics)) -> T {
    warnings.0.iter().for_each(|warning| eprintln!("{warning}"));
    content
}

fn open(path: &Path) -> Result<Social> {
    Ok(Social::new(match kind_of(path) {
        Kind::Game => warned(Game::load(path, sources_for(path))?).world().clone(),
        _ => Arc::new(warned(World::load(path, sources_for(path))?)),
    }))
}

pub(super) fn volitions(arguments: VolitionsArguments) -> Result<()> {
    let mut social = open(&arguments.file)?;
    let vocabulary = social.world().vocabulary().clone();
    for step in &arguments.after {
        match step.as_str() {
            "triggers" => social.run_triggers(&mut |_| {}),
            "turn" => social.advance(1)?,
            changes => social.change(&vocabulary.changes(changes)?, &Cast::default(), None, &mut |_| {}),
        }
    }
    let who = arguments.who.map(|name| vocabulary.objects().find(&name)).transpose()?;
    // Where nobody wants anything of others, as in Ensemble's worlds, the table is the same as its own.
    let skipped = usize::from(!social.world().has_wishes_about_others());
    let mut holders: Vec<_> = vocabulary.objects().ids().filter(|&id| who.is_none_or(|who| who == id)).collect();
    holders.sort_by_key(|&id| printable(vocabulary.objects().name(id)) + "\t");
    // A holder at a time, since a large cast has millions of rows.
    let table = social.volitions()?;
    let rows = holders
        .into_iter()
        .map(|holder| table.of(holder).iter().map(|volition| volition.row(&vocabulary)).collect::<Vec<_>>());
    let mut out = BufWriter::new(std::io::stdout().lock());
    if arguments.json {
        write!(out, r#"{{"volitions":"#)?;
        serde_json::Serializer::new(&mut out).collect_seq(rows.flatten()).map_err(std::io::Error::from)?;
        writeln!(out, "}}")?;
    } else {
        let line = |row: &Row| {
            let cells = [row.who, row.from, row.to, row.category, row.name].map(printable);
            format!("{}\t{}\t{}\n", cells[skipped..].join("\t"), row.is_up, row.weight)
        };
        writeln!(out, "{}", ["who", "from", "to", "category", "type", "intentType", "weight"][skipped..].join("\t"))?;
        for rows in rows {
            let mut lines: Vec<String> = rows.iter().map(line).collect();
            lines.sort_unstable();
            out.write_all(lines.concat().as_bytes())?;
        }
    }
    Ok(out.flush()?)
}

pub(super) fn lines(arguments: LinesArguments) -> Result<()> {
    let (path, sources) = (&arguments.file, sources_for(&arguments.file));
    let (mut script, vocabulary) = if kind_of(path) == Kind::Adventure {
        let adventure = warned(Adventure::load(path, sources)?);
        (adventure.script().clone(), adventure.vocabulary().clone())
    } else {
        let social = open(path)?;
        (social.script().clone(), social.world().vocabulary().clone())
    };
    if let Some(table) = &arguments.translation {
        script = warned(script.translated(table, sources_for(table), &vocabulary)?);
    }
    if arguments.json {
        return print_json(
            &script
                .ids()
                .ids()
                .map(|line| (script.ids().name(line).to_owned(), json!(script.source(line))))
                .collect::<serde_json::Map<_, _>>(),
        );
    }
    print_line(script.table().trim_end())
}
