//! The dungeon carries out every move without contradicting what the player has seen, and any story plays in it.
#![cfg(feature = "games")]

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use proptest::prelude::*;
use storyhelm::content::{Disk, Memory};
use storyhelm::drama::players::Uniform;
use storyhelm::drama::strategies::{RandomMoves, Strategy, Unmanaged};
use storyhelm::drama::{ActionId, Effect, Event, PointId};
use storyhelm::games::dungeon::{
    Bot, BotKind, Dungeon, Game, Layout, Line, Log, LogError, Outcome, Refinement, Replay, Role, Source,
};
use storyhelm::map::RoomId;
use storyhelm::{Id, Manager};

const EMPATH: &str = "domains/empath.ron";
const STORY: &str = include_str!("../domains/empath.ron");
const GAME: &str = include_str!("../domains/empath.game.ron");
const SAVE: &str = include_str!("saves/empath-save-1.json");
const LOG: &str = include_str!("saves/empath-log-1.json");
const MAP: &str = include_str!("../maps/empath.ron");

fn open(path: &str) -> Arc<Dungeon> {
    Arc::new(Dungeon::load(path, &Disk).unwrap())
}

fn empath_from(story: &str, game: &str) -> Memory {
    Memory::default().with(EMPATH, story).with("domains/empath.game.ron", game).with("maps/empath.ron", MAP)
}

fn generated(seed: u64) -> Arc<Dungeon> {
    let (layout, path) = (Layout::generate(&open(EMPATH), seed).unwrap(), Path::new(EMPATH));
    Arc::new(layout.dungeon(layout.story(path, &Disk).unwrap(), path, &Disk).unwrap())
}

/// A lock, a one-way door, a door between rooms that are far apart, and a room with six doors.
fn keep() -> Arc<Dungeon> {
    let map = r#"Map(start: "hub", one_way: [("tower", "yard")],
        rooms: [(id: "hub", at: (0, 0)), (id: "well", at: (1, 0)), (id: "den", at: (2, 0)), (id: "yard", at: (9, 9)),
            (id: "shed", at: (0, 1)), (id: "loft", at: (0, -1)), (id: "tower", at: (-1, 0)), (id: "top", at: (-2, 0))],
        doors: [("hub", "well"), ("hub", "den"), ("hub", "yard"), ("hub", "shed"), ("hub", "loft"), ("hub", "tower"),
            ("tower", "top")])"#;
    let story = r#"Story(name: "Keep", map: "map.ron", lost_after: 3, locks: [(door: ("hub", "tower"), open_when: "key")],
        plot_points: [(id: "rumour", room: "loft"), (id: "diary", room: "shed", requires: ["rumour"]),
            (id: "ogre", room: "den", requires: ["rumour"]), (id: "key", room: "den", unlocked_by: ["ogre"]),
            (id: "scroll", room: "tower"), (id: "escape", room: "top", ending: true)],
        actions: [(id: "bar", effect: Deny("ogre"), manipulation: 0.1), (id: "unbar", effect: Reenable("ogre"), manipulation: 0.1),
            (id: "hunt", effect: Hint("ogre", 9.0), manipulation: 0.1), (id: "slay", effect: Cause("ogre"), manipulation: 0.1),
            (id: "sink", effects: [Deny("key"), Deny("scroll")], manipulation: 0.1),
            (id: "float", effects: [Reenable("key"), Reenable("scroll")], manipulation: 0.1),
            (id: "blow", effect: Hint("scroll", 9.0), manipulation: 0.1), (id: "hush", effect: Deny("rumour"), manipulation: 0.1),
            (id: "tell", effect: Reenable("rumour"), manipulation: 0.1)],
        evaluation: (motivation: 1.0, thought_flow: 1.0, density: 1.0, manipulation: 1.0, pace: (1, 3)))"#;
    Arc::new(Dungeon::load("story.ron", &Memory::default().with("story.ron", story).with("map.ron", map)).unwrap())
}

fn manager(dungeon: &Dungeon, strategy: impl Strategy + 'static) -> Manager {
    Manager::with(dungeon.story().clone(), Box::new(Uniform), Box::new(strategy)).unwrap()
}

/// A manager that moves at random makes every kind of move at every kind of moment.
fn meddled(dungeon: &Arc<Dungeon>, seed: u64) -> (Game, Bot) {
    (Game::new(dungeon.clone(), manager(dungeon, RandomMoves), seed), Bot::new(BotKind::ALL[seed as usize % 4], seed))
}

/// Plays such a game to its end, and shows it to `watch` whenever there is something new to see.
fn watch(dungeon: &Arc<Dungeon>, seed: u64, mut watch: impl FnMut(&Game)) -> Game {
    let (mut game, mut bot) = meddled(dungeon, seed);
    let mut seen = None;
    while game.outcome().is_none() {
        assert!(game.tick() < 1_000_000, "seed {seed} never ends");
        game.decide();
        let now = Some((game.view().news(), game.manager().events().len()));
        if std::mem::replace(&mut seen, now) != now {
            watch(&game);
        }
        game.step(bot.input(game.view()));
    }
    game
}

fn moves(game: &Game) -> impl Iterator<Item = ActionId> {
    game.decisions().iter().filter_map(|&(_, action)| action)
}

/// Whether the player can see, at this moment, what the refinement promises.
fn shows(game: &Game, point: PointId, refinement: Refinement) -> bool {
    let (view, progress, home) = (game.view(), game.manager().progress(), game.dungeon().story().point(point).room);
    let sight = view.sights().find(|sight| sight.point == point);
    let was_restored =
        || moves(game).any(|action| game.dungeon().refinements(action).eq([(point, Refinement::Restore)]));
    let was_dropped = view.journal().contains(&Line::Dropped(point));
    match refinement {
        Refinement::NextRoom => sight.is_some() && view.room() != home && !was_dropped && !was_restored(),
        Refinement::Drop => sight.is_some() && view.room() != home && was_dropped && !was_restored(),
        Refinement::Call => {
            view.leads().any(|lead| lead.point == point && lead.source == Source::Call)
                && view.journal().last().is_some_and(|line| {
                    matches!(*line, Line::Acted(action) if game.dungeon().refinements(action).eq([(point, refinement)]))
                })
        }
        Refinement::Chase => sight.is_some() && view.room() != home,
        Refinement::Talk | Refinement::Gift | Refinement::Loot => {
            view.arrival().is_some_and(|arrival| arrival.point == point && arrival.by == refinement)
        }
        Refinement::Hide => view.room() == home && progress.is_denied(point) && sight.is_none(),
        Refinement::Lock => view.gates(view.room()).any(|(gate, is_open)| gate.to == home && !is_open),
        Refinement::Sleep => progress.is_denied(point) && sight.is_some_and(|sight| !sight.is_ready),
        Refinement::Restore => sight.is_some_and(|sight| sight.is_ready),
    }
}

#[test]
fn all_33_actions_show_in_the_world() {
    let dungeon = open(EMPATH);
    let mut unseen: BTreeSet<&str> = dungeon.story().actions().names().collect();
    assert_eq!(unseen.len(), 33);
    for seed in 0..300 {
        watch(&dungeon, seed, |game| {
            for action in moves(game) {
                if dungeon.refinements(action).all(|(point, refinement)| shows(game, point, refinement)) {
                    unseen.remove(dungeon.story().actions().name(action));
                }
            }
        });
    }
    assert!(unseen.is_empty(), "never seen: {unseen:?}");
}

#[test]
fn every_cause_arrives_before_any_other_plot_point() {
    let (dungeon, mut causes) = (open(EMPATH), 0);
    for seed in 0..60 {
        let mut awaited = None;
        for &event in watch(&dungeon, seed, |_| {}).manager().events() {
            match event {
                Event::Decided(Some(action)) => {
                    if let Effect::Cause(point) = dungeon.story().action(action).effects[0] {
                        awaited = Some(point);
                        causes += 1;
                    }
                }
                Event::Happened(point) => assert_eq!(awaited.take().unwrap_or(point), point, "seed {seed}"),
                _ => {}
            }
        }
    }
    assert!(causes > 60);
}

#[test]
fn no_note_appears_in_a_visited_room_or_vanishes_from_one() {
    let mut notes_away_from_home = 0;
    for (dungeon, seed) in
        (0..150).map(|seed| ([open(EMPATH), generated(seed), keep()][seed as usize % 3].clone(), seed))
    {
        // Each room's notes when the player was last in it, and the room on the first visit to which the player is.
        let (mut remembered, mut is_new_to) = (BTreeMap::<RoomId, BTreeSet<PointId>>::new(), None);
        watch(&dungeon, seed, |game| {
            let (view, story) = (game.view(), dungeon.story());
            let notes = || view.sights().filter(|sight| sight.role == Role::Note);
            let now: BTreeSet<_> = notes().map(|sight| sight.point).collect();
            is_new_to = is_new_to.filter(|&room| room == view.room());
            let Some(before) = remembered.insert(view.room(), now.clone()) else {
                is_new_to = Some(view.room());
                notes_away_from_home += now.iter().filter(|&&note| story.point(note).room != view.room()).count();
                return;
            };
            for note in notes().filter(|note| !before.contains(&note.point)) {
                let fell_from_a_foe = is_new_to.is_some() && view.journal().contains(&Line::Dropped(note.point));
                assert!(note.is_alive || fell_from_a_foe, "seed {seed}: {note:?} came from nowhere");
            }
            assert!(before.difference(&now).all(|&gone| game.manager().progress().has_happened(gone)), "seed {seed}");
        });
    }
    assert!(notes_away_from_home > 50);
}

#[test]
fn a_locked_door_never_cuts_off_an_open_plot_point() {
    let mut moments_with_a_lock = 0;
    // In the last of these a clue lies behind the guard.
    let dungeons = |seed| [open(EMPATH), generated(seed), keep(), open("tests/stories/dungeon.ron")];
    for (dungeon, seed) in (0..40).flat_map(|seed| dungeons(seed).map(|dungeon| (dungeon, seed))) {
        watch(&dungeon, seed, |game| {
            let (story, progress) = (dungeon.story(), game.manager().progress());
            let is_locked_in = |&point: &PointId| dungeon.part(point).role == Role::Boss && progress.is_denied(point);
            let locked: Vec<_> =
                story.points().ids().filter(is_locked_in).map(|boss| progress.room_of(story, boss)).collect();
            moments_with_a_lock += usize::from(!locked.is_empty());
            let onward = |&room: &RoomId| {
                let exits = story.map().exits(room).iter();
                exits.filter(|&&(to, door)| progress.is_usable(door) && !locked.contains(&to)).map(|&(to, _)| to)
            };
            let reached: Vec<_> = pathfinding::prelude::bfs_reach(game.view().room(), onward).collect();
            assert!(!locked.contains(&game.view().room()), "seed {seed}: the player is locked in");
            assert!(
                progress.open_points().all(|point| reached.contains(&progress.room_of(story, point))),
                "seed {seed}"
            );
        });
    }
    assert!(moments_with_a_lock > 100);
}

#[test]
fn the_manager_knows_where_everything_in_sight_is() {
    let dungeon = open(EMPATH);
    for seed in 0..40 {
        watch(&dungeon, seed, |game| {
            let progress = game.manager().progress();
            assert_eq!(progress.room(), game.view().room());
            for lead in game.view().marks() {
                assert_eq!(progress.room_of(dungeon.story(), lead.point), lead.room, "seed {seed}");
            }
        });
    }
}

#[test]
fn a_boss_whose_prize_is_gone_still_gives_something() {
    let dungeon = open(EMPATH);
    let [king, candle] = ["king_dead", "get_candle"].map(|name| dungeon.story().points().find(name).unwrap());
    let mut orders = BTreeSet::new();
    for seed in 0..60 {
        let game = watch(&dungeon, seed, |_| {});
        let told = |line| game.view().journal().iter().position(|&other| other == line);
        let Some(death) = told(Line::Happened(king)) else { continue };
        let was_gone = told(Line::Happened(candle)) < Some(death);
        assert_eq!(told(Line::Consolation(king)).is_some(), was_gone, "seed {seed}");
        orders.insert(was_gone);
    }
    assert_eq!(orders.len(), 2);
}

#[test]
fn every_bot_finishes_any_story_managed_or_not() {
    let stories = ["corridor", "dungeon", "edges", "small9", "small12", "medium29"];
    let others = stories.map(|name| open(&format!("tests/stories/{name}.ron")));
    for dungeon in [open(EMPATH), generated(1), generated(2), keep()].iter().chain(&others) {
        for seed in 0..12 {
            let (meddled, bot) = meddled(dungeon, seed);
            for mut game in [meddled, Game::new(dungeon.clone(), manager(dungeon, Unmanaged), seed)] {
                bot.clone().play(&mut game);
                let outcome = game.outcome();
                assert!(matches!(outcome, Some(Outcome::Ending(_))), "{} {seed}: {outcome:?}", dungeon.story().name());
            }
        }
    }
}

#[test]
fn a_player_who_drops_into_a_pit_is_told_that_the_game_is_over() {
    let map = r#"Map(start: "top", rooms: [(id: "top", at: (0, 0)), (id: "pit", at: (0, 1)), (id: "out", at: (1, 0))],
        doors: [("top", "out")], one_way: [("top", "pit")])"#;
    let story = r#"Story(name: "Pit", map: "map.ron", plot_points: [(id: "leave", room: "out", ending: true)], actions: [],
        evaluation: (motivation: 1.0, thought_flow: 1.0, density: 1.0, manipulation: 1.0, pace: (1, 3)))"#;
    let sources = Memory::default().with("story.ron", story).with("map.ron", map);
    let dungeon = Arc::new(Dungeon::load("story.ron", &sources).unwrap());
    let games: Vec<_> = (0..12).map(|seed| watch(&dungeon, seed, |_| {})).collect();
    let is_in_the_pit = |game: &Game| game.view().room().index() == 1;
    assert!(games.iter().any(is_in_the_pit));
    assert!(games.iter().all(|game| (game.outcome() == Some(Outcome::Stranded)) == is_in_the_pit(game)));
}

fn through_json(log: &Log) -> Log {
    Log::from_json(&serde_json::to_vec(log).unwrap()).unwrap()
}

#[test]
fn a_resumed_game_and_a_replayed_one_are_the_same_game() {
    let dungeon = open(EMPATH);
    for seed in 0..12 {
        let (mut game, mut bot) = meddled(&dungeon, seed);
        for _ in 0..60 * seed {
            game.decide();
            game.step(bot.input(game.view()));
        }
        let mut resumed =
            Game::resume(dungeon.clone(), manager(&dungeon, RandomMoves), &through_json(&game.log())).unwrap();
        bot.clone().play(&mut resumed);
        bot.play(&mut game);
        assert_eq!(resumed.log(), game.log());

        let log = through_json(&game.log());
        let (mut replay, mut replayed) = Replay::start(dungeon.clone(), manager(&dungeon, Unmanaged), &log).unwrap();
        while replay.step(&mut replayed) {}
        for copy in [&resumed, &replayed] {
            assert_eq!((copy.view().hero(), copy.view().journal()), (game.view().hero(), game.view().journal()));
            assert_eq!(copy.manager().score(), game.manager().score());
        }
    }
}

#[test]
fn a_save_and_a_log_of_format_1_still_play() {
    let dungeon = open(EMPATH);
    let resume = |json: &str| {
        let log = Log::from_json(json.as_bytes()).unwrap();
        Game::resume(dungeon.clone(), manager(&dungeon, Unmanaged), &log).unwrap()
    };
    let mut saved = resume(SAVE);
    assert_eq!(dungeon.story().map().rooms().name(saved.view().room()), "c1");
    assert_eq!(resume(&format!("\u{feff}{SAVE}\r\n")).log(), saved.log());
    Bot::new(BotKind::Explorer, 0).play(&mut saved);
    let logged = resume(LOG);
    assert_eq!(saved.outcome(), logged.outcome());
    assert_eq!((logged.view().hero().gold, logged.view().hero().kills), (29, 26));
}

#[test]
fn a_call_can_be_followed_from_door_to_door() {
    let (dungeon, mut echoes) = (open(EMPATH), 0);
    for seed in 0..40 {
        watch(&dungeon, seed, |game| {
            let Some((caller, gate)) = game.view().echo() else { return };
            let (story, progress) = (dungeon.story(), game.manager().progress());
            let was_hinted = |action| dungeon.refinements(action).eq([(caller, Refinement::Call)]);
            assert!(moves(game).any(was_hinted) && progress.is_open(caller), "seed {seed}");
            let distances = story.map().distances(progress.room_of(story, caller));
            assert!(distances[gate.to.index()] < distances[game.view().room().index()], "seed {seed}");
            echoes += 1;
        });
    }
    assert!(echoes > 50);
}

#[test]
fn a_log_outlives_new_words_but_not_a_new_layout() {
    let log = watch(&open(EMPATH), 1, |_| {}).log();
    let resume = |dungeon: Arc<Dungeon>| Game::resume(dungeon.clone(), manager(&dungeon, Unmanaged), &log).err();
    let reworded = empath_from(&STORY.replace("wizard", "witch"), &GAME.replace("wizard", "witch"));
    assert_eq!(resume(Dungeon::load(EMPATH, &reworded).unwrap().into()), None);
    assert_eq!(resume(generated(1)), Some(LogError::Diverged));
    assert_eq!(Log::from_json(br#"{"version": 2}"#), Err(LogError::Version(2)));
}

#[test]
fn faults_in_the_game_file_are_located() {
    for (good, bad, message) in [
        (r#"id: "get_key""#, r#"id: "get_kye""#, r#"did you mean "get_key""#),
        (r#"id: "get_key""#, r#"id: "get_candle""#, "described twice"),
        ("role: Stairs", "role: Stair", r#"did you mean "Stairs""#),
        ("refinement: Sleep", "refinement: Lock", r#"Lock cannot deny "get_talisman""#),
        (r#"glyph: "K""#, r#"glyph: "\u{1b}""#, "one ASCII letter"),
        ("health: 14", "health: 0", "from 1 to 99"),
    ] {
        let faults = Dungeon::load(EMPATH, &empath_from(STORY, &GAME.replace(good, bad))).unwrap_err().0;
        let line = 1 + GAME.lines().position(|line| line.contains(good)).unwrap();
        assert!(faults.iter().any(|fault| fault.line == line && fault.message.contains(message)), "{faults:?}");
    }
}

#[test]
fn an_author_cannot_command_the_terminal() {
    let sources =
        empath_from(&STORY.replace("text: \"", "text: \"\\u{1b}[2J"), &GAME.replace("name: \"", "name: \"\\u{7}"));
    let dungeon = Arc::new(Dungeon::load(EMPATH, &sources).unwrap());
    let game = watch(&dungeon, 2, |_| {});
    let lines = game.view().journal().iter().map(|line| line.words(&dungeon));
    let all: String = lines.chain(moves(&game).map(|action| dungeon.account_of(action))).collect();
    assert!(all.contains("[2J") && !all.contains(char::is_control));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_mangled_game_file_is_refused_or_plays(start in 0..GAME.len(), length in 0..200_usize, junk in r#"[(),:"\[\]a-z0-9 ]{0,3}"#) {
        let mut mangled = GAME.to_owned();
        mangled.replace_range(start..GAME.len().min(start + length), &junk);
        match Dungeon::load(EMPATH, &empath_from(STORY, &mangled)) {
            Ok(dungeon) => _ = watch(&dungeon.into(), 2, |_| {}),
            Err(faults) => prop_assert!(faults.has_errors()),
        }
    }

    #[test]
    fn a_mangled_log_is_refused_or_plays(start in 0..LOG.len(), length in 0..40_usize, junk in r#"[nesw0-9,]{0,3}"#) {
        let (mut mangled, dungeon) = (LOG.to_owned(), open(EMPATH));
        mangled.replace_range(start..LOG.len().min(start + length), &junk);
        let resume = |log| Game::resume(dungeon.clone(), manager(&dungeon, Unmanaged), &log);
        if let Ok(mut game) = Log::from_json(mangled.as_bytes()).and_then(resume) {
            Bot::new(BotKind::Explorer, 0).play(&mut game);
            prop_assert!(matches!(game.outcome(), Some(Outcome::Ending(_))));
        }
    }

    #[test]
    fn any_plot_point_can_play_any_role(roles in prop::collection::vec(0..5_usize, 10), seed in 0..1000_u64) {
        let empath = open(EMPATH);
        let cast = empath.story().points().names().zip(roles).map(|(id, role)| {
            format!("(id: {id:?}, role: {}),", ["Note", "Item", "Boss", "Prisoner", "Stairs"][role])
        });
        let game_file = format!("Dungeon(plot_points: [{}])", cast.collect::<String>());
        let game = watch(&Dungeon::load(EMPATH, &empath_from(STORY, &game_file)).unwrap().into(), seed, |_| {});
        prop_assert!(matches!(game.outcome(), Some(Outcome::Ending(_))));
    }
}
