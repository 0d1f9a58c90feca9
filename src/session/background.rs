//! A strategy that is prepared while play goes on.

use std::sync::{Arc, OnceLock};

use super::OpenError;
use crate::budget::{Budget, Meter};
use crate::drama::strategies::{Outlook, Strategy, Turn, Unmanaged, Verdict};

/// Makes no moves until the first new question after its strategy is ready.
#[derive(Clone)]
pub(super) struct Background {
    serving: Box<dyn Strategy>,
    awaited: Option<Arc<OnceLock<Box<dyn Strategy>>>>,
}

impl Background {
    pub fn start(prepare: impl FnOnce() -> Option<Box<dyn Strategy>> + Send + 'static) -> Result<Self, OpenError> {
        let awaited = Arc::new(OnceLock::new());
        let ready = awaited.clone();
        std::thread::Builder::new()
            .spawn(move || prepare().map(|strategy| ready.set(strategy)))
            .map_err(|error| OpenError::Options(format!("cannot prepare in the background: {error}")))?;
        Ok(Self { serving: Box::new(Unmanaged), awaited: Some(awaited) })
    }
}

impl Strategy for Background {
    fn name(&self) -> String {
        self.serving.name()
    }

    fn think(&mut self, turn: &mut Turn, meter: &mut Meter) -> Verdict {
        self.serving.think(turn, meter)
    }

    fn forget(&mut self) {
        if let Some(ready) = self.awaited.as_ref().and_then(|awaited| awaited.get()) {
            (self.serving, self.awaited) = (ready.clone(), None);
        }
        self.serving.forget();
    }

    fn usual_budget(&self) -> Budget {
        match &self.awaited {
            // The strategy may arrive between this call and the thinking, which must then not be endless.
            Some(awaited) => awaited.get().map_or(Budget::Work(1), |ready| ready.usual_budget()),
            None => self.serving.usual_budget(),
        }
    }

    fn outlooks(&mut self, turn: &mut Turn) -> Vec<Outlook> {
        self.serving.outlooks(turn)
    }

    fn policy_id(&self) -> Option<u64> {
        self.serving.policy_id()
    }
}
