//! Runs the manual's `console` blocks: each `$` line must print the lines below it.

use crate::sandbox::Sandbox;

fn check(page: &str) {
    let path = format!("{}/../../docs/{page}", env!("CARGO_MANIFEST_DIR"));
    let (text, sandbox) = (std::fs::read_to_string(path).unwrap(), Sandbox::new());
    let blocks = text.split("```console").skip(1).filter_map(|rest| rest.split("\n```").next());
    let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
    assert!(examples.len() > 5);
    for example in examples {
        let joined = example.replace("\n> ", "\n");
        let lines = example.lines().skip(1).take_while(|line| line.starts_with("> ")).count() + 1;
        let all: Vec<_> = joined.lines().collect();
        let ran = sandbox.shell(&format!("exec 2>&1\n{}", all[..lines].join("\n")));
        assert_eq!(ran.out.trim_end(), all[lines..].join("\n"), "{}", all[0]);
    }
}

#[test]
fn the_command_line() {
    check("cli.md");
}

#[test]
fn queries() {
    check("queries.md");
}
