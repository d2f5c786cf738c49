//! Paths to nodes, and their three spellings: a view's, a fact's and a hint's.

use jsonfit_core::{Node, Path, push_escaped};
use jsonfit_recipe::internal::{Segment, route};
use jsonfit_schema::internal::Outline;

/// The names and indexes that lead from `outer` down to `node`, which is inside it.
pub(crate) fn between<'d>(outline: &Outline<'d>, outer: Node<'d>, node: Node<'d>) -> Vec<Segment> {
    route(outline, outer, node).unwrap_or_default()
}

pub(crate) fn to_node<'d>(outline: &Outline<'d>, node: Node<'d>) -> Vec<Segment> {
    between(outline, outline.document.root(), node)
}

/// The node at a path of names and indexes.
pub(crate) fn follow<'d>(from: Node<'d>, segments: &[Segment]) -> Option<Node<'d>> {
    segments.iter().try_fold(from, |node, segment| {
        let node = node.held().unwrap_or(node);
        match segment {
            Segment::Name(name) => node.get(name),
            Segment::Index(index) => node.children().nth(*index).filter(|it| it.key().is_none()),
            _ => None,
        }
    })
}

/// As a view spells it: `suites[*].name`, or `@` for no step at all.
pub(crate) fn for_view(segments: &[Segment]) -> String {
    let is_bare = |name: &str| {
        name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$-@".contains(&byte))
            && name != "at"
    };
    let name = |name: &str| {
        if is_bare(name) {
            return format!(".{name}");
        }
        format!("['{}']", escaped(name).replace("\\\"", "\"").replace('\'', "\\'"))
    };
    match spelled(segments, name) {
        path if path.is_empty() => "@".to_owned(),
        path if path.starts_with("..") => path,
        path => path.strip_prefix('.').map_or(path.clone(), str::to_owned),
    }
}

/// As JSONPath.
pub(crate) fn for_facts(segments: &[Segment]) -> String {
    format!("${}", spelled(segments, standard_name))
}

/// As JSONPath with no single quote in it, so that a shell takes it between two. It has no `$`.
pub(crate) fn for_hint(segments: &[Segment]) -> String {
    spelled(segments, |name| match standard_name(name) {
        short if short.starts_with('.') => short,
        _ => format!("[\"{}\"]", escaped(name).replace('\'', "\\u0027")),
    })
}

fn spelled(segments: &[Segment], name: impl Fn(&str) -> String) -> String {
    let step = |segment: &Segment| match segment {
        Segment::Name(key) => name(key),
        Segment::Index(index) => format!("[{index}]"),
        Segment::Each => "[*]".to_owned(),
        Segment::Descendant(key) => format!("..{}", name(key).trim_start_matches('.')),
    };
    segments.iter().map(step).collect()
}

fn standard_name(name: &str) -> String {
    Path::root().name(name).as_str()[1..].to_owned()
}

fn escaped(name: &str) -> String {
    let mut out = String::new();
    push_escaped(&mut out, name);
    out
}
