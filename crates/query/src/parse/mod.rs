//! RFC 9535's grammar by recursive descent. It never goes back, so it takes linear time.

mod filter;
mod token;

use crate::Error;
use crate::syntax::{Segment, Selector, Slice, Tree};

/// Whether to take only RFC 9535, or also what people and jq write.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grammar {
    Strict,
    Forgiving,
}

pub(crate) fn parse(text: &str, grammar: Grammar) -> Result<Tree, Error> {
    let is_forgiving = grammar == Grammar::Forgiving;
    let mut parser = Parser { text, at: 0, depth: 0, is_forgiving, tree: Tree::default() };
    let segments = if is_forgiving { parser.forgiving_root()? } else { parser.root()? };
    if !parser.rest().is_empty() {
        return Err(parser.expected("`.name`, `[…]` or the end"));
    }
    Ok(Tree { segments, ..parser.tree })
}

/// What stands between `[?` and `]`, as the tree of a path that has only that filter.
pub(crate) fn parse_filter(text: &str) -> Result<Tree, Error> {
    let mut parser = Parser { text, at: 0, depth: 0, is_forgiving: true, tree: Tree::default() };
    let selectors = vec![Selector::Filter(parser.test()?)];
    if !parser.rest().is_empty() {
        return Err(parser.expected("`&&`, `||` or the end"));
    }
    Ok(Tree {
        segments: vec![Segment { is_descendant: false, selectors, start: 0 }],
        ..parser.tree
    })
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
    depth: usize,
    is_forgiving: bool,
    tree: Tree,
}

impl Parser<'_> {
    fn root(&mut self) -> Result<Vec<Segment>, Error> {
        self.require("$", "`$`")?;
        self.segments()
    }

    fn forgiving_root(&mut self) -> Result<Vec<Segment>, Error> {
        let mut segments = Vec::new();
        // A sigil that a name follows is part of that name, as in `$ref` and `@type`.
        let after_sigil = self.rest().strip_prefix(['$', '@']);
        if after_sigil.is_some_and(|rest| !rest.starts_with(token::is_in_name)) {
            self.at += 1;
        } else if !self.rest().is_empty() && !self.rest().starts_with(['.', '[']) {
            let selectors = self.after_dot()?;
            segments.push(Segment { is_descendant: false, selectors, start: 0 });
        }
        if self.rest() == "." {
            self.at += 1;
        }
        segments.extend(self.segments()?);
        Ok(segments)
    }

    fn segments(&mut self) -> Result<Vec<Segment>, Error> {
        let mut segments = Vec::new();
        loop {
            let start = self.at;
            self.skip_blanks();
            let is_descendant = self.eat("..");
            let selectors = if self.rest().starts_with('[') {
                self.brackets()?
            } else if is_descendant || self.eat(".") {
                self.after_dot()?
            } else {
                self.at = start;
                return Ok(segments);
            };
            segments.push(Segment { is_descendant, selectors, start });
        }
    }

    fn after_dot(&mut self) -> Result<Vec<Selector>, Error> {
        let name = match self.peek() {
            Some('*') => {
                self.at += 1;
                return Ok(vec![Selector::Wildcard]);
            }
            Some('[') if self.is_forgiving => return self.brackets(),
            Some('"' | '\'') if self.is_forgiving => self.string()?,
            _ => self.shorthand()?,
        };
        Ok(vec![self.name(name)])
    }

    fn brackets(&mut self) -> Result<Vec<Selector>, Error> {
        self.at += 1;
        if self.is_forgiving && self.eat("]") {
            return Ok(vec![Selector::Wildcard]);
        }
        let mut selectors = Vec::new();
        loop {
            self.skip_blanks();
            selectors.push(self.selector()?);
            if !self.eat_after_blanks(",") {
                self.require("]", "`,` or `]`")?;
                return Ok(selectors);
            }
        }
    }

    fn selector(&mut self) -> Result<Selector, Error> {
        if self.eat("*") {
            Ok(Selector::Wildcard)
        } else if self.eat("?") {
            self.test().map(Selector::Filter)
        } else if self.rest().starts_with(['"', '\'']) {
            self.string().map(|name| self.name(name))
        } else {
            self.index_or_slice()
        }
    }

    fn index_or_slice(&mut self) -> Result<Selector, Error> {
        let start = self.integer()?;
        if !self.eat_after_blanks(":") {
            let wanted = "a quoted name, an index, a slice, `*` or `?`";
            return start.map(Selector::Index).ok_or_else(|| self.expected(wanted));
        }
        let end = self.integer()?;
        let step = if self.eat_after_blanks(":") { self.integer()? } else { None };
        Ok(Selector::Slice(Slice { start, end, step: step.unwrap_or(1) }))
    }

    fn name(&mut self, name: String) -> Selector {
        self.tree.names.push(name);
        Selector::Name(self.tree.names.len() - 1)
    }
}
