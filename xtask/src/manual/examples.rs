//! Finds the shell examples in a Markdown page.

use anyhow::{Result, bail};

/// A script, and what it must do.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Example {
    pub(super) line: usize,
    pub(super) script: String,
    pub(super) output: Option<String>,
    pub(super) exit: Option<i32>,
    /// What CI does not have, so that the example is not run.
    pub(super) needs: Option<String>,
}

struct Block<'a> {
    line: usize,
    /// The language, then the marks.
    fence: Vec<&'a str>,
    body: Vec<&'a str>,
    /// Whether only blank lines stand between it and the block before.
    is_attached: bool,
}

pub(super) fn examples(page: &str) -> Result<Vec<Example>> {
    let (blocks, mut found) = (blocks(page), Vec::new());
    for (at, block) in blocks.iter().enumerate() {
        let mut examples = match block.fence.first() {
            Some(&("sh" | "bash" | "shell")) => vec![script(block, blocks.get(at + 1))],
            Some(&"console") => transcript(block)?,
            Some(_) => continue,
            None => bail!("the block at line {} names no language", block.line),
        };
        for example in &mut examples {
            block.fence[1..].iter().try_for_each(|mark| example.mark(mark))?;
        }
        found.extend(examples);
    }
    Ok(found)
}

impl Example {
    fn mark(&mut self, mark: &str) -> Result<()> {
        match mark.split_once('=') {
            Some(("needs", what)) => self.needs = Some(what.to_owned()),
            Some(("exit", code)) => self.exit = Some(code.parse()?),
            _ => bail!("`{mark}` near line {} is neither needs=WHAT nor exit=CODE", self.line),
        }
        Ok(())
    }
}

fn script(block: &Block<'_>, next: Option<&Block<'_>>) -> Example {
    let output =
        next.filter(|next| next.is_attached && matches!(next.fence[..], ["text" | "json"]));
    Example {
        line: block.line,
        script: format!("set -eo pipefail\n{}", block.body.join("\n")),
        output: output.map(|next| next.body.join("\n")),
        exit: Some(0),
        needs: None,
    }
}

/// A command follows `$ ` and goes on after `> `. The lines below it are both of its streams.
fn transcript(block: &Block<'_>) -> Result<Vec<Example>> {
    let mut commands = Vec::<Example>::new();
    for (line, text) in (block.line + 1..).zip(&block.body) {
        if let Some(command) = text.strip_prefix("$ ") {
            let (script, output) = (format!("exec 2>&1\n{command}"), Some(String::new()));
            commands.push(Example { line, script, output, ..Example::default() });
            continue;
        }
        let Some(Example { script, output: Some(output), .. }) = commands.last_mut() else {
            bail!("line {line} must start with `$ `");
        };
        match text.strip_prefix("> ").filter(|_| output.is_empty()) {
            Some(more) => script.extend(["\n", more]),
            None => output.extend([text, "\n"]),
        }
    }
    Ok(commands)
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut lines, mut found, mut is_attached) = ((1..).zip(page.lines()), Vec::new(), false);
    while let Some((line, text)) = lines.next() {
        let Some((indent, fence)) = text.split_once("```").filter(|(start, _)| is_blank(start))
        else {
            is_attached &= is_blank(text);
            continue;
        };
        let body = lines.by_ref().map(|(_, text)| text.strip_prefix(indent).unwrap_or(text));
        let body = body.take_while(|text| text.trim_end() != "```").collect();
        found.push(Block { line, fence: fence.split_whitespace().collect(), body, is_attached });
        is_attached = true;
    }
    found
}

fn is_blank(text: &str) -> bool {
    text.trim().is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_takes_its_marks_and_only_the_output_right_below() {
        let page = "```sh exit=3\na\n```\n\n```text\nb\n```\n```sh needs=kubectl\nc\n```\nSo:\n```json\n1\n```";
        let [first, second] = &examples(page).unwrap()[..] else { panic!() };
        assert_eq!((first.exit, first.output.as_deref()), (Some(3), Some("b")));
        assert_eq!((second.needs.as_deref(), &second.output), (Some("kubectl"), &None));
    }

    #[test]
    fn a_transcript_is_one_example_for_each_command() {
        let [first, second] = &examples("```console\n$ a\n> b\nc\n$ d\n```").unwrap()[..] else {
            panic!()
        };
        assert_eq!((&*first.script, first.output.as_deref()), ("exec 2>&1\na\nb", Some("c\n")));
        assert_eq!((second.line, second.output.as_deref()), (5, Some("")));
    }

    #[test]
    fn a_block_that_would_silently_not_run_is_refused() {
        for page in ["```\na\n```", "```sh need=x\na\n```", "```console\na\n```"] {
            assert!(examples(page).is_err(), "{page}");
        }
    }
}
