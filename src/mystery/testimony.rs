//! What each person will say, and what each place holds. People know only what they saw or were told.

use super::society::below;
use super::{Case, Clue, Group, Inquiry, Lead, Source, Statement};
use crate::random::Random;

struct Findings<'a> {
    case: &'a Case,
    found: Vec<(Inquiry, Clue)>,
}

/// Every clue, and the leads that yield them, in the order of their inquiries.
pub(super) fn gather(case: &Case, random: &mut Random) -> (Vec<Clue>, Vec<Lead>) {
    let mut findings = Findings { case, found: Vec::with_capacity(16 * case.people.len()) };
    findings.remains(random);
    for who in case.suspects() {
        findings.account(who);
        findings.motive(who);
    }
    findings.lies();
    let mut found = findings.found;
    found.sort_by_key(|&(inquiry, _)| inquiry);
    let mut end = 0;
    let lead = |run: &[(Inquiry, Clue)]| {
        end += run.len();
        Lead { inquiry: run[0].0, clues: end - run.len()..end }
    };
    let leads = found.chunk_by(|one, other| one.0 == other.0).map(lead).collect();
    (found.into_iter().map(|(_, clue)| clue).collect(), leads)
}

impl Findings<'_> {
    fn add(&mut self, inquiry: Inquiry, statement: Statement) {
        let speaker = inquiry.suspect().copied().filter(|_| !matches!(inquiry, Inquiry::Observe { .. }));
        self.found.push((inquiry, Clue { speaker, statement }));
    }

    fn remains(&mut self, random: &mut Random) {
        let (evening, library) = (&self.case.evening, &self.case.library);
        let scene = Inquiry::Search { place: evening.scene };
        self.add(Inquiry::Examine {}, Statement::Means);
        self.add(Inquiry::Examine {}, Statement::DeadBy(evening.hour));
        self.add(Inquiry::Trace {}, Statement::Access(evening.access));
        self.add(scene, Statement::Scene);
        self.add(scene, Statement::Trace(evening.trace));
        self.add(scene, Statement::AliveUntil(evening.hour));
        self.add(Inquiry::Search { place: library.places[below(library.places.len(), random)] }, Statement::Secret);
    }

    fn account(&mut self, who: usize) {
        let evening = &self.case.evening;
        for (mark, marked) in evening.marks {
            self.add(Inquiry::Observe { who }, Statement::Mark(who, mark, marked.has(who)));
        }
        for (hour, places) in evening.places.iter().enumerate() {
            let statement = match evening.lies.iter().find(|lie| lie.who == who && hour == evening.hour) {
                Some(lie) => Statement::Was(hour, lie.claimed, Group::default()),
                None => Statement::Was(hour, places[who], evening.company(who, hour)),
            };
            self.add(Inquiry::Account { who }, statement);
        }
    }

    /// Those who took part in a secret keep it. What no living person will tell, the victim wrote down.
    fn motive(&mut self, who: usize) {
        let case = self.case;
        let Some(grievance) = &case.grievances[who] else { return };
        let (event, told) = (grievance.causes.last().map(|&event| &case.events[event]), self.found.len());
        for (event, speaker) in event.iter().flat_map(|event| case.suspects().map(move |speaker| (event, speaker))) {
            let source = match event.gossip {
                _ if event.people.contains(&speaker) && !case.library.events[event.kind].is_secret => Source::Own,
                _ if event.witnesses.has(speaker) => Source::Seen,
                Some((teller, hearer)) if hearer == speaker => Source::Told(teller),
                _ => continue,
            };
            let about = if speaker == who { case.victim } else { who };
            self.add(Inquiry::Ask { who: speaker, about }, Statement::Motive(who, source));
        }
        if self.found.len() == told {
            let place = event.map_or(case.evening.scene, |event| event.place);
            self.add(Inquiry::Search { place }, Statement::Motive(who, Source::Paper(place)));
        }
    }

    fn lies(&mut self) {
        let evening = &self.case.evening;
        let (hour, places) = (evening.hour, &evening.places[evening.hour]);
        for (index, lie) in evening.lies.iter().enumerate() {
            let (who, place) = (lie.who, lie.claimed);
            if !places.contains(&place) && evening.lies[..index].iter().all(|earlier| earlier.claimed != place) {
                self.add(Inquiry::Search { place }, Statement::Unvisited(hour, place));
            }
            if lie.errand.is_some() {
                self.add(Inquiry::Press { who }, Statement::Errand);
                self.add(Inquiry::Press { who }, Statement::Was(hour, places[who], Group::default()));
                for &seen in &lie.glimpsed {
                    self.add(Inquiry::Press { who }, Statement::Glimpse(seen, hour, places[seen]));
                }
                self.add(Inquiry::Verify { who }, Statement::Token(who, hour, places[who]));
            }
        }
    }
}
