//! Lists a text in about so many tokens: `cargo run --example list -- build.log 1000 [QUESTION]`.

use jsonfit_text::{About, Listing, rough_tokens};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let bytes = std::fs::read(arguments.next().ok_or("name a file")?)?;
    let budget: f32 = arguments.next().ok_or("give a number of tokens")?.parse()?;
    let about = arguments.next().and_then(|question| About::parse(&question));

    let text = String::from_utf8_lossy(&bytes);
    let fits =
        |listing: &str| listing.split_inclusive('\n').map(rough_tokens).sum::<f32>() <= budget;
    let listing = Listing::new(&text, about.as_ref()).fit(|summary| format!("# {summary}"), fits);
    print!("{}", listing.map_err(|_| "the budget is too small for the title")?);
    Ok(())
}
