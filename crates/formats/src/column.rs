//! Gives types to values that have none: the cells of a table, and XML's texts and attributes.

use std::ops::Range;

use jsonfit_core::is_number;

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
