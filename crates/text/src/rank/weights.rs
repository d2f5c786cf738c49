//! What lines are worth, from 0 to 1, and how fast more of the same loses its worth.

// Lines that tell of trouble.
/// A program marked it as fatal, or it is an exception with its message.
pub(super) const FATAL: f32 = 0.88;
/// A program marked it as an error.
pub(super) const ERROR: f32 = 0.76;
/// A sentence has a word of failure.
pub(super) const MENTION: f32 = 0.42;
pub(super) const WARNING: f32 = 0.26;
/// A sentence has a word of warning.
pub(super) const DOUBT: f32 = 0.14;
/// Added for saying what went wrong or what `FAILED`, and for saying where.
pub(super) const CAUSE: f32 = 0.08;
pub(super) const PLACE: f32 = 0.04;
/// Added in proportion to how late the line is. An early error did not stop the run, so the cause
/// is likelier near the end.
pub(super) const LATENESS: f32 = 0.08;
/// The factor for advice, quoted code and the output of a test that passed, whose
/// words alarm for no reason.
pub(super) const BOILERPLATE: f32 = 0.3;

// The lines that say what ran and how it ended.
pub(super) const FIRST_LINE: f32 = 0.5;
pub(super) const LAST_LINE: f32 = 0.55;
/// The factor for each line further from either end.
pub(super) const INWARD: f32 = 0.7;
/// The last verdict. Earlier ones have less.
pub(super) const VERDICT: f32 = 0.55;
pub(super) const FAILED_VERDICT: f32 = 0.85;
/// The line with the longest duration.
pub(super) const SLOWEST: f32 = 0.4;

// Calm lines.
pub(super) const ROUTINE: f32 = 0.08;
/// Added for each doubling of a kind's count.
pub(super) const PER_DOUBLING: f32 = 0.025;
/// A line that is alone of its kind among lines that repeat.
pub(super) const RARE: f32 = 0.28;
pub(super) const HEADING: f32 = 0.14;
/// Below this, lines are better read in order.
pub(super) const LEAST: f32 = 0.01;

// Tables and diffs.
/// A table's header, or a file's name in a diff.
pub(super) const OUTLINE: f32 = 0.7;
pub(super) const ODD_ROW: f32 = 0.6;
pub(super) const EXTREME_ROW: f32 = 0.45;

// Lines near a failure or a match, as shares of its worth.
/// The first frame in the reader's own code, or a value that was wanted or found.
pub(super) const EXPLAINS: f32 = 0.88;
/// The first line that goes on from it.
pub(super) const CONTINUES: f32 = 0.75;
pub(super) const NEIGHBOUR: f32 = 0.42;
pub(super) const LIBRARY_FRAME: f32 = 0.15;
/// The factor for each further line.
pub(super) const ONWARD: f32 = 0.82;

// More of the same.
/// The factor for a line that has no word that is not shown already.
pub(super) const NO_NEW_WORD: f32 = 0.45;
/// The factor for a line that repeats one that is shown.
pub(super) const REPEAT: f32 = 0.12;
/// A line that is this many bytes longer than a short one would have half its worth.
pub(super) const HALVING_BYTES: f32 = 600.0;
/// With `n` lines of a family shown, the next one's worth is divided by `1 + n * PER_SIBLING`.
pub(super) const PER_SIBLING: f32 = 0.14;
/// The same for lines that tell of no trouble, of which fewer are wanted.
pub(super) const PER_CALM_SIBLING: f32 = 0.4;
/// The same for the weight of a question's term, with `n` matches shown that have it.
pub(super) const PER_MATCH: f32 = 0.12;
/// The factor for each earlier line with just the same terms.
pub(super) const ALIKE_MATCH: f32 = 0.985;
/// The factor for a match that also tells of trouble.
pub(super) const TROUBLED_MATCH: f32 = 1.1;
/// The share of a question's term that a line has if a line above it has the term.
pub(super) const NEARBY_TERM: f32 = 0.6;

/// `first`, and then each time `factor` times as much.
pub(super) fn fading(first: f32, factor: f32) -> impl Iterator<Item = f32> {
    std::iter::successors(Some(first), move |worth| Some(worth * factor))
}
