//! Undo and redo, across files.

/// The steps that can be undone.
const MOST_STEPS: usize = 1000;

/// What turns one text of a file into another.
struct Step {
    file: String,
    at: usize,
    /// The bytes to take out there.
    length: usize,
    put: String,
    /// Steps in a row with the same burst, such as the keys typed into one field, are undone together.
    burst: Option<String>,
}

impl Step {
    fn between(file: &str, from: &str, to: &str, burst: Option<String>) -> Self {
        let same = from.bytes().zip(to.bytes()).take_while(|(one, other)| one == other).count();
        let at = from.floor_char_boundary(same);
        let same = from[at..].bytes().rev().zip(to[at..].bytes().rev()).take_while(|(one, other)| one == other).count();
        let kept = from.len() - from.ceil_char_boundary(from.len() - same);
        Self {
            file: file.to_owned(),
            at,
            length: from.len() - kept - at,
            put: to[at..to.len() - kept].to_owned(),
            burst,
        }
    }

    /// Gives the step that takes it back.
    fn apply(self, text: &mut String) -> Self {
        let (span, length) = (self.at..self.at + self.length, self.put.len());
        let put = text[span.clone()].to_owned();
        text.replace_range(span, &self.put);
        Self { length, put, burst: None, ..self }
    }
}

/// Which way to go through the history.
#[derive(Clone, Copy)]
pub(super) enum Direction {
    Undo,
    Redo,
}

#[derive(Default)]
pub(super) struct History {
    /// By direction.
    stacks: [Vec<Step>; 2],
}

impl History {
    pub fn record(&mut self, file: &str, mut before: String, after: &str, burst: Option<String>) {
        let [undo, redo] = &mut self.stacks;
        redo.clear();
        if let Some(earlier) = undo.pop_if(|step| step.file == file && burst.is_some() && step.burst == burst) {
            earlier.apply(&mut before);
        }
        undo.extend((before != after).then(|| Step::between(file, after, &before, burst)));
        undo.drain(..undo.len().saturating_sub(MOST_STEPS));
    }

    /// The file that the next step in this direction is about.
    pub fn next_file(&self, direction: Direction) -> Option<&str> {
        self.stacks[direction as usize].last().map(|step| step.file.as_str())
    }

    /// Takes that step, in that file's text.
    pub fn step(&mut self, direction: Direction, text: &mut String) {
        let back = self.stacks[direction as usize].pop().map(|step| step.apply(text));
        self.stacks[1 - direction as usize].extend(back);
        self.end_burst();
    }

    pub fn end_burst(&mut self) {
        self.stacks[Direction::Undo as usize].last_mut().into_iter().for_each(|step| step.burst = None);
    }

    /// For a file whose text has changed in some other way, so that its steps no longer fit.
    pub fn forget(&mut self, file: &str) {
        self.stacks.iter_mut().for_each(|stack| stack.retain(|step| step.file != file));
    }
}
