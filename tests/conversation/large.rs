//! A generated scene of any size, for the tests and the benchmark.

use std::fmt::Write;

use rand::RngExt;
use storyhelm::content::Memory;
use storyhelm::random::stream;

const LINES_A_TOPIC: usize = 50;
const STAGES: [&str; 10] = [
    "Orientation",
    "Complication",
    "Complication",
    "Complication",
    "Complication",
    "Complication",
    "Climax",
    "Climax",
    "Denouement",
    "Coda",
];

/// `large.tsv` and its settings. Topics open by tangents, or if `all_open`, are all open from the start and never stale.
pub fn files(lines: usize, actors: u32, all_open: bool) -> Memory {
    let (topics, mut random) = (lines.div_ceil(LINES_A_TOPIC), stream(1, 0));
    let mut sheet = "Topic\tStage\tActor\tComplexity\tText\tTurn\tTangents\tAnger\tRespect\tFear\n".to_owned();
    for line in 0..lines {
        let (topic, place) = (line / LINES_A_TOPIC, line % LINES_A_TOPIC);
        let mut below = |limit: u32| random.random_range(0..limit);
        let (stage, actor, complexity) = (STAGES[place / 5], below(actors), 5 + place.min(80 - place) / 2);
        let (words, turn) =
            ("and so on ".repeat(1 + below(8) as usize), ["Give", "Keep", "Want", "", "", ""][below(6) as usize]);
        let tangent = if below(5) == 0 { format!("T{}", below(topics as u32)) } else { String::new() };
        let [anger, respect, fear] = [(); 3].map(|()| below(3));
        writeln!(
            sheet,
            "T{topic}\t{stage}\tA{actor}\t{complexity}\t{line} {words}\t{turn}\t{tangent}\t{anger}\t{respect}\t{fear}"
        )
        .unwrap();
    }
    let parents: String = (1..topics).map(|topic| format!("T{topic},T{}\n", (topic - 1) / 8)).collect();
    let opening: Vec<_> = (0..if all_open { topics } else { 3 }).map(|topic| format!("T{topic}")).collect();
    let stale_after = if all_open { 1_000_000 } else { 10 };
    Memory::default().with("large.tsv", sheet).with("topics.csv", format!("Topic,Parent\nT0,\n{parents}")).with(
        "large.ron",
        format!(r#"Conversation(topics: "topics.csv", opening: {opening:?}, stale_after: {stale_after})"#),
    )
}
