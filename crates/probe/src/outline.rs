//! Writes a document from the list of its nodes.

use jsonfit_core::Kind;

/// Every node in the order of the text: a container's number of children, or `None` for a scalar.
pub(crate) type Outline = Vec<Option<usize>>;

/// The choices that an outline leaves open.
pub(crate) trait Style {
    fn container(&mut self) -> Kind;

    /// Writes a key that no other `position` of the same object has.
    fn key(&mut self, position: usize, out: &mut String);

    fn scalar(&mut self, out: &mut String);

    /// Writes what may stand between two tokens.
    fn blank(&mut self, _out: &mut String) {}
}

struct Open {
    is_object: bool,
    children: usize,
    written: usize,
}

pub(crate) fn write(outline: &Outline, style: &mut impl Style) -> String {
    let mut out = String::new();
    let mut open: Vec<Open> = Vec::new();
    for &node in outline {
        if let Some(parent) = open.last_mut() {
            start_child(parent, style, &mut out);
        }
        style.blank(&mut out);
        if let Some(children) = node {
            let is_object = style.container() == Kind::Object;
            out.push(if is_object { '{' } else { '[' });
            open.push(Open { is_object, children, written: 0 });
        } else {
            style.scalar(&mut out);
        }
        style.blank(&mut out);
        while let Some(done) = open.pop_if(|parent| parent.written == parent.children) {
            out.push(if done.is_object { '}' } else { ']' });
        }
    }
    out
}

fn start_child(parent: &mut Open, style: &mut impl Style, out: &mut String) {
    if parent.written > 0 {
        out.push(',');
    }
    if parent.is_object {
        style.blank(out);
        style.key(parent.written, out);
        out.push(':');
    }
    parent.written += 1;
}

/// One kind of container, short keys, and zeros after the first scalar.
pub(crate) struct Plain<'a> {
    pub(crate) kind: Kind,
    pub(crate) first: Option<&'a str>,
}

impl Style for Plain<'_> {
    fn container(&mut self) -> Kind {
        self.kind
    }

    fn key(&mut self, position: usize, out: &mut String) {
        out.push('"');
        push_name(position, out);
        out.push('"');
    }

    fn scalar(&mut self, out: &mut String) {
        out.push_str(self.first.take().unwrap_or("0"));
    }
}

/// Writes `position` in base 26, as letters.
pub(crate) fn push_name(position: usize, out: &mut String) {
    let rests = std::iter::successors(Some(position), |rest| (rest / 26).checked_sub(1));
    out.extend(rests.map(|rest| char::from(b'a' + (rest % 26) as u8)));
}
