//! Tables that spare a conversation any search through all the lines.

use std::ops::Range;

use super::{ActorId, EmotionId, Line, LineId, Scene, TopicId};
use crate::conversation::Stage;
use crate::ids::Id;

/// What a topic has of its parent's focus, and a parent of a change in its child's.
pub(crate) const KINSHIP: f64 = 0.7;

/// Enough of a line to rank it, packed close.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub complexity: f64,
    pub line: LineId,
    pub stage: Option<Stage>,
    /// Whether it has no needs, and no event to be denied.
    pub is_plain: bool,
    weights: Range<u32>,
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    /// The lines that wait on no other, by actor, then by topic, then by complexity.
    candidates: Vec<Candidate>,
    starts: Vec<u32>,
    weights: Vec<(EmotionId, f64)>,
    topics: usize,
    /// By the line that they answer.
    pub replies: Vec<Vec<LineId>>,
    /// By actor.
    pub protests: Vec<Vec<LineId>>,
    /// By event.
    pub raisers: Vec<Vec<LineId>>,
    /// By topic: how many times its focus counts in the sum of all reaches.
    pub influence: Vec<f64>,
    /// By line: a number that depends on its id alone.
    pub keys: Vec<u64>,
}

impl Index {
    pub fn of(scene: &Scene) -> Self {
        let topics = scene.topics.len();
        let mut index = Self {
            candidates: Vec::new(),
            weights: Vec::new(),
            starts: vec![0; scene.actors.len() * topics + 1],
            topics,
            replies: vec![Vec::new(); scene.lines.len()],
            protests: vec![Vec::new(); scene.actors.len()],
            raisers: vec![Vec::new(); scene.event_names.len()],
            influence: vec![0.0; topics],
            keys: scene.line_names.names().map(|id| xxhash_rust::xxh3::xxh3_64(id.as_bytes())).collect(),
        };
        let slot = |line: &Line| line.actor.index() * topics + line.topic.index();
        let mut unprompted = Vec::new();
        for (id, line) in scene.line_names.ids().zip(&scene.lines) {
            line.event.into_iter().for_each(|event| index.raisers[event.index()].push(id));
            line.answers.iter().for_each(|prompt| index.replies[prompt.index()].push(id));
            if line.is_protest() {
                index.protests[line.actor.index()].push(id);
            } else if line.answers.is_empty() {
                unprompted.push((id, line));
                index.starts[slot(line) + 1] += 1;
            }
        }
        unprompted.sort_by(|(_, a), (_, b)| slot(a).cmp(&slot(b)).then(a.complexity.total_cmp(&b.complexity)));
        for (id, line) in unprompted {
            let first = index.weights.len() as u32;
            index.weights.extend(&line.weights);
            index.candidates.push(Candidate {
                complexity: line.complexity,
                line: id,
                stage: line.stage,
                is_plain: line.needs.is_empty() && line.event.is_none(),
                weights: first..index.weights.len() as u32,
            });
        }
        (1..index.starts.len()).for_each(|slot| index.starts[slot] += index.starts[slot - 1]);
        for topic in scene.topic_names.ids() {
            scene.reach_of(topic).for_each(|(source, part)| index.influence[source.index()] += part);
        }
        index
    }

    #[inline]
    pub fn weights(&self, candidate: &Candidate) -> &[(EmotionId, f64)] {
        &self.weights[candidate.weights.start as usize..candidate.weights.end as usize]
    }

    #[inline]
    pub fn candidates(&self, actor: ActorId, topic: TopicId) -> &[Candidate] {
        let slot = actor.index() * self.topics + topic.index();
        &self.candidates[self.starts[slot] as usize..self.starts[slot + 1] as usize]
    }
}

impl Scene {
    /// A topic and then its ancestors, each with its part in the topic's focus.
    #[inline]
    pub(crate) fn lineage(&self, topic: TopicId) -> impl Iterator<Item = (TopicId, f64)> {
        std::iter::successors(Some((topic, 1.0)), |&(topic, part)| Some((self.topic(topic).parent?, part * KINSHIP)))
    }

    /// The part of its lineage that makes up a topic's reach.
    #[inline]
    pub(crate) fn reach_of(&self, topic: TopicId) -> impl Iterator<Item = (TopicId, f64)> {
        self.lineage(topic).take(3)
    }
}
