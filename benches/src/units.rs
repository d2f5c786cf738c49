//! Numbers as people read them.

/// Three significant digits, or all the whole ones.
pub(crate) fn digits(value: f64) -> String {
    let decimals = (2.0 - value.log10().floor()).clamp(0.0, 5.0) as usize;
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

pub(crate) fn times(ratio: f64) -> String {
    format!("{}×", digits(ratio))
}

pub(crate) fn seconds(value: f64) -> String {
    if value < 1.0 { format!("{} ms", digits(value * 1e3)) } else { format!("{} s", digits(value)) }
}

pub(crate) fn bytes(value: f64) -> String {
    let (unit, name) = if value < 1e6 { (1e3, "kB") } else { (1e6, "MB") };
    format!("{} {name}", digits(value / unit))
}

/// A ratio of new to old, as a signed percentage.
pub(crate) fn change(ratio: f64) -> String {
    format!("{:+.0}%", (ratio - 1.0) * 100.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_three_digits() {
        let shown = [0.0, 0.012_345, 0.5, 1.004, 10.0, 12.34, 100.0, 1234.6].map(digits);
        assert_eq!(shown, ["0", "0.0123", "0.5", "1", "10", "12.3", "100", "1235"]);
        assert_eq!([seconds(0.002), bytes(5e7), change(0.75)], ["2 ms", "50 MB", "-25%"]);
    }
}
