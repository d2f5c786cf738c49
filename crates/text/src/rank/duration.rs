//! Reads how long something took from the line that says so.

/// Durations stand at the end of a line, if not within this many bytes of it.
const WITHIN: usize = 80;

#[rustfmt::skip]
const UNITS: [(&str, f32); 6] =
    [("ms", 0.001), ("seconds", 1.0), ("secs", 1.0), ("sec", 1.0), ("s", 1.0), ("min", 60.0)];

/// The last duration near the end of `line`, such as `1.5s` or `240 ms`, in seconds.
pub(super) fn seconds_in(line: &str) -> Option<f32> {
    let start = line.ceil_char_boundary(line.len().saturating_sub(WITHIN));
    memchr::memrchr2_iter(b'm', b's', &line.as_bytes()[start..]).find_map(|at| {
        let (before, after) = line.split_at(start + at);
        let before = before.strip_suffix(' ').unwrap_or(before);
        if !before.as_bytes().last()?.is_ascii_digit() {
            return None;
        }
        let rest = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        let word =
            after.split(|c: char| !c.is_ascii_alphanumeric() && c != '/' && c != '-').next()?;
        let (_, scale) = UNITS.iter().find(|(unit, _)| *unit == word)?;
        let number: f32 = before[rest.len()..].parse().ok()?;
        (rest.is_empty() || rest.ends_with([' ', '(', '[', '=', '\t'])).then_some(number * scale)
    })
}

#[cfg(test)]
mod tests {
    use super::seconds_in;

    #[test]
    fn a_duration_is_a_number_and_a_unit_of_time() {
        assert_eq!(seconds_in("GET /items 200 in 1000ms"), Some(1.0));
        assert_eq!(seconds_in("ok adds (2.5 s), 3 items"), Some(2.5));
        assert_eq!(seconds_in("pod k8s-4s has 3 sockets at 5 s/it"), None);
    }
}
