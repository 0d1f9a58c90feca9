//! A comparison as CSV.

use std::borrow::Cow;
use std::io::Write;

use super::Comparison;

/// Writes one row for each playthrough: the strategy, the run, the score and each feature.
pub fn write_csv(comparison: &Comparison, out: impl Write) -> csv::Result<()> {
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(out);
    for (index, strategy) in comparison.strategies.iter().enumerate() {
        let features = &strategy.features.features;
        if index == 0 {
            let names = ["strategy", "run", "score"].into_iter().chain(features.iter().map(|(name, _)| name.as_str()));
            writer.write_record(names.map(|name| spreadsheet_text(name).into_owned()))?;
        }
        let name = spreadsheet_text(&strategy.name);
        for (run, (score, values)) in
            strategy.scores.iter().zip(strategy.feature_values.chunks(features.len())).enumerate()
        {
            writer.serialize((&name, run, score, values))?;
        }
    }
    Ok(writer.flush()?)
}

/// Text that a spreadsheet will not take for a formula.
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{text}").into() } else { text.into() }
}
