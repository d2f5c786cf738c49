//! Prints what a JSONPath selects from standard input, one match a line.

use std::io;

use jsonfit_query::Query;
use jsonfit_query::core::{Document, Lineage};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let query = Query::forgiving(&std::env::args().nth(1).unwrap_or_default())?;
    let text = io::read_to_string(io::stdin())?;
    let document = Document::parse(&text)?;
    let lineage = Lineage::of(&document);
    for node in query.select(document.root())? {
        println!("{} = {}", lineage.path(node), node.minified());
    }
    Ok(())
}
