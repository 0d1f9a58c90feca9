//! Generated adventures of any size, for tests and the benchmark.

use rand::RngExt;
use storyhelm::random::stream;

pub const STYLES: [&str; 5] = ["fighter", "method_actor", "storyteller", "tactician", "power_gamer"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Nearly every encounter can be cast.
    Open,
    /// Only the worst fit can be cast. The others each fail at their last role.
    Blocked,
    /// The same, but each role has candidates, and they fail because no two of those are kin.
    Tangled,
}

impl Shape {
    pub const ALL: [Self; 3] = [Self::Open, Self::Blocked, Self::Tangled];
}

/// One phase. Each encounter has three branches and three roles, with thresholds of its own.
pub fn adventure(characters: usize, encounters: usize, shape: Shape) -> String {
    let mut random = stream(1, 0);
    let mut between = |low: f64, high: f64| low + (high - low) * random.random::<f64>();
    let person = |n: usize| {
        format!(
            "(id: \"c{n}\", affinity: {:.4}, met: {}, traits: [\"t{}\"]),\n",
            between(-0.9, 0.9),
            n.is_multiple_of(7),
            n % 8
        )
    };
    let people: String = (0..characters).map(person).collect();
    let kin: String = (8..characters).map(|n| format!("\"kin(c{n}, c{})\",", n - 8)).collect();
    let encounter = |n: usize| {
        let is_spare = shape != Shape::Open && n + 1 == encounters;
        let last = match shape {
            Shape::Blocked if !is_spare => format!("affinity(c) > {:.4}", between(0.91, 1.0)),
            Shape::Tangled if !is_spare => format!("t{}(c) and kin(a, c)", (n + 1) % 8),
            _ => format!("not t{}(c)", n % 8),
        };
        let (friend, foe) = (between(-0.5, 0.5), between(-0.5, 0.5));
        let when = format!("affinity(a) > {friend:.4} and t{}(a) and affinity(b) < {foe:.4} and {last}", n % 8);
        let branch = |key| {
            let suits = STYLES.map(|style| format!("{style:?}: {:.3}", if is_spare { 0.0 } else { between(0.1, 1.0) }));
            format!(
                r#"(id: "{key}", suits: {{{}}}, affinity: {{"a": 0.1}}, summaries: {{"a": "I recall {{b}}."}}),"#,
                suits.join(", ")
            )
        };
        let branches = ["x", "y", "z"].map(branch).concat();
        format!(
            "(id: \"e{n}\", roles: [\"a\", \"b\", \"c\"], when: {when:?}, lines: [(\"a\", \"Mind {{b}}.\")], branches: [{branches}]),\n"
        )
    };
    format!(
        r#"Adventure(traits: {:?}, statuses: [(id: "kin", mutual: true)], characters: [{people}], facts: [{kin}],
        phases: [(id: "p", encounters: [{}])], endings: [(id: "end")])"#,
        (0..8).map(|n| format!("t{n}")).collect::<Vec<_>>(),
        (0..encounters).map(encounter).collect::<String>(),
    )
}
