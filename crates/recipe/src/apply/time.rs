//! Reads times, and spells durations.

use jiff::fmt::rfc2822;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use jsonfit_core::Node;
use jsonfit_schema::numeric;

use crate::language::Unit;

/// Seconds since 1970 stay below this until the year 5138, so a larger time is in a finer unit.
const LAST_SECOND: f64 = 1e11;

/// Nanoseconds since 1970 of a date as ISO 8601 or an e-mail spells it. With no zone, it is UTC.
pub(super) fn date(text: &str) -> Option<i128> {
    let time = match text.as_bytes() {
        [b'0'..=b'9', _, _, _, b'-', ..] => {
            let pieces = Pieces::parse(text).ok()?;
            let civil = pieces.date().to_datetime(pieces.time().unwrap_or_default());
            pieces.to_numeric_offset().unwrap_or(Offset::UTC).to_timestamp(civil)
        }
        [_, _, _, b',', ..] => rfc2822::DateTimeParser::new().parse_timestamp(text),
        _ => return None,
    };
    time.ok().map(|time| time.as_nanosecond())
}

/// The seconds of a length, or from a start to an end. An end before its start is no duration:
/// producers put a zero there while a thing still runs.
pub(super) fn seconds(times: &[Node<'_>], unit: Option<Unit>) -> Option<f64> {
    let (start, end) = match *times {
        [length] => return Some(numeric(length)? / unit?.1),
        [start, end] => (start, end),
        _ => return None,
    };
    let seconds = match (numeric(start), numeric(end)) {
        (Some(from), Some(to)) => {
            let fits = |unit: &Unit| from.abs() / unit.1 < LAST_SECOND;
            // A double cannot hold today's time in nanoseconds.
            let exact = |node: Node<'_>| node.spelling().trim_matches('"').parse::<i64>().ok();
            let between = exact(end).zip(exact(start)).and_then(|(to, from)| to.checked_sub(from));
            between.map_or(to - from, |between| between as f64)
                / unit.or_else(|| Unit::ALL.into_iter().find(fits))?.1
        }
        _ => (date(&end.as_str()?)? - date(&start.as_str()?)?) as f64 / 1e9,
    };
    Some(seconds).filter(|seconds| (0.0..LAST_SECOND).contains(seconds))
}

/// To three digits below a minute, and in two units above: `212ms`, `1.5s`, `1m 12s`, `2d 3h`.
pub(super) fn spell(seconds: f64) -> String {
    let short = |number: f64, unit| {
        let scale = if number < 10.0 {
            100.0
        } else if number < 100.0 {
            10.0
        } else {
            1.0
        };
        format!("{}{unit}", (number * scale).round() / scale)
    };
    let whole = seconds as u64;
    match seconds.abs() {
        0.0 => "0s".into(),
        ..1e-3 => short(seconds * 1e6, "us"),
        ..1.0 => short(seconds * 1e3, "ms"),
        _ if seconds < 60.0 => short(seconds, "s"),
        ..3600.0 => format!("{}m {}s", whole / 60, whole % 60),
        ..86400.0 => format!("{}h {}m", whole / 3600, whole / 60 % 60),
        _ => format!("{}d {}h", whole / 86400, whole / 3600 % 24),
    }
}
