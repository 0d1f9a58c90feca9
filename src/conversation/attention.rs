//! Where one actor thinks the conversation stands.

use fixedbitset::FixedBitSet;
use serde::Serialize;

use super::{Line, Scene, Stage, TopicId};
use crate::ids::Id;

/// Where depth is kept apart, a line draws its topic's focus towards this.
const FULL_FOCUS: f64 = 50.0;
/// Where it is not, a topic that is pointed out is at least at the depth of a first line.
const NOTICED_FOCUS: f64 = 5.0;

/// One topic in one actor's attention.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Regard {
    /// How far it has come.
    pub stage: Stage,
    /// How much attention it has.
    pub focus: f64,
    /// How deep the talk has gone. It is the focus, unless the scene keeps them apart.
    pub depth: f64,
    /// Its part of all attention, from 0 to 1.
    pub share: f64,
    /// Whether it has gone so long unmentioned that its lines are not offered.
    pub stale: bool,
}

/// Each list is by topic.
#[derive(Clone, Debug)]
pub(super) struct Attention {
    stages: Vec<Stage>,
    focus: Vec<f64>,
    /// Empty where depth is focus.
    depth: Vec<f64>,
    /// The count of lines heard when it last came up.
    mentioned: Vec<u32>,
    lines_heard: u32,
    open: FixedBitSet,
    /// Any line ends a coda, so there is never more than one.
    in_coda: Option<TopicId>,
}

impl Attention {
    pub fn new(scene: &Scene) -> Self {
        let topics = scene.topics.len();
        Self {
            stages: vec![Stage::Hidden; topics],
            focus: vec![0.0; topics],
            depth: vec![0.0; if scene.rules.separate_depth { topics } else { 0 }],
            mentioned: vec![0; topics],
            // High enough for any age that a save holds to be counted back from.
            lines_heard: u32::MAX / 2,
            open: FixedBitSet::with_capacity(topics),
            in_coda: None,
        }
    }

    #[inline]
    pub fn stage(&self, topic: TopicId) -> Stage {
        self.stages[topic.index()]
    }

    pub fn focus(&self, topic: TopicId) -> f64 {
        self.focus[topic.index()]
    }

    #[inline]
    pub fn depth(&self, topic: TopicId) -> f64 {
        *self.depth.get(topic.index()).unwrap_or(&self.focus[topic.index()])
    }

    /// The lines heard since an open topic last came up.
    #[inline]
    pub fn age(&self, topic: TopicId) -> u32 {
        if self.stage(topic).is_open() { self.lines_heard - self.mentioned[topic.index()] } else { 0 }
    }

    #[inline]
    pub fn is_stale(&self, scene: &Scene, topic: TopicId) -> bool {
        self.age(topic) >= scene.rules.stale_after
    }

    #[inline]
    pub fn open_topics(&self) -> impl Iterator<Item = TopicId> {
        self.open.ones().map(TopicId::new)
    }

    /// The sum of every topic's reach.
    pub fn whole(&self, scene: &Scene) -> f64 {
        // Four sums at once run as vector instructions, in an order that is the same on every machine.
        let mut sums = [0.0; 4];
        let (focus, rest) = self.focus.as_chunks::<4>();
        let (influence, of_rest) = scene.index.influence.as_chunks::<4>();
        for (focus, influence) in focus.iter().zip(influence) {
            sums = std::array::from_fn(|lane| sums[lane] + focus[lane] * influence[lane]);
        }
        sums.into_iter().chain(rest.iter().zip(of_rest).map(|(focus, influence)| focus * influence)).sum()
    }

    #[inline]
    pub fn share(&self, scene: &Scene, topic: TopicId, whole: f64) -> f64 {
        let reach: f64 = scene.reach_of(topic).map(|(source, part)| part * self.focus[source.index()]).sum();
        if whole > 0.0 { reach / whole } else { 1.0 }
    }

    /// Opens a hidden topic, and keeps an open one fresh.
    pub fn mention(&mut self, topic: TopicId) {
        self.mentioned[topic.index()] = self.lines_heard;
        if self.stage(topic) == Stage::Hidden {
            self.enter(topic, Stage::Orientation);
        }
    }

    /// Something other than a line has pointed the topic out.
    pub fn notice(&mut self, scene: &Scene, topic: TopicId) {
        self.mention(topic);
        if self.stage(topic).is_open() {
            let wanted = if scene.rules.separate_depth { FULL_FOCUS / 2.0 } else { NOTICED_FOCUS };
            self.shift_focus(scene, topic, (wanted - self.focus(topic)).max(0.0));
        }
    }

    /// Makes every stale topic fresh, and says whether there was one.
    pub fn reach_back(&mut self, scene: &Scene) -> bool {
        let had_stale = self.open_topics().any(|topic| self.is_stale(scene, topic));
        if had_stale {
            self.mentioned.fill(self.lines_heard);
        }
        had_stale
    }

    /// Moves the stages for a line that now counts as said, and gives the topic that it has ended.
    pub fn hear(&mut self, line: &Line) -> Option<TopicId> {
        self.lines_heard += 1;
        let ended = self.in_coda.take();
        ended.into_iter().for_each(|topic| self.enter(topic, Stage::Ended));
        self.mention(line.topic);
        self.enter(line.topic, self.stage(line.topic).after(line.stage, line.complexity > self.depth(line.topic)));
        line.tangents.iter().for_each(|&topic| self.mention(topic));
        ended
    }

    /// Moves focus and depth by this `part` of a line's effect.
    pub fn follow(&mut self, scene: &Scene, line: &Line, part: f64) {
        let topic = line.topic;
        self.mention(topic);
        let mut change = self.stage(topic).limit(part * (line.complexity - self.depth(topic)));
        if scene.rules.separate_depth && self.stage(topic).is_open() {
            self.depth[topic.index()] += change;
            change = part * (FULL_FOCUS - self.focus(topic)).max(0.0);
        }
        self.shift_focus(scene, topic, change);
        let kept = 1.0 - scene.rules.decay * part;
        self.focus.iter_mut().for_each(|focus| *focus *= kept);
    }

    fn shift_focus(&mut self, scene: &Scene, topic: TopicId, change: f64) {
        for (topic, part) in scene.lineage(topic) {
            if self.stage(topic) != Stage::Ended {
                self.focus[topic.index()] = (self.focus(topic) + part * change).max(0.0);
            }
        }
    }

    fn enter(&mut self, topic: TopicId, stage: Stage) {
        self.stages[topic.index()] = stage;
        self.open.set(topic.index(), stage.is_open());
        match stage {
            Stage::Coda => self.in_coda = Some(topic),
            Stage::Ended => self.place(topic, 0.0, 0.0),
            _ => {}
        }
    }

    fn place(&mut self, topic: TopicId, focus: f64, depth: f64) {
        self.focus[topic.index()] = focus;
        self.depth.get_mut(topic.index()).into_iter().for_each(|own| *own = depth);
    }

    /// Puts a topic as a save has it.
    pub fn restore(&mut self, topic: TopicId, stage: Stage, focus: f64, depth: f64, age: u32) {
        self.place(topic, focus, depth);
        self.enter(topic, stage);
        self.mentioned[topic.index()] = self.lines_heard.saturating_sub(age);
    }
}
