//! Any scores, as histograms on one axis.

use serde::Serialize;

use super::charts::Histograms;
use super::page::render;

/// An `<svg>` element for a page that has the reports' style sheet.
pub(crate) fn histograms_svg(series: &[(&str, &[f64])]) -> String {
    #[derive(Serialize)]
    struct Drawing {
        chart: Histograms,
    }
    render(
        r#"{% import "charts.html" as draw %}{{ draw.histograms(chart) }}"#,
        &Drawing { chart: Histograms::of(series) },
    )
}
