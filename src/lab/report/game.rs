//! A game master's playtest, or a comparison of its selections, as one HTML page.

use serde::Serialize;

use super::charts::Intervals;
use super::comparison::PointRow;
use super::page::render;
use super::playtest::by_row;
use super::story_graph::StoryGraph;
use crate::game_master::Game;
use crate::ids::Id;
use crate::lab::game::{GamePlaytest, PlayerResult};

/// The pairs that the paper sets side by side.
const CONTRASTS: [(&str, &str); 3] = [("nice", "mean"), ("random", "quest_finisher"), ("mixing", "concentration")];

#[derive(Serialize)]
struct Page<'a> {
    story: &'a str,
    runs: usize,
    players: &'a [PlayerResult],
    names: Vec<&'a str>,
    intervals: Intervals,
    graph: Option<StoryGraph<'a>>,
    points: Vec<PointRow<'a>>,
    tables: Vec<Table<'a>>,
    unreached: Option<Vec<(&'static str, &'a [String])>>,
}

#[derive(Serialize)]
struct Table<'a> {
    title: String,
    note: &'static str,
    columns: Vec<&'a str>,
    rows: Vec<(String, Vec<f64>)>,
}

fn table<'a>(
    title: &str,
    note: &'static str,
    players: &[&'a PlayerResult],
    column: impl Fn(&PlayerResult) -> Vec<(String, f64)>,
) -> Table<'a> {
    let columns: Vec<_> = players.iter().map(|player| column(player)).collect();
    let rows = by_row(columns.iter().map(Vec::as_slice).collect())
        .into_iter()
        .map(|(name, row)| (name.to_owned(), row))
        .collect();
    Table { title: title.to_owned(), note, columns: players.iter().map(|player| player.name.as_str()).collect(), rows }
}

impl<'a> Page<'a> {
    fn of(game: &'a Game, runs: usize, players: &'a [PlayerResult]) -> Self {
        let (story, all) = (game.story(), Vec::from_iter(players));
        let tables = vec![
            table("Endings", "The share of games.", &all, PlayerResult::ending_shares),
            table("Quests taken", "The share of games.", &all, |player| player.quests.clone()),
            table("How quests ended", "The share of games.", &all, |player| player.completions.clone()),
            table("Moods", "The share of plot points told in each.", &all, |player| player.moods.clone()),
            table("Moves", "The share of the player's moves.", &all, |player| player.moves.clone()),
        ];
        Self {
            story: game.world().name(),
            runs,
            players,
            names: players.iter().map(|player| player.name.as_str()).collect(),
            intervals: Intervals::of(
                &players.iter().map(|player| (player.name.as_str(), player.score)).collect::<Vec<_>>(),
                None,
            ),
            graph: StoryGraph::of(story),
            points: story
                .points()
                .ids()
                .map(|id| PointRow::new(story, id, players.iter().map(|player| player.seen[id.index()].1).collect()))
                .collect(),
            tables,
            unreached: None,
        }
    }
}

/// The games under several selections, as a page that needs no other file.
pub fn selections_html(game: &Game, runs: usize, selections: &[PlayerResult]) -> String {
    render(include_str!("templates/game.html"), &Page::of(game, runs, selections))
}

impl GamePlaytest {
    /// The result as a page that needs no other file.
    pub fn html(&self, game: &Game) -> String {
        let mut page = Page { unreached: Some(self.unreached.lists()), ..Page::of(game, self.runs, &self.players) };
        let rows = page.names.iter().map(|&name| name.to_owned()).zip(self.ending_distances.clone()).collect();
        let note = "The total variation between two players' endings.";
        page.tables.insert(
            1,
            Table { title: "How far apart the endings are".to_owned(), note, columns: page.names.clone(), rows },
        );
        let seen = |player: &PlayerResult| player.seen.clone();
        let note = "The share of the random player's games that revealed each point, with only that heuristic.";
        page.tables.push(table("Each plot heuristic alone", note, &Vec::from_iter(&self.plot_heuristics), seen));
        let note = "The share of the quest finisher's games in which each was taken, with only that heuristic.";
        page.tables.push(table(
            "Each quest heuristic alone",
            note,
            &Vec::from_iter(&self.quest_heuristics),
            |player| player.quests.clone(),
        ));
        let named = |name| self.players.iter().chain(&self.plot_heuristics).find(|player| player.name == name);
        for (one, other) in CONTRASTS.into_iter().filter_map(|(one, other)| named(one).zip(named(other))) {
            let title = format!("Plot points: {} against {}", one.name, other.name);
            let mut contrast = table(
                &title,
                "The share of games that revealed each, with the widest difference first.",
                &[one, other],
                seen,
            );
            contrast.rows.sort_by(|a, b| (b.1[0] - b.1[1]).abs().total_cmp(&(a.1[0] - a.1[1]).abs()));
            page.tables.push(contrast);
        }
        render(include_str!("templates/game.html"), &page)
    }
}
