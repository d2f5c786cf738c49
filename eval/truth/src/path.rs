//! The paths that outputs hold: names, indexes, `[*]` and `..name`.

use jsonfit_core::{Document, Kind, Node};

use crate::untrue::{Result, untrue};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Selector {
    Name(String),
    Index(usize),
    All,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// Whether it is written after `..`, and so matches at any depth.
    pub(crate) descends: bool,
    pub(crate) selector: Selector,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Path(pub(crate) Vec<Step>);

impl Path {
    /// Reads a condensate's path, which starts with `$`.
    pub(crate) fn rooted(text: &str) -> Result<Path> {
        match text.strip_prefix('$').map(|steps| Path::default().extended(steps)) {
            Some((path, "")) => Ok(path),
            _ => Err(untrue!("unreadable path {text}")),
        }
    }

    /// Reads the view's path at the start of `text`, which has no `$.`, and gives what follows.
    pub(crate) fn take(text: &str) -> Option<(Path, &str)> {
        let (path, rest) = match take_name(text) {
            Some(("@", rest)) => return Some((Path::default(), rest)),
            Some((name, rest)) => {
                let selector = Selector::Name(name.to_owned());
                Path(vec![Step { descends: false, selector }]).extended(rest)
            }
            None => Path::default().extended(text),
        };
        (!path.0.is_empty()).then_some((path, rest))
    }

    fn extended(mut self, mut text: &str) -> (Path, &str) {
        while let Some((step, rest)) = take_step(text) {
            self.0.push(step);
            text = rest;
        }
        (self, text)
    }

    pub(crate) fn descends(&self) -> bool {
        self.0.iter().any(|step| step.descends)
    }

    /// Whether it can have several matches.
    pub(crate) fn is_plural(&self) -> bool {
        self.descends() || self.wildcards() > 0
    }

    pub(crate) fn wildcards(&self) -> usize {
        self.0.iter().filter(|step| step.selector == Selector::All).count()
    }

    /// The path with its first wildcards replaced, one for each of `places`.
    pub(crate) fn filled(&self, places: impl IntoIterator<Item = Selector>) -> Path {
        let mut path = self.clone();
        let wildcards = path.0.iter_mut().filter(|step| step.selector == Selector::All);
        wildcards.zip(places).for_each(|(step, place)| step.selector = place);
        path
    }

    /// The matches, in source order. A child step goes on into JSON held in a string; `..` does not.
    pub(crate) fn select<'d>(&self, from: Node<'d>) -> Vec<Node<'d>> {
        self.0.iter().fold(vec![from], |nodes, Step { descends, selector }| {
            let mut found = Vec::new();
            for node in nodes {
                if *descends {
                    node.subtree().for_each(|inner| selector.pick(inner, &mut found));
                } else {
                    selector.pick(node.held().unwrap_or(node), &mut found);
                }
            }
            if *descends {
                found.sort_by_key(|node| node.id());
                found.dedup_by_key(|node| node.id());
            }
            found
        })
    }
}

impl Selector {
    fn pick<'d>(&self, parent: Node<'d>, found: &mut Vec<Node<'d>>) {
        let mut children = parent.children();
        match (self, parent.kind()) {
            (Selector::All, _) => found.extend(children),
            (Selector::Index(index), Kind::Array) => found.extend(children.nth(*index)),
            (Selector::Name(name), Kind::Object) => {
                found.extend(children.find(|member| key(*member) == *name));
            }
            _ => {}
        }
    }
}

/// The key of an object's member.
pub(crate) fn key(member: Node<'_>) -> std::borrow::Cow<'_, str> {
    member.key().expect("a member has a key").name()
}

fn take_step(text: &str) -> Option<(Step, &str)> {
    let (descends, text) = text.strip_prefix("..").map_or((false, text), |rest| (true, rest));
    let (selector, rest) = match text.strip_prefix('[') {
        Some(inside) => take_bracketed(inside)?,
        None => {
            let (name, rest) = take_name(if descends { text } else { text.strip_prefix('.')? })?;
            (Selector::Name(name.to_owned()), rest)
        }
    };
    (!descends || selector != Selector::All).then_some((Step { descends, selector }, rest))
}

/// Reads a name that needs no quotes.
pub(crate) fn take_name(text: &str) -> Option<(&str, &str)> {
    let end = text.find(|c: char| !c.is_alphanumeric() && !"_$@-".contains(c));
    Some(text.split_at(end.unwrap_or(text.len()))).filter(|(name, _)| !name.is_empty())
}

fn take_bracketed(text: &str) -> Option<(Selector, &str)> {
    let Some(quoted) = text.strip_prefix('\'') else {
        let (inside, rest) = text.split_once(']')?;
        let selector = if inside == "*" { Selector::All } else { Selector::Index(count(inside)?) };
        return Some((selector, rest));
    };
    // The name is respelled as a JSON string, whose escapes are the same but for the quotes.
    let (mut json, mut chars) = (String::from('"'), quoted.chars());
    loop {
        match chars.next()? {
            '\'' => break,
            '"' => json.push_str("\\\""),
            '\\' => match chars.next()? {
                '\'' => json.push('\''),
                escaped => json.extend(['\\', escaped]),
            },
            plain => json.push(plain),
        }
    }
    json.push('"');
    let name = Document::parse(&json).ok()?.root().as_str()?.into_owned();
    Some((Selector::Name(name), chars.as_str().strip_prefix(']')?))
}

/// Reads digits alone: `str::parse` would take a `+` too.
pub(crate) fn count(text: &str) -> Option<usize> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}
