//! One playthrough of a game.

use std::sync::Arc;

use super::{Ending, Game, Occurrence, Proposal, QuestId, QuestSettings, Selection, Undertaking, What};
use crate::drama::features::Score;
use crate::drama::players::Uniform;
use crate::drama::strategies::Unmanaged;
use crate::drama::{Manager, ManagerError, PointId};
use crate::map::RoomId;
use crate::mediation::{Director, MediatorError};
use crate::rules::{Cast, Change, Fact, Kinds, ObjectId};
use crate::social::{Offer, Social, SocialError, Told};
use crate::text::{Dialogue, Line, LineId};

/// Why a request was refused. Nothing has changed.
#[derive(Debug, thiserror::Error)]
pub enum GameError {
    /// The game has reached an ending.
    #[error("the game is over")]
    Over,
    /// A quest is on offer.
    #[error("accept or refuse the quest on offer first")]
    Unanswered,
    /// None is.
    #[error("no quest is on offer")]
    NoOffer,
    /// The id of a quest that is not running.
    #[error("the quest {0:?} is not running")]
    NotRunning(String),
    /// The name of someone or something that is elsewhere.
    #[error("{0} is not at hand")]
    NotAtHand(String),
    /// The id of a move that is not among the player's best.
    #[error("{0:?} is not in the player's menu")]
    NotInMenu(String),
    /// The game has no `mediation`.
    #[error("this game has no mediated world")]
    NoWorld,
    /// The move cannot be made.
    #[error(transparent)]
    Social(#[from] SocialError),
    /// The action cannot be taken.
    #[error(transparent)]
    World(#[from] MediatorError),
}

/// Runs a [`Game`].
#[derive(Clone)]
pub struct GameMaster {
    pub(super) game: Arc<Game>,
    pub(super) social: Social,
    /// Keeps the score, and looks ahead if it is asked to.
    pub(super) drama: Manager,
    pub(super) selection: Selection,
    /// How quests are chosen; at first, as the file says.
    pub questing: QuestSettings,
    /// Whether occurrences come without words, which makes simulation several times faster.
    pub is_silent: bool,
    pub(super) director: Option<Director>,
    pub(super) state: State,
}

#[derive(Clone, Debug, Default)]
pub(super) struct State {
    pub room: Option<RoomId>,
    pub revealed: Vec<PointId>,
    /// The points that the active ones were chosen from.
    pub possible: Vec<PointId>,
    pub active: Vec<(PointId, f64)>,
    pub moves_since_revelation: u64,
    /// Every quest that was taken and not given up, in order.
    pub quests: Vec<Undertaking>,
    /// Each with the count of moves from which it can be offered again.
    pub refused: Vec<(QuestId, u64)>,
    pub offer: Option<Proposal>,
    pub ending: Option<Ending>,
}

impl GameMaster {
    /// With the selection that the file asks for. Look-ahead trains for a few seconds first.
    pub fn new(game: impl Into<Arc<Game>>) -> Self {
        let game = game.into();
        match game.looks_ahead() {
            true => Self::assemble(Manager::new(game.story().clone()), Selection::Lookahead, game),
            false => Self::with(game.clone(), Selection::Reactive(game.heuristics())),
        }
    }

    /// With another selection, and no training. For look-ahead, [`Self::looking_ahead`] sees further.
    pub fn with(game: Arc<Game>, selection: Selection) -> Self {
        let scorer = Manager::with(game.story().clone(), Box::new(Uniform), Box::new(Unmanaged));
        Self::assemble(scorer.expect("no manager suits every story"), selection, game)
    }

    /// With a drama manager for [`Game::story`] that chooses the active plot points.
    pub fn looking_ahead(game: Arc<Game>, manager: Manager) -> Result<Self, ManagerError> {
        if manager.story().fingerprint() != game.story().fingerprint() {
            return Err(ManagerError::WrongStory(manager.strategy().name()));
        }
        Ok(Self::assemble(manager, Selection::Lookahead, game))
    }

    fn assemble(drama: Manager, selection: Selection, game: Arc<Game>) -> Self {
        let (social, director) =
            (Social::new(game.world.clone()), game.physical.as_ref().map(|physical| physical.director()));
        let mut master = Self {
            social,
            drama,
            selection,
            questing: game.questing,
            is_silent: false,
            director,
            state: State::default(),
            game,
        };
        master.restart(Some(0));
        master
    }

    /// Starts a new playthrough with this seed, or with the next.
    pub fn restart(&mut self, seed: Option<u64>) {
        self.social.restart(seed);
        self.drama.restart(self.social.situation.seed());
        self.director.iter_mut().for_each(|director| director.reset(Some(0)));
        self.state =
            State { room: self.game.place(self.game.player).or(self.game.rooms().ids().next()), ..State::default() };
        self.mirror(&mut |_| {});
        self.review_plot();
    }

    /// The content.
    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// The social world.
    pub fn social(&self) -> &Social {
        &self.social
    }

    /// For making the player's character, and for translating. Use [`Self::change`] for facts, so that quests notice.
    pub fn social_mut(&mut self) -> &mut Social {
        &mut self.social
    }

    /// The opening lines.
    pub fn intro(&self) -> Occurrence {
        Occurrence { lines: self.say(&self.game.intro, &self.player_cast()), ..What::Intro.into() }
    }

    /// Where the player is, if the game has rooms.
    pub fn room(&self) -> Option<RoomId> {
        self.state.room
    }

    /// A line that may speak of the player, such as a room's description.
    pub fn line(&self, line: LineId) -> Line {
        self.social.on_stage(|stage| stage.say(line, None, &self.player_cast()))
    }

    /// Goes to any room. No time passes.
    pub fn go(&mut self, room: RoomId) -> Result<(), GameError> {
        self.check_ready().map(|()| self.state.room = Some(room))
    }

    /// Whether the player could make a move toward a character or an item, if standing in `room`.
    pub fn is_at_hand(&self, object: ObjectId, room: Option<RoomId>) -> bool {
        let (game, facts, place) = (&*self.game, &self.social.situation.facts, self.game.place(object));
        let is_in_reach = match facts.vocabulary().kind_of(object) {
            Kinds::CHARACTER => object != game.player && (place.is_none() || place == room),
            Kinds::ITEM => self.holder(object).map_or(place == room, |holder| holder == game.player),
            _ => false,
        };
        is_in_reach && game.at_hand.holds(facts, &Cast::of([game.player, object]))
    }

    /// The character who is `holding` an item.
    pub fn holder(&self, item: ObjectId) -> Option<ObjectId> {
        let (predicate, facts) = (self.game.holding?, &self.social.situation.facts);
        facts
            .vocabulary()
            .objects_of(Kinds::CHARACTER)
            .find(|&first| facts.value(Fact { predicate, first, second: item }) != 0.0)
    }

    /// The characters and items that are at hand now.
    pub fn at_hand(&self) -> impl Iterator<Item = ObjectId> {
        self.game.world.objects().ids().filter(|&object| self.is_at_hand(object, self.state.room))
    }

    /// The player's best moves toward someone or something. Toward the player, those that are made alone.
    pub fn menu(&self, responder: ObjectId) -> Vec<Offer> {
        self.social.situation.menu(self.game.player, responder)
    }

    /// The plot points so far, in order.
    pub fn revealed(&self) -> &[PointId] {
        &self.state.revealed
    }

    /// The plot points that can be revealed now, best first, with their scores.
    pub fn active(&self) -> &[(PointId, f64)] {
        &self.state.active
    }

    /// The moves, by anyone, since the latest plot point.
    pub fn moves_since_revelation(&self) -> u64 {
        self.state.moves_since_revelation
    }

    /// How the game ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.state.ending
    }

    /// The drama manager's score of the plot so far.
    pub fn score(&self) -> Score {
        self.drama.score()
    }

    /// The score if the story stopped here. With no ending, all coverage is lost.
    pub fn final_score(&self) -> f64 {
        let (evaluation, mut faults) = (self.game.story().evaluation(), self.drama.faults().to_vec());
        evaluation.count_dead_end(f64::from(self.state.ending.is_none()), &mut faults);
        evaluation.total(&faults)
    }

    /// Makes changes of the game's own, and gives them with what follows. A mirrored flag is set back.
    pub fn change(&mut self, changes: &[Change]) -> Result<(Vec<Told>, Vec<Occurrence>), GameError> {
        if self.state.ending.is_some() {
            return Err(GameError::Over);
        }
        let (mut happenings, mut occurrences) = (Vec::new(), Vec::new());
        self.social.change(changes, &Cast::default(), None, &mut |happening| happenings.push(happening));
        self.mirror(&mut |happening| happenings.push(happening));
        self.take_stock(&mut occurrences);
        Ok((self.social.tell(&happenings, &mut Vec::new()), occurrences))
    }

    pub(super) fn check_ready(&self) -> Result<(), GameError> {
        match self.state {
            State { ending: Some(_), .. } => Err(GameError::Over),
            State { offer: Some(_), .. } => Err(GameError::Unanswered),
            _ => Ok(()),
        }
    }

    pub(super) fn player_cast(&self) -> Cast {
        Cast::of([self.game.player])
    }

    pub(super) fn say(&self, dialogue: &Dialogue, cast: &Cast) -> Vec<Line> {
        if self.is_silent {
            Vec::new()
        } else {
            self.social.on_stage(|stage| stage.perform(dialogue, cast, &mut |_| Vec::new()))
        }
    }

    /// After any change to the facts.
    pub(super) fn take_stock(&mut self, occurrences: &mut Vec<Occurrence>) {
        if self.state.ending.is_none() {
            self.mirror(&mut |_| {});
            self.settle_quests(occurrences);
            self.review_plot();
        }
    }
}
