//! Choosing the active plot points, and revealing one.

use super::game::{Mention, PlotPoint};
use super::{GameMaster, Occurrence, What};
use crate::drama::strategies::Heuristics;
use crate::drama::{ActionId, PointId};
use crate::ids::Id;
use crate::rules::{Cast, Fact, ObjectId};
use crate::text::{Dialogue, Line, MoodId};

/// What chooses the active plot points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Selection {
    /// GrailGM's own weights.
    Reactive(Heuristics),
    /// The drama manager.
    Lookahead,
    /// Lots.
    Random,
}

/// A plot point that is about to be told.
#[derive(Clone, Copy)]
pub(super) struct Revelation {
    point: PointId,
    pub mood: MoodId,
    telling: usize,
    cast: Cast,
}

pub(super) fn shared<'a>(mentions: &[Mention], with: impl Iterator<Item = &'a Vec<Mention>>) -> usize {
    with.flatten().filter(|mention| mentions.contains(mention)).count()
}

impl GameMaster {
    pub(super) fn point(&self, id: PointId) -> &PlotPoint {
        &self.game.plot.points[id.index()]
    }

    pub(super) fn possible_points(&self) -> impl Iterator<Item = PointId> {
        let cast = self.player_cast();
        self.drama
            .progress()
            .open_points()
            .filter(move |&point| self.point(point).when.holds(&self.social.situation.facts, &cast))
    }

    /// Chooses the active points again if the possible ones have changed.
    pub(super) fn review_plot(&mut self) {
        if self.possible_points().eq(self.state.possible.iter().copied()) {
            return;
        }
        self.state.possible = self.possible_points().collect();
        let (plot, revealed) = (&self.game.plot, &self.state.revealed);
        let score = |point: PointId| match self.selection {
            Selection::Reactive(heuristics) => {
                let is_related = |&past: &PointId| {
                    self.point(past).storylines.iter().any(|line| self.point(point).storylines.contains(line))
                };
                let progress = revealed.len() as f64 / (plot.points.len() - 1).max(1) as f64;
                heuristics.score(
                    plot.depths[point.index()],
                    Heuristics::recency(revealed.iter().map(is_related)),
                    progress,
                )
            }
            Selection::Lookahead | Selection::Random => 0.0,
        };
        let rank = |&point: &PointId| {
            let running = self
                .running()
                .map(|quest| &self.game.quest(quest.quest).mentions)
                .filter(|_| self.selection != Selection::Random);
            (
                point,
                score(point),
                (shared(&self.point(point).mentions, running), self.social.situation.lot(!(point.index() as u64))),
            )
        };
        let mut ranking: Vec<_> = self.state.possible.iter().map(rank).collect();
        ranking.sort_by(|one, other| other.1.total_cmp(&one.1).then(other.2.cmp(&one.2)));
        self.state.active = ranking.into_iter().map(|(point, score, _)| (point, score)).collect();
        if self.selection == Selection::Lookahead {
            let causes: Vec<_> = self.state.active.iter().map(|(point, _)| ActionId::new(point.index())).collect();
            self.state.active = self
                .drama
                .rank(&causes)
                .into_iter()
                .map(|(cause, value)| (PointId::new(cause.index()), value))
                .collect();
        }
        self.state.active.truncate(self.game.plot.active);
    }

    /// The best active point that `speaker` can tell in the first slot where any can be told.
    pub(super) fn revelation(&self, dialogue: &Dialogue, speaker: ObjectId) -> Option<Revelation> {
        let in_mood = |mood| {
            self.state.active.iter().find_map(|&(point, _)| {
                let telling = self.point(point).telling(speaker, mood)?;
                Some(Revelation { point, mood, telling, cast: Cast::of([self.game.player, speaker]) })
            })
        };
        dialogue.slots().filter(|_| self.state.moves_since_revelation >= self.game.plot.pause).find_map(in_mood)
    }

    pub(super) fn telling(&self, revelation: Revelation) -> Vec<Line> {
        self.say(&self.point(revelation.point).told[revelation.telling].dialogue, &revelation.cast)
    }

    pub(super) fn reveal(
        &mut self,
        Revelation { point, mood, cast, .. }: Revelation,
        occurrences: &mut Vec<Occurrence>,
    ) {
        let game = self.game.clone();
        let PlotPoint { object, changes, .. } = &game.plot.points[point.index()];
        if let Some(predicate) = game.knows {
            self.social.situation.facts.set(Fact { predicate, first: game.player, second: *object }, 1.0);
        }
        occurrences.push(self.witnessed(What::Revealed(point, mood).into(), |master, told| {
            master.social.change(changes, &cast, None, &mut |happening| told(happening))
        }));
        self.state.revealed.push(point);
        self.state.moves_since_revelation = 0;
        if self.drama.report(point).ended {
            self.settle_quests(occurrences);
            self.state.active.clear();
            return occurrences.push(self.end());
        }
        self.take_stock(occurrences);
    }
}
