//! Three kinds of chart, as inline SVG. They know nothing of what was measured.

use maud::{Markup, html};

use super::axis::Axis;
use crate::results::geometric_mean;

/// The widths of a chart that has half of the page, and all of it.
pub(super) const HALF: f64 = 520.0;
pub(super) const FULL: f64 = 1080.0;

/// The room under a plot for its ticks.
const FOOT: f64 = 24.0;
/// The most characters in the label of a row.
const LABEL: usize = 34;

/// Writes a value with its unit.
pub(super) type Unit = fn(f64) -> String;

pub(super) struct Series<T> {
    pub(super) name: String,
    /// One of the style sheet's colours. Ours is 0.
    pub(super) colour: usize,
    pub(super) points: Vec<T>,
}

pub(super) struct Dot<'a> {
    pub(super) name: &'a str,
    pub(super) value: f64,
    /// The true value is lower.
    pub(super) is_bound: bool,
}

pub(super) struct Bar<'a> {
    pub(super) name: &'a str,
    /// The colour, name and value of each part.
    pub(super) parts: Vec<(usize, &'a str, f64)>,
    /// A value to mark with a diamond.
    pub(super) mark: Option<f64>,
    pub(super) note: String,
}

/// A row of dots for each series, with its geometric mean.
pub(super) fn dots(rows: &[Series<Dot<'_>>], unit: Unit) -> Markup {
    const PITCH: f64 = 34.0;
    let values = rows.iter().flat_map(|row| &row.points).map(|dot| dot.value);
    let axis = Axis::log(values, 130.0..HALF - 96.0);
    let height = rows.len() as f64 * PITCH;
    html! {
        svg viewBox={"0 0 " (HALF) " " (height + FOOT)} {
            (columns(&axis, height, crate::units::digits))
            @for (row, index) in rows.iter().zip(0..) {
                @let y = (f64::from(index) + 0.5) * PITCH;
                (label(&row.name, 120.0, y))
                @for (dot, nth) in row.points.iter().zip(0..) {
                    circle.dot.{"c" (row.colour)}.bound[dot.is_bound] r="3.5"
                        cx=(axis.place(dot.value)) cy=(y + f64::from(nth * 5 % 13 - 6)) {
                        title { (dot.name) ": " (unit(dot.value)) }
                    }
                }
                @if let Some(mean) = geometric_mean(row.points.iter().map(|dot| dot.value)) {
                    path.mean d={"M" (axis.place(mean)) " " (y - 12.0) "v24"} {}
                    text.end.strong x=(HALF) y=(y) {
                        @if row.points.iter().any(|dot| dot.is_bound) { "< " }
                        (unit(mean))
                    }
                }
            }
        }
    }
}

/// Stacked bars. `rule` is a value to draw a line at.
pub(super) fn bars(rows: &[Bar<'_>], width: f64, rule: Option<f64>, unit: Unit) -> Markup {
    const PITCH: f64 = 22.0;
    let total = |parts: &[(usize, &str, f64)]| parts.iter().map(|part| part.2).sum::<f64>();
    let ends = rows.iter().map(|row| total(&row.parts).max(row.mark.unwrap_or(0.0)));
    let longest = rows.iter().map(|row| row.name.chars().count()).max().unwrap_or(0);
    let left = longest.min(LABEL + 1) as f64 * 6.6 + 16.0;
    let axis = Axis::linear(ends.chain(rule), left..width - 80.0);
    let height = rows.len() as f64 * PITCH;
    html! {
        svg viewBox={"0 0 " (width) " " (height + FOOT)} {
            (columns(&axis, height, unit))
            @for (row, index) in rows.iter().zip(0..) {
                @let y = (f64::from(index) + 0.5) * PITCH;
                (label(row.name, left - 10.0, y))
                @for (nth, &(colour, name, value)) in row.parts.iter().enumerate() {
                    @let [start, end] = [nth, nth + 1].map(|n| axis.place(total(&row.parts[..n])));
                    rect.{"c" (colour)} x=(start) y=(y - 7.0) width=(end - start) height="14" {
                        title { (name) ": " (unit(value)) }
                    }
                }
                @if let Some(mark) = row.mark {
                    path.mark d={"M" (axis.place(mark)) " " (y - 5.0) "l5 5-5 5-5-5z"} {}
                }
                text.end.strong x=(width) y=(y) { (row.note) }
            }
            @if let Some(rule) = rule { path.rule d={"M" (axis.place(rule)) " 0v" (height)} {} }
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Scale {
    Linear,
    Log,
}

/// A line for each series, whose points rise in x.
pub(super) fn lines(series: &[Series<(f64, f64)>], scale: Scale, units: [Unit; 2]) -> Markup {
    const HEIGHT: f64 = 250.0;
    let points = || series.iter().flat_map(|line| &line.points);
    let (left, right) = (64.0, HALF - 24.0);
    let across = Axis::at_each(points().map(|point| point.0), left..right);
    let up = match scale {
        Scale::Linear => Axis::linear(points().map(|point| point.1), HEIGHT..10.0),
        Scale::Log => Axis::log(points().map(|point| point.1), HEIGHT..10.0),
    };
    html! {
        svg viewBox={"0 0 " (HALF) " " (HEIGHT + FOOT)} {
            (columns(&across, HEIGHT, units[0]))
            @for &tick in &up.ticks {
                path.grid d={"M" (left) " " (up.place(tick)) "H" (right)} {}
                text.end.tick x=(left - 8.0) y=(up.place(tick)) { (units[1](tick)) }
            }
            @for line in series {
                polyline.{"c" (line.colour)} points={
                    @for &(x, y) in &line.points { (across.place(x)) "," (up.place(y)) " " }
                } {}
                @for &(x, y) in &line.points {
                    circle.{"c" (line.colour)} cx=(across.place(x)) cy=(up.place(y)) r="3.5" {
                        title { (line.name) ", " (units[0](x)) ": " (units[1](y)) }
                    }
                }
            }
        }
        (legend(series.iter().map(|line| (line.colour, line.name.as_str()))))
    }
}

pub(super) fn legend<'a>(entries: impl Iterator<Item = (usize, &'a str)>) -> Markup {
    html! { ul.legend { @for (colour, name) in entries { li { i.{"c" (colour)} {} (name) } } } }
}

fn columns(axis: &Axis, height: f64, unit: Unit) -> Markup {
    html! {
        @for &tick in &axis.ticks {
            path.grid d={"M" (axis.place(tick)) " 0v" (height)} {}
            text.tick.middle x=(axis.place(tick)) y=(height + 14.0) { (unit(tick)) }
        }
    }
}

fn label(name: &str, x: f64, y: f64) -> Markup {
    let short: String = name.chars().take(LABEL).collect();
    html! { text.end x=(x) y=(y) { title { (name) } (short) @if short != name { "…" } } }
}
