//! What runners and loggers put before the line that a program wrote.

/// Job and step names may stand before a stamp, as in the logs that `gh` downloads.
const STAMP_WITHIN: usize = 160;

/// The length of a runner's time stamp and the blank after it, or 0. CI services and container
/// runtimes stamp every line, finer than to the microsecond, which tells them from a program's own.
pub(crate) fn stamp(line: &str) -> usize {
    let length_at = |start: usize| {
        let rest = line[start..].trim_start_matches('\u{FEFF}').as_bytes();
        if rest.len() < 28 || rest[4] != b'-' || rest[10] != b'T' || rest[19] != b'.' {
            return None;
        }
        let end = 20 + rest[20..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let is_stamp = end >= 27 && matches!(rest[end..], [b'Z'] | [b'Z', b' ', ..]);
        is_stamp.then(|| line.len() - rest.len().saturating_sub(end + 2))
    };
    let near = &line.as_bytes()[..line.len().min(STAMP_WITHIN)];
    let after_names = || length_at(memchr::memchr_iter(b'\t', near).nth(1)? + 1);
    length_at(0).or_else(after_names).unwrap_or(0)
}

/// `line` with its own indentation, but without a stamp, BuildKit's `#7 1.25 `, Compose's
/// `web-1 | `, Valgrind's `==91== `, or a tag such as `[INFO] ` or `[12:00:01] `.
pub(crate) fn body(line: &str) -> &str {
    let line = &line[stamp(line)..];
    let line = after_step(line)
        .or_else(|| after_service(line))
        .or_else(|| after_process(line))
        .unwrap_or(line);
    after_tag(line).unwrap_or(line)
}

/// The columns of blank before a line's [`body`]. A blank line has none.
pub(crate) fn indent(line: &str) -> Option<usize> {
    let body = body(line);
    let blanks = &body[..body.find(|c| c != ' ' && c != '\t')?];
    Some(blanks.bytes().map(|blank| if blank == b'\t' { 8 } else { 1 }).sum())
}

fn after_step(line: &str) -> Option<&str> {
    let rest = after(line.strip_prefix('#')?, |byte| byte.is_ascii_digit(), " ")?;
    after(rest, |byte| byte.is_ascii_digit() || byte == b'.', " ").or(Some(rest))
}

fn after_service(line: &str) -> Option<&str> {
    let name = line
        .bytes()
        .take(48)
        .take_while(|&byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    let (name, rest) = line.split_at(name.count());
    let is_replica = name.starts_with(char::is_alphabetic) && name.ends_with(char::is_numeric);
    after(rest, |byte| byte == b' ', "| ").filter(|_| is_replica)
}

fn after_process(line: &str) -> Option<&str> {
    let rest = after(line.strip_prefix("==")?, |byte| byte.is_ascii_digit(), "==")?;
    Some(rest.strip_prefix(' ').unwrap_or(rest))
}

fn after_tag(line: &str) -> Option<&str> {
    let tag = line.trim_start_matches(' ').strip_prefix('[')?;
    let rest = after(tag, |byte| byte.is_ascii_alphanumeric() || b":.-".contains(&byte), "]")?;
    rest.strip_prefix(' ').or(rest.is_empty().then_some(rest))
}

/// What follows a short run of ASCII bytes, and `end`.
fn after<'l>(text: &'l str, is_in_run: impl Fn(u8) -> bool, end: &str) -> Option<&'l str> {
    let length = text.bytes().take(40).take_while(|&byte| is_in_run(byte)).count();
    text[length..].strip_prefix(end).filter(|_| length > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_is_what_the_program_wrote() {
        for prefix in [
            "",
            "2024-07-12T17:22:13.3174056Z ",
            "build\tRun tests\t2024-07-12T17:22:13.3174056Z ",
            "#7 1.25 ",
            "==91== ",
            "web-1   | ",
            "    [junit] ",
            "2024-07-12T17:22:13.317405612Z [ERROR] ",
        ] {
            assert_eq!(body(&format!("{prefix}  at a.b")), "  at a.b", "{prefix}");
        }
    }

    #[test]
    fn a_program_s_own_time_is_no_stamp() {
        assert_eq!(stamp("2024-07-12T17:22:13.317Z listening on port 80"), 0);
    }
}
