//! One turn of look-ahead: the most promising moves in a position, with what could follow each.
//!
//! Every move on offer is first screened as if its effects on the odds and on the value simply added up. Only the
//! best few are then put to the referee and the player model, and valued exactly.

use std::ops::Range;

use super::board::{Board, Viewpoint};
use super::layout::Layout;
use super::situation::{DENIED, GONE, STAGED, Situation, hinted, staging};
use crate::drama::features::Beat;
use crate::drama::flags::{Flag, points_in};
use crate::drama::players::{Odds, PlayerModel, apply_hints, predict};
use crate::drama::referee::is_on_offer;
use crate::drama::{Effect, Move, PointId, Progress, Referee, Story};
use crate::ids::Id;

/// Outcomes less likely than this share of the likeliest are left out.
const NEGLIGIBLE: f64 = 0.005;

/// What stays the same from one position to the next.
pub(super) struct Tools<'a> {
    pub story: &'a Story,
    pub layout: &'a Layout,
    pub weights: &'a [f32],

    pub referee: &'a mut Referee,
    pub player: &'a mut dyn PlayerModel,
}

impl Tools<'_> {
    pub fn dead_end_loss(&self) -> f32 {
        self.in_units(self.story.evaluation().dead_end_loss())
    }

    #[inline]
    fn cost(&self, choice: Move) -> f32 {
        self.in_units(self.story.evaluation().move_loss(self.story, choice))
    }

    #[inline]
    fn in_units(&self, loss: f64) -> f32 {
        (loss / self.layout.unit) as f32
    }

    #[inline(always)]
    fn change(&self, old: u32, new: u32) -> f32 {
        self.weights[new as usize] - self.weights[old as usize]
    }
}

/// How many actions are valued exactly, and how many faults worse than the best they may look in screening.
#[derive(Clone, Copy)]
pub(super) struct Breadth {
    pub actions: usize,
    pub margin: f32,
}

/// Losses here are in the layout's units.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub choice: Move,
    pub cost: f32,
    /// The cost and the expected loss of the outcomes.
    pub loss: f32,
    pub outcomes: Range<u32>,
    pub visits: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Outcome {
    pub point: PointId,
    pub chance: f32,
    pub loss_now: f32,
    pub loss_later: f32,
    pub visits: u32,
    /// Its node in the search tree, or 0.
    pub node: u32,
}

#[derive(Clone, Default)]
pub(super) struct Forecasts {
    pub candidates: Vec<Candidate>,
    pub outcomes: Vec<Outcome>,
}

impl Forecasts {
    pub fn clear(&mut self) {
        self.candidates.clear();
        self.outcomes.clear();
    }
}

/// A plot point happening next, whatever the move.
#[derive(Clone)]
struct Sequel {
    point: PointId,
    changes: Range<usize>,
    viewpoint: Viewpoint,
    loss_now: f32,
    /// If the manager passes.
    loss_later: f32,
}

#[derive(Clone)]
pub(super) struct Expander {
    pub board: Board,
    /// The era of the next turn, and the lasting entries' sum as of then.
    era: u32,
    lasting_value: f32,
    after: Progress,
    next: Progress,
    /// The model's weights before hints, and the odds after them.
    weights: Odds,
    odds: Odds,
    move_odds: Odds,
    /// By point: its chance now, or if denied, about what its chance would be.
    chances: Vec<f32>,
    sequels: Vec<Sequel>,
    /// By point, found and then caused: its sequel's number from 1, or 0.
    sequel_numbers: Vec<[u32; 2]>,
    changes: Vec<(PointId, Situation)>,
    staged: Vec<(PointId, Situation)>,
    undo: Vec<(PointId, Situation)>,
    screened: Vec<(f32, Move)>,
}

impl Expander {
    pub fn new(story: &Story, layout: &Layout) -> Self {
        let (count, start) = (story.points().len(), Progress::start(story));
        Self {
            board: Board::new(story, layout),
            lasting_value: 0.0,
            era: 0,
            after: start.clone(),
            next: start,
            weights: Odds::with_capacity(count),
            odds: Odds::with_capacity(count),
            move_odds: Odds::with_capacity(count),
            chances: vec![0.0; count],
            sequels: Vec::with_capacity(2 * count),
            sequel_numbers: vec![[0; 2]; count],
            changes: Vec::with_capacity(64 * count),
            staged: Vec::with_capacity(count),
            undo: Vec::with_capacity(4 * count),
            screened: Vec::with_capacity(story.actions().len()),
        }
    }

    /// Takes on `progress`, and gives its learned value.
    pub fn look_at(&mut self, tools: &Tools, progress: &Progress, on_swap: impl FnMut(u32, u32)) -> f32 {
        self.board.follow(tools.story, tools.layout, progress, &mut self.changes, on_swap);
        self.sequels.drain(..).for_each(|sequel| self.sequel_numbers[sequel.point.index()] = [0; 2]);
        // Summed afresh, so that rounding never depends on the positions seen before.
        let sum_at = |turns| {
            let mut sum = 0.0;
            self.board.lasting_entries(tools.layout, turns, |entry| sum += tools.weights[entry as usize]);
            sum
        };
        let lasting_now = sum_at(progress.turns());
        self.era = tools.layout.era(progress.turns() + 1);
        self.lasting_value =
            if self.era == tools.layout.era(progress.turns()) { lasting_now } else { sum_at(progress.turns() + 1) };
        lasting_now + passing_value(&self.board, tools, Viewpoint::of(progress))
    }

    /// Adds the pass, if it is legal, and the best few actions to `out`. `bias` is added to each action's screening;
    /// an infinite one bars it. [`Self::look_at`] must have been called on `progress`.
    pub fn expand(
        &mut self,
        tools: &mut Tools,
        progress: &Progress,
        Breadth { actions, margin }: Breadth,
        mut bias: impl FnMut(Move) -> f32,
        out: &mut Forecasts,
    ) {
        let story = tools.story;
        self.weigh(tools, progress);
        let first = out.candidates.len();
        let mut best = self.appraise(tools, progress, Move::Pass, out).unwrap_or(f32::INFINITY);
        let passing = match out.candidates.get(first) {
            Some(pass) => pass.loss,
            None => self.lasting_value + passing_value(&self.board, tools, Viewpoint::of(progress)),
        };
        self.screened.clear();
        for (index, block) in progress.flags.blocks().iter().enumerate().take(story.structure.acted_on.0.len()) {
            for point in points_in(index, !block[Flag::Happened] & story.structure.acted_on.0[index]) {
                for &action in &story.structure.point(point).actions {
                    if story.action(action).effects[0].point() == point && is_on_offer(story.action(action), progress) {
                        let choice = Move::Act(action);
                        let loss = self.screen(tools, progress, choice, passing) + bias(choice);
                        if loss < best + margin {
                            self.screened.push((loss, choice));
                        }
                    }
                }
            }
        }
        let mut taken = 0;
        while taken < actions {
            let Some(index) =
                (0..self.screened.len()).min_by(|&a, &b| self.screened[a].0.total_cmp(&self.screened[b].0))
            else {
                break;
            };
            let (screened, choice) = self.screened.swap_remove(index);
            if screened >= best + margin {
                break;
            }
            if let Some(loss) = self.appraise(tools, progress, choice, out) {
                best = best.min(loss);
                taken += 1;
            }
        }
    }

    fn weigh(&mut self, tools: &mut Tools, progress: &Progress) {
        let story = tools.story;
        if progress.flags.blocks().iter().any(|block| block.findable() != block.open()) {
            self.after.clone_from(progress);
            self.after.flags.clear_all(Flag::Denied, &story.structure.acted_on);
            predict(tools.player, story, &self.after, &mut self.odds);
            self.odds.iter().for_each(|&(point, chance)| self.chances[point.index()] = chance as f32);
        }
        self.weights.clear();
        progress.open_points().for_each(|point| self.weights.push((point, 1.0)));
        if self.weights.len() > 1 {
            tools.player.weigh(story, progress, &mut self.weights);
        }
        self.odds.clone_from(&self.weights);
        apply_hints(story, progress, &mut self.odds);
        self.odds.iter().for_each(|&(point, chance)| self.chances[point.index()] = chance as f32);
    }

    /// About the loss of a move, given that of passing.
    #[inline]
    fn screen(&mut self, tools: &Tools, progress: &Progress, choice: Move, passing: f32) -> f32 {
        let story = tools.story;
        let mut loss = passing + tools.cost(choice);
        for &effect in choice.action().map_or(&[][..], |action| &story.action(action).effects) {
            let point = effect.point();
            let old = self.board.situations[point.index()];
            let chance =
                if progress.flags.test(point, |block| block.findable()) { self.chances[point.index()] } else { 0.0 };
            // The point's chance after the move, and the share of the odds that shifts to it from the rest.
            let (new, chance_after, shift) = match effect {
                Effect::Cause(_) => {
                    let sequel = self.sequel(tools, progress, point, true);
                    loss += sequel.loss_now + sequel.loss_later - passing;
                    continue;
                }
                Effect::Hint(_, strength, _) => {
                    let boost = strength.clamp(1e-6, 1e6) as f32;
                    let total = 1.0 + chance * (boost - 1.0);
                    (
                        old & !STAGED | hinted(progress.hint_strength(story, point) * strength),
                        chance * boost / total,
                        1.0 - 1.0 / total,
                    )
                }
                Effect::Deny(_) => (old | DENIED, 0.0, -chance / (1.0 - chance).max(0.05)),
                Effect::Reenable(_) => (old & !DENIED, chance, chance),
            };
            if shift.abs() > 0.01 {
                let sequel = self.sequel(tools, progress, point, false);
                loss += shift * (sequel.loss_now + sequel.loss_later - passing);
            }
            if old != GONE {
                let mut change = 0.0;
                self.board.swaps(tools.layout, self.era, point, new, |old, new| change += tools.change(old, new));
                loss += (1.0 - chance_after) * change;
            }
        }
        loss
    }

    /// Values a move exactly and adds it to `out`, if it is legal.
    fn appraise(&mut self, tools: &mut Tools, progress: &Progress, choice: Move, out: &mut Forecasts) -> Option<f32> {
        let (story, evaluation) = (tools.story, tools.story.evaluation());
        if !tools.referee.try_move(story, progress, choice, &mut self.after) {
            return None;
        }
        let cause = self.after.cause();
        let mut odds = std::mem::take(&mut self.move_odds);
        let opens_the_same =
            progress.flags.blocks().iter().zip(self.after.flags.blocks()).all(|(old, new)| old.open() == new.open());
        if opens_the_same && cause.is_none() {
            odds.clone_from(&self.weights);
            apply_hints(story, &self.after, &mut odds);
        } else {
            predict(tools.player, story, &self.after, &mut odds);
        }
        self.staged.clear();
        for effect in choice.action().map_or(&[][..], |action| &story.action(action).effects) {
            if Some(effect.point()) != cause {
                self.staged.push((effect.point(), staging(story, &self.after, effect.point())));
            }
        }
        let choices = evaluation.choice_loss(|| if cause.is_some() { 0 } else { self.after.open_count() });
        let cost = tools.cost(choice) + tools.in_units(choices);
        let least = NEGLIGIBLE * odds.iter().fold(0.0_f64, |most, &(_, chance)| most.max(chance));
        odds.retain(|&(_, chance)| chance >= least);
        let (first, kept): (_, f64) = (out.outcomes.len() as u32, odds.iter().map(|&(_, chance)| chance).sum());
        let mut loss = cost;
        for &(point, chance) in &odds {
            let sequel = self.sequel(tools, progress, point, cause.is_some());
            let loss_later =
                if self.staged.is_empty() { sequel.loss_later } else { self.value_of(tools, &sequel, true) };
            let chance = (chance / kept) as f32;
            loss += chance * (sequel.loss_now + loss_later);
            out.outcomes.push(Outcome { point, chance, loss_now: sequel.loss_now, loss_later, visits: 0, node: 0 });
        }
        self.move_odds = odds;
        out.candidates.push(Candidate { choice, cost, loss, outcomes: first..out.outcomes.len() as u32, visits: 0 });
        Some(loss)
    }

    #[inline]
    fn sequel(&mut self, tools: &Tools, progress: &Progress, point: PointId, caused: bool) -> Sequel {
        if self.sequel_numbers[point.index()][usize::from(caused)] == 0 {
            self.add_sequel(tools, progress, point, caused);
        }
        self.sequels[self.sequel_numbers[point.index()][usize::from(caused)] as usize - 1].clone()
    }

    fn add_sequel(&mut self, tools: &Tools, progress: &Progress, point: PointId, caused: bool) {
        let story = tools.story;
        self.next.clone_from(progress);
        self.next.now.cause = caused.then_some(point);
        let loss_now = tools.in_units(story.evaluation().plot_loss(&Beat::new(story, &self.next, point)));
        self.next.happen(story, point);
        let first = self.changes.len();
        self.board.differences(story, tools.layout, &self.next, &mut self.changes);
        let mut sequel = Sequel {
            point,
            changes: first..self.changes.len(),
            viewpoint: Viewpoint::of(&self.next),
            loss_now,
            loss_later: 0.0,
        };
        sequel.loss_later = self.value_of(tools, &sequel, false);
        self.sequels.push(sequel);
        self.sequel_numbers[point.index()][usize::from(caused)] = self.sequels.len() as u32;
    }

    /// The learned value after a sequel, with or without the staged move.
    fn value_of(&mut self, tools: &Tools, sequel: &Sequel, with_move: bool) -> f32 {
        if tools.story.point(sequel.point).ending {
            return 0.0;
        }
        let mut change = 0.0;
        let mut set = |board: &mut Board, point: PointId, situation| {
            self.undo.push((point, board.situations[point.index()]));
            board.swaps(tools.layout, self.era, point, situation, |old, new| change += tools.change(old, new));
            board.set(tools.layout, point, situation);
        };
        self.changes[sequel.changes.clone()]
            .iter()
            .for_each(|&(point, situation)| set(&mut self.board, point, situation));
        for &(point, staging) in self.staged.iter().filter(|_| with_move) {
            let situation = self.board.situations[point.index()];
            if situation != GONE {
                set(&mut self.board, point, situation & !STAGED | staging);
            }
        }
        let value = self.lasting_value + change + passing_value(&self.board, tools, sequel.viewpoint);
        self.undo.drain(..).rev().for_each(|(point, situation)| self.board.set(tools.layout, point, situation));
        value
    }
}

#[inline]
fn passing_value(board: &Board, tools: &Tools, viewpoint: Viewpoint) -> f32 {
    let mut value = 0.0;
    board.passing_entries(tools.layout, viewpoint, |entry| value += tools.weights[entry as usize]);
    value
}
