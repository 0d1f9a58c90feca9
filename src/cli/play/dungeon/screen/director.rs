//! The director's view: what the manager expects, the moves that it weighed, and why it chose as it did.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line as Row;
use ratatui::widgets::{self, Paragraph, Table};

use super::{clock, panel};
use crate::cli::play::dungeon::sitting::Briefing;
use crate::content::printable;
use crate::drama::strategies::StrategyKind;
use crate::drama::{Event, WeighedMove};
use crate::games::dungeon::Game;

/// Differences smaller than this print as 0.
const NOTICEABLE: f64 = 0.0005;

pub fn draw_odds(frame: &mut Frame, area: Rect, game: &Game, briefing: &Briefing) {
    let (manager, block) = (game.manager(), panel("What comes next?"));
    let width = usize::from(block.inner(area).width.saturating_sub(12));
    let bar = |name: &str, chance: f64| {
        let label = format!("{:<width$.width$} {:>3.0}% ", printable(name), 100.0 * chance);
        Row::from(vec![label.into(), "■".repeat((6.0 * chance).round() as usize).cyan()])
    };
    let (story, beliefs) = (manager.story(), manager.player().beliefs());
    let mut below = vec![Row::from(format!("Player: {}", manager.player().name()).dim())];
    below.extend(beliefs.iter().take(5).map(|(name, chance)| bar(name, *chance)));
    let denied = story.points().ids().filter(|&point| manager.progress().is_denied(point));
    let denied = denied
        .map(|point| Row::from(format!("{:<width$.width$} denied", printable(story.points().name(point))).light_red()));
    let mut rows: Vec<_> =
        briefing.odds.iter().map(|&(point, chance)| bar(story.points().name(point), chance)).chain(denied).collect();
    rows.resize(usize::from(block.inner(area).height).saturating_sub(below.len()), Row::default());
    rows.extend(below);
    let score = format!(" score so far {:.3} ", manager.score().score);
    frame.render_widget(Paragraph::new(rows).block(block.title_bottom(score.reset())), area);
}

pub fn draw_moves(frame: &mut Frame, area: Rect, game: &Game, briefing: &Briefing) {
    let (Some(chosen), Some(&(tick, _))) = (briefing.moves.first(), game.decisions().last()) else {
        return frame.render_widget(" The manager has not decided anything yet.", area);
    };
    let rows = u16::try_from(1 + briefing.moves.len()).unwrap_or(u16::MAX);
    let [table, reason] = Layout::vertical([Constraint::Max(rows), Constraint::Length(1)]).areas(area);
    let heading = format!(" Moves weighed at {}: {}", clock(tick), briefing.moves.len());
    let weights: Vec<_> = game.manager().story().evaluation().weights().collect();
    frame.render_widget(table_of(&briefing.moves, heading, &weights, area.width), table);
    let why = if game.manager().strategy().name() == StrategyKind::None.to_string() {
        "the manager is off".to_owned()
    } else {
        why(chosen, &briefing.moves[1..], &weights, game)
    };
    frame.render_widget(format!(" Why: {why}.").cyan(), reason);
}

/// Each move's final score, as the features that are foreseen less the loss that is expected later.
fn table_of(moves: &[WeighedMove], heading: String, weights: &[(&str, f64)], width: u16) -> Table<'static> {
    const NAME_AND_TOTALS: u16 = 44;
    const NARROWEST: u16 = 6;
    let space = width.saturating_sub(NAME_AND_TOTALS);
    let weighted = (0..weights.len()).filter(|&index| weights[index].1 > 0.0);
    let shown: Vec<_> = weighted.take((space / (1 + NARROWEST)).into()).collect();
    let column = Constraint::Length((space / shown.len().max(1) as u16).saturating_sub(1));
    let row = |weighed: &WeighedMove| {
        let name = format!("{}{}", if weighed.chosen { '>' } else { ' ' }, name(weighed));
        let features = shown.iter().map(|&index| format!("{:.3}", weighed.foreseen.features[index].1));
        let cells = [name, format!("{:.3}", weighed.value)].into_iter().chain(features);
        let style = if weighed.chosen { Style::new().light_magenta().bold() } else { Style::new() };
        widgets::Row::new(cells.chain([format!("-{:.3}", weighed.later_loss.max(0.0))])).style(style)
    };
    let features = shown.iter().map(|&index| weights[index].0.to_owned());
    let headings = [heading, "score".to_owned()].into_iter().chain(features).chain(["later".to_owned()]);
    let total = Constraint::Length(NARROWEST);
    let widths = [Constraint::Fill(1), total].into_iter().chain(shown.iter().map(|_| column)).chain([total]);
    Table::new(moves.iter().map(row), widths).header(widgets::Row::new(headings).dim())
}

fn name(weighed: &WeighedMove) -> String {
    weighed.action.as_deref().map_or("(do nothing)".to_owned(), printable)
}

/// Whether the player had walked beyond the story's pace when the manager last decided.
fn was_lost(game: &Game) -> bool {
    let earlier = game.manager().events().iter().rev().skip_while(|event| !matches!(event, Event::Decided(_)));
    let this_turn = earlier.take_while(|event| !matches!(event, Event::Happened(_)));
    let doors = this_turn.filter(|event| matches!(event, Event::Moved(_))).count();
    doors as f64 > game.manager().story().evaluation().pace().1
}

/// Sets an action against doing nothing, and doing nothing against the best action.
fn why(chosen: &WeighedMove, others: &[WeighedMove], weights: &[(&str, f64)], game: &Game) -> String {
    let Some(rival) = others.iter().find(|other| other.action.is_none()).or(others.first()) else {
        return "there was no other move".to_owned();
    };
    let against = if rival.action.is_none() { "doing nothing" } else { "the best action" };
    let lead = chosen.value - rival.value;
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    let pairs = chosen.foreseen.features.iter().zip(&rival.foreseen.features).zip(weights);
    let gains = pairs.map(|(((_, ours), (_, theirs)), &(feature, weight))| (feature, (ours - theirs) * weight / total));
    let best = gains.chain([("later turns", rival.later_loss - chosen.later_loss)]).max_by(|a, b| a.1.total_cmp(&b.1));
    match best {
        Some((feature, _)) if lead >= NOTICEABLE => {
            format!("{lead:.3} better than {against}, mostly in {}", feature.replace('_', " "))
        }
        _ if was_lost(game) && chosen.action.is_some() => {
            format!("you seem lost, and help costs {:.3}", (-lead).max(0.0))
        }
        _ if game.decisions() == [(0, None)] => "it waits to see what you do".to_owned(),
        _ if lead <= -NOTICEABLE => format!("chosen though it seems {:.3} worse than {against}", -lead),
        _ => format!("about as good as {against}"),
    }
}
