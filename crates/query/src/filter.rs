//! Runs a filter's test on one node.

use jsonfit_core::Node;

use crate::Error;
use crate::compare::Value;
use crate::number::Number;
use crate::pattern::Pattern;
use crate::select::Run;
use crate::syntax::{Extent, Operand, Path, Test};

/// A path's first match, and how many it has.
pub(crate) type Found<'d> = Option<(Node<'d>, usize)>;

/// Patterns may come from the document, one for each item, so only so many are kept compiled.
const MAX_PATTERNS: usize = 64;

impl<'d> Run<'_, 'd> {
    pub(crate) fn holds(&mut self, test: &Test, current: Node<'d>) -> Result<bool, Error> {
        self.meter.spend(1)?;
        match test {
            Test::Any(tests) => self.any_is(true, tests, current),
            Test::All(tests) => Ok(!self.any_is(false, tests, current)?),
            Test::Not(test) => Ok(!self.holds(test, current)?),
            Test::Exists(path) => Ok(self.path(path, current)?.is_some()),
            Test::Compare(operands, comparison) => {
                let left = self.value(&operands[0], current)?;
                comparison.holds(&left, &self.value(&operands[1], current)?, self.meter)
            }
            Test::Matches(operands, extent) => {
                match (self.value(&operands[0], current)?, self.value(&operands[1], current)?) {
                    (Value::String(text), Value::String(pattern)) => {
                        self.is_match(&text, &pattern, *extent)
                    }
                    _ => Ok(false),
                }
            }
        }
    }

    fn any_is(&mut self, wanted: bool, tests: &[Test], current: Node<'d>) -> Result<bool, Error> {
        for test in tests {
            if self.holds(test, current)? == wanted {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn path(&mut self, path: &Path, current: Node<'d>) -> Result<Found<'d>, Error> {
        let Some(number) = path.absolute else {
            self.meter.spend(path.segments.len())?;
            return self.find(&path.segments, current);
        };
        let found = match self.absolutes[number] {
            Some(known) => known,
            None => self.find(&path.segments, self.root)?,
        };
        self.absolutes[number] = Some(found);
        Ok(found)
    }

    fn value<'v>(&mut self, operand: &'v Operand, current: Node<'d>) -> Result<Value<'v>, Error>
    where
        'd: 'v,
    {
        Ok(match operand {
            Operand::Null => Value::Null,
            Operand::Boolean(value) => Value::Boolean(*value),
            Operand::Number { nearest, spelling } => {
                self.meter.spend_on_text(spelling.len())?;
                Value::Number(Number { nearest: *nearest, spelling })
            }
            Operand::String(text) => {
                self.meter.spend_on_text(text.len())?;
                Value::String(text.into())
            }
            Operand::Value(path) => match self.path(path, current)? {
                Some((only, 1)) => Value::of(only, self.meter)?,
                _ => Value::Nothing,
            },
            Operand::Count(path) => Value::Size(self.path(path, current)?.map_or(0, |(_, n)| n)),
            Operand::Length(inner) => match self.value(inner, current)? {
                Value::String(text) => Value::Size(text.chars().count()),
                Value::Container(node) => {
                    let length = node.children().count();
                    self.meter.spend(length)?;
                    Value::Size(length)
                }
                _ => Value::Nothing,
            },
        })
    }

    fn is_match(&mut self, text: &str, source: &str, extent: Extent) -> Result<bool, Error> {
        let known = &mut self.patterns[extent as usize];
        if !known.contains_key(source) {
            if known.len() == MAX_PATTERNS {
                known.clear();
            }
            let pattern = Pattern::new(source, extent, self.meter)?;
            if let Err(cause) = &pattern {
                self.invalid_pattern.get_or_insert_with(|| {
                    format!("a regular expression is not valid, so it matches nothing: {cause}")
                });
            }
            known.insert(source.to_owned(), pattern.ok());
        }
        known[source].as_ref().map_or(Ok(false), |pattern| pattern.is_match(text, self.meter))
    }
}
