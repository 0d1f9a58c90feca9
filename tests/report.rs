//! The report shows the comparison's own figures, needs nothing from outside, and never lets an author's text be markup.
#![cfg(feature = "cli")]

use std::process::Command;
use std::sync::Arc;

use roxmltree::{Document, Node};
use storyhelm::content::Memory;
use storyhelm::drama::strategies::RandomMoves;
use storyhelm::lab::{Comparison, Experiment, report};
use storyhelm::{Id, Manager, Story};

const EVALUATION: &str = "evaluation: (motivation: 1, thought_flow: 1, manipulation: 1)";

fn compared(story: Story, runs: usize) -> (Arc<Story>, Comparison, String) {
    let experiment = Experiment::new(story, runs);
    let random = Manager::with(experiment.story.clone(), experiment.assumed.clone(), Box::new(RandomMoves)).unwrap();
    let comparison = experiment.run(vec![("random".to_owned(), random)], &|_| {}).unwrap();
    let page = report::html(&experiment.story, &comparison);
    (experiment.story, comparison, page)
}

fn without_map(points: &str) -> Story {
    let text = format!("Story(name: \"Test\", plot_points: [{points}], actions: [], {EVALUATION})");
    Story::load("story.ron", &Memory::default().with("story.ron", text)).unwrap()
}

/// The markup of one section, which is also XML once its bare attribute has a value.
fn section(page: &str, id: &str) -> String {
    let from = &page[page.find(&format!("<section id=\"{id}\"")).unwrap_or_else(|| panic!("no section {id}"))..];
    from[..from.find("</section>").unwrap()].replace("<details open", "<details") + "</section>"
}

fn text_of(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|text| text.text()).collect::<String>().trim().to_owned()
}

fn of_class<'a>(document: &'a Document, class: &str) -> Vec<Node<'a, 'a>> {
    let has_class = |node: &Node| node.attribute("class").is_some_and(|all| all.split(' ').any(|one| one == class));
    document
        .descendants()
        .filter(has_class)
        .filter(|node| !node.ancestors().any(|above| above.has_tag_name("p")))
        .collect()
}

fn table_row(page: &str, id: &str, name: &str) -> Vec<String> {
    let markup = section(page, id);
    let document = Document::parse(&markup).unwrap();
    let rows = document.descendants().filter(|node| node.has_tag_name("tr"));
    let mut rows = rows.map(|row| row.children().filter(Node::is_element).map(text_of).collect::<Vec<_>>());
    rows.find(|cells| cells[0].split(' ').next() == Some(name)).unwrap_or_else(|| panic!("no row {name}"))
}

/// The corner of each plot point's box, in file order.
fn corners(page: &str) -> Vec<(u32, u32)> {
    let markup = section(page, "graph");
    let document = Document::parse(&markup).unwrap();
    let corner = |node: Node| {
        let (x, y) =
            node.parent()?.attribute("transform")?.strip_prefix("translate(")?.strip_suffix(')')?.split_once(' ')?;
        x.parse().ok().zip(y.parse().ok())
    };
    of_class(&document, "box").into_iter().map(|node| corner(node).unwrap()).collect()
}

#[test]
fn tables_hold_the_figures_of_the_comparison() {
    let (story, comparison, page) = compared(Story::open("domains/lighthouse.ron").unwrap(), 100);
    let ending = story.points().find("the_finding_signed").unwrap().index();
    let squall = story.actions().find("squall").unwrap().index();
    for (column, result) in (1..).zip(&comparison.strategies) {
        let row = table_row(&page, "scores", &result.name);
        let [low, high] = result.summary.ci95;
        assert_eq!(row[1..3], [format!("{:.4}", result.summary.mean), format!("{low:.4} – {high:.4}")]);
        assert_eq!(row[3], format!("{:.1}", result.percentile));
        assert_eq!(row[6], result.variety.distinct_stories.to_string());
        let tension = result.features.feature("tension").unwrap();
        assert_eq!(table_row(&page, "features", "tension")[column + 1], format!("{tension:.3}"));
        assert_eq!(
            table_row(&page, "graph", "the_finding_signed")[column],
            format!("{}%", result.point_sightings[ending])
        );
    }
    let uses = comparison.strategies[1].action_uses[squall] as f64 / 100.0;
    assert_eq!(table_row(&page, "moves", "squall")[1..], ["0".to_owned(), format!("{uses:.2}")]);
    assert!(section(&page, "samples").contains("Superintendent Voss hands you the finding"));
}

#[test]
fn the_map_has_every_room_door_and_lock() {
    let (story, _, page) = compared(Story::open("domains/lighthouse.ron").unwrap(), 2);
    let markup = section(&page, "map");
    let (map, doors) = (Document::parse(&markup).unwrap(), story.map().doors());
    assert_eq!(of_class(&map, "door").len(), doors.len());
    assert_eq!(of_class(&map, "one_way").len(), doors.iter().filter(|door| door.one_way).count());
    assert_eq!(of_class(&map, "locked").len(), story.locks().len());
    assert_eq!(of_class(&map, "box").len(), story.map().rooms().len() + story.points().len());
}

#[test]
fn a_plot_point_is_drawn_below_what_it_needs() {
    let (story, _, page) = compared(Story::open("tests/stories/medium29.ron").unwrap(), 2);
    let corners = corners(&page);
    for point in story.points().ids() {
        for (earlier, _) in story.point(point).prerequisites() {
            assert!(corners[earlier.index()].1 < corners[point.index()].1, "{}", story.points().name(point));
        }
    }
}

#[test]
fn five_hundred_points_in_cycles_each_get_a_place() {
    let point = |n: usize| {
        let (thought, next, far) = (n % 7, (n + 1) % 500, (n + 250) % 500);
        format!("(id: \"p{n}\", thought: \"t{thought}\", motivated_by: [\"p{next}\", \"p{far}\"], ending: {}),", n == 0)
    };
    let (_, _, page) = compared(without_map(&(0..500).map(point).collect::<String>()), 2);
    assert_eq!(corners(&page).into_iter().collect::<std::collections::BTreeSet<_>>().len(), 500);
}

#[test]
fn a_story_too_large_to_draw_still_has_its_table() {
    let points: String = (0..1001).map(|n| format!("(id: \"p{n}\", ending: true),")).collect();
    let (_, _, page) = compared(without_map(&points), 1);
    assert!(page.contains("too large to draw") && corners(&page).is_empty());
    assert_eq!(table_row(&page, "graph", "p1000").len(), 3);
}

#[test]
fn one_run_of_one_point_with_no_map_claims_no_gain() {
    let (_, _, page) = compared(without_map("(id: \"end\", ending: true)"), 1);
    assert!(page.contains("No strategy here is shown to do better"));
    assert!(!page.contains("NaN") && !page.contains("id=\"map\""));
}

#[test]
fn rare_is_not_rounded_to_never() {
    let (story, mut comparison, _) = compared(without_map("(id: \"end\", ending: true)"), 1000);
    comparison.strategies[0].point_sightings[0] = 1;
    comparison.strategies[1].point_sightings[0] = 999;
    assert_eq!(table_row(&report::html(&story, &comparison), "graph", "end")[1..], ["<1%", ">99%"]);
}

#[test]
fn an_authors_text_stays_text() {
    let name = "</title><script>x</script>\"'&{{ 1 }}灯台";
    let story = format!(
        "Story(name: {name:?}, map: \"map.ron\",
            plot_points: [(id: {name:?}, room: {name:?}, thought: {name:?}, text: {name:?}, ending: true)],
            actions: [(id: {name:?}, effect: Hint({name:?}, 2), manipulation: 0, text: {name:?})],
            evaluation: (motivation: 1, thought_flow: 1, density: 1, manipulation: 1, pace: (0, 1)))"
    );
    let map = format!("Map(start: {name:?}, rooms: [(id: {name:?}, at: (0, 0))], doors: [])");
    let files = Memory::default().with("story.ron", story).with("map.ron", map);
    let (story, mut comparison, _) = compared(Story::load("story.ron", &files).unwrap(), 20);
    comparison.strategies[1].name = name.to_owned();
    let page = report::html(&story, &comparison);
    assert!(!page.contains("<script") && !page.contains("\"'&"));
    for id in ["scores", "features", "moves", "graph", "map", "samples"] {
        assert!(text_of(Document::parse(&section(&page, id)).unwrap().root()).contains(name), "{id}");
    }
}

#[test]
fn the_command_writes_a_page_that_fetches_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let compare = |report: &str| {
        let arguments =
            ["compare", "domains/starter/story.ron", "--runs", "50", "--strategies", "optimal", "--report", report];
        Command::new(env!("CARGO_BIN_EXE_storyhelm")).current_dir(&folder).args(arguments).output().unwrap()
    };
    assert!(compare("report.html").status.success());
    let page = std::fs::read_to_string(folder.path().join("report.html")).unwrap();
    assert!(page.contains("Under <b>optimal</b> it scores") && page.contains("exact optimum"));
    for outside in ["<script", "<link", "src=", "href=", "@import", "://"] {
        assert!(!page.contains(outside), "{outside}");
    }
    assert_eq!(compare("no/such/folder.html").status.code(), Some(1));
}
