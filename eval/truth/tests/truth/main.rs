//! Each form has one true output that uses all of its notation, and a table of ways to spoil it.

mod condensate;
mod lines;
mod view;

use jsonfit_truth::Untrue;

/// Each `(text, replacement, fault)` must make `output` fail `check`, with that fault in the message.
fn assert_each_is_caught<T>(
    output: &str,
    lies: &[(&str, &str, &str)],
    check: impl Fn(&str) -> Result<T, Untrue>,
) {
    for (text, replacement, fault) in lies {
        assert!(output.contains(text), "the output has no `{text}`");
        let Err(found) = check(&output.replacen(text, replacement, 1)) else {
            panic!("`{replacement}` passes for `{text}`");
        };
        assert!(found.to_string().contains(fault), "`{replacement}` gives: {found}");
    }
}
