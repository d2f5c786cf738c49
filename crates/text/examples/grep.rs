//! Prints the lines of standard input that have a word of the question.

fn main() -> std::io::Result<()> {
    let about = std::env::args().nth(1).and_then(|question| jsonfit_text::About::parse(&question));
    for line in std::io::stdin().lines() {
        let line = line?;
        if about.as_ref().is_some_and(|about| about.matches(&line)) {
            println!("{line}");
        }
    }
    Ok(())
}
