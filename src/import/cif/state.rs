//! The state file: objects, the facts that they begin with, and the backstory.

use roxmltree::Node;

use super::predicates::Roles;
use super::vocabulary::Sort;
use super::{Translation, attribute, child, descendants, elements};
use crate::import::ron_text::{Fields, Ids, quoted};
use crate::rules::Kinds;
use crate::text::escaped;

/// The list's tag, its objects' tag, their kind, and their field in the new file.
pub(super) const LISTS: [(&str, &str, Kinds, &str); 3] = [
    ("Cast", "Character", Kinds::CHARACTER, "characters"),
    ("ItemList", "Item", Kinds::ITEM, "items"),
    ("KnowledgeList", "Knowledge", Kinds::KNOWLEDGE, "knowledge"),
];
const ROLES: [&str; 10] =
    ["initiator", "responder", "other", "giver", "finisher", "speaker", "ally", "who", "topic", "self"];
const NOBODY: Roles = Roles([("", Kinds::NONE); 3]);

pub(super) fn listed<'a, 'b>(
    state: Node<'a, 'b>,
    list: &'static str,
    tag: &'static str,
) -> impl Iterator<Item = Node<'a, 'b>> {
    elements(state, list).flat_map(move |list| elements(list, tag))
}

impl Translation<'_> {
    /// Gives every object its id. Of two with one name, the first is kept.
    pub fn name_objects<'a, 'b>(&mut self, state: Node<'a, 'b>) -> Vec<(Node<'a, 'b>, Kinds)> {
        ROLES.iter().for_each(|role| self.object_ids.reserve(role));
        let mut objects = Vec::new();
        for (node, kind) in
            LISTS.into_iter().flat_map(|(list, tag, kind, _)| listed(state, list, tag).map(move |node| (node, kind)))
        {
            let name = attribute(node, "name");
            if self.objects.contains_key(&name) {
                self.warn(node, format!("there is another object called {name:?}, so this one is left out"));
                continue;
            }
            self.objects.insert(name.clone(), (self.object_ids.fresh(&name), kind));
            objects.push((node, kind));
            for word in elements(node, "Locution")
                .map(|locution| attribute(locution, "type"))
                .filter(|word| word.chars().all(char::is_alphanumeric) && word != "name")
            {
                self.locutions.entry(word).or_default();
            }
        }
        objects
    }

    pub fn id_of(&self, object: Node) -> String {
        self.objects.get(&attribute(object, "name")).map(|(id, _)| id.clone()).unwrap_or_default()
    }

    pub fn object(&mut self, node: Node) -> Fields {
        let names: Vec<_> = elements(node, "Trait").map(|one| attribute(one, "type")).collect();
        let traits: Vec<_> =
            names.iter().filter_map(|name| self.words.word(Sort::Trait, name).ok()).map(|word| word.id).collect();
        let pronouns = [("male", "he"), ("female", "she")]
            .into_iter()
            .find(|(sex, _)| names.iter().any(|name| name == sex))
            .map_or("", |(_, pronouns)| pronouns);
        let word =
            |locution: Node| (attribute(locution, "type"), quoted(&escaped(locution.text().unwrap_or("").trim())));
        let words: std::collections::BTreeMap<_, _> =
            elements(node, "Locution").map(word).filter(|(word, _)| self.locutions.contains_key(word)).collect();
        Fields::default()
            .text("id", &self.id_of(node))
            .text("name", node.attribute("name").unwrap_or(""))
            .text("pronouns", pronouns)
            .texts("traits", traits)
            .table("words", words)
    }

    /// The rooms, and the place of each object that has one.
    pub fn places(&self, objects: &[(Node, Kinds)], file: Fields) -> Fields {
        let (mut ids, mut rooms, mut places) = (Ids::default(), Vec::<(String, String)>::new(), Vec::new());
        for &(node, _) in objects {
            let Some(room) = child(node, "Location")
                .map(|location| attribute(location, "room"))
                .filter(|room| !["", "inventory"].contains(&&**room))
            else {
                continue;
            };
            if rooms.iter().all(|(known, _)| *known != room) {
                rooms.push((room.clone(), ids.fresh(&room)));
            }
            places.extend(rooms.iter().find(|(known, _)| *known == room).map(|(_, id)| (self.id_of(node), quoted(id))));
        }
        file.texts("rooms", rooms.iter().map(|(_, id)| id)).table("places", places)
    }

    /// The topics, and then every fact that the game begins with.
    pub fn facts(&mut self, state: Node, objects: &[(Node, Kinds)], file: Fields) -> Fields {
        let mut wanted: Vec<(Node, Sort, [String; 3], String)> = Vec::new();
        let read = |node, names: [&str; 3]| names.map(|name| attribute(node, name));
        for &(object, _) in objects {
            let name = attribute(object, "name");
            wanted.extend(elements(object, "Status").map(|node| {
                (node, Sort::Status, [attribute(node, "type"), name.clone(), attribute(node, "to")], String::new())
            }));
            wanted.extend(listed(object, "Inventory", "Item").map(|node| {
                (node, Sort::Status, ["is holding".to_owned(), name.clone(), attribute(node, "name")], String::new())
            }));
        }
        wanted.extend(
            descendants(state, "Relationship")
                .map(|node| (node, Sort::Status, read(node, ["type", "from", "to"]), String::new())),
        );
        let numbered = |name: String| {
            objects
                .iter()
                .find(|(node, _)| attribute(*node, "networkID") == name)
                .map_or(name, |&(node, _)| attribute(node, "name"))
        };
        for (network, edge) in
            elements(state, "Network").flat_map(|network| elements(network, "edge").map(move |edge| (network, edge)))
        {
            let [from, to, value] = read(edge, ["from", "to", "value"]);
            wanted.push((
                edge,
                Sort::Network,
                [attribute(network, "type"), numbered(from), numbered(to)],
                format!(" = {value}"),
            ));
        }
        let mut topics = Vec::new();
        for node in descendants(state, "Proposition") {
            let ([head, connection, tail], is_truth) =
                (read(node, ["head", "connection", "tail"]), attribute(node, "type") == "truth");
            let topic = if is_truth { &head } else { &tail };
            if !self.objects.contains_key(topic) {
                self.objects.insert(topic.clone(), (self.object_ids.fresh(topic), Kinds::TOPIC));
                topics.push(Fields::default().text("id", &self.objects[topic].0).text("name", topic).done());
            }
            wanted.push(if is_truth {
                (node, Sort::Trait, [tail, head, String::new()], String::new())
            } else {
                (node, Sort::Opinion, [connection, head, tail], String::new())
            });
        }
        let fact = |(node, sort, names, value): (Node, Sort, [String; 3], String)| {
            Some(quoted(&(self.plain_fact(node, sort, &names)? + &value)))
        };
        file.list("culture", topics).list("facts", wanted.into_iter().filter_map(fact))
    }

    fn plain_fact(&mut self, place: Node, sort: Sort, [name, first, second]: &[String; 3]) -> Option<String> {
        let fact = self.words.word(sort, name).and_then(|word| {
            let second =
                word.to.map(|to| self.term(second, to, NOBODY).map(|second| format!(", {second}"))).transpose()?;
            let fact = format!("{}({}{})", word.id, self.term(first, word.of, NOBODY)?, second.unwrap_or_default());
            if word.is_group { Err("a whole group cannot be set".to_owned()) } else { Ok(fact) }
        });
        fact.map_err(|why| self.warn(place, format!("{why}; this fact is left out"))).ok()
    }

    pub fn backstory(&mut self, state: Node) -> Vec<String> {
        let time = |node: Node| attribute(node, "time").parse::<i64>().unwrap_or(0);
        let event = |node: Node| {
            let fields = Fields::default().raw("ago", time(state).saturating_sub(time(node)).max(0));
            let fields = match node.tag_name().name() {
                "StatusContext" => Some(self.changes(Some(node), NOBODY))
                    .filter(|changes| !changes.is_empty())
                    .map(|changes| fields.text("changes", &changes)),
                "BackstoryContext" => {
                    let names = ["SFDBLabel", "initiator", "responder"].map(|name| attribute(node, name));
                    let summary = node.attribute("PerformanceRealizationString").unwrap_or("").to_owned();
                    let named = |text: String, (tag, party)| text.replace(tag, node.attribute(party).unwrap_or(""));
                    let summary =
                        [("%i%", "initiator"), ("%r%", "responder"), ("%o%", "other")].into_iter().fold(summary, named);
                    self.plain_fact(node, Sort::Label, &names)
                        .map(|label| fields.text("changes", &label).text("summary", &escaped(&summary)))
                }
                _ => {
                    self.warn(
                        node,
                        "a past move or trigger is left out of the backstory, since the state holds what it did"
                            .to_owned(),
                    );
                    None
                }
            };
            fields.map(Fields::done)
        };
        elements(state, "SFDB")
            .flat_map(|database| database.children().filter(Node::is_element))
            .filter_map(event)
            .collect()
    }
}
