//! The template engine, with the page and the chart macros that every report shares.

use minijinja::value::Serde;
use minijinja::{AutoEscape, Environment, Error, UndefinedBehavior};
use serde::Serialize;

pub(crate) const STYLE: &str = include_str!("templates/style.css");
const SHARED: [(&str, &str); 3] = [
    ("page.html", include_str!("templates/page.html")),
    ("style.css", STYLE),
    ("charts.html", include_str!("templates/charts.html")),
];

/// Fills in one of the crate's own templates. It can use the filters `fixed(places)`, `percent` and `shorten(chars)`.
pub(crate) fn render(template: &str, content: &impl Serialize) -> String {
    let attempt = || -> Result<String, Error> {
        let mut engine = Environment::new();
        engine.set_auto_escape_callback(|_| AutoEscape::Html);
        engine.set_undefined_behavior(UndefinedBehavior::Strict);
        engine.add_global("version", env!("CARGO_PKG_VERSION"));
        engine.add_filter("fixed", |number: f64, places: usize| format!("{number:.places$}"));
        engine.add_filter("percent", percent);
        engine.add_filter("shorten", shorten);
        SHARED.iter().try_for_each(|(name, source)| engine.add_template(name, source))?;
        engine.render_str(template, Serde(content))
    };
    attempt().expect("the templates are compiled in, and content is only ever a value in them")
}

/// "Never" and "always" matter to an author, so nothing else is rounded to them.
fn percent(share: f64) -> String {
    match (100.0 * share).round() {
        0.0 if share > 0.0 => "<1%".to_owned(),
        100.0 if share < 1.0 => ">99%".to_owned(),
        rounded => format!("{rounded}%"),
    }
}

fn shorten(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        return text.to_owned();
    }
    text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
}
