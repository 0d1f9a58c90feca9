//! `storyhelm audit`

use anyhow::Result;
use serde_json::{Value, json};

use super::mediation::{PddlOptions, mediator};
use super::output::{print_json, print_line};
use crate::content::printable;
use crate::mediation::{Audit, Bound, DeadEnd, Scenario};
use crate::session::mediation_json::Json;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    files: PddlOptions,
    /// The longest witness to look for, in actions [default: any]
    #[arg(long, value_name = "N")]
    depth: Option<usize>,
    /// The most states of the world to examine
    #[arg(long, value_name = "N", default_value_t = Bound::default().states)]
    states: usize,
}

pub(super) fn run(arguments: Arguments) -> Result<()> {
    let (scenario, usual) = (arguments.files.load()?, Bound::default());
    let (depth, budget) = (arguments.depth.unwrap_or(usual.depth), arguments.files.budget().unwrap_or(usual.budget));
    let audit = mediator(scenario.clone()).audit(Bound { depth, states: arguments.states, budget });
    if arguments.files.json {
        let Audit { complete, depth, states, undecided, .. } = audit;
        let dead_ends: Value = audit.dead_ends.iter().map(|dead_end| as_json(Json(&scenario), dead_end)).collect();
        return print_json(
            &json!({ "complete": complete, "depth": depth, "states": states, "undecided": undecided, "dead_ends": dead_ends }),
        );
    }
    let lines = audit.dead_ends.iter().flat_map(|dead_end| in_words(&scenario, dead_end)).chain(summary(&audit));
    lines.map(|line| printable(&line)).try_for_each(print_line)
}

fn as_json(json: Json, dead_end: &DeadEnd) -> Value {
    let alibi = dead_end.response.as_ref().and_then(|response| response.alibi.as_ref());
    json!({
        "witness": json.actions(&dead_end.witness),
        "repair": alibi.map(|alibi| alibi.repair),
        "alibi": alibi.map(|alibi| json.alibi(alibi)),
        "broken": json.links(dead_end.response.as_ref().map_or(&[], |response| &response.broken)),
        "rules_seen": json.rules(&dead_end.rules_seen),
    })
}

fn in_words(scenario: &Scenario, dead_end: &DeadEnd) -> Vec<String> {
    let mut steps: Vec<_> = dead_end.witness.iter().map(|&step| scenario.task().action_name(step)).collect();
    let (Some(action), Some(response)) = (steps.pop(), &dead_end.response) else {
        return vec!["The story is lost from the start.".to_owned(), String::new()];
    };
    let mut lines = vec![action];
    lines.extend((!steps.is_empty()).then(|| format!("  after   {}", steps.join(" "))));
    lines.extend(
        dead_end.rules_seen.iter().map(|&rule| format!("  seen    the rule {:?}", scenario.rules().name(rule))),
    );
    lines.extend(response.broken.first().map(|link| format!("  breaks  {}", scenario.explain_link(link))));
    let repair = response.alibi.as_ref().map(|alibi| format!("{}. {}", alibi.repair, scenario.explain_alibi(alibi)));
    lines.extend([format!("  repair  {}", repair.as_deref().unwrap_or("none")), String::new()]);
    lines
}

fn summary(audit: &Audit) -> [String; 2] {
    let is_repaired = |dead_end: &&DeadEnd| dead_end.response.as_ref().is_some_and(|response| response.alibi.is_some());
    let (all, repaired) = (audit.dead_ends.len(), audit.dead_ends.iter().filter(is_repaired).count());
    let Audit { depth, states, undecided, .. } = audit;
    let extent = match (audit.complete, undecided) {
        (true, _) => format!("That is all: every one of the {states} states was examined."),
        (false, 0) => {
            format!("There may be more: only play of up to {depth} actions was all examined ({states} states).")
        }
        (false, _) => {
            format!("There may be more: of {states} states, to depth {depth}, {undecided} passed `search_limit`.")
        }
    };
    [format!("Ways to break the story: {all}, of which {} cannot be repaired.", all - repaired), extent]
}
