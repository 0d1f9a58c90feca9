//! A file of protocol requests, carried out as time passes.

use std::collections::VecDeque;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::conversation::{Director, Happening};
use crate::session::conversation::{Request, duration};

pub struct Replay {
    requests: VecDeque<Request>,
    /// What is left of the tick in hand.
    waiting: Duration,
}

impl Replay {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        let text = encoding_rs::UTF_8.decode(bytes).0;
        let requests = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>();
        Ok(Self { requests: requests.context("this is not a replay from `playtest --logs`")?, waiting: Duration::ZERO })
    }

    pub fn is_done(&self) -> bool {
        self.requests.is_empty() && self.waiting.is_zero()
    }

    pub fn play(&mut self, director: &mut Director, mut time: Duration, happenings: &mut Vec<Happening>) -> Result<()> {
        loop {
            let step = time.min(self.waiting);
            (time, self.waiting) = (time - step, self.waiting - step);
            happenings.extend(director.tick(step));
            let Some(request) = self.requests.pop_front_if(|_| self.waiting.is_zero()) else { return Ok(()) };
            match request {
                Request::Tick { ms } => self.waiting = duration(ms).map_err(anyhow::Error::msg)?,
                Request::Reset { seed } => director.reset(seed),
                Request::Pass {} => director.conversation_mut().pass(),
                Request::Say { line } => {
                    let line = director.conversation().scene().lines().find(&line)?;
                    director.conversation_mut().say(line)?;
                }
                _ => bail!("a replay holds only reset, tick, say and pass"),
            }
        }
    }
}
