//! Where the items of an answer stand in the document that was asked.

use std::sync::Arc;

use jsonfit_recipe::internal::Segment;
use jsonfit_schema::internal::Outline;

/// Lets a view of an answer keep the source's paths and indexes. Its ref is then the source's.
#[derive(Clone)]
pub struct Origin {
    /// The path, with wildcards, of the root's children in the source.
    pub pattern: Vec<Segment>,
    /// The source's own path to the root's child at a position.
    pub child: Arc<dyn Fn(usize) -> Vec<Segment> + Send + Sync>,
    /// The arguments that ask the question again, as the hint's front end spells them.
    pub question: String,
}

impl Origin {
    /// A path or a pattern in the answer, as one in the source.
    pub(crate) fn place(&self, outline: &Outline<'_>, path: Vec<Segment>) -> Vec<Segment> {
        let root = outline.document.root();
        let (start, rest) = match path.first() {
            None => return path,
            Some(Segment::Index(index)) => ((self.child)(*index), &path[1..]),
            Some(Segment::Name(name)) => {
                let root = root.held().unwrap_or(root);
                let position = root.get(name).map_or(0, |member| outline.position(root, member));
                ((self.child)(position), &path[1..])
            }
            Some(Segment::Each) => (self.pattern.clone(), &path[1..]),
            Some(Segment::Descendant(_)) => (self.pattern.clone(), &path[..]),
        };
        [&start, rest].concat()
    }
}
