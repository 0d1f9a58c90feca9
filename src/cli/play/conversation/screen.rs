//! The screen, which is made for 80 columns by 24 rows, and makes do with less.

use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line as Row, Span};
use ratatui::widgets::{Clear, Padding, Paragraph};

use super::sitting::{Page, Sitting};
use crate::cli::play::terminal::{clock, panel, wrapped};
use crate::content::printable;
use crate::conversation::{ActorId, Claim, Conversation, FauxPas, LineId, Offer, Status, What};

const WIDEST: u16 = 110;
const MIND_WIDTH: u16 = 30;
/// Its six lines, some of which take two rows, and its border.
const MENU_HEIGHT: u16 = 9;
const HELP: [&str; 3] = [
    "Press a number to say that line. The talk does not wait, and what you could have said will pass.",
    "You may speak over people, change the subject or keep silent. They will notice, and they keep count.",
    "Space breaks off your line. + and - set the pace. T goes turn by turn, where Space passes. P pauses, Up and Down \
     scroll, Tab shows what they are thinking, Ctrl-S saves and Q quits. Press Enter to go on.",
];

pub fn draw(frame: &mut Frame, sitting: &mut Sitting) {
    let area = frame.area().centered_horizontally(Constraint::Max(WIDEST));
    let heights = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(MENU_HEIGHT), Constraint::Length(1)];
    let [top, middle, below, bottom] = Layout::vertical(heights).areas(area);
    let widths = [Constraint::Fill(1), Constraint::Length(if sitting.shows_mind { MIND_WIDTH } else { 0 })];
    let [left, right] = Layout::horizontal(widths).areas(middle);
    frame.render_widget(status(sitting), top);
    draw_transcript(frame, left, sitting);
    draw_mind(frame, right, sitting.conversation());
    draw_menu(frame, below, sitting);
    let keys = match &sitting.replay {
        Some(replay) if replay.is_done() => " The replay is over.  Tab mind  Up Down scroll  Q quit",
        Some(_) => " + - speed  P pause  Tab mind  Q quit",
        None => " 1-6 say  Space stop/pass  +- pace  T turns  Tab mind  ^S save  ? help  Q quit",
    };
    frame.render_widget(sitting.notice.as_ref().map_or(keys.dim(), |notice| printable(notice).yellow()), bottom);
    let paragraphs = match sitting.page {
        Some(Page::Help) => sitting.conversation().scene().introduction().into_iter().chain(HELP).collect(),
        Some(Page::Leaving) => vec!["Save first? Y saves and leaves, N leaves, Esc stays."],
        None => return,
    };
    let (page, block) =
        (middle.union(below), panel(sitting.conversation().scene().name()).padding(Padding::uniform(1)));
    let rows = |text| [wrapped(text, "", block.inner(page).width, Style::new()), vec![Row::default()]].concat();
    let rows: Vec<_> = paragraphs.into_iter().flat_map(rows).collect();
    frame.render_widget(Clear, page);
    frame.render_widget(Paragraph::new(rows).block(block), page);
}

fn others(conversation: &Conversation) -> impl Iterator<Item = ActorId> {
    conversation.scene().actors().ids().filter(|&actor| conversation.player() != Some(actor))
}

fn status(sitting: &Sitting) -> Row<'static> {
    let conversation = sitting.conversation();
    let mode = match () {
        () if sitting.is_paused => "PAUSED".to_owned(),
        () if sitting.replay.is_some() => format!("replay x{}", sitting.speed),
        () if conversation.is_turn_by_turn() => format!("pace {:.2}, turn by turn", conversation.pace()),
        () => format!("pace {:.2}", conversation.pace()),
    };
    let mood = |actor| {
        let moods = [("furious", Color::LightRed), ("short with you", Color::Yellow), ("guarded", Color::Reset)];
        let warmer = [("easy", Color::Green), ("warm", Color::LightGreen)];
        let (mood, colour) = [&moods[..], &warmer].concat()[((5.0 * conversation.civility(actor)) as usize).min(4)];
        format!("   {} is {mood}", printable(conversation.scene().actors().name(actor))).fg(colour)
    };
    Row::from_iter(
        [format!(" {}  {mode}", clock(conversation.elapsed())).dim()].into_iter().chain(others(conversation).map(mood)),
    )
}

fn draw_transcript(frame: &mut Frame, area: Rect, sitting: &mut Sitting) {
    let conversation = sitting.conversation();
    let mut block = panel(conversation.scene().name()).padding(Padding::horizontal(1));
    if !sitting.flash.is_zero() {
        block = block.border_style(Color::LightRed);
    }
    let Rect { width, height, .. } = block.inner(area);
    let in_hand = conversation.speech().map(|speech| line_rows(conversation, speech.line, speech.spoken, "▌", width));
    let earlier = sitting.transcript.iter().rev().map(|&what| rows_of(conversation, what, width));
    let upwards = in_hand.into_iter().chain(earlier).flat_map(|rows| rows.into_iter().rev());
    let mut rows: Vec<_> = upwards.take(sitting.scroll + usize::from(height)).collect();
    sitting.scroll = rows.len().saturating_sub(height.into());
    rows.reverse();
    frame.render_widget(Paragraph::new(rows).block(block), area);
}

fn line_rows(conversation: &Conversation, id: LineId, spoken: f64, mark: &str, width: u16) -> Vec<Row<'static>> {
    let (scene, line) = (conversation.scene(), conversation.scene().line(id));
    let out: String = line.text.chars().take((spoken * line.text.chars().count() as f64).ceil() as usize).collect();
    let style = if conversation.player() == Some(line.actor) { Style::new().cyan() } else { Style::new() };
    let name = format!("{:<6.12} ", printable(scene.actors().name(line.actor)));
    let margin = Span::raw(&name).width();
    let mut rows = wrapped(&(out + mark), "", width.saturating_sub(margin as u16), style);
    for (index, row) in rows.iter_mut().enumerate() {
        row.spans.insert(0, Span::styled(if index == 0 { name.clone() } else { " ".repeat(margin) }, style.bold()));
    }
    rows
}

fn rows_of(conversation: &Conversation, what: What, width: u16) -> Vec<Row<'static>> {
    let scene = conversation.scene();
    let name = |actor| scene.actors().name(actor);
    let (text, style) = match what {
        What::Finished(line) => return line_rows(conversation, line, 1.0, "", width),
        What::CutOff { line, spoken, .. } => return line_rows(conversation, line, spoken, "—", width),
        What::FauxPas { kind, by, against, provoked } => {
            let (by, against) = (name(by), name(against));
            let deed = match kind {
                FauxPas::Interrupted if provoked => format!("{by} pays {against} back, and cuts in."),
                FauxPas::Interrupted => format!("{by} talks over {against}."),
                FauxPas::Ignored => format!("{by} leaves {against} without an answer."),
                FauxPas::Evaded => format!("{by} dodges the question."),
            };
            (deed, Style::new().light_red())
        }
        What::Move(action) => match scene.story().and_then(|story| story.action(action).text.clone()) {
            Some(text) => (text, Style::new().light_magenta()),
            None => return Vec::new(),
        },
        What::Ended(ending) => {
            let epilogue = scene.epilogue(ending).unwrap_or(scene.events().name(ending));
            return [vec![Row::default()], wrapped(epilogue, "", width, Style::new().yellow())].concat();
        }
        What::TalkedOut => ("Nobody has anything more to say.".to_owned(), Style::new().yellow()),
        _ => return Vec::new(),
    };
    wrapped(&text, "       ", width, style.italic())
}

fn draw_menu(frame: &mut Frame, area: Rect, sitting: &Sitting) {
    let conversation = sitting.conversation();
    let title = match (conversation.speaker(), conversation.question()) {
        _ if conversation.status() != Status::Running => "The end",
        (Some(speaker), _) if conversation.player() == Some(speaker) => "You are speaking",
        (Some(_), _) => "To speak now is to interrupt",
        (None, Some((_, owing))) if conversation.player() == Some(owing) => "You have been asked",
        _ if conversation.awaits_player() => "Your turn",
        _ => "You could say",
    };
    let block = panel(title).padding(Padding::horizontal(1));
    let Rect { width, height, .. } = block.inner(area);
    let entry = |(slot, offer): (usize, &Option<Offer>)| {
        let Some(offer) = offer else { return vec![Row::default()] };
        let style = if offer.claim <= Claim::Answer { Style::new().cyan().bold() } else { Style::new().cyan() };
        let mut rows = wrapped(&conversation.scene().line(offer.line).text, "   ", width.saturating_sub(1), style);
        let first = rows[0].to_string();
        rows[0] = Row::from(vec![format!("{}  ", slot + 1).into(), Span::styled(first.trim_start().to_owned(), style)]);
        rows
    };
    let mut entries: Vec<_> = sitting.menu.slots.iter().enumerate().map(entry).collect();
    // Every line must keep its first row, so the longest give up their last.
    while entries.iter().map(Vec::len).sum::<usize>() > height.into()
        && let Some(longest) = entries.iter_mut().filter(|rows| rows.len() > 1).max_by_key(|rows| rows.len())
    {
        longest.pop();
        longest.last_mut().into_iter().for_each(|row| row.push_span("…"));
    }
    frame.render_widget(Paragraph::new(entries.concat()).block(block), area);
}

/// The emotions and attention of whoever is speaking to the player.
fn draw_mind(frame: &mut Frame, area: Rect, conversation: &Conversation) {
    let scene = conversation.scene();
    let latest = conversation.said().iter().rev().map(|&line| scene.line(line).actor);
    let mut actors = latest.filter(|&actor| conversation.player() != Some(actor)).chain(others(conversation));
    let Some(actor) = actors.next().filter(|_| !area.is_empty()) else { return };
    let emotions =
        scene.emotions().ids().map(|emotion| (scene.emotions().name(emotion), conversation.emotion(actor, emotion)));
    let felt = emotions.filter(|(_, level)| level.abs() >= 0.5).take(4);
    let mut rows: Vec<_> =
        felt.map(|(name, level)| Row::from(format!("{:<23.23}{level:>4.0}", printable(name)))).collect();
    let mut open: Vec<_> = scene.topics().names().zip(conversation.attention(actor)).collect();
    open.retain(|(_, regard)| regard.stage.is_open());
    open.sort_by(|a, b| b.1.share.total_cmp(&a.1.share));
    rows.push(Row::from(format!("{:<10}{:<12}depth", "topic", "stage")).underlined());
    rows.extend(open.iter().take(area.height.into()).map(|(name, regard)| {
        let row = Row::from(format!("{:<10.9}{:<13}{:>4.0}", printable(name), regard.stage.to_string(), regard.depth));
        if regard.stale { row.dim() } else { row }
    }));
    frame.render_widget(Paragraph::new(rows).block(panel(scene.actors().name(actor))), area);
}
