//! CiF's XML becomes a game that plays, and its leftovers become located warnings.

use proptest::prelude::*;
use serde_json::json;
use storyhelm::content::Diagnostics;
use storyhelm::import::{ImportedWorld, cif};

use crate::common::{cases, mangled, mangling};
use crate::{ask, column, listen, perform, serve};

const LIBRARY: &str = r#"<CiFLibraries><SocialGameLibrary>
<SocialGame name="Kind Word" requiresOther="false" type="0">
<Intents><Rule><Predicate type="network" networkType="buddy" first="responder" second="initiator" comparator="+" intent="true"/></Rule></Intents>
<Preconditions><Rule><Predicate type="status" status="cat: feeling bad" first="initiator" second="responder" negated="true"/></Rule></Preconditions>
<InitiatorInfluenceRuleSet><InfluenceRule weight="9"><Predicate type="trait" trait="trait not declared" first="initiator"/></InfluenceRule></InitiatorInfluenceRuleSet>
<Effects><Effect id="1" accept="true" instantiationID="7"><PerformanceRealization>%ip% kindness</PerformanceRealization><ConditionRule/><ChangeRule>
<Predicate type="network" networkType="buddy" first="responder" second="initiator" comparator="+" value="20"/>
<Predicate type="SFDB label" label="nice" first="initiator" second="responder"/></ChangeRule></Effect>
<Effect id="2" accept="false" instantiationID="-1"/></Effects>
<Instantiations><Instantiation id="7">
<LineOfDialogue initiatorLine="Good %gender(r, sir, madam)%, my %sweetie% %r%." responderLine="%random(Oh,Oh)%! {sic}" primarySpeaker="responder"/>
<LineOfDialogue responderLine="$LIKE$"/></Instantiation></Instantiations></SocialGame></SocialGameLibrary>
<Microtheories><Microtheory><Name>Warm</Name><Definition><Rule><Predicate type="trait" trait="Kind" first="initiator"/></Rule></Definition>
<InitiatorInfluenceRuleSet><InfluenceRule weight="3"><Predicate type="network" networkType="buddy" first="initiator" second="responder" comparator="+" intent="true"/>
</InfluenceRule></InitiatorInfluenceRuleSet></Microtheory></Microtheories></CiFLibraries>"#;

const STATE: &str = r#"<CiFState><ItemList><Item name="Ida's Key"/></ItemList>
<KnowledgeList><Knowledge name="The door is locked"><Trait type="door line"/><Trait type="endgame"/></Knowledge></KnowledgeList>
<Cast><Character name="Player"><Location room="Front Hall"/></Character>
<Character name="Ida"><Trait type="female"/><Trait type="kind"/><Location room="Front Hall"/><Inventory><Item name="ida's key"/></Inventory>
<Status type="angry at" from="Ida" to="Nobody"/></Character></Cast>
<Network type="buddy"><edge from="Ida" to="Player" value="10"/></Network>
<PlotPointList><PlotPoint id="0" knowledge="The door is locked"><Instantiations><Instantiation speaker="Ida" type="like">
<LineOfDialogue initiatorLine="It is locked, %r%."/></Instantiation></Instantiations></PlotPoint></PlotPointList>
<QuestLib><Quest name="Win me over" id="0" questGiver="ida" questCompleter="ida">
<StartingStates><State name="Ask" id="0"><Rule/><Scene pairedID="4"/></State></StartingStates>
<CompletionStates><State name="Won" id="0"><Rule><Predicate type="network" networkType="buddy" first="Ida" second="player" comparator="greaterthan" value="40"/></Rule>
<Scene pairedID="4"><Rule><Predicate type="status" status="held by" first="Ida's Key" second="initiator"/></Rule></Scene></State></CompletionStates></Quest></QuestLib></CiFState>"#;

fn import(library: &str, state: &str) -> Result<ImportedWorld, Diagnostics> {
    let folder = tempfile::tempdir().unwrap();
    let [library, state] = [("library.xml", library), ("state.xml", state)].map(|(name, text)| {
        std::fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    });
    cif::import(&library, &state)
}

#[test]
fn an_imported_game_plays_to_its_end() {
    let mut session = serve(&import(LIBRARY, STATE).unwrap().text);
    let turn = perform(&mut session, "kind_word", "ida");
    assert_eq!(column(&turn[0]["lines"], "text"), ["Oh! {sic}", "Good madam, my dear Ida."]);
    assert_eq!((&turn[0]["score"], &turn[1]["kind"]), (&json!(3), &json!("quest_offered")));
    ask(&mut session, json!({"op": "answer", "accept": true}));
    ask(&mut session, json!({"op": "change", "changes": "buddy(ida, player) = 80"}));
    assert_eq!(
        column(&listen(&mut session, "ida")[0]["changes"], "text"),
        ["Ida is not holding Ida's Key", "Player is holding Ida's Key"]
    );

    let mut session = serve(&import(LIBRARY, STATE).unwrap().text.replace("Game(", "Game(plot: (pause: 0),"));
    let turn = perform(&mut session, "kind_word", "ida");
    assert_eq!(
        (&turn[0]["lines"][2]["text"], &turn[2]["ending"]),
        (&json!("It is locked, Player."), &json!("fallback"))
    );
}

#[test]
fn leftovers_are_warnings_at_their_lines() {
    let warnings = import(LIBRARY, STATE).unwrap().diagnostics.0;
    let expected = [
        ("library.xml", 5, "placeholder"),
        ("library.xml", 14, "the other way round"),
        ("state.xml", 5, "not in the cast"),
    ];
    assert_eq!(warnings.len(), expected.len(), "{warnings:#?}");
    for (warning, (file, line, message)) in warnings.iter().zip(expected) {
        assert!(warning.file.ends_with(file) && warning.line == line && warning.message.contains(message), "{warning}");
    }
}

#[test]
fn a_bare_ampersand_and_swapped_files_are_errors() {
    let fault = import(LIBRARY, &STATE.replace("Win me over", "Win & lose")).unwrap_err().0.remove(0);
    assert!(fault.file.ends_with("state.xml") && fault.line == 9 && fault.message.contains("&amp;"), "{fault}");
    assert!(import(STATE, LIBRARY).unwrap_err().to_string().contains("name the library first"));
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn mangled_files_are_refused_or_load(edits in mangling(), in_library: bool) {
        match if in_library { import(&mangled(LIBRARY, &edits), STATE) } else { import(LIBRARY, &mangled(STATE, &edits)) } {
            Ok(world) => prop_assert!(!world.text.contains("Game(") || crate::check(&world.text).is_ok()),
            Err(faults) => prop_assert!(faults.has_errors()),
        }
    }
}
