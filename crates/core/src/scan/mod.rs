//! The one scanner: text onto the tape, in every dialect, without recursion.

pub(crate) mod lex;
mod members;

use self::lex::peek;
use self::members::{After, Members};
use crate::keys::KeyId;
use crate::tape::{Slot, Span, Tag};
use crate::{Dialect, ErrorKind, Measure};

/// Where the scanner stopped. Lines and columns are worked out later, and only if wanted.
pub(crate) enum Fault {
    At(ErrorKind, usize),
    Duplicate { first: usize, second: usize },
}

/// What one scan accepts.
#[derive(Clone, Copy)]
pub(crate) struct Rules {
    pub(crate) dialect: Dialect,
    pub(crate) duplicates: bool,
    pub(crate) depth: usize,
    pub(crate) nodes: usize,
    pub(crate) width: usize,
}

/// What the scans of one document build: the source's first, then those of held JSON.
pub(crate) struct Output {
    /// Slot 0 is the array that a sequence of values makes. A lone value is its own root, at 1.
    pub(crate) tape: Vec<Slot>,
    pub(crate) members: Members,
    pub(crate) comments: Vec<Span>,
    /// The strings that may hold JSON, each with its depth.
    pub(crate) candidates: Vec<(u32, usize)>,
}

impl Output {
    pub(crate) fn new(text: &str) -> Self {
        let mut tape = Vec::with_capacity((text.len() / 24).clamp(8, 1 << 20));
        tape.push(Slot::new(Tag::Array, KeyId::NONE, 0, text.len()));
        Output {
            tape,
            members: Members::new((text.len() / 128).min(200)),
            comments: Vec::new(),
            candidates: Vec::new(),
        }
    }
}

/// What one scan measured.
#[derive(Clone, Copy, Default)]
pub(crate) struct Measured {
    /// Values at the top level. More than one are a sequence.
    pub(crate) values: usize,
    pub(crate) depth: usize,
    pub(crate) width: usize,
}

/// A container that is open.
#[derive(Clone, Copy)]
struct Container {
    id: u32,
    children: u32,
    /// The nearest key above, to guess the first key of an object by.
    context: KeyId,
    closer: u8,
}

pub(crate) struct Scanner<'s> {
    text: &'s str,
    rules: Rules,
    out: &'s mut Output,
    /// The fields of each outer [`Container`]. Stored apart, they let the innermost stay in registers.
    enclosing: Vec<(u32, u32, KeyId, u8)>,
    measured: Measured,
}

impl<'s> Scanner<'s> {
    /// Appends the values of `text` to the tape, with spans that are offsets into `text`.
    pub(crate) fn scan(
        text: &'s str,
        rules: Rules,
        out: &'s mut Output,
    ) -> Result<Measured, Fault> {
        out.members.open.clear();
        Scanner { text, rules, out, enclosing: Vec::new(), measured: Measured::default() }
            .sequence()
    }

    fn sequence(mut self) -> Result<Measured, Fault> {
        let bytes = self.text.as_bytes();
        let mut at = self.blank_end(0)?;
        if at == bytes.len() {
            return Err(Fault::At(ErrorKind::Empty, at));
        }
        loop {
            let end = self.value(at)?;
            self.measured.values += 1;
            at = self.blank_end(end)?;
            if at == bytes.len() {
                return Ok(self.measured);
            }
            // `1-2` and `truefalse` are mistakes, not two values each.
            let apart = at > end || matches!(bytes[end - 1], b'}' | b']' | b'"');
            let starts_value = matches!(bytes[at], b'{' | b'[' | b'"' | b'-' | b'0'..=b'9')
                || lex::literal(bytes, at).is_some();
            if !(apart && starts_value) {
                return Err(Fault::At(ErrorKind::TextAfter, at));
            }
            if self.rules.dialect != Dialect::Lenient {
                return Err(Fault::At(ErrorKind::SecondValue, at));
            }
        }
    }

    /// Reads one whole value, and gives the offset past it.
    fn value(&mut self, mut at: usize) -> Result<usize, Fault> {
        let bytes = self.text.as_bytes();
        let mut key = KeyId::NONE;
        // The innermost container is kept out of `enclosing`. Outside all of them it has no closer.
        let mut inner = Container { id: 0, children: 0, context: KeyId::NONE, closer: 0 };
        loop {
            if self.out.tape.len() > self.rules.nodes {
                return Err(too_large(Measure::Nodes, self.rules.nodes, at));
            }
            inner.children += 1;
            let opener = peek(bytes, at);
            if opener == b'{' || opener == b'[' {
                inner = self.open(inner, key, at)?;
                at = self.blank_end(at + 1)?;
                if peek(bytes, at) != inner.closer {
                    (key, at) = self.child_start(inner, at, (After::Parent, inner.context))?;
                    continue;
                }
            } else {
                at = self.scalar(key, at)?;
            }
            loop {
                if inner.closer == 0 {
                    return Ok(at);
                }
                if peek(bytes, at) != b',' {
                    at = self.blank_end(at)?;
                }
                if peek(bytes, at) == b',' {
                    let comma = at;
                    at = self.blank_end(at + 1)?;
                    if peek(bytes, at) != inner.closer {
                        break;
                    } else if self.rules.dialect != Dialect::Lenient {
                        return Err(Fault::At(ErrorKind::TrailingComma, comma));
                    }
                } else if peek(bytes, at) != inner.closer {
                    let wanted = if inner.closer == b'}' { "`,` or `}`" } else { "`,` or `]`" };
                    return Err(Fault::At(ErrorKind::Expected(wanted), at));
                }
                at += 1;
                (inner, key) = self.close(inner, at)?;
            }
            (key, at) = self.child_start(inner, at, (After::Sibling, key))?;
        }
    }

    #[inline(always)]
    fn scalar(&mut self, key: KeyId, at: usize) -> Result<usize, Fault> {
        let bytes = self.text.as_bytes();
        let (tag, end) = match peek(bytes, at) {
            b'"' => {
                if matches!(peek(bytes, at + 1), b'{' | b'[' | b' ' | b'\\') {
                    self.out.candidates.push((self.out.tape.len() as u32, self.enclosing.len()));
                }
                lex::string(bytes, at)?
            }
            b'0'..=b'9' | b'-' if peek(bytes, at + 1) != b'I' => lex::number(bytes, at)?,
            _ => match lex::literal(bytes, at) {
                Some((Tag::NonFinite, _)) if self.rules.dialect == Dialect::Strict => {
                    return Err(Fault::At(ErrorKind::NonFinite, at));
                }
                Some(literal) => literal,
                None => return Err(Fault::At(ErrorKind::Expected("a value"), at)),
            },
        };
        self.out.tape.push(Slot::new(tag, key, at, end));
        Ok(end)
    }

    #[inline(always)]
    fn open(&mut self, outer: Container, key: KeyId, at: usize) -> Result<Container, Fault> {
        if self.enclosing.len() >= self.rules.depth {
            return Err(too_large(Measure::Depth, self.rules.depth, at));
        }
        self.enclosing.push((outer.id, outer.children, outer.context, outer.closer));
        self.measured.depth = self.measured.depth.max(self.enclosing.len());
        let is_object = self.text.as_bytes()[at] == b'{';
        let (tag, closer) = if is_object { (Tag::Object, b'}') } else { (Tag::Array, b']') };
        let id = self.out.tape.len() as u32;
        self.out.tape.push(Slot::new(tag, key, at, at));
        let context = if key == KeyId::NONE { outer.context } else { key };
        Ok(Container { id, children: 0, context, closer })
    }

    /// Reads up to a child's value: past its key and colon, if it has them.
    #[inline(always)]
    fn child_start(
        &mut self,
        inner: Container,
        at: usize,
        after: (After, KeyId),
    ) -> Result<(KeyId, usize), Fault> {
        if inner.children as usize >= self.rules.width {
            return Err(too_large(Measure::Width, self.rules.width, at));
        }
        if inner.closer == b']' {
            return Ok((KeyId::NONE, at));
        }
        let bytes = self.text.as_bytes();
        if peek(bytes, at) != b'"' {
            return Err(Fault::At(ErrorKind::Expected("a key in double quotes"), at));
        }
        let (key, end) = self.out.members.read(self.text, at, after)?;
        let colon = if peek(bytes, end) == b':' { end } else { self.blank_end(end)? };
        if peek(bytes, colon) != b':' {
            return Err(Fault::At(ErrorKind::Expected("`:`"), colon));
        }
        // One space is so usual here that a branch beats a search.
        Ok((
            key,
            if peek(bytes, colon + 1) == b' ' {
                self.blank_end(colon + 2)?
            } else {
                self.blank_end(colon + 1)?
            },
        ))
    }

    /// Ends a container at `end`. Gives the container around it, and its own key.
    #[inline(always)]
    fn close(&mut self, inner: Container, end: usize) -> Result<(Container, KeyId), Fault> {
        let after = self.out.tape.len() as u32;
        let slot = &mut self.out.tape[inner.id as usize];
        (slot.end, slot.link) = (end as u32, after);
        let key = slot.key();
        self.measured.width = self.measured.width.max(inner.children as usize);
        if inner.closer == b'}' && self.out.members.close(inner.children as usize) {
            self.duplicates(inner.id)?;
        }
        let outer = self.enclosing.pop().map(|(id, children, context, closer)| Container {
            id,
            children,
            context,
            closer,
        });
        Ok((outer.unwrap_or(inner), key))
    }

    #[cold]
    fn duplicates(&mut self, object: u32) -> Result<(), Fault> {
        match members::shadow_duplicates(&mut self.out.tape, object) {
            Some((first, second)) if !self.rules.duplicates => {
                let key_from = |from| lex::next_key(self.text.as_bytes(), from).0;
                Err(Fault::Duplicate { first: key_from(first), second: key_from(second) })
            }
            _ => Ok(()),
        }
    }

    /// Skips whitespace and, where the dialect has them, comments.
    #[inline(always)]
    fn blank_end(&mut self, at: usize) -> Result<usize, Fault> {
        let bytes = self.text.as_bytes();
        if peek(bytes, at) > b' ' && peek(bytes, at) != b'/' {
            return Ok(at);
        }
        let at = lex::whitespace_end(bytes, at);
        if peek(bytes, at) == b'/' { self.comments_end(at) } else { Ok(at) }
    }

    #[cold]
    fn comments_end(&mut self, mut at: usize) -> Result<usize, Fault> {
        let bytes = self.text.as_bytes();
        while let Some(end) = lex::comment_end(bytes, at) {
            if self.rules.dialect != Dialect::Lenient {
                return Err(Fault::At(ErrorKind::Comment, at));
            } else if end > bytes.len() {
                return Err(Fault::At(ErrorKind::CutOff, bytes.len()));
            }
            self.out.comments.push(Span { start: at, end });
            at = lex::whitespace_end(bytes, end);
        }
        Ok(at)
    }
}

#[cold]
fn too_large(measure: Measure, most: usize, at: usize) -> Fault {
    Fault::At(ErrorKind::TooLarge { measure, most }, at)
}
