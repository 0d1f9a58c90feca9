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

#[cfg(not(target_family = "wasm"))]
impl Budget {
    /// A time limit by the system's clock.
    pub fn micros(micros: u64) -> Self {
        static START: std::sync::LazyLock<std::time::Instant> = std::sync::LazyLock::new(std::time::Instant::now);
        Self::Time(Duration::from_micros(micros), || START.elapsed())
    }
}

/// Counts work against a [`Budget`].
#[derive(Debug)]
pub struct Meter {
    spent: u64,
    most_work: u64,
    deadline: Option<(Duration, Clock)>,
}

impl Meter {
    /// Starts the budget now.
    pub fn new(budget: Budget) -> Self {
        let (most_work, deadline) = match budget {
            Budget::Unlimited => (u64::MAX, None),
            Budget::Work(work) => (work, None),
            Budget::Time(limit, clock) => (u64::MAX, Some((clock().saturating_add(limit), clock))),
        };
        Self { spent: 0, most_work, deadline }
    }

    /// Records that one position was examined.
    #[inline]
    pub fn count(&mut self) {
        self.spent += 1;
    }

    /// Whether thinking must stop.
    #[inline]
    pub fn is_out(&self) -> bool {
        self.spent >= self.most_work || self.deadline.is_some_and(|(deadline, clock)| clock() >= deadline)
    }

    /// Positions examined so far.
    pub fn spent(&self) -> u64 {
        self.spent
    }
}
