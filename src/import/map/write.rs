//! The map file, laid out for a person to read and edit.

use std::path::Path;

use super::rooms::{Door, Plan};
use crate::content::printable;

pub(super) fn map_file(plan: &Plan, origin: &Path) -> String {
    let name = |room: usize| ron::to_string(&plan.rooms[room].name).expect("text always serialises");
    let room = |(room, (x, y)): (usize, &(i32, i32))| format!("        (id: {}, at: ({x}, {y})),", name(room));
    let door = |door: &Door| {
        let lock = door.lock.as_ref().map(|lock| format!(" // {}", printable(lock))).unwrap_or_default();
        format!("        ({}, {}),{lock}", name(door.from), name(door.to))
    };
    let list = |field: &str, items: Vec<String>| match &items[..] {
        [] => format!("    {field}: [],"),
        _ => format!("    {field}: [\n{}\n    ],", items.join("\n")),
    };
    let doors = |one_way: bool| plan.doors.iter().filter(|door| door.one_way == one_way).map(door).collect::<Vec<_>>();

    let file = origin.file_name().unwrap_or(origin.as_os_str()).to_string_lossy();
    let mut comments = vec![format!("Imported from {file} by `storyhelm import map`.")];
    if plan.doors.iter().any(|door| door.lock.is_some()) {
        comments
            .push("A comment after a door is what the editor says of its lock; a story's `locks` can lock it.".into());
    }
    comments.extend(
        plan.walled_off.iter().map(|[one, other]| format!("{one} and {other} touch, but no way leads across.")),
    );
    comments.extend(plan.left_out.iter().map(|room| format!("{room} is left out: no way leads there from the start.")));

    let mut lines: Vec<_> = comments.iter().map(|comment| format!("// {}", printable(comment))).collect();
    lines.extend([
        "Map(".to_owned(),
        format!("    start: {},", name(plan.start)),
        list("rooms", plan.positions.iter().enumerate().map(room).collect()),
        list("doors", doors(false)),
    ]);
    lines.extend(Some(doors(true)).filter(|one_way| !one_way.is_empty()).map(|one_way| list("one_way", one_way)));
    lines.join("\n") + "\n)\n"
}
