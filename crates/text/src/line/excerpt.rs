//! Cuts a long line down to its start and the part that matters.

use std::ops::Range;

/// A gap of fewer bytes saves less than its marker costs.
const LEAST_GAP: usize = 24;
/// How far a cut moves to fall between two words.
const SLACK: usize = 16;

/// About `width` bytes of `line`: its start, and what is around `focus` or else its end.
/// Runs of blanks are free, since they cost next to no tokens.
pub(crate) fn excerpt(line: &str, focus: Option<usize>, width: usize) -> Vec<Range<usize>> {
    let reach = reach(line, width);
    let parts = match focus {
        _ if line.len() <= reach + LEAST_GAP => [0..line.len(), 0..0],
        Some(focus) if focus + width / 3 > reach => {
            [window(line, 0, width / 3), window(line, focus, width * 2 / 3)]
        }
        Some(_) => [window(line, 0, reach), 0..0],
        None => [window(line, 0, reach * 3 / 4), window(line, line.len(), width / 4)],
    };
    let [mut head, mut rest] = parts;
    if !rest.is_empty() && rest.end + LEAST_GAP > line.len() {
        rest.end = line.len();
    }
    if !rest.is_empty() && rest.start < head.end + LEAST_GAP {
        (head.end, rest) = (head.end.max(rest.end), 0..0);
    }
    [head, rest].into_iter().filter(|part| !part.is_empty()).collect()
}

/// How many bytes from the start hold `width` of them that are not padding.
fn reach(line: &str, width: usize) -> usize {
    let pairs = line.as_bytes().windows(2).take(width.saturating_mul(3)).enumerate();
    let mut counted = pairs.filter(|(_, pair)| pair != b"  ");
    counted.nth(width).map_or(line.len().min(width.saturating_mul(3)), |(at, _)| at)
}

/// At most `width` bytes of `line`, from a little before `focus`, cut between words if possible.
pub(crate) fn window(line: &str, focus: usize, width: usize) -> Range<usize> {
    let start = focus.saturating_sub(width / 3).min(line.len().saturating_sub(width));
    let (mut start, mut end) =
        (line.ceil_char_boundary(start), line.floor_char_boundary(start + width));
    let (bytes, slack) = (line.as_bytes(), SLACK.min(width / 4));
    if start > 0 {
        let blank = (start - 1..(start + slack).min(focus).min(end)).find(|&at| bytes[at] == b' ');
        start = blank.map_or(start, |at| at + 1);
    }
    if end < line.len() {
        end = (end.saturating_sub(slack).max(start)..=end)
            .rfind(|&at| bytes[at] == b' ')
            .unwrap_or(end);
    }
    start..end.max(start)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_excerpt_has_the_start_and_the_focus() {
        let line = format!("cc {}: no such file {}", "-Wall ".repeat(50), "again ".repeat(50));
        let parts = excerpt(&line, line.find("no such"), 60);
        let parts: Vec<_> = parts.into_iter().map(|part| &line[part]).collect();
        assert_eq!(parts, ["cc -Wall -Wall -Wall", "-Wall : no such file again again"]);
    }

    #[test]
    fn padding_is_free() {
        let row = format!("web{0}Running{0}3d", " ".repeat(30));
        assert_eq!(excerpt(&row, None, 30).first(), Some(&(0..row.len())));
    }
}
