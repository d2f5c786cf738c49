//! Private keys in PEM armour and its kin, whole or with either end cut off.

use super::Search;
use super::cursor::Cursor;
use crate::values;

const RULE: &str = "private-key";
/// A line with fewer bytes is a key's last, or no part of one.
const LEAST_LINE: usize = 16;

/// Reads around the words `PRIVATE KEY`, or another key's header, at `at`.
pub(super) fn read(search: &mut Search<'_>, at: usize) -> usize {
    let here = Cursor::new(search.text, at);
    if let Some(count) = here.after("Private-Lines:") {
        return read_lines(search, count.line_end());
    } else if let Some(header_end) = here.after("BEGIN OpenVPN Static key V1-----") {
        return read_lines(search, header_end);
    }
    let is_label = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || byte == b' ';
    let (start, end) = (here.back_at_most(32, is_label), here.skip_at_most(20, is_label));
    if start.before() != b'-' || end.peek() != b'-' {
        return at;
    }
    let label = start.until(end).trim_start();
    let (start, end) = (start.back_at_most(5, is_dash), end.skip_at_most(5, is_dash));
    if label.starts_with("BEGIN") {
        let footer = footer_end(end).filter(|&footer| has_line(end.until(footer)));
        let key_end = footer.unwrap_or_else(|| body_end(end));
        if key_end.at > end.at {
            search.found(start.at..key_end.at, RULE);
        }
        return key_end.at;
    }
    let body = body_start(start);
    if label.starts_with("END") && body.at < start.at {
        search.found(body.at..end.at, RULE);
    }
    end.at
}

/// Takes the lines of Base64 after `header_end`, as PuTTY and OpenVPN write their keys.
fn read_lines(search: &mut Search<'_>, header_end: Cursor<'_>) -> usize {
    let start = header_end.skip(|byte| byte.is_ascii_whitespace());
    let end = body_end(header_end);
    search.found(start.at..end.at, RULE);
    end.at
}

/// Whether `line` is the first of a private key.
pub(crate) fn is_header(line: &str) -> bool {
    line.contains("-BEGIN ") && line.contains("PRIVATE KEY")
}

/// Whether `line` could be one of a key's body.
pub(crate) fn is_body(line: &str) -> bool {
    line.trim().bytes().all(is_base64)
}

fn footer_end(body: Cursor<'_>) -> Option<Cursor<'_>> {
    let dashes = body.to(body.at + body.rest().find("----")?);
    let label = dashes.skip_at_most(6, |byte| is_dash(byte) || byte == b' ').after("END")?;
    let label_end = label.skip_at_most(48, |byte| byte.is_ascii_alphanumeric() || byte == b' ');
    Some(label_end.skip_at_most(5, is_dash))
}

/// The end of the lines of Base64, and of the headers that an encrypted key has before them.
fn body_end(mut end: Cursor<'_>) -> Cursor<'_> {
    const HEADERS: &[&str] = &["Proc-Type:", "DEK-Info:", "Version:", "Comment:"];
    loop {
        let line = end.skip(|byte| byte.is_ascii_whitespace());
        let line_end = line.skip(is_base64);
        end = match line.until(line_end) {
            _ if HEADERS.iter().any(|header| line.after(header).is_some()) => {
                line.skip_at_most(96, |byte| !matches!(byte, b'\n' | b'\\' | b'"'))
            }
            word if is_line(word) => line_end,
            _ => return end,
        };
    }
}

fn body_start(footer: Cursor<'_>) -> Cursor<'_> {
    let (mut start, mut next) = (footer, footer);
    loop {
        let line_end = next.back_at_most(usize::MAX, |byte| byte.is_ascii_whitespace());
        let line = line_end.back_at_most(usize::MAX, is_base64);
        if line_end.at - line.at >= LEAST_LINE {
            start = line;
        } else if next.at < footer.at || line.at == line_end.at {
            return start;
        }
        next = line;
    }
}

/// Source code that only mentions the armour has no Base64 between its two lines.
fn has_line(body: &str) -> bool {
    body.split(|c: char| !c.is_ascii() || !is_base64(c as u8)).any(is_line)
}

fn is_line(run: &str) -> bool {
    run.len() >= LEAST_LINE || run.len() > 3 && !values::is_wordlike(run)
}

fn is_dash(byte: u8) -> bool {
    byte == b'-'
}

fn is_base64(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'+' | b'/' | b'=')
}
