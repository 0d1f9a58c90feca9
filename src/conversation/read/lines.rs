//! The sheet of lines.

use hashbrown::HashMap;

use super::cells::{LARGEST, STAGES, TURNS, Values};
use super::{excess, links};
use crate::conversation::scene::fold;
use crate::conversation::sheet::{Cell, Column, Header, Row};
use crate::conversation::{ActorId, EmotionId, Line, Scene, Stage, TopicId};

const MAX_TEXT_CHARS: usize = 10_000;

/// What a blank cell repeats.
#[derive(Clone, Copy, Default)]
struct Above {
    topic: Option<TopicId>,
    stage: Option<Option<Stage>>,
    actor: Option<ActorId>,
}

/// Adds the lines to the scene, and gives the row of each.
pub(super) fn read<'a>(header: &mut Header<'a>, scene: &mut Scene) -> Option<Vec<&'a Row>> {
    header.check(&[Column::Topic, Column::Stage, Column::Actor, Column::Complexity, Column::Text]).then_some(())?;
    declare_names(header, scene)?;
    let emotions = emotion_columns(header, scene);
    warn_of_unheaded(header);
    let (mut above, mut rows, mut repeats) = (Above::default(), Vec::new(), HashMap::new());
    for row in header.rows() {
        let Some(mut line) = read_line(Values { header, scene }, row, &mut above, &emotions) else { continue };
        let event = header.cell(row, Column::Event).filled().filter(|&cell| Values { header, scene }.is_event(cell));
        line.event = event.map(|cell| scene.event_names.intern(cell.text));
        name_line(header.cell(row, Column::Id), &line, scene, &mut repeats);
        scene.lines.push(line);
        rows.push(row);
    }
    if rows.is_empty() {
        header.start().error("the sheet has no lines below its header");
        return None;
    }
    links::read(header, &rows, scene);
    Some(rows)
}

/// Topics and actors come first, since a row may name those of a later one.
fn declare_names(header: &Header, scene: &mut Scene) -> Option<()> {
    let has_list = !scene.topic_names.is_empty();
    let mut actor = None;
    for row in header.rows() {
        if let Some(cell) = header.cell(row, Column::Topic).filled() {
            if has_list
                && !header.sheet.is_full()
                && let Err(unknown) = scene.topic_names.find(cell.text)
            {
                cell.warn(format_args!("this is not in the list of topics, and so has no parent: {unknown}"));
            }
            scene.declare_topic(cell.text);
        }
        actor = header.cell(row, Column::Actor).filled().or(actor);
        if let Some(cell) = actor.take_if(|_| holds_line(header, row)) {
            scene.actor_names.intern(cell.text);
        }
        if let Some(excess) = excess(scene) {
            header.sheet.at(row.number, 0).error(format_args!("the scene has {excess}"));
            return None;
        }
    }
    scene.actors.resize_with(scene.actor_names.len(), Default::default);
    Some(())
}

/// A row that only names a topic, a stage or an actor, or only holds a note, is a heading.
fn holds_line(header: &Header, row: &Row) -> bool {
    [Column::Text, Column::Complexity].iter().any(|&column| header.cell(row, column).filled().is_some())
}

fn emotion_columns(header: &Header, scene: &mut Scene) -> Vec<(usize, EmotionId)> {
    let mut columns: Vec<(usize, EmotionId)> = Vec::new();
    for heading in &header.further {
        let cells = || header.rows().filter_map(|row| header.cell_at(row, heading.column).filled());
        // One word alone may have slipped from the next column.
        if heading.text.is_empty() || (cells().nth(1).is_some() && cells().all(|cell| cell.number().is_none())) {
            heading
                .warn("this column is left out, as it holds no weights on an emotion; head it Notes if that is meant");
            continue;
        }
        let emotion = scene.emotion_names.intern(heading.text);
        if columns.iter().any(|&(_, earlier)| earlier == emotion) {
            heading.error(format_args!("there is a {:?} column already", heading.text));
        }
        columns.push((heading.column, emotion));
    }
    columns
}

fn warn_of_unheaded(header: &Header) {
    let headed: Vec<_> = header.headings().map(|heading| heading.column).collect();
    for cell in header.rows().flat_map(|row| header.sheet.cells(row)) {
        match headed.binary_search(&cell.column) {
            // A margin to the left, such as one of row numbers, is no slip.
            Ok(_) | Err(0) => {}
            Err(_) => cell.warn("this is under no heading, and is left out; has a separator split an earlier cell?"),
        }
    }
}

/// A faulty line is still given, with stand-ins, so that rows which refer to it raise no further faults.
fn read_line(values: Values, row: &Row, above: &mut Above, emotions: &[(usize, EmotionId)]) -> Option<Line> {
    let Values { header, scene } = values;
    let cell = |column| header.cell(row, column);
    above.topic = cell(Column::Topic).filled().map_or(above.topic, |cell| scene.topic_names.get(cell.text));
    above.actor = cell(Column::Actor).filled().map_or(above.actor, |cell| scene.actor_names.get(cell.text));
    if let Some(cell) = cell(Column::Stage).filled() {
        above.stage = Some(values.choice(cell, "stage", &STAGES).flatten());
    }
    if !holds_line(header, row) {
        let belongs_to_line = |cell: &Cell| {
            let is_weight = emotions.iter().any(|&(position, _)| position == cell.column);
            let column = header.column_at(cell.column);
            is_weight || !matches!(column, None | Some(Column::Topic | Column::Stage | Column::Actor | Column::Notes))
        };
        let stray = header.sheet.cells(row).find(belongs_to_line);
        stray.into_iter().for_each(|cell| cell.warn("this row has no Text or Complexity, so it is left out"));
        return None;
    }
    let known = [above.topic.is_some(), above.stage.is_some(), above.actor.is_some()];
    for (column, _) in [Column::Topic, Column::Stage, Column::Actor].into_iter().zip(known).filter(|(_, is)| !is) {
        cell(column).error(format_args!("this line has no {column:?}, and there is none above to repeat"));
    }
    let text = cell(Column::Text);
    match text.text.chars().count() {
        0 => text.error("this line has no Text"),
        count if count > MAX_TEXT_CHARS => {
            text.error(format_args!("this is over the limit of {MAX_TEXT_CHARS} characters"))
        }
        _ if ["#NAME?", "#VALUE!", "#REF!", "#ERROR!", "#N/A", "(a date or time)"].contains(&text.text) => {
            text.error("the spreadsheet did not take this as text; begin it with an apostrophe");
        }
        _ => {}
    }
    [Column::Interrupt, Column::Affinity].iter().filter_map(|&it| cell(it).filled()).for_each(|it| values.unused(it));
    let weight = |&(position, emotion): &(usize, EmotionId)| {
        let weight = values.weight(header.cell_at(row, position).filled()?, scene.emotion_names.name(emotion))?;
        (weight != 0.0).then_some((emotion, weight))
    };
    let mut weights: Vec<_> = emotions.iter().filter_map(weight).collect();
    // So that the order of the columns cannot change how a sum is rounded.
    weights.sort_by_key(|&(emotion, _)| scene.emotion_names.name(emotion));
    Some(Line {
        complexity: values.number(cell(Column::Complexity), "Complexity", 0.0..=LARGEST).unwrap_or(0.0),
        text: text.text.to_owned(),
        seconds: cell(Column::Seconds).filled().and_then(|cell| values.number(cell, "Seconds", 0.0..=LARGEST)),
        turn: cell(Column::Turn).filled().and_then(|cell| values.choice(cell, "turn", &TURNS)).flatten(),
        tangents: links::tangents(values, cell(Column::Tangents)),
        event: None,
        weights,
        needs: Vec::new(),
        answers: Vec::new(),
        protests: Vec::new(),
        row: row.number,
        actor: above.actor?,
        topic: above.topic?,
        stage: above.stage?,
    })
}

/// With no Id, a line is named for its topic, actor and words, so that adding and moving rows renames nothing.
fn name_line(id: Cell, line: &Line, scene: &mut Scene, repeats: &mut HashMap<String, usize>) {
    if let Some(earlier) = scene.line_names.get(id.text) {
        id.error(format_args!("row {} has this Id already", scene.line(earlier).row));
    } else if id.filled().is_some() {
        scene.line_names.intern(id.text);
        return;
    }
    let words = format!("{}\n{}", fold(scene.actor_names.name(line.actor)), fold(&line.text));
    let topic = fold(scene.topic_names.name(line.topic)).replace(' ', "_");
    let stem = format!("{topic}.{:08x}", xxhash_rust::xxh3::xxh3_64(words.as_bytes()) as u32);
    let (count, mut name) = (repeats.entry_ref(&stem).or_insert(1), stem.clone());
    while scene.line_names.get(&name).is_some() {
        *count += 1;
        name = format!("{stem}-{count}");
    }
    scene.line_names.intern(&name);
}
