//! The lines around a view: its title, its notes and the name of its part.

use jsonfit_formats::Note;
use jsonfit_store::Ref;

use crate::Error;

const OPENING: &str = "# jsonfit ";
const UNSTORED: &str = "unstored";
const PART_OPENING: &str = "==> ";

/// The ref of a saved view, or `None` if `output` is no view.
pub(crate) fn reference(output: &[u8]) -> Result<Option<Ref>, Error> {
    let output = output.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(output);
    if output.starts_with(PART_OPENING.as_bytes()) {
        return Err(Error::SeveralParts);
    }
    let Some(rest) = output.strip_prefix(OPENING.as_bytes()) else { return Ok(None) };
    let name = rest.split(|&byte| byte == b':').next().unwrap_or_default();
    match &*String::from_utf8_lossy(name) {
        UNSTORED => Err(Error::Unstored),
        name => Ok(Some(name.parse()?)),
    }
}

/// The line before a part, or nothing for one without a name.
pub(super) fn heading(name: &str) -> String {
    match name {
        "" => String::new(),
        _ => format!("{PART_OPENING}{} <==\n", name.replace(char::is_control, "\u{FFFD}")),
    }
}

pub(super) fn note_lines(notes: &[Note]) -> String {
    notes.iter().map(|note| format!("(note {note})\n")).collect()
}

/// What a title says first of a source that is shown as JSON.
pub(super) fn converted_from(format: &str) -> String {
    if format.starts_with("JSON") { format!("{format}. ") } else { format!("{format} as JSON. ") }
}

pub(crate) fn line(reference: Option<&str>, free_text: &str) -> String {
    format!("{OPENING}{}: {free_text}", reference.unwrap_or(UNSTORED))
}

pub(crate) fn is_titled(view: &str) -> bool {
    view.starts_with(OPENING)
}

/// `view`, with `first` at the start of its title's free text and `notes` under the title. Without
/// a title, the notes come last.
pub(super) fn annotated(view: &str, first: &str, notes: &str) -> String {
    let titled = view.split_once('\n').filter(|_| is_titled(view));
    match titled.and_then(|(title, rest)| Some((title.split_once(':')?, rest))) {
        Some(((name, free), rest)) if !first.is_empty() => {
            let free = [first, free.trim_start()].concat();
            format!("{name}: {}\n{notes}{rest}", free.trim_end())
        }
        Some(((name, free), rest)) => format!("{name}:{free}\n{notes}{rest}"),
        None => [view, notes].concat(),
    }
}
