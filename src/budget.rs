//! How much thinking a call may do.

use std::time::Duration;

/// Reads the time since any fixed moment.
pub type Clock = fn() -> Duration;

/// A limit on one call that thinks.
#[derive(Clone, Copy, Debug)]
pub enum Budget {
    /// Until the answer is settled.
    Unlimited,
    /// This many positions examined. With the same seed it replays exactly, on any machine.
    Work(u64),
    /// This long by the given clock. It does not replay exactly.
    Time(Duration, Clock),
}

/// The system's clock, which WebAssembly lacks.
pub const SYSTEM_CLOCK: Option<Clock> = if cfg!(target_family = "wasm") { None } else { Some(system_time) };

fn system_time() -> Duration {
    static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed()
}

#[cfg(not(target_family = "wasm"))]
impl Budget {
    /// A time limit by the system's clock.
    pub fn micros(micros: u64) -> Self {
        Self::Time(Duration::from_micros(micros), system_time)
    }
}

/// Counts work against a [`Budget`].
#[derive(Debug)]
pub struct Meter {
    spent: u64,
    most_work: u64,
    deadline: Option<(Duration, Clock)>,
    /// When the clock was last read.
    last_look: Duration,
}

impl Meter {
    /// Starts the budget now.
    pub fn new(budget: Budget) -> Self {
        let last_look = if let Budget::Time(_, clock) = budget { clock() } else { Duration::ZERO };
        let (most_work, deadline) = match budget {
            Budget::Unlimited => (u64::MAX, None),
            Budget::Work(work) => (work, None),
            Budget::Time(limit, clock) => (u64::MAX, Some((last_look.saturating_add(limit), clock))),
        };
        Self { spent: 0, most_work, deadline, last_look }
    }

    /// Records that one position was examined.
    #[inline]
    pub fn count(&mut self) {
        self.spent += 1;
    }

    /// Whether thinking must stop: with a time limit, if another step as long as the last would pass it.
    #[inline]
    pub fn is_out(&mut self) -> bool {
        self.spent >= self.most_work
            || self.deadline.is_some_and(|(deadline, clock)| {
                let now = clock();
                now + now.saturating_sub(std::mem::replace(&mut self.last_look, now)) >= deadline
            })
    }

    /// The time until the limit, if it is one of time.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|(deadline, clock)| deadline.saturating_sub(clock()))
    }

    /// Whether the budget can run out.
    pub fn is_limited(&self) -> bool {
        self.most_work < u64::MAX || self.deadline.is_some()
    }

    /// Positions examined so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }
}
