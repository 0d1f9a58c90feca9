//! A conversation's frames, each beside a baseline in the same run, and then its slowest frames.
//!
//! The baseline ranks every actor's thoughts in every frame, as a system that polls must.

#[path = "../tests/conversation/large.rs"]
mod large;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BatchSize, Criterion, criterion_group};
use storyhelm::Session;
use storyhelm::conversation::{Conversation, Director, Scene};
use storyhelm::lab::conversation::{Manner, Run};

const FRAME: Duration = Duration::from_nanos(16_666_667);
const QUARTER_HOUR: Duration = Duration::from_secs(900);
const FRAMES: usize = 900 * 60;

/// With nobody as the player, so that every actor thinks.
fn conversations() -> Vec<(&'static str, Conversation)> {
    let large = |lines, all_open| Scene::load("large.tsv", &large::files(lines, 8, all_open)).unwrap().0;
    let scenes = [
        ("bundled", Scene::open("domains/conversation.tsv").unwrap()),
        ("10,000 lines", large(10_000, false)),
        ("10,000 lines, all open", large(10_000, true)),
        ("100,000 lines", large(100_000, false)),
    ];
    let start = |(name, scene)| {
        let mut conversation = Conversation::new(scene, 0);
        conversation.set_player(None);
        (name, conversation)
    };
    scenes.into_iter().map(start).collect()
}

fn quarter_hours(criterion: &mut Criterion) {
    for (name, fresh) in conversations() {
        let mut group = criterion.benchmark_group(format!("15 minutes/{name}"));
        let mut bench = |name: &str, play: &dyn Fn(&mut Conversation)| {
            group.bench_function(name, |it| it.iter_batched_ref(|| fresh.clone(), play, BatchSize::LargeInput));
        };
        bench("one tick", &|conversation| _ = black_box(conversation.tick(QUARTER_HOUR).count()));
        bench("60 Hz", &|conversation| (0..FRAMES).for_each(|_| _ = black_box(conversation.tick(FRAME).count())));
        bench("baseline: polling at 60 Hz", &|conversation| {
            let (actors, mut offers) = (conversation.scene().actors().ids(), Vec::new());
            for _ in 0..FRAMES {
                conversation.tick(FRAME);
                actors.clone().for_each(|actor| conversation.offers(actor, black_box(&mut offers)));
            }
        });
    }
}

fn interfaces(criterion: &mut Criterion) {
    let mut director = Director::new(Conversation::new(Scene::open("domains/conversation.tsv").unwrap(), 0));
    criterion.bench_function("polite player, directed", |it| it.iter(|| Run::play(&mut director, Manner::Polite, 0)));
    for (name, mut conversation) in conversations() {
        conversation.set_player(conversation.scene().player());
        let mut session = Session::new(Director::with(conversation, None).unwrap());
        session.request(br#"{"op":"tick","ms":120000}"#);
        let mut group = criterion.benchmark_group(format!("session/{name}"));
        for (op, request) in
            [("tick", r#"{"op":"tick","ms":0}"#), ("look", r#"{"op":"look"}"#), ("save", r#"{"op":"save"}"#)]
        {
            group.bench_function(op, |it| it.iter(|| session.request(request.as_bytes()).to_string()));
        }
    }
    for lines in [10_000, 100_000] {
        let files = large::files(lines, 8, false);
        criterion.bench_function(&format!("load/{lines} lines"), |it| it.iter(|| Scene::load("large.tsv", &files)));
    }
}

/// A conversation replays exactly, so each frame's least time over a few replays is its time without interference.
fn slowest_frames() {
    for (name, fresh) in conversations() {
        let mut times = vec![Duration::MAX; FRAMES];
        for _ in 0..5 {
            let mut conversation = fresh.clone();
            for time in &mut times {
                let start = Instant::now();
                black_box(conversation.tick(FRAME).count());
                *time = start.elapsed().min(*time);
            }
        }
        times.sort_unstable();
        println!("frames/{name}: 99th percentile {:?}, slowest {:?}", times[FRAMES * 99 / 100], times[FRAMES - 1]);
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = quarter_hours, interfaces
}

fn main() {
    benches();
    slowest_frames();
}
