//! What a game can ask of a game master.

use serde::Deserialize;
use serde_json::{Value, json};

use super::mediation_json::Json;
use super::social::{Attempt, Creation, offer_json};
use super::{OpenError, Opener, Refusal, Service};
use crate::drama::strategies::StrategyKind;
use crate::game_master::{Game, GameError, GameMaster, Occurrence, Proposal, Selection, Undertaking, What};

/// Requests without arguments have braces, because only then does serde refuse an unknown field.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    Reset { seed: Option<u64> },
    Create(Creation),
    Look {},
    Go { room: String },
    Menu { responder: Option<String> },
    Perform(Attempt),
    Listen { responder: String },
    Answer { accept: bool },
    Abandon { quest: String },
    Do { action: String },
    Change { changes: String },
    Journal {},
    Director {},
    Score {},
    Save {},
    Load { save: Value },
}

/// The requests that the social world answers, since they leave the game as it is.
const SOCIAL_REQUESTS: [&str; 9] =
    ["offers", "explain", "value", "holds", "facts", "word", "volitions", "history", "translate"];

impl Opener<'_> {
    /// The file as a game master's game.
    pub fn game(&mut self) -> Result<std::sync::Arc<Game>, OpenError> {
        if self.options.alters_story() || self.options.player.is_some() {
            return Err(OpenError::Options(
                "weights, variety and a player model are not for a game master's game".to_owned(),
            ));
        }
        Ok(self.accept(Game::load(self.path, self.sources)?).into())
    }

    /// A game master whose active plot points are chosen by the options' strategy, or else as the file says.
    pub fn game_master(&mut self, game: std::sync::Arc<Game>) -> Result<GameMaster, OpenError> {
        let mut master = match self.options.strategy {
            StrategyKind::None | StrategyKind::Random => GameMaster::with(game, Selection::Random),
            kind if kind == StrategyKind::Reactive || kind == StrategyKind::Default && !game.looks_ahead() => {
                GameMaster::with(game.clone(), Selection::Reactive(game.heuristics()))
            }
            _ => GameMaster::looking_ahead(game.clone(), self.manager(game.story().clone())?)?,
        };
        master.restart(Some(self.options.seed));
        Ok(master)
    }
}

impl Service for GameMaster {
    fn answer(&mut self, request: super::Request) -> Result<Value, Refusal> {
        let game = self.game().clone();
        let (objects, player) = (game.world().objects(), game.world().objects().name(game.player()));
        let own = match request.parse() {
            Err(_) if request.op().is_some_and(|op| SOCIAL_REQUESTS.contains(&&*op)) => {
                return self.social_mut().answer(request);
            }
            own => own?,
        };
        let occurrences = match own {
            Request::Reset { seed } => {
                self.restart(seed);
                vec![self.intro()]
            }
            Request::Create(creation) if creation.character.as_ref().is_some_and(|name| name != player) => {
                return Err("only the player's character can be made".into());
            }
            Request::Create(_) if self.social().situation.moves_made() > 0 => {
                return Err("the player's character is made before the first move".into());
            }
            Request::Create(creation) => {
                creation.make(game.player(), self.social_mut()).map(|()| vec![self.intro()])?
            }
            Request::Go { room } => return self.go(game.rooms().find(&room)?).map(|()| look(self)).map_err(Into::into),
            Request::Perform(mut attempt) => {
                attempt.roles.entry("initiator".to_owned()).or_insert_with(|| player.to_owned());
                self.perform(&attempt.offer(self.social())?)?
            }
            Request::Listen { responder } => self.listen(objects.find(&responder)?)?,
            Request::Answer { accept } => GameMaster::answer(self, accept).map(|()| Vec::new())?,
            Request::Abandon { quest } => self.abandon(game.quests().find(&quest)?).map(|()| Vec::new())?,
            Request::Do { action } => {
                let mediator = self.mediator().ok_or(GameError::NoWorld)?;
                self.act(mediator.scenario().task().find_action(&action, mediator.state())?)?
            }
            Request::Change { changes } => {
                let (changes, occurrences) = self.change(&game.world().vocabulary().changes(&changes)?)?;
                return Ok(
                    json!({ "changes": changes, "occurrences": occurrences.into_iter().map(|one| occurrence(one, self)).collect::<Vec<_>>() }),
                );
            }
            Request::Look {} => return Ok(look(self)),
            Request::Menu { responder } => {
                let menu = self.menu(objects.find(responder.as_deref().unwrap_or(player))?);
                return Ok(
                    json!({ "moves": menu.iter().map(|offer| offer_json(offer, self.social())).collect::<Vec<_>>() }),
                );
            }
            Request::Journal {} => {
                let point = |&point: &_| json!({ "id": game.story().points().name(point), "name": self.social().name(game.knowledge(point)) });
                let quests: Vec<_> = self.quests().iter().map(|quest| undertaking(quest, self)).collect();
                return Ok(
                    json!({ "plot_points": self.revealed().iter().map(point).collect::<Vec<_>>(), "quests": quests }),
                );
            }
            Request::Director {} => {
                let active = self
                    .active()
                    .iter()
                    .map(|&(point, score)| json!({ "plot_point": game.story().points().name(point), "score": score }));
                let offered = self.proposals().iter().map(|one| proposal(one, self)).collect::<Vec<_>>();
                return Ok(
                    json!({ "active": active.collect::<Vec<_>>(), "offered": offered, "likely_ending": self.likely_ending().name(&game) }),
                );
            }
            Request::Score {} => return Ok(json!(self.score())),
            Request::Save {} => return Ok(json!({ "save": self.save() })),
            Request::Load { save } => return Ok(json!({ "changes": self.load(&crate::saves::from_json(save)?)? })),
        };
        let occurrences: Vec<_> = occurrences.into_iter().map(|one| occurrence(one, self)).collect();
        Ok(json!({ "occurrences": occurrences, "ended": self.ending().is_some() }))
    }
}

fn look(master: &GameMaster) -> Value {
    let (game, social) = (master.game(), master.social());
    let at_hand = master
        .at_hand()
        .map(|object| json!({ "id": game.world().objects().name(object), "name": social.name(object) }));
    json!({
        "room": master.room().map(|room| game.rooms().name(room)),
        "description": master.room().and_then(|room| game.room(room).description).map(|line| master.line(line)),
        "rooms": game.rooms().names().collect::<Vec<_>>(),
        "at_hand": at_hand.collect::<Vec<_>>(),
        "offer": master.offer().map(|offer| proposal(offer, master)),
        "ending": master.ending().map(|ending| ending.name(game)),
        "actions": master.mediator().map(|mediator| Json(mediator.scenario()).actions(&mediator.options())),
    })
}

fn proposal(proposal: &Proposal, master: &GameMaster) -> Value {
    let (game, script) = (master.game(), master.social().script());
    let (quest, [giver, finisher]) =
        (game.quest(proposal.quest), proposal.parties().map(|id| game.world().objects().name(id)));
    let (id, goal) = (game.quests().name(proposal.quest), &quest.goals[proposal.goal]);
    json!({ "quest": id, "name": script.source(quest.name), "goal": goal.id, "goal_name": script.source(goal.name), "giver": giver, "finisher": finisher, "score": proposal.score })
}

fn undertaking(taken: &Undertaking, master: &GameMaster) -> Value {
    let mut told = proposal(&Proposal { quest: taken.quest, goal: taken.goal, cast: taken.cast, score: 0.0 }, master);
    told.as_object_mut().and_then(|fields| fields.shift_remove("score"));
    told["completion"] =
        json!(taken.outcome.map(|(number, _)| &master.game().quest(taken.quest).completions[number].id));
    told["finished"] = taken.is_finished.into();
    told
}

fn occurrence(Occurrence { what, lines, changes }: Occurrence, master: &GameMaster) -> Value {
    let game = master.game();
    let quest = |id, number: usize| json!({ "quest": game.quests().name(id), "completion": game.quest(id).completions[number].id });
    let (kind, mut told) = match what {
        What::Intro => ("intro", json!({})),
        What::Move { exchange, .. } => ("move", exchange.map_or_else(|| json!({}), |exchange| json!(exchange))),
        What::Revealed(point, mood) => (
            "revealed",
            json!({ "plot_point": game.story().points().name(point), "mood": game.world().script().moods().name(mood) }),
        ),
        What::QuestOffered(offer) => ("quest_offered", proposal(&offer, master)),
        What::QuestSettled(id, number) => ("quest_settled", quest(id, number)),
        What::QuestFinished(id, number) => ("quest_finished", quest(id, number)),
        What::World(response, happenings) => {
            let json = master.mediator().map(|mediator| Json(mediator.scenario()));
            (
                "world",
                json!({ "response": json.map(|json| json.response(&response)), "happenings": json.map(|json| json.happenings(&happenings)) }),
            )
        }
        What::Ended(ending) => ("ended", json!({ "ending": ending.name(game) })),
    };
    (told["kind"], told["lines"], told["changes"]) = (kind.into(), json!(lines), json!(changes));
    told
}
