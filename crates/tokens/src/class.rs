//! The classes of a text's characters.

use crate::layout::BLOCK;

static INDEX: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classes.index"));
static BLOCKS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/classes.blocks"));

/// A character's classes, and the offset after it. The end of the text is in no class.
#[derive(Clone, Copy)]
pub(crate) struct Character {
    classes: u8,
    pub(crate) end: usize,
}

impl Character {
    #[inline(always)]
    pub(crate) fn at(text: &str, at: usize) -> Self {
        match text.as_bytes().get(at) {
            Some(&byte) if byte.is_ascii() => Self { classes: BLOCKS[byte as usize], end: at + 1 },
            Some(_) => Self::beyond_ascii(text, at),
            None => Self { classes: 0, end: at },
        }
    }

    #[cold]
    fn beyond_ascii(text: &str, at: usize) -> Self {
        let character = text[at..].chars().next().unwrap_or_default();
        let block = usize::from(INDEX[character as usize / BLOCK]);
        let classes = BLOCKS[block * BLOCK + character as usize % BLOCK];
        Self { classes, end: at + character.len_utf8() }
    }

    /// Whether it is in any of `classes`.
    #[inline(always)]
    pub(crate) fn is(self, classes: u8) -> bool {
        self.classes & classes != 0
    }
}

/// The end of the run, from `at`, of characters in any of `classes`.
#[inline(always)]
pub(crate) fn run(text: &str, mut at: usize, classes: u8) -> usize {
    loop {
        let character = Character::at(text, at);
        if !character.is(classes) {
            return at;
        }
        at = character.end;
    }
}
