//! A mediation tree as a drawing, and a comparison of repairs as a page.

use serde::Serialize;

use super::page::render;
use crate::content::printable;
use crate::lab::repairs::RepairComparison;
use crate::mediation::{Mediator, Scenario, Status, Tree, TreeNode};

const BOX_WIDTH: usize = 380;
const GAP: (usize, usize) = (48, 12);
const LINE: usize = 16;
const MOST_STEPS_SHOWN: usize = 12;

#[derive(Serialize)]
struct Drawing<'a> {
    title: &'a str,
    size: (usize, usize),
    box_width: usize,
    line: usize,
    boxes: Vec<PlanBox>,
}

#[derive(Serialize)]
struct PlanBox {
    corner: (usize, usize),
    height: usize,
    /// `start`, `accommodated`, `revised`, `failed` or `lost`.
    tone: &'static str,
    /// Each with its style.
    lines: Vec<(&'static str, String)>,
    /// From the parent.
    path: Option<String>,
}

/// The tree as far as it is expanded, as an SVG file. Each plan stands to the right of the one that it replaces.
pub fn tree_svg(tree: &Tree) -> String {
    let mut boxes: Vec<_> = tree.nodes().iter().map(|node| plan_box(tree.scenario(), node)).collect();
    // In reading order, a first child stands level with its parent, and any other below all that came before it in its
    // own column and those to the right.
    let (mut due, mut bottoms) =
        (vec![0], vec![GAP.1; tree.nodes().iter().map(|node| node.depth + 1).max().unwrap_or(0)]);
    while let Some(index) = due.pop() {
        let node = &tree.nodes()[index];
        let bottom = bottoms[node.depth..].iter().copied().fold(0, usize::max);
        let parent = node.branch.as_ref().map(|branch| (&tree.nodes()[branch.parent], boxes[branch.parent].corner));
        let level =
            parent.filter(|(parent, _)| parent.children.as_ref().is_some_and(|children| children.start == index));
        let (x, y) = (GAP.1 + node.depth * (BOX_WIDTH + GAP.0), level.map_or(bottom, |(_, corner)| corner.1));
        boxes[index].corner = (x, y);
        boxes[index].path = parent
            .map(|(_, from)| format!("M{} {}H{}V{}H{x}", from.0 + BOX_WIDTH, from.1 + LINE, x - GAP.0 / 2, y + LINE));
        bottoms[node.depth] = y + boxes[index].height + GAP.1;
        due.extend(node.children.clone().into_iter().flatten().rev());
    }
    let size = (bottoms.len() * (BOX_WIDTH + GAP.0) - GAP.0 + 2 * GAP.1, bottoms.into_iter().fold(0, usize::max));
    let title = &printable(tree.scenario().name());
    render(include_str!("templates/tree.svg"), &Drawing { title, size, box_width: BOX_WIDTH, line: LINE, boxes })
}

fn plan_box(scenario: &Scenario, node: &TreeNode) -> PlanBox {
    let (task, mut lines, mut tone) = (scenario.task(), Vec::new(), "start");
    if let Some(branch) = &node.branch {
        let response = &branch.response;
        let remedy = response.remedy().unwrap_or_else(|| "no repair".to_owned());
        lines.push(("action", task.action_name(branch.action)));
        lines.push(("note", format!("before step {}: {remedy}", branch.after_steps + 1)));
        lines.extend(response.broken.first().map(|link| ("note", format!("breaks {}", scenario.explain_link(link)))));
        lines
            .extend(response.alibi.as_ref().map(|alibi| ("note", format!("alibi: {}", scenario.explain_alibi(alibi)))));
        tone = match &response.alibi {
            Some(alibi) if alibi.failure_mode.is_some() => "failed",
            Some(_) => "revised",
            None => "accommodated",
        };
    } else {
        lines.push(("action", "The first plan".to_owned()));
    }
    let steps =
        node.plan().iter().zip(1..).map(|(&step, number)| ("step", format!("{number}. {}", task.action_name(step))));
    lines.extend(steps.take(if node.children.is_some() { usize::MAX } else { MOST_STEPS_SHOWN }));
    let hidden = node.plan().len() - lines.iter().filter(|(style, _)| *style == "step").count();
    lines.extend((hidden > 0).then(|| ("note", format!("and {hidden} more"))));
    match node.status() {
        Status::Running => {}
        Status::Ended => lines.push(("note", "The goal is reached.".to_owned())),
        Status::Lost => lines.push(("note", "No plan exists.".to_owned())),
        Status::Undecided => lines.push(("note", "No plan was found within the limit.".to_owned())),
    }
    let tone = if matches!(node.status(), Status::Lost | Status::Undecided) { "lost" } else { tone };
    // XML cannot hold control characters, even escaped.
    let lines: Vec<_> = lines.into_iter().map(|(style, text)| (style, printable(&text))).collect();
    PlanBox { corner: (0, 0), height: LINE * lines.len() + LINE / 2 + 2, tone, lines, path: None }
}

/// The comparison and the first level of the mediation tree, as one page with no scripts and nothing to fetch.
pub fn repairs_html(mediator: &Mediator, comparison: &RepairComparison) -> String {
    #[derive(Serialize)]
    struct Page<'a> {
        comparison: &'a RepairComparison,
        tree: String,
    }
    let mut tree = Tree::new(mediator);
    tree.children(0);
    render(include_str!("templates/repairs.html"), &Page { comparison, tree: tree_svg(&tree) })
}
