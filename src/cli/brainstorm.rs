//! `storyhelm brainstorm`

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::RangedU64ValueParser;

use super::output::{print_json, print_line, print_table, share_bar};
use crate::brainstorm::{Graph, Idea, Ideas, MOST_CONCEPTS, MOST_PATHS, Query, index_beside};
use crate::content::printable;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The concept to start from. Leave it out to search by --relation
    #[arg(required_unless_present_any = ["relations", "list_relations"])]
    from: Option<String>,
    /// The concept to reach. Leave it out to list the first one's neighbours
    to: Option<String>,
    /// ConceptNet's dump, or your own table of concept, relation, concept [default: a small adventure graph]
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// Keep only paths through this concept; may be repeated
    #[arg(long, value_name = "CONCEPT")]
    require: Vec<String>,
    /// Leave out paths through this concept; may be repeated
    #[arg(long, value_name = "CONCEPT")]
    exclude: Vec<String>,
    /// Use only these relations [default: all but the vague ones, such as RelatedTo]
    #[arg(long = "relation", visible_alias = "relations", value_name = "A,B", value_delimiter = ',')]
    relations: Option<Vec<String>>,
    /// Use the vague relations too
    #[arg(long, conflicts_with = "relations")]
    all_relations: bool,
    /// Leave out these relations
    #[arg(long = "without-relation", alias = "without-relations", value_name = "A,B", value_delimiter = ',')]
    without_relations: Vec<String>,
    /// Leave out weaker edges
    #[arg(long, value_name = "WEIGHT", default_value_t = 0.0, value_parser = weight)]
    least_weight: f64,
    /// The longest path, with both its ends
    #[arg(long, value_name = "N", default_value_t = MOST_CONCEPTS, value_parser = between(2, MOST_CONCEPTS))]
    most_concepts: usize,
    /// How many paths to show
    #[arg(long, value_name = "N", default_value_t = Query::default().limit, value_parser = between(1, MOST_PATHS))]
    limit: usize,
    /// Which of ConceptNet's languages to read
    #[arg(long, value_name = "CODE", default_value = "en")]
    language: String,
    /// Where to keep a large graph's index [default: beside the graph]
    #[arg(long, value_name = "FILE", requires = "graph")]
    index: Option<PathBuf>,
    /// List the graph's relations instead
    #[arg(long, conflicts_with_all = ["from", "relations"])]
    list_relations: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn between(least: usize, most: usize) -> RangedU64ValueParser<usize> {
    (least as u64..=most as u64).into()
}

fn weight(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|weight| (0.0..f64::INFINITY).contains(weight)).ok_or("expected a number from 0 up")
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let graph = open(&arguments)?;
    if arguments.list_relations {
        return list_relations(&graph, arguments.json);
    }
    let every_relation = || graph.relations().into_iter().map(|relation| relation.name).collect();
    let ideas = graph.search(&Query {
        from: arguments.from,
        to: arguments.to,
        require: arguments.require,
        exclude: arguments.exclude,
        relations: arguments.all_relations.then(every_relation).or(arguments.relations),
        without_relations: arguments.without_relations,
        least_weight: arguments.least_weight,
        most_concepts: arguments.most_concepts,
        limit: arguments.limit,
    })?;
    if arguments.json { print_json(&ideas) } else { tell(&ideas) }
}

fn open(arguments: &Arguments) -> Result<Graph> {
    // As with other bundled content, the user's own file of that name wins.
    let is_bundled = |file: &&PathBuf| file.as_os_str() == "domains/concepts.tsv" && file.symlink_metadata().is_err();
    let Some(file) = arguments.graph.as_ref().filter(|file| !is_bundled(file)) else { return Ok(Graph::adventure()) };
    let index = arguments.index.clone().unwrap_or_else(|| index_beside(file, &arguments.language));
    let mut bar = None;
    let mut progress = move |share| bar.get_or_insert_with(|| share_bar("indexing"))(share);
    let (graph, warnings) = Graph::open(file, &index, &arguments.language, &mut progress)?;
    // The bar is cleared when it is dropped.
    drop(progress);
    warnings.0.iter().for_each(|warning| eprintln!("{warning}"));
    Ok(graph)
}

fn list_relations(graph: &Graph, json: bool) -> Result<()> {
    if json {
        let (concepts, edges) = (graph.concept_count(), graph.edge_count());
        return print_json(&serde_json::json!({"concepts": concepts, "edges": edges, "relations": graph.relations()}));
    }
    let mut rows = vec![["relation", "edges", "by default"].map(str::to_owned).to_vec()];
    for relation in graph.relations() {
        let state = if relation.is_default { "on" } else { "off" };
        rows.push(vec![relation.name, relation.edges.to_string(), state.to_owned()]);
    }
    print_table(&rows)
}

fn tell(ideas: &Ideas) -> Result<()> {
    ideas.paths.iter().try_for_each(|path| print_line(printable(&line(path))))?;
    match &ideas.note {
        Some(note) => print_line(format!("Nothing found: {}.", printable(note))),
        None if ideas.paths.is_empty() => print_line("Nothing found."),
        None if ideas.has_more => print_line("There are more; raise --limit to see them."),
        None => Ok(()),
    }
}

/// A neighbour's line has room for its other edges.
fn line(path: &Idea) -> String {
    let also: Vec<String> = match &path.links[..] {
        [link] => link.also.iter().map(ToString::to_string).collect(),
        _ => Vec::new(),
    };
    let also = if also.is_empty() { String::new() } else { format!("  (also {})", also.join(", ")) };
    format!("{:5.2}  {}{also}", path.score, path.text)
}
