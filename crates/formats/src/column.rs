//! Gives types to values that have none: the cells of a table, and XML's texts and attributes.

use std::ops::Range;

use crate::spelling::Style;
use crate::writer::Writer;

/// A tally of the values under one name.
///
/// They are numbers and booleans if most are spelled so. One `n/a` leaves the other durations
/// numbers, and one `1.10` among versions stays a string. One `007` shows that all are codes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Column {
    literals: usize,
    others: usize,
    has_code: bool,
}

impl Column {
    pub(crate) fn add(&mut self, value: &str) {
        if is_literal(value) {
            self.literals += 1;
        } else if !value.is_empty() {
            self.others += 1;
            self.has_code |= value.bytes().all(|byte| byte.is_ascii_digit());
        }
    }

    fn is_typed(self) -> bool {
        self.literals >= self.others.max(1) && !self.has_code
    }

    /// Writes `value` if it is no string, and says whether it did. Among numbers, nothing is null.
    pub(crate) fn write(
        self,
        out: &mut Writer,
        value: &str,
        from: Range<usize>,
        style: Style,
    ) -> bool {
        match value {
            _ if !self.is_typed() => return false,
            "" => out.syntax("null"),
            _ if is_literal(value) => out.literal(value, from, style),
            _ => return false,
        }
        true
    }
}

fn is_literal(value: &str) -> bool {
    is_number(value) || value == "true" || value == "false"
}

/// Whether JSON spells a number so. It has no `007`, `+1` or `.5`.
pub(crate) fn is_number(text: &str) -> bool {
    fn after_digits(text: &str) -> Option<&str> {
        let length = text.bytes().take_while(u8::is_ascii_digit).count();
        (length > 0).then(|| &text[length..])
    }
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let rest = unsigned.strip_prefix('0').or_else(|| after_digits(unsigned));
    let rest = rest.and_then(|rest| rest.strip_prefix('.').map_or(Some(rest), after_digits));
    let rest = rest.and_then(|rest| match rest.strip_prefix(['e', 'E']) {
        Some(power) => after_digits(power.strip_prefix(['+', '-']).unwrap_or(power)),
        None => Some(rest),
    });
    rest == Some("")
}
