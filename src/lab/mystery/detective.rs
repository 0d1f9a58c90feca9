//! Simulated detectives. They see the notebook and the options, and never the case's solution.

use serde::Serialize;

use crate::mystery::{HINT_STRENGTH, Happening, Inquiry, Investigation, Notebook, PlayError, Statement};
use crate::random::{Random, draw};

/// How much likelier a dogged detective is to pursue the prime suspect.
const DOGGEDNESS: f64 = 4.0;

/// A way of choosing among the inquiries not yet made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Detective {
    /// Any of them, and likelier one that was suggested: the player whom the manager expects.
    Curious,
    /// The same, but likelier one about whoever is the prime suspect.
    Dogged,
    /// Ignores every suggestion, and insists at once when put off.
    Headstrong,
}

impl Detective {
    /// Every detective.
    pub const ALL: [Self; 3] = [Self::Curious, Self::Dogged, Self::Headstrong];

    /// Inquires until the case is proved, and then accuses.
    pub fn pursue(self, game: &mut Investigation, random: &mut Random) -> Result<(), PlayError> {
        let (mut suggested, mut options, mut prime) = (Vec::new(), game.options(), None);
        while let Some(inquiry) = self.choose(&options, &suggested, prime, random) {
            let known = game.notebook().entries().len();
            let mut happenings = game.inquire(inquiry)?;
            if happenings == [Happening::PutOff(inquiry)] {
                if self != Self::Headstrong {
                    continue;
                }
                happenings = game.inquire(inquiry)?;
            }
            if game.notebook().entries().len() == known {
                options.retain(|&option| option != inquiry);
                continue;
            }
            if let Some(who) = game.notebook().proved() {
                return game.accuse(who).map(drop);
            }
            (options, prime) = (game.options(), prime_suspect(game.notebook()));
            suggested.extend(happenings.into_iter().filter_map(|happening| match happening {
                Happening::Hint(inquiry) if self != Self::Headstrong => Some(inquiry),
                _ => None,
            }));
        }
        Ok(())
    }

    fn choose(
        self,
        options: &[Inquiry],
        suggested: &[Inquiry],
        prime: Option<usize>,
        random: &mut Random,
    ) -> Option<Inquiry> {
        let pursued = prime.filter(|_| self == Self::Dogged);
        let weigh = |&inquiry: &Inquiry| {
            let subject = match inquiry {
                Inquiry::Ask { about: who, .. } | Inquiry::Verify { who } => Some(who),
                _ => inquiry.suspect().copied(),
            };
            let keenness = if pursued.is_some() && subject == pursued { DOGGEDNESS } else { 1.0 };
            (inquiry, keenness * if suggested.contains(&inquiry) { HINT_STRENGTH } else { 1.0 })
        };
        let mut odds: Vec<_> = options.iter().map(weigh).collect();
        let total: f64 = odds.iter().map(|(_, weight)| weight).sum();
        odds.iter_mut().for_each(|(_, weight)| *weight /= total);
        draw(&odds, random)
    }
}

/// Of those not cleared, the one with the most against them, if there is just one. A motive, the killer's mark and a
/// contradiction that has not been explained count one each.
pub fn prime_suspect(notebook: &Notebook) -> Option<usize> {
    let suspicion = |who: usize| {
        let is_motive = |statement| matches!(statement, Statement::Motive(of, _) if of == who);
        let counts = [
            notebook.entries().iter().any(|(_, clue)| is_motive(clue.statement)),
            notebook.by_mark(who, true).is_some(),
            !notebook.has_confessed(who) && notebook.contradictions(who).next().is_some(),
        ];
        (counts.into_iter().filter(|&counts| counts).count(), who)
    };
    let mut ranked: Vec<_> = notebook.remaining().map(suspicion).collect();
    ranked.sort_unstable();
    let (most, who) = ranked.pop()?;
    ranked.last().is_none_or(|&(next, _)| next < most).then_some(who)
}
