//! Prunes to the input's own shape, keeps the cuts in a store of one's own, and fails closed.

use std::collections::HashMap;

use jsonfit_prune::core::Document;
use jsonfit_prune::{Form, Options, prune, revert};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let rows: Vec<_> = (0..200).map(|id| format!(r#"{{"id":{id},"ok":{}}}"#, id != 150)).collect();
    let source = format!("[{}]", rows.join(","));
    let pruned =
        prune(&Document::parse(&source)?, &Options::new().max_bytes(400).form(Form::Bare), || {
            None
        })?;

    // This store refuses large values, so those cuts go back into the output.
    let contents = pruned.cuts.iter().filter_map(|cut| cut.content.as_ref());
    let (stored, refused): (HashMap<_, _>, HashMap<_, _>) = contents
        .map(|content| (content.hash.as_str(), content.text.as_str()))
        .partition(|(_, text)| text.len() < 2000);
    println!("{}", revert(&Document::parse(&pruned.text)?, |hash| refused.get(hash).copied())?);
    eprintln!("{} cuts stored, {} put back", stored.len(), refused.len());
    Ok(())
}
