//! Changes that nothing can take back, which a relaxation would otherwise shrug off.

use fixedbitset::FixedBitSet;

use crate::ids::Id;
use crate::mediation::task::{ActionId, Effect, Literal, Task};

pub(super) struct Hazards {
    /// Literals that undo a wanted one for good.
    harmful: FixedBitSet,
    /// Those of them that undo a part of the goal itself.
    fatal: FixedBitSet,
}

impl Hazards {
    pub fn new(task: &Task, actions: impl Iterator<Item = ActionId>, wanted: &FixedBitSet) -> Self {
        let (mut harmful, mut fatal) =
            (FixedBitSet::with_capacity(wanted.len()), FixedBitSet::with_capacity(wanted.len()));
        harmful.extend(wanted.ones().map(|literal| Literal::new(literal).negated().index()));
        let effects = actions.flat_map(|action| &task.action(action).effects).chain(&task.updates);
        effects.flat_map(|effect| &effect.changes).for_each(|change| harmful.remove(change.negated().index()));
        fatal.extend(task.goal.literals.iter().map(|literal| literal.negated().index()));
        fatal.intersect_with(&harmful);
        // What is wanted for one purpose may be worth its harm to another.
        harmful.difference_with(wanted);
        Self { harmful, fatal }
    }

    pub fn is_lasting(&self, change: Literal) -> bool {
        self.harmful[change.index()] || self.fatal[change.index()]
    }

    pub fn is_harmful(&self, effect: &Effect) -> bool {
        effect.changes.iter().any(|&change| self.is_lasting(change))
    }

    pub fn is_fatal(&self, effect: &Effect) -> bool {
        effect.changes.iter().any(|change| self.fatal[change.index()])
    }
}
