//! The content in the manuals and the bundled stories loads with no warning, and the figures quoted for it are true.

use storyhelm::content::{Disk, Memory};
use storyhelm::drama::strategies::{Optimal, Unmanaged};
use storyhelm::map::Map;
use storyhelm::{Manager, Story};

const FORMAT: &str = include_str!("../docs/format.md");
const GUIDE: &str = include_str!("../docs/designers-guide.md");
const IMPORT: &str = include_str!("../docs/import.md");

/// Each RON block of a page, under the name that its first line gives it.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    let blocks = page.split("```ron").skip(1).map(|rest| rest.split("```").next().unwrap().trim_start());
    let named =
        |block| Some((str::lines(block).next()?.strip_prefix("// ").filter(|name| name.ends_with(".ron"))?, block));
    blocks.map(|block| named(block).unwrap_or_else(|| panic!("this block does not name its file:\n{block}"))).collect()
}

fn files(page: &str) -> Memory {
    blocks(page).into_iter().fold(Memory::default(), |files, (name, block)| files.with(name, block))
}

#[test]
fn every_block_loads_with_no_warning() {
    for page in [FORMAT, GUIDE, IMPORT] {
        let (files, blocks) = (files(page), blocks(page));
        assert!(!blocks.is_empty());
        for &(name, block) in &blocks {
            assert_eq!(blocks.iter().filter(|(other, _)| *other == name).count(), 1, "{name} hides another block");
            let is_map = block.lines().any(|line| line == "Map(");
            let warnings =
                if is_map { Map::load(name, &files).unwrap().1 } else { Story::check(name, &files).unwrap().1 };
            assert_eq!(warnings.0, []);
        }
    }
}

#[test]
fn the_worked_score_is_what_the_manager_counts() {
    let story = Story::load("story.ron", &files(FORMAT)).unwrap();
    let player = story.player().model(&story);
    let mut manager = Manager::with(story, player, Box::new(Unmanaged)).unwrap();
    for point in ["bribe", "key", "rumour", "rescue", "slip_away"] {
        manager.report(manager.story().points().find(point).unwrap());
    }
    let score = manager.story().evaluation().score(manager.faults());
    let worked = FORMAT.split("### A score worked out").nth(1).unwrap();
    for (name, value) in &score.features {
        let row = worked.lines().find(|row| row.starts_with(&format!("| `{name}` |"))).unwrap();
        let quoted: f64 = row.split('|').nth(4).unwrap().trim().parse().unwrap();
        assert!((quoted - value).abs() < 1e-9, "{name} is {value}");
    }
    assert!(worked.contains(&format!("= {:.4}.", score.score)), "{}", score.score);
}

#[test]
fn the_guide_quotes_the_starters_exact_scores() {
    let (story, warnings) = Story::check("domains/starter/story.ron", &Disk).unwrap();
    assert_eq!(warnings.0, []);
    let solution = Optimal::solve(&story, &*story.player().model(&story)).unwrap();
    for score in [solution.unmanaged(), solution.optimal()] {
        assert!(GUIDE.contains(&format!("{score:.4}")), "{score}");
    }
}

#[test]
fn the_mystery_has_no_dead_end_and_tells_every_beat() {
    let (story, warnings) = Story::check("domains/lighthouse.ron", &Disk).unwrap();
    assert_eq!(warnings.0, []);
    assert!(story.points().ids().all(|point| story.point(point).text.is_some()));
    assert!(story.actions().ids().all(|action| story.action(action).text.is_some()));
    for (feature, _) in story.evaluation().weights() {
        assert!(FORMAT.contains(&format!("| `{feature}` |")), "the reference lacks {feature}");
    }
}
