//! Writes a node out again. Numbers keep their spelling and keys their order.

use crate::{Kind, Node, escape};

impl Node<'_> {
    /// The value with no whitespace or comments, and only the escapes that JSON needs.
    pub fn minified(self) -> String {
        let mut out = String::new();
        self.push_minified(&mut out);
        out
    }

    /// Appends [`minified`](Self::minified) to `out`.
    pub fn push_minified(self, out: &mut String) {
        write(self, false, out);
    }

    /// As [`minified`](Self::minified), with one child a line, indented by two spaces.
    pub fn pretty(self) -> String {
        let mut out = String::new();
        write(self, true, &mut out);
        out
    }
}

fn write(root: Node<'_>, pretty: bool, out: &mut String) {
    let line = |out: &mut String, depth: usize| {
        if pretty {
            out.push('\n');
            out.extend(std::iter::repeat_n("  ", depth));
        }
    };
    let mut open: Vec<Node<'_>> = Vec::new();
    let mut nodes = root.subtree().peekable();
    while let Some(node) = nodes.next() {
        if let Some(key) = node.key().filter(|_| !open.is_empty()) {
            out.push('"');
            out.push_str(key.escaped());
            out.push_str(if pretty { "\": " } else { "\":" });
        }
        if node.is_container() && node.size() > 1 {
            out.push(if node.kind() == Kind::Array { '[' } else { '{' });
            open.push(node);
            line(out, open.len());
            continue;
        }
        push_leaf(node, out);
        let next = nodes.peek().map(|next| next.id());
        while let Some(done) = open.pop_if(|outer| !next.is_some_and(|id| outer.contains(id))) {
            line(out, open.len());
            out.push(if done.kind() == Kind::Array { ']' } else { '}' });
        }
        if next.is_some() {
            out.push(',');
            line(out, open.len());
        }
    }
}

fn push_leaf(node: Node<'_>, out: &mut String) {
    match node.kind() {
        Kind::Array => out.push_str("[]"),
        Kind::Object => out.push_str("{}"),
        // The quotes are plain text to the respelling.
        _ if node.has_escapes() => escape::push_shortest(out, node.spelling()),
        _ => out.push_str(node.spelling()),
    }
}
