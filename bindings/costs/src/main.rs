//! Times turns through the Rust interfaces. `table.py` says how a driver is spoken to.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use storyhelm::content::Disk;
use storyhelm::session::Options;
use storyhelm::{Budget, Session};
use storyhelm_bevy::{FrameBudget, Storyhelm, StoryhelmPlugin, Tell};

const SCORE: &str = "{\"op\":\"score\"}\n";

/// Plays this many playthroughs, and gives the reply to `score`.
type Play = Box<dyn FnMut(u64) -> Result<Value>>;

fn direct(mut session: Session, work: Budget, points: &[String]) -> Result<Play> {
    let story = session.manager()?.story().clone();
    let points = points.iter().map(|name| story.points().find(name)).collect::<Result<Vec<_>, _>>()?;
    Ok(Box::new(move |count| {
        let manager = session.manager()?;
        for _ in 0..count {
            manager.restart(0);
            for &point in &points {
                std::hint::black_box((manager.think(work), manager.commit(), manager.report(point)));
            }
        }
        Ok(session.request(SCORE.as_bytes()))
    }))
}

fn by_requests(points: &[String], mut ask: impl FnMut(&str) -> Result<String> + 'static) -> Play {
    let turns =
        points.iter().flat_map(|point| [json!({ "op": "decide" }), json!({ "op": "happened", "plot_point": point })]);
    let requests: Vec<_> =
        [json!({ "op": "reset", "seed": 0 })].into_iter().chain(turns).map(|it| format!("{it}\n")).collect();
    Box::new(move |count| {
        (0..count).flat_map(|_| &requests).try_for_each(|request| ask(request).map(drop))?;
        Ok(serde_json::from_str(&ask(SCORE)?)?)
    })
}

fn served(path: &str, options: &Options, work: u64, points: &[String]) -> Result<Play> {
    let mut command = Command::new(std::env::current_exe()?.with_file_name("storyhelm"));
    command.args(["serve", path, "--strategy", &options.strategy.to_string(), "--budget-work", &work.to_string()]);
    let server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (Some(mut requests), Some(mut replies)) = (server.stdin, server.stdout.map(BufReader::new)) else {
        bail!("no pipes")
    };
    Ok(by_requests(points, move |request| {
        let mut reply = String::new();
        requests.write_all(request.as_bytes())?;
        replies.read_line(&mut reply)?;
        Ok(reply)
    }))
}

/// A frame for each turn.
fn in_bevy(session: Session, each_frame: Budget, points: &[String]) -> Play {
    let mut app = bevy_app::App::new();
    app.add_plugins(StoryhelmPlugin).insert_resource(Storyhelm::new(session));
    app.insert_resource(FrameBudget { each_frame, most_frames: 1 });
    let reset = Tell::Request(json!({ "op": "reset", "seed": 0 }));
    let told: Vec<_> = [reset].into_iter().chain(points.iter().cloned().map(Tell::Happened)).collect();
    Box::new(move |count| {
        for tell in (0..count).flat_map(|_| &told) {
            app.world_mut().write_message(tell.clone());
            app.update();
        }
        Ok(app.world_mut().resource_mut::<Storyhelm>().session.request(SCORE.as_bytes()))
    })
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [form, path, options, work, points @ ..] = &arguments[..] else { bail!("see table.py for the arguments") };
    let (options, work) = (Options::from_json(options)?, work.parse()?);
    let mut session = Session::open(path, Disk, &options)?;
    let mut play = match form.as_str() {
        "direct" => direct(session, Budget::Work(work), points)?,
        "text" => by_requests(points, move |request| Ok(serde_json::to_string(&session.request(request.as_bytes()))?)),
        "serve" => served(path, &options, work, points)?,
        "bevy" => in_bevy(session, Budget::Work(work), points),
        _ => bail!("unknown form {form}"),
    };
    for count in std::io::stdin().lines() {
        let (count, start) = (count?.parse()?, Instant::now());
        let score = play(count)?;
        println!("{} {score}", start.elapsed().as_nanos());
    }
    Ok(())
}
