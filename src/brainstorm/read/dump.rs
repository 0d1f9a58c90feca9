//! ConceptNet 5's assertions: a URI, a relation, a start, an end and a JSON object, parted by tabs.

use serde::Deserialize;

use crate::brainstorm::builder::{Builder, LONGEST_NAME};
use crate::brainstorm::cost::WEIGHTS;
use crate::brainstorm::vocabulary::plain;

#[derive(Deserialize)]
struct Details {
    weight: f64,
}

pub(super) fn is_assertion(line: &str) -> bool {
    line.starts_with("/a/")
}

/// Keeps the edge if both its ends begin with `prefix`, such as `/c/en/`.
pub(super) fn read(line: &str, prefix: &str, builder: &mut Builder) -> Result<(), String> {
    let mut fields = line.splitn(5, '\t');
    let [Some(_), Some(relation), Some(start), Some(end), Some(details)] = std::array::from_fn(|_| fields.next())
    else {
        return Err("a line of ConceptNet has five fields, parted by tabs; is the file cut short?".to_owned());
    };
    let Some(relation) = relation.strip_prefix("/r/").filter(|name| (1..=LONGEST_NAME).contains(&name.len())) else {
        return Err("the second field should be a relation, such as /r/AtLocation".to_owned());
    };
    // Nine lines in ten go no further, which spares parsing their JSON.
    let (Some(start), Some(end)) = (start.strip_prefix(prefix), end.strip_prefix(prefix)) else { return Ok(()) };
    let Details { weight } = serde_json::from_str(details).map_err(|error| {
        let cause = if details.starts_with('"') {
            "a spreadsheet has put it in quotes; use the file as it was downloaded"
        } else if error.is_eof() {
            "it is cut short"
        } else {
            "it is not"
        };
        format!("the fifth field should be a JSON object with a number called \"weight\", and {cause}")
    })?;
    match (term(start), term(end)) {
        (Some(start), Some(end)) if start != end && relation != "ExternalURL" && weight >= *WEIGHTS.start() => {
            builder.add(start, relation, end, weight.min(*WEIGHTS.end()))
        }
        _ => Ok(()),
    }
}

/// `test/n/wikt/en_1` is one sense of "test".
fn term(path: &str) -> Option<String> {
    path.split('/').next().map(plain).filter(|term| (1..=LONGEST_NAME).contains(&term.len()))
}
