//! One training playthrough: the value's errors, and the entries that were in use when it made them.

use rand::RngExt;

use super::board::Viewpoint;
use super::expand::{Breadth, Expander, Forecasts, Tools};
use super::layout::Layout;
use super::tree::span;
use crate::drama::players::{Odds, PlayerModel, Sighting};
use crate::drama::{Move, Progress, Referee, Story};
use crate::random::{Random, draw};

const GREEDY: Breadth = Breadth { actions: 2, margin: 1.0 };
/// To explore is to try the action that screens best once each is shaken by up to so many faults.
const SHAKE: f32 = 4.0;
const NEVER: u32 = u32::MAX;

pub(super) struct Episode {
    pub turns: Vec<TurnPlayed>,
    pub uses: Vec<Use>,
    pub work: u64,
    referee: Referee,
    player: Box<dyn PlayerModel>,
    expander: Expander,
    forecasts: Forecasts,
    start: Progress,
    progress: Progress,
    odds: Odds,
}

pub(super) struct TurnPlayed {
    /// One turn's look-ahead less the value. It is an expectation over outcomes, so the player's luck is not in it.
    pub error: f32,
    pub to_come: u32,
}

/// An entry is credited with the errors of the turns from `from` on, less those from `until` on.
pub(super) struct Use {
    pub entry: u32,
    pub from: u32,
    pub until: u32,
}

impl Episode {
    pub fn new(story: &Story, layout: &Layout, player: &dyn PlayerModel) -> Self {
        Self {
            turns: Vec::new(),
            uses: Vec::new(),
            work: 0,
            referee: Referee::new(story),
            player: dyn_clone::clone_box(player),
            expander: Expander::new(story, layout),
            forecasts: Forecasts::default(),
            start: Progress::start(story),
            progress: Progress::start(story),
            odds: Odds::new(),
        }
    }

    pub fn play(&mut self, story: &Story, layout: &Layout, weights: &[f32], exploration: f32, random: &mut Random) {
        let Self { turns, uses, work, referee, player, expander, forecasts, start, progress, odds } = self;
        player.forget();
        let tools = &mut Tools { story, layout, weights, referee, player: &mut **player };
        let (points, rooms) = (story.points().len() as u64, story.map().rooms().len() as u64);
        let work_an_outcome = if story.structure.has_barriers { 1 + (points + rooms) / 20 } else { 1 };
        progress.clone_from(start);
        turns.clear();
        uses.clear();
        *work = 0;
        expander.look_at(tools, progress, |_, _| {});
        expander.board.lasting_entries(layout, 0, |entry| uses.push(Use { entry, from: 0, until: NEVER }));
        while !progress.has_ended() {
            let turn = turns.len() as u32;
            let value = expander.look_at(tools, progress, |old, new| {
                if old != new {
                    uses.extend([
                        Use { entry: old, from: NEVER, until: turn },
                        Use { entry: new, from: turn, until: NEVER },
                    ]);
                }
            });
            expander.board.passing_entries(layout, Viewpoint::of(progress), |entry| {
                uses.push(Use { entry, from: turn, until: turn + 1 })
            });
            forecasts.clear();
            expander.expand(tools, progress, GREEDY, |_| 0.0, forecasts);
            let mut chosen = forecasts.candidates.iter().min_by(|a, b| a.loss.total_cmp(&b.loss)).cloned();
            let least_loss = chosen.as_ref().map_or_else(|| tools.dead_end_loss(), |best| best.loss);
            if random.random::<f32>() < exploration {
                expander.expand(
                    tools,
                    progress,
                    Breadth { actions: 1, margin: 0.2 },
                    |_| -SHAKE * random.random::<f32>(),
                    forecasts,
                );
                chosen = forecasts.candidates.last().cloned();
            }
            turns.push(TurnPlayed { error: least_loss - value, to_come: expander.board.to_come() });
            *work += 5 + points * 3 / 5 + rooms / 4 + work_an_outcome * forecasts.outcomes.len() as u64;

            let Some(chosen) = chosen else { break };
            odds.clear();
            odds.extend(
                forecasts.outcomes[span(&chosen.outcomes)]
                    .iter()
                    .map(|outcome| (outcome.point, f64::from(outcome.chance))),
            );
            let Some(point) = draw(odds, random) else { break };
            if let Move::Act(action) = chosen.choice {
                progress.enact(story, action);
            }
            tools.player.observe(story, progress, Sighting::Reached(point));
            progress.happen(story, point);
        }
    }
}
