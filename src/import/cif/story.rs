//! GrailGM's part of the state file: plot points and quests.

use roxmltree::Node;

use super::lines::MOODS;
use super::predicates::Roles;
use super::state::listed;
use super::{Translation, attribute, child, descendants, elements};
use crate::import::ron_text::{Fields, Ids, quoted};
use crate::rules::Kinds;

impl Translation<'_> {
    /// `knowledge` holds the objects that the points are. Those that become points are taken out of it.
    pub fn plot_points(&mut self, state: Node, knowledge: &mut Vec<Node>) -> Vec<String> {
        let is_ending = |object: Node| elements(object, "Trait").any(|one| attribute(one, "type") == "endgame");
        let last = listed(state, "PlotPointList", "PlotPoint")
            .last()
            .filter(|_| !knowledge.iter().any(|&object| is_ending(object)));
        if let Some(last) = last {
            self.warn(last, "no plot point has the trait \"endgame\", so this last one ends the game".to_owned());
        }
        let (mut earlier, mut points) = (Vec::<(String, String)>::new(), Vec::new());
        for node in listed(state, "PlotPointList", "PlotPoint") {
            let Some(place) =
                knowledge.iter().position(|&object| attribute(object, "name") == attribute(node, "knowledge"))
            else {
                self.warn(node, "this plot point names no piece of knowledge of its own, and is left out".to_owned());
                continue;
            };
            let object = knowledge.remove(place);
            let traits: Vec<_> = elements(object, "Trait").map(|one| attribute(one, "type")).collect();
            let required = |precondition: Node| {
                let found = earlier
                    .iter()
                    .find(|(number, _)| *number == attribute(precondition, "id"))
                    .map(|(_, id)| id.clone());
                if found.is_none() {
                    self.warn(
                        precondition,
                        "no earlier plot point has this id, so the precondition is left out".to_owned(),
                    );
                }
                found
            };
            let requires: Vec<_> = descendants(node, "Precondition").filter_map(required).collect();
            let fields = self
                .object(object)
                .texts("storylines", traits.iter().filter_map(|name| name.strip_suffix(" line")))
                .texts("requires", requires);
            let told: Vec<_> = descendants(node, "Instantiation").filter_map(|telling| self.telling(telling)).collect();
            let fields = fields.texts("mentions", self.mentioned(node)).raw_if(
                is_ending(object) || last == Some(node),
                "ending",
                true,
            );
            points.push(fields.list("told", told).done());
            earlier.push((attribute(node, "id"), self.id_of(object)));
        }
        points
    }

    fn telling(&mut self, node: Node) -> Option<String> {
        let mood = attribute(node, "type");
        if !MOODS.contains(&&*mood) {
            self.warn(node, format!("no slot has the mood {mood:?}, so this dialogue is left out"));
            return None;
        }
        let fields = Fields::default().texts("by", [self.character(node, "speaker")?]).texts("moods", [mood]);
        Some(fields.list("lines", self.dialogue(Some(node), Roles::between("speaker", "player"))).done())
    }

    fn character(&mut self, node: Node, name: &str) -> Option<String> {
        let found = self.term(&attribute(node, name), Kinds::CHARACTER, Roles([("", Kinds::NONE); 3]));
        found.map_err(|why| self.warn(node, format!("{why}; this is left out"))).ok()
    }

    fn mentioned(&mut self, node: Node) -> Vec<String> {
        descendants(node, "CharactersMentioned")
            .flat_map(|tags| elements(tags, "Character"))
            .filter_map(|tag| self.character(tag, "name"))
            .collect()
    }

    pub fn quests(&mut self, state: Node) -> Vec<String> {
        let mut ids = Ids::default();
        listed(state, "QuestLib", "Quest").filter_map(|node| self.quest(node, &mut ids)).collect()
    }

    /// In a quest's rules the player is the initiator, while in its lines the character speaks first.
    fn quest(&mut self, node: Node, ids: &mut Ids) -> Option<String> {
        let (opening, closing) = (Roles::between("player", "giver"), Roles::between("player", "finisher"));
        let (giver, when) =
            (self.character(node, "questGiver")?, self.condition(child(node, "Preconditions"), opening)?);
        let finisher = if attribute(node, "questCompleter").is_empty() {
            giver.clone()
        } else {
            self.character(node, "questCompleter")?
        };
        let intents =
            self.intents(child(node, "Intents"), Roles([opening.0[0], opening.0[1], ("other", Kinds::CHARACTER)]));
        let (mut completion_ids, mut completions) = (Ids::default(), Vec::new());
        for state in listed(node, "CompletionStates", "State") {
            completions.extend(
                self.condition(child(state, "Rule"), closing)
                    .map(|when| (state, completion_ids.fresh(&attribute(state, "name")), when)),
            );
        }
        // Each goal's id, and the number that pairs its opening with a closing scene.
        let (mut pairings, mut goals) = (Vec::<(String, String)>::new(), Vec::new());
        for state in listed(node, "StartingStates", "State") {
            let own = completions
                .iter()
                .find(|(completion, ..)| attribute(*completion, "id") == attribute(state, "id"))
                .or(completions.first());
            let (Some((_, id, _)), Some(when)) = (
                own.filter(|(_, id, _)| pairings.iter().all(|(taken, _)| taken != id)),
                self.condition(child(state, "Rule"), opening),
            ) else {
                self.warn(
                    state,
                    "this goal can never be asked, or has no completion of its own, and is left out".to_owned(),
                );
                continue;
            };
            let scene = child(state, "Scene");
            pairings.push((id.clone(), scene.map(|scene| attribute(scene, "pairedID")).unwrap_or_default()));
            let lines = self.dialogue(scene.and_then(|scene| child(scene, "Instantiation")), opening.swapped());
            goals.push(
                Fields::default()
                    .text("id", id)
                    .text("name", state.attribute("name").unwrap_or(""))
                    .text("when", &when)
                    .list("lines", lines)
                    .done(),
            );
        }
        let completion = |(state, id, when): &(Node, String, String)| {
            let pairs = elements(*state, "Scene").flat_map(|scene| {
                pairings
                    .iter()
                    .filter(move |(_, paired)| *paired == attribute(scene, "pairedID"))
                    .map(move |(goal, _)| (scene, goal))
            });
            let scene = |(scene, goal): (Node, &String)| {
                let fields =
                    Fields::default().text("goal", goal).text("changes", &self.changes(child(scene, "Rule"), closing));
                fields.list("lines", self.dialogue(child(scene, "Instantiation"), closing.swapped())).done()
            };
            Fields::default()
                .text("id", id)
                .text("name", state.attribute("name").unwrap_or(""))
                .raw("when", quoted(when))
                .list("scenes", pairs.map(scene))
                .done()
        };
        let completions: Vec<_> = completions.iter().map(completion).collect();
        if goals.is_empty() {
            self.warn(node, "this quest has no goal, and is left out".to_owned());
            return None;
        }
        let fields = Fields::default()
            .text("id", &ids.fresh(&attribute(node, "name")))
            .text("name", node.attribute("name").unwrap_or(""))
            .text("giver", &giver);
        let fields = fields
            .text("finisher", if finisher == giver { "" } else { &finisher })
            .text("intent", &intents.join(", "))
            .text("when", &when);
        Some(
            fields.texts("mentions", self.mentioned(node)).list("goals", goals).list("completions", completions).done(),
        )
    }
}
