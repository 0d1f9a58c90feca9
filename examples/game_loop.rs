//! A server at 60 Hz with 1,000 playthroughs of one story, and 1 ms a frame for all of their managers together.
//!
//! `cargo run --release --example game_loop [STORY [SECONDS]]`
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rand::RngExt;
use storyhelm::drama::SimulatedPlayer;
use storyhelm::{Budget, Manager, Story};

const PLAYTHROUGHS: u64 = 1000;
const FRAME: Duration = Duration::from_micros(16_667);
const SHARE_OF_FRAME: Duration = Duration::from_millis(1);
/// A decision gets this many slices of thought, each in a different frame, before it is put in force.
const SLICES: u32 = 2;
const SLICE: Duration = Duration::from_micros(40);
/// Each player finds a plot point about every three seconds.
const CHANCE_OF_A_PLOT_POINT: f64 = 1.0 / 180.0;

struct Table {
    manager: Manager,
    player: SimulatedPlayer,
    slices_left: u32,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let story = Story::open(arguments.next().unwrap_or("domains/lighthouse.ron".into()))?;
    let frames = arguments.next().map_or(Ok(10), |seconds| seconds.parse::<usize>())?.max(1) * 60;

    // Prepared once. Each clone shares the story and the policy.
    let prepared = Manager::new(story);
    let seat = |run| {
        let mut table = Table {
            manager: prepared.clone(),
            player: SimulatedPlayer::new(prepared.story().player().model(prepared.story())),
            slices_left: 0,
        };
        table.player.begin(&mut table.manager, 0, run);
        // The first decision also sets up the manager's scratch memory, so it belongs on the loading screen.
        table.manager.decide();
        table
    };
    let mut tables: Vec<Table> = (0..PLAYTHROUGHS).map(seat).collect();

    let (mut waiting, mut random) = (VecDeque::with_capacity(tables.len()), storyhelm::random::stream(0, 0));
    let (mut spent, mut decisions) = (Vec::with_capacity(frames), 0);
    for _ in 0..frames {
        let frame_began = Instant::now();
        for (index, table) in tables.iter_mut().enumerate() {
            if table.slices_left == 0 && random.random_bool(CHANCE_OF_A_PLOT_POINT) {
                if table.player.step(&mut table.manager).is_none() {
                    table.manager.reset();
                }
                table.slices_left = SLICES;
                waiting.push_back(index);
            }
        }

        let thinking_began = Instant::now();
        for _ in 0..waiting.len() {
            let has_time = thinking_began.elapsed() + 2 * SLICE < SHARE_OF_FRAME;
            let Some(index) = waiting.pop_front_if(|_| has_time) else { break };
            let table = &mut tables[index];
            let verdict = table.manager.think(Budget::micros(SLICE.as_micros() as u64));
            table.slices_left = if verdict.settled { 0 } else { table.slices_left - 1 };
            if table.slices_left == 0 {
                table.manager.commit(); // a real game carries out the action that this returns
                decisions += 1;
            } else {
                waiting.push_back(index);
            }
        }
        spent.push(thinking_began.elapsed());
        std::thread::sleep(FRAME.saturating_sub(frame_began.elapsed()));
    }

    spent.sort();
    println!(
        "{decisions} decisions for {PLAYTHROUGHS} playthroughs in {frames} frames, with {} still waiting",
        waiting.len()
    );
    println!("thinking a frame: median {:.0?}, 99th percentile {:.0?}", spent[frames / 2], spent[frames * 99 / 100]);
    Ok(())
}
