//! What can be claimed of a program, and the test of each claim on one document.

use std::fmt;
use std::str::FromStr;

use jsonfit_core::{Lineage, Reader};

use crate::compare::difference;
use crate::{Error, Failure, Program};

/// A claim about a program that reads JSON on standard input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Claim {
    /// `accepts`: it exits with 0.
    Accepts,
    /// `round-trip`: it prints JSON with the same value. NaN equals nothing.
    RoundTrip,
    /// `idempotent`: given its own output, it prints the same bytes again.
    Idempotent,
}

impl Claim {
    fn name(self) -> &'static str {
        match self {
            Claim::Accepts => "accepts",
            Claim::RoundTrip => "round-trip",
            Claim::Idempotent => "idempotent",
        }
    }

    /// How the claim fails on `document`, if it does. `reader` reads what the program prints.
    pub(crate) fn test(
        self,
        program: &Program,
        document: &str,
        reader: Reader,
    ) -> Result<Option<Failure>, Error> {
        let output = match program.run(document.as_bytes())? {
            Ok(output) => output,
            Err(failure) => return Ok(Some(failure)),
        };
        Ok(match self {
            Claim::Accepts => None,
            Claim::RoundTrip => change(reader, document, &output)
                .unwrap_or_else(|error| Some(Failure::Unreadable(error))),
            Claim::Idempotent => match program.run(&output)? {
                Ok(again) => (again != output).then_some(Failure::NotIdempotent),
                Err(failure) => Some(Failure::SecondRun(Box::new(failure))),
            },
        })
    }
}

fn change(
    reader: Reader,
    input: &str,
    output: &[u8],
) -> Result<Option<Failure>, jsonfit_core::Error> {
    let (input, output) = (reader.read(input.as_bytes())?, reader.read(output)?);
    let changed = difference(input.root(), output.root());
    Ok(changed.map(|node| Failure::Changed(Lineage::of(&input).path(node))))
}

impl FromStr for Claim {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let all = [Claim::Accepts, Claim::RoundTrip, Claim::Idempotent];
        all.into_iter().find(|claim| claim.name() == name).ok_or(Error::UnknownClaim)
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
