//! Long work that leaves Python free, and stops on Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use pyo3::prelude::*;
use storyhelm::session::Notice;

use crate::errors::refused;

const BETWEEN_LOOKS: Duration = Duration::from_millis(50);

/// Python sees signals only on its main thread, so the work goes to others: `threads` of them, or one for each core.
/// On an interrupt they are told to stop, and are not waited for. The pool is the work's own, so that none is inherited
/// through a fork, and work that is slow to stop holds up no later call.
pub fn interruptibly<T: Send + 'static>(
    py: Python,
    threads: Option<usize>,
    work: impl FnOnce(&AtomicBool) -> T + Send + 'static,
) -> PyResult<T> {
    let (stop, (send, outcome)) = (Arc::new(AtomicBool::new(false)), channel());
    let (told, outcome) = (stop.clone(), Mutex::new(outcome));
    // With no handler, a panic in the pool would abort the process.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).panic_handler(drop);
    pool.build().map_err(refused)?.spawn(move || drop(send.send(work(&told))));
    loop {
        match py.detach(|| outcome.lock().expect("only this thread waits").recv_timeout(BETWEEN_LOOKS)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Disconnected) => return Err(refused("a fault in Storyhelm stopped the work")),
            Err(RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| stop.store(true, Ordering::Relaxed))?
            }
        }
    }
}

/// Abandons training once nobody is waiting for it. Unlike a panic, this prints nothing.
pub fn unless_stopped(stop: &AtomicBool) -> impl FnMut(Notice) {
    |_| {
        if stop.load(Ordering::Relaxed) {
            std::panic::resume_unwind(Box::new(()));
        }
    }
}
