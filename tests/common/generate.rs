//! Small random stories that use every part of the model.

use std::sync::Arc;

use rand::RngExt;
use storyhelm::Story;
use storyhelm::random::stream;

/// The first story from `seed` on that loads. With `beyond_core` it may have branches, barriers and compound actions.
pub fn random_story(seed: u64, beyond_core: bool) -> Arc<Story> {
    let attempt = |attempt| {
        let (story, map) = texts(seed, attempt, beyond_core);
        super::check(story, map).ok()
    };
    Arc::new((0..200).find_map(attempt).expect("most generated stories load").0)
}

pub fn texts(seed: u64, attempt: u64, beyond_core: bool) -> (String, String) {
    let mut random = stream(seed, attempt);
    let mut below = |limit: usize| random.random_range(0..limit as u32) as usize;
    let (rooms, count) = (2 + below(5), 3 + below(4));
    let (mut doors, mut one_way, mut locks) = (String::new(), String::new(), String::new());
    for room in 1..rooms {
        let door = format!("(\"r{}\", \"r{room}\")", below(room));
        *(if beyond_core && below(6) == 0 { &mut one_way } else { &mut doors }) += &format!("{door}, ");
        if beyond_core && below(5) == 0 {
            locks += &format!("(door: {door}, open_when: \"{}p{}\"), ", ["", "", "not "][below(3)], below(count - 1));
        }
    }
    if rooms > 3 && below(2) == 0 {
        doors += &format!("(\"r{}\", \"r1\")", rooms - 1);
    }
    let room_list: String =
        (0..rooms).map(|room| format!("(id: \"r{room}\", at: ({}, {})), ", room % 3, room / 3)).collect();
    let map = format!("Map(start: \"r0\", rooms: [{room_list}], doors: [{doors}], one_way: [{one_way}])");

    let (mut points, mut actions) = (String::new(), String::new());
    for point in 0..count {
        points += &format!(
            "(id: \"p{point}\", room: \"r{}\", thought: \"t{}\", tension: 0.{}",
            below(rooms),
            below(2),
            below(10)
        );
        let fields = ["requires", "requires_any", "unlocked_by", "motivated_by", "sets_up", "excludes"];
        for field in &fields[..if beyond_core { 6 } else { 5 }] {
            if point > 0 && below(4) == 0 {
                points += &format!(", {field}: [\"p{}\"]", below(point));
            }
        }
        if beyond_core && point > 1 && below(5) == 0 {
            points += &format!(", when: \"p{} or not p{}\"", below(point), below(point));
        }
        points +=
            &format!(", optional: {}, ending: {}),\n", below(6) == 0, point == count - 1 || point > 1 && below(6) == 0);
        let effects = [
            format!("Hint(\"p{point}\", {})", [0.5, 3.0, 10.0][below(3)]),
            format!("Cause(\"p{point}\")"),
            format!("Deny(\"p{point}\")"),
            format!("Reenable(\"p{point}\")"),
        ];
        for (kind, mut effect) in effects.into_iter().enumerate() {
            if beyond_core && point > 0 && below(6) == 0 {
                effect += &format!(", {}(\"p{}\")", ["Deny", "Reenable"][below(2)], below(point));
            }
            let rider = match below(if beyond_core { 8 } else { 1 }) {
                1 => "cooldown: 2, cooldown_group: \"shared\"".to_owned(),
                2 => format!("when: \"not p{}\"", below(count)),
                _ => String::new(),
            };
            if below(2) == 0 {
                actions += &format!(
                    "(id: \"a{point}_{kind}\", effects: [{effect}], manipulation: 0.{}, {rider}),\n",
                    below(6)
                );
            }
        }
    }
    let features = "location_flow: 1, plot_mixing: 0.5, plot_homing: 0.5, choices: 1, tension: 1, tension_curve: [(0, 0.1), (0.8, 1), (1, 0.2)]";
    (
        super::story_text(
            &points,
            &actions,
            if beyond_core && below(2) == 0 { features } else { "" },
            &format!("locks: [{locks}]"),
        ),
        map,
    )
}
