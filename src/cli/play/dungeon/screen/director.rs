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
    let [table, reason] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(area);
    let weights: Vec<_> = game.manager().story().evaluation().weights().collect();
    let shown = || (0..weights.len()).filter(|&index| weights[index].1 > 0.0).take(usize::from(area.width - 40) / 8);
    let row = |weighed: &WeighedMove| {
        let name = format!("{}{}", if weighed.chosen { '>' } else { ' ' }, name(weighed));
        let features = shown().map(|index| format!("{:.3}", weighed.foreseen.features[index].1));
        let style = if weighed.chosen { Style::new().light_magenta().bold() } else { Style::new() };
        widgets::Row::new([name, format!("{:.3}", weighed.value)].into_iter().chain(features)).style(style)
    };
    let heading = format!(" {} moves weighed at {}", briefing.moves.len(), clock(tick));
    let headings = [heading, "score".to_owned()].into_iter().chain(shown().map(|index| weights[index].0.to_owned()));
    let has_room = usize::from(area.width) >= 40 + shown().map(|index| 1 + weights[index].0.len()).sum::<usize>();
    let column = |index: usize| Constraint::Length(if has_room { weights[index].0.len().max(5) as u16 } else { 7 });
    let widths = [Constraint::Fill(1), Constraint::Length(6)].into_iter().chain(shown().map(column));
    frame.render_widget(
        Table::new(briefing.moves.iter().map(row), widths).header(widgets::Row::new(headings).dim()),
        table,
    );
    let why = if game.manager().strategy().name() == StrategyKind::None.to_string() {
        "the manager is off".to_owned()
    } else {
        why(chosen, &briefing.moves[1..], &weights, was_lost(game))
    };
    frame.render_widget(format!(" Why: {why}.").cyan(), reason);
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
fn why(chosen: &WeighedMove, others: &[WeighedMove], weights: &[(&str, f64)], was_lost: bool) -> String {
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
        _ if was_lost && chosen.action.is_some() => format!("you seem lost, and help costs {:.3}", (-lead).max(0.0)),
        _ if lead <= -NOTICEABLE => format!("chosen though it seems {:.3} worse than {against}", -lead),
        _ => format!("about as good as {against}"),
    }
}
