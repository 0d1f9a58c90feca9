//! A case as JSON, and as prose.

use serde_json::{Map, Value, json};

use super::{Case, Clue, Group, Source, Statement};
use crate::ids::Id;

impl Case {
    /// What anyone may know of a person: the name, and one trait of each category.
    pub fn profile(&self, who: usize) -> Value {
        let mut profile = Map::new();
        for predicate in self.people[who].traits.iter().map(|&id| self.library.vocabulary().predicate(id)) {
            profile.insert(predicate.category.clone(), json!(predicate.name));
        }
        profile.extend([("id".to_owned(), json!(self.id_of(who))), ("name".to_owned(), json!(self.full_name(who)))]);
        if who != self.victim {
            profile.insert("to_victim".to_owned(), json!(self.tie_name(who, self.victim)));
        }
        profile.into()
    }

    /// A person's name and sketch.
    pub fn introduce(&self, who: usize) -> String {
        format!("{}: {}", self.full_name(who), self.sketch(who))
    }

    /// A person's traits, and tie to the victim.
    pub fn sketch(&self, who: usize) -> String {
        let vocabulary = self.library.vocabulary();
        let traits = self.people[who].traits.iter().map(|&id| vocabulary.predicate(id));
        let traits: Vec<_> = traits.map(|predicate| predicate.name.as_str()).collect();
        let tie =
            (who != self.victim).then(|| format!("; {} {}", self.tie_name(who, self.victim), self.name(self.victim)));
        traits.join(", ") + &tie.unwrap_or_default()
    }

    fn tie_name(&self, one: usize, other: usize) -> &str {
        &self.library.vocabulary().predicate(self.tie(one, other)).name
    }

    fn ids(&self, group: Group) -> Vec<&str> {
        group.members().map(|who| self.id_of(who)).collect()
    }

    /// What a clue says, by ids, and in words. It does not tell whether that is true.
    pub fn describe(&self, clue: &Clue) -> Value {
        let mut described = self.statement(clue);
        described["speaker"] = json!(clue.speaker.map(|who| self.id_of(who)));
        described["text"] = json!(self.tell_clue(clue).text);
        described
    }

    pub(super) fn statement(&self, clue: &Clue) -> Value {
        let (id, at) =
            (|object| self.library.id_of(object), |hour: usize| self.library.id_of(self.library.hours[hour]));
        let seen = |kind, who, hour, place| json!({ "kind": kind, "who": self.id_of(who), "hour": at(hour), "place": id(place) });
        match clue.statement {
            Statement::Scene => json!({ "kind": "scene" }),
            Statement::Secret => json!({ "kind": "secret" }),
            Statement::Errand => json!({ "kind": "errand" }),
            Statement::Means => json!({ "kind": "means", "means": id(self.evening.means) }),
            Statement::DeadBy(hour) => json!({ "kind": "dead_by", "hour": at(hour) }),
            Statement::AliveUntil(hour) => json!({ "kind": "alive_until", "hour": at(hour) }),
            Statement::Trace(mark) => json!({ "kind": "trace", "mark": id(mark) }),
            Statement::Mark(who, mark, has) => {
                json!({ "kind": "mark", "who": self.id_of(who), "mark": id(mark), "has": has })
            }
            Statement::Access(people) => json!({ "kind": "access", "people": self.ids(people) }),
            Statement::Was(hour, place, company) => {
                json!({ "kind": "was", "hour": at(hour), "place": id(place), "company": self.ids(company) })
            }
            Statement::Glimpse(who, hour, place) => seen("glimpse", who, hour, place),
            Statement::Token(who, hour, place) => seen("token", who, hour, place),
            Statement::Unvisited(hour, place) => json!({ "kind": "unvisited", "hour": at(hour), "place": id(place) }),
            Statement::Motive(who, source) => {
                let source = match source {
                    Source::Own => "own",
                    Source::Seen => "seen",
                    Source::Told(_) => "told",
                    Source::Paper(_) => "paper",
                };
                json!({ "kind": "motive", "who": self.id_of(who), "source": source })
            }
        }
    }

    /// The whole truth. Events and clues are referred to by their places in their lists, from 0.
    pub fn chronicle(&self) -> Value {
        let (library, evening) = (&self.library, &self.evening);
        let clue = |(index, clue): (usize, &Clue)| {
            let mut described = self.describe(clue);
            described["inquiry"] = json!(self.named(self.leads[self.lead_to(index)].inquiry));
            described["is_lie"] = json!(self.is_lie(clue));
            described
        };
        let step = |(index, (passage, clues)): (usize, (super::Passage, Vec<usize>))| {
            let step = self.proof.get(index);
            let (clears, ground) = (step.map(|step| self.id_of(step.who)), step.map(|step| step.ground));
            json!({ "clears": clears, "ground": ground, "clues": clues, "text": passage.text })
        };
        json!({
            "library": library.name,
            "seed": self.seed.to_string(),
            "victim": self.id_of(self.victim),
            "culprit": self.id_of(self.culprit),
            "hours": library.hours.iter().map(|&hour| library.id_of(hour)).collect::<Vec<_>>(),
            "characters": (0..self.people.len()).map(|who| self.character_entry(who)).collect::<Vec<_>>(),
            "events": (0..self.events.len()).map(|event| self.event_entry(event)).collect::<Vec<_>>(),
            "murder": {
                "day": self.day_of_the_murder(),
                "hour": library.id_of(library.hours[evening.hour]),
                "place": library.id_of(evening.scene),
                "means": library.id_of(evening.means),
                "causes": self.grievances[self.culprit].as_ref().map(|grievance| grievance.causes.to_vec()),
                "scene": self.tell_found(Statement::Scene),
                "secret": self.tell_found(Statement::Secret),
                "text": self.tell_murder().text,
            },
            "clues": self.clues.iter().enumerate().map(clue).collect::<Vec<_>>(),
            "proof": self.reasoning().into_iter().enumerate().map(step).collect::<Vec<_>>(),
        })
    }

    fn character_entry(&self, who: usize) -> Value {
        let (library, temperament, mut entry) = (&self.library, self.people[who].temperament, self.profile(who));
        let relationship = |other: usize| {
            let (regard, tie) = (self.regard(who, other), library.vocabulary().predicates().name(self.tie(who, other)));
            json!({ "with": self.id_of(other), "tie": tie, "perception": regard.perception, "trust": regard.trust })
        };
        entry["attitude"] = json!(library.scales.attitudes[temperament.attitude].id);
        entry["feeling"] = json!(library.scales.feelings[temperament.feeling].id);
        entry["relationships"] = (0..self.people.len()).filter(|&other| other != who).map(relationship).collect();
        entry["whereabouts"] = self.evening.places.iter().map(|places| library.id_of(places[who])).collect();
        entry["motive"] = json!(self.grievances[who].as_ref().map(|grievance| {
            let text = self.tell_motive(who).map(|passage| passage.text);
            json!({ "id": library.motives[grievance.motive].id, "causes": grievance.causes.to_vec(), "text": text })
        }));
        entry
    }

    fn event_entry(&self, index: usize) -> Value {
        let (library, event) = (&self.library, &self.events[index]);
        let kind = &library.events[event.kind];
        let roles = kind.prerequisite.when.scope().names().zip(&event.people);
        json!({
            "event": library.event_names.name(Id::new(event.kind)),
            "outcome": event.outcome,
            "day": event.day,
            "place": library.id_of(event.place),
            "roles": roles.map(|(role, &who)| (role.to_owned(), json!(self.id_of(who)))).collect::<Map<_, _>>(),
            "secret": kind.is_secret,
            "witnesses": self.ids(event.witnesses),
            "gossip": event.gossip.map(|(from, to)| json!({ "from": self.id_of(from), "to": self.id_of(to) })),
            "causes": event.causes.to_vec(),
            "influences": event.influences.to_vec(),
            "text": self.tell_event(index).text,
        })
    }

    fn tell_found(&self, statement: Statement) -> String {
        self.tell_clue(&Clue { speaker: None, statement }).text
    }

    fn day_of_the_murder(&self) -> u32 {
        self.events.last().map_or(1, |event| event.day + 1)
    }

    /// The events that gave anyone a motive, and those that led to them, in order.
    pub fn events_that_matter(&self) -> Vec<usize> {
        let mut matters = vec![false; self.events.len()];
        self.grievances
            .iter()
            .flatten()
            .flat_map(|grievance| &grievance.causes)
            .for_each(|&cause| matters[cause] = true);
        for index in (0..self.events.len()).rev() {
            if matters[index] {
                self.events[index].causes.iter().for_each(|&cause| matters[cause] = true);
            }
        }
        (0..self.events.len()).filter(|&index| matters[index]).collect()
    }

    /// The story in paragraphs: the events that matter, the motives, and the murder.
    pub fn prose(&self) -> Vec<String> {
        let event = |index: usize| format!("Day {}. {}", self.events[index].day, self.tell_event(index).text);
        let motives: super::Passage = self.suspects().filter_map(|who| self.tell_motive(who)).collect();
        let murder = format!("Day {}. {}", self.day_of_the_murder(), self.tell_murder().text);
        self.events_that_matter().into_iter().map(event).chain([motives.text, murder]).collect()
    }
}
