//! The chart of score against budget.

use plotters::prelude::*;

use crate::Point;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [(u8, u8, u8); 8] = [
    (0, 114, 178),
    (213, 94, 0),
    (0, 158, 115),
    (204, 121, 167),
    (230, 159, 0),
    (86, 180, 233),
    (0, 0, 0),
    (140, 140, 140),
];

pub fn draw(path: &str, story: &str, lines: &[(String, Vec<Point>)]) -> Result<(), Box<dyn std::error::Error>> {
    let ends = || lines.iter().flat_map(|(_, points)| points).flat_map(|point| point.score.ci95);
    let (lowest, highest) = (ends().fold(1.0, f64::min), ends().fold(0.0, f64::max));
    let area = SVGBackend::new(path, (900, 520)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(format!("{story}: mean score by budget, with 95% intervals"), ("sans-serif", 22))
        .margin(12)
        .x_label_area_size(46)
        .y_label_area_size(60)
        .build_cartesian_2d((7.0..1.5e7).log_scale(), lowest - 0.01..highest + 0.01)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 16))
        .x_label_formatter(&|micros: &f64| {
            if *micros > 2e6 {
                String::new()
            } else {
                format!("{:?}", std::time::Duration::from_micros(*micros as u64))
            }
        })
        .x_desc("budget for one decision (dashed: settled, and needs no more)")
        .y_desc("score")
        .draw()?;
    for ((name, points), (red, green, blue)) in lines.iter().zip(COLOURS) {
        let style = RGBColor(red, green, blue).stroke_width(2);
        let at = |point: &Point| (point.budget_micros as f64, point.score.mean);
        let series = chart.draw_series(LineSeries::new(points.iter().map(at), style))?;
        series.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
        let settled = points.last().map(at).into_iter().flat_map(|(micros, mean)| [(micros, mean), (1e6, mean)]);
        chart.draw_series(DashedLineSeries::new(settled, 5, 5, style))?;
        let bar = |point: &Point| {
            ErrorBar::new_vertical(
                at(point).0,
                point.score.ci95[0],
                point.score.mean,
                point.score.ci95[1],
                style.filled(),
                6,
            )
        };
        chart.draw_series(points.iter().map(bar))?;
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::MiddleRight)
        .label_font(("sans-serif", 15))
        .background_style(WHITE)
        .draw()?;
    Ok(area.present()?)
}
