//! Every value that steers a choice, with its reason. None of them decides what is true or fits.
//!
//! The unit of worth is the name of one of the main list's first rows. A candidate's worth divided
//! by its price in tokens is its rate, and at a budget of 1,000 the last one taken has about 0.04.

/// What each kind of thing is worth, before its own share is applied.
pub(crate) mod worth {
    use jsonfit_schema::internal::Role;

    /// Without its cursor, the next page of an API cannot be asked for.
    pub(crate) const CURSOR: f32 = 1000.0;
    /// The best match for a question comes before all but the cursor.
    pub(crate) const MATCH: f32 = 120.0;
    /// The first failure of each severity, from a notice to a fatal one.
    pub(crate) const FAILURE: [f32; 4] = [1.2, 3.0, 10.0, 12.0];
    /// A text that is all of the document. Its pieces each have a share of this.
    pub(crate) const TEXT: f32 = 40.0;
    /// A count says something of every item, so it is worth several cells.
    pub(crate) const COUNT: f32 = 5.0;
    /// A screen has about five such values, and they are a quarter of it.
    pub(crate) const SUMMARY: f32 = 6.0;
    /// The other values that occur once.
    pub(crate) const FRAME: f32 = 2.0;
    /// An oddity of no interest. Interest makes it grow: see `standout::ODD_GROWTH`.
    pub(crate) const ODDITY: f32 = 0.3;
    /// A list that is not on the screen, but has an item that stands out.
    pub(crate) const SIDE_LIST: f32 = 0.1;
    /// What is in a row's item but in none of its columns, as a share of the row.
    pub(crate) const ROW_DETAIL: f32 = 0.12;
    /// A value that is shown already, for its field or in its item, as a share of its own worth.
    pub(crate) const REPEAT: f32 = 0.25;
    /// A long text with no blank in it, of which only a few characters would be shown.
    pub(crate) const BLOB: f32 = 0.2;
    /// A sentence says more than a phrase of so many bytes: its worth grows by this power of its length.
    pub(crate) const PHRASE_BYTES: f32 = 16.0;
    pub(crate) const SENTENCE: f32 = 0.5;
    /// The first name in an `(also …)` line, and how fast the next ones fade.
    pub(crate) const NAME: f32 = 0.4;
    pub(crate) const NAME_FADING: f32 = 0.4;

    /// A member's share of its container's worth.
    pub(crate) fn of_role(role: Role) -> f32 {
        match role {
            Role::Title | Role::State | Role::Message | Role::Cursor => 1.0,
            Role::Name | Role::Id | Role::Measure => 0.8,
            Role::Settings | Role::Link => 0.25,
            Role::Hash => 0.15,
            _ => 0.6,
        }
    }
}

/// Rows and columns.
pub(crate) mod list {
    /// The rows that a reader takes in at once, in the main list and in any other.
    pub(crate) const WANTED: [usize; 2] = [10, 5];
    /// What each of those loses on the one before, so that they come in order.
    pub(crate) const SLOPE: f32 = 0.02;
    /// The first row after those, and the same for a row that a `first` filter picked.
    pub(crate) const LATER: f32 = 0.2;
    pub(crate) const LATER_IN_TIER: f32 = 0.25;
    /// From there on, twice the rank has 2 to the power of minus this of the worth.
    pub(crate) const FADING: f32 = 0.7;
    /// A row that a `first` filter picked.
    pub(crate) const TIER: f32 = 1.25;
    /// A row that the recipe does not want, and the same where it wants none of those there are.
    pub(crate) const UNWANTED: f32 = 0.08;
    pub(crate) const UNWANTED_BUT_ALONE: f32 = 0.4;
    /// A map's key names its row.
    pub(crate) const KEY: f32 = 1.0;
    /// The name of the item that an inner list is in.
    pub(crate) const OWNER: f32 = 0.5;
    /// A cell of more than the usual tokens gains this power of its excess in worth.
    pub(crate) const USUAL_CELL: f32 = 5.0;
    pub(crate) const LENGTH_BONUS: f32 = 0.2;
    /// With twice the rows that it was judged by, a column has 2 to the power of minus this of its rate.
    pub(crate) const BURDEN: f32 = 0.3;
    /// A column that the recipe does not have, and how many keys below the item it may be.
    pub(crate) const SPARE: f32 = 0.12;
    pub(crate) const SPARE_DEPTH: usize = 3;
    /// No row or column has a higher rate than this, for each unit of its worth.
    pub(crate) const HOPE: f32 = 2.0;
    /// Inner lists of fewer items than this, on average, stand under their owner's row.
    pub(crate) const LEAST_IN_INNER_LIST: usize = 2;
    /// Counts over fewer items than this say nothing that the rows do not.
    pub(crate) const LEAST_COUNTED: usize = 3;
    /// The rows that are ranked: this many, or one for every few tokens of a larger budget.
    pub(crate) const RANKED: usize = 1400;
    pub(crate) const TOKENS_PER_ROW: usize = 3;
    /// Limits that keep a table readable, and the work in proportion to the budget.
    pub(crate) const MOST_COLUMNS: usize = 16;
    pub(crate) const MOST_NAMES: usize = 40;
    pub(crate) const MOST_TABLES: usize = 48;
    pub(crate) const MOST_PROJECTED: usize = 8;
    pub(crate) const SEARCHED_FIELDS: usize = 160;
}

/// Matches, failures and oddities. Most are shares of the standout's own worth.
pub(crate) mod standout {
    /// A match with half the best score has half to this power of its worth.
    pub(crate) const MATCH_SHARPNESS: f32 = 4.0;
    /// The first value that the question points at, in the match and in the items around it.
    pub(crate) const POINTER: f32 = 0.25;
    pub(crate) const OUTER_POINTER: f32 = 0.08;
    /// The small item that such a value is in.
    pub(crate) const BESIDE_POINTER: f32 = 0.1;
    /// All else in the match, and in the items around it.
    pub(crate) const MATCH_DETAIL: f32 = 0.07;
    pub(crate) const OUTER_DETAIL: f32 = 0.025;
    /// The other columns of its row.
    pub(crate) const ROW: f32 = 0.1;
    /// The count of its field, which keeps one row from passing for all.
    pub(crate) const FACT: f32 = 0.15;
    /// The nth failure of a document gains this over n, and one that says why is worth so much more.
    pub(crate) const FIRST_FAILURE: f32 = 0.5;
    pub(crate) const EXPLAINED: f32 = 1.5;
    /// The message of a failure whose state is shown.
    pub(crate) const MESSAGE: f32 = 0.35;
    /// A failure's messages and traces, and an earlier event that explains it.
    pub(crate) const REASON: f32 = 0.22;
    pub(crate) const CAUSE: f32 = 0.4;
    /// All else in a failed item, and the same if no message says why it failed.
    pub(crate) const DETAIL: f32 = 0.025;
    pub(crate) const DETAIL_IF_SILENT: f32 = 0.06;
    /// A signal in a row that a written recipe calls sound.
    pub(crate) const FAILED_BUT_IN_NO_TIER: f32 = 0.15;
    /// One outside the lists of a written recipe that has found urgent items itself.
    pub(crate) const OUTSIDE_RECIPE: f32 = 0.25;
    /// A row that stands out, while at least so many items of its list are more urgent.
    pub(crate) const MANY_GRAVER: usize = 8;
    pub(crate) const BEHIND_GRAVER: f32 = 0.4;
    /// Each unit of interest multiplies an oddity's worth by e to this power.
    pub(crate) const ODD_GROWTH: f32 = 0.5;
    /// Whoever wrote a recipe has already asked for most of what is worth seeing.
    pub(crate) const ODD_BESIDE_RECIPE: f32 = 0.6;
    /// More of the odd value, and all else in its item.
    pub(crate) const ODD_VALUE: f32 = 0.2;
    pub(crate) const ODD_DETAIL: f32 = 0.03;
    /// A longer signal is a message, and not a state.
    pub(crate) const SIGNAL_BYTES: usize = 56;
    /// How many inner items are named on the way to a value.
    pub(crate) const NAMED: usize = 3;
    pub(crate) const SEARCHED_NODES: usize = 24;
}

/// What is inside a node, as shares of its worth.
pub(crate) mod explore {
    /// A container has the share of its role, but no less and no more than these.
    pub(crate) const DULL: f32 = 0.2;
    pub(crate) const NESTED: f32 = 0.7;
    pub(crate) const FLAG: f32 = 0.6;
    pub(crate) const EMPTY: f32 = 0.08;
    /// In an object with more members than this, each says less.
    pub(crate) const WIDE: f32 = 16.0;
    /// A list's size, its table, its first element where it has no table, and its last scalar.
    pub(crate) const SIZE: f32 = 0.8;
    pub(crate) const TABLE: f32 = 0.5;
    pub(crate) const ELEMENT: f32 = 0.8;
    pub(crate) const LAST: f32 = 1.0;
    /// The first scalar, within so many nodes, of an object that has only large members.
    pub(crate) const LEAF: f32 = 0.15;
    pub(crate) const BRANCH_NODES: usize = 1024;
    /// The nth element has n to the power of minus this of the first one's worth.
    pub(crate) const ELEMENT_FADING: f32 = 0.8;
    /// A piece of a text is several times as long as a value, and may be worth as much more.
    pub(crate) const MORE_TEXT: f32 = 1.2;
    /// What any other node weighs against a text, in bytes.
    pub(crate) const NODE_BYTES: f32 = 20.0;
    /// Fields come nearest first, and a cursor or a main text is never further than this.
    pub(crate) const FRAME_FIELDS: usize = 256;
}

/// The order of failures, as shares of `worth::FAILURE`.
pub(crate) mod failure {
    /// The most signals that count for one item, and what each after the first adds.
    pub(crate) const SIGNALS: usize = 4;
    pub(crate) const FURTHER_SIGNAL: f32 = 0.1;
    /// The nth failure with the same signals is worth 1 / (1 + n × this).
    pub(crate) const FADING: f32 = 0.4;
    /// The same for the nth in one inner list, as those are mostly one failure of its owner.
    pub(crate) const FADING_IN_LIST: f32 = 0.3;
    /// A message that starts as an earlier one does, in this many bytes, is likely a variant of it.
    pub(crate) const OPENING_BYTES: usize = 24;
    pub(crate) const VARIANT: f32 = 0.5;
    /// The first repeat of a message. Later ones fade as above.
    pub(crate) const REPEAT: f32 = 0.15;
    /// One that only sums up, or echoes, another.
    pub(crate) const ECHO: f32 = 0.08;
    /// For each side list that it is in.
    pub(crate) const ASIDE: f32 = 0.75;
    /// The most kinds that are ranked, and the most repeats. The rest are ordinary items.
    pub(crate) const MOST: usize = 2048;
    /// Among fewer items than this, even a signal that all have is news.
    pub(crate) const FEW: usize = 5;
    /// A signal that this share of the items has says nothing.
    pub(crate) const COMMON: f32 = 0.9;
    /// How far a message is looked for: in steps below the item, in fields, and in nodes.
    pub(crate) const MESSAGE_DEPTH: usize = 6;
    pub(crate) const MESSAGE_FIELDS: usize = 160;
    pub(crate) const MESSAGE_NODES: usize = 24;
    pub(crate) const SMALL_NODES: usize = 8;
    /// How far back a stream of events is searched for causes, and how many are shown.
    pub(crate) const WINDOW: usize = 200;
    pub(crate) const CAUSES: usize = 3;
    /// A larger item is no event: it has its own reasons.
    pub(crate) const EVENT_NODES: usize = 48;
    /// An id that more events in the window share is not about one of them.
    pub(crate) const MOST_SHARING: usize = 40;
}

/// The interest of oddities, in points that add up. 3 is about as good as an ordinary row.
pub(crate) mod oddity {
    /// Nothing is unusual among fewer values.
    pub(crate) const LEAST_VALUES: usize = 5;
    /// The most oddities of one field and of all, and the most fields that are searched.
    pub(crate) const PER_FIELD: usize = 12;
    pub(crate) const MOST: usize = 256;
    pub(crate) const FIELDS: usize = 160;
    /// Lost for each side list above a field, for each step down to it, and for each e-fold by
    /// which its items are less than the document. Past the last, a field is not searched.
    pub(crate) const ASIDE: f64 = 1.2;
    pub(crate) const DEPTH: f64 = 0.15;
    pub(crate) const SMALLNESS: f64 = 0.25;
    pub(crate) const REMOTEST: f64 = 5.5;
    /// Lost for each e-fold of earlier oddities of the same sort, and for each in the same item.
    pub(crate) const SAME_SORT: f64 = 0.4;
    pub(crate) const SAME_ITEM: f64 = 0.8;
    /// Gained for each e-fold by which a value is rarer than usual, up to so many.
    pub(crate) const SURPRISE: f64 = 0.5;
    pub(crate) const MOST_SURPRISE: f64 = 5.0;
    pub(crate) const LEAST_SURPRISE: f64 = 0.9;
    /// A rare value: of a state; of a category or flag; of a message; of a field with at most
    /// `FEW_VALUES`; of a field with no role; and of a name.
    pub(crate) const RARE_STATE: f64 = 5.0;
    pub(crate) const RARE_CATEGORY: f64 = 3.8;
    pub(crate) const RARE_MESSAGE: f64 = 3.5;
    pub(crate) const RARE_AMONG_FEW: f64 = 3.0;
    pub(crate) const RARE_OTHER: f64 = 2.2;
    pub(crate) const RARE_NAME: f64 = 1.8;
    pub(crate) const FEW_VALUES: usize = 4;
    /// Lost for each e-fold of rare values in a field: one city of fifty is rare, and no news.
    pub(crate) const CROWD: f64 = 0.6;
    /// Lost by a rare value that is null or empty.
    pub(crate) const RARE_BLANK: f64 = 1.5;
    /// A telling value that few items have is shown in up to so many, each losing this.
    pub(crate) const EXAMPLES: usize = 4;
    pub(crate) const NEXT_EXAMPLE: f64 = 1.2;
    /// A member is rare if at most one object in so many has it. Then: a telling, a plain, a dull one.
    pub(crate) const RARE_MEMBER: usize = 6;
    pub(crate) const SHAPE: [f64; 3] = [3.5, 2.6, 1.0];
    /// A rare kind of message, and of other text. Each later kind loses the third.
    pub(crate) const MESSAGE: [f64; 2] = [2.8, 1.8];
    pub(crate) const NEXT_MESSAGE: f64 = 0.15;
    /// An alarm counts for this share where over a third of the messages have one.
    pub(crate) const USUAL_ALARM: f64 = 0.2;
    /// How much of a message is searched for an alarm, and from which length a string is a text.
    pub(crate) const ALARM_BYTES: usize = 400;
    pub(crate) const TEXT_BYTES: usize = 120;
    /// An outlier of a measure, and of a number with no role.
    pub(crate) const OUTLIER: [f64; 2] = [4.8, 2.8];
    /// What the second and third highest, and the lowest, lose on the highest.
    pub(crate) const LESSER_OUTLIER: [f64; 3] = [1.5, 2.2, 1.3];
    /// How many deviations from the median make an outlier. A measure's largest needs fewer.
    pub(crate) const FAR: f64 = 3.5;
    pub(crate) const FAR_FOR_LARGEST: f64 = 1.2;
    /// The median for that comes from so many values. The one in a fact is exact.
    pub(crate) const SAMPLE: usize = 95;
}

/// How well an item matches a question, as shares of a term's weight.
pub(crate) mod relevance {
    /// By where the term stands: in a short value; in an item around it; in a long text; in an
    /// item just inside it; further inside; in a sibling.
    pub(crate) const PLACES: [f64; 6] = [1.0, 0.8, 0.65, 0.6, 0.4, 0.25];
    /// The frame has all items inside it, so that says less.
    pub(crate) const INSIDE_FRAME: f64 = 0.3;
    /// Added for a value that the question has in full, in the item and in one around it.
    pub(crate) const EXACT: f64 = 0.7;
    pub(crate) const EXACT_ABOVE: f64 = 0.5;
    /// Points for the share of one value that the terms cover, and for a key that is asked for.
    pub(crate) const COVERAGE: f64 = 2.0;
    pub(crate) const KEY: f64 = 0.7;
    /// By the sort of term. The words of an id add little once the id itself is found.
    pub(crate) const COMPOUND: f64 = 2.0;
    pub(crate) const WORD: f64 = 0.85;
    pub(crate) const PART: f64 = 0.8;
    pub(crate) const PART_OF_FOUND: f64 = 0.15;
    pub(crate) const PHRASE: f64 = 0.7;
    pub(crate) const GRAM: f64 = 0.5;
    pub(crate) const IMPLIED: f64 = 0.4;
    pub(crate) const FORM: f64 = 0.3;
    /// Each further match with the same terms keeps this share of its score.
    pub(crate) const ALIKE: f64 = 0.95;
    /// A term that the best match lacks, and that weighs this share of its score, lifts the best
    /// item that has it to at least the second share.
    pub(crate) const WEIGHTY: f64 = 0.125;
    pub(crate) const LIFTED: f64 = 0.6;
    /// Points of a value within a match: for each asked word in its key, for an everyday word for
    /// its key, and at most for terms in the value. It loses some for each like it, and each step.
    pub(crate) const IN_KEY: f64 = 3.0;
    pub(crate) const MEANT_KEY: f64 = 2.5;
    pub(crate) const MOST_IN_VALUE: f64 = 8.0;
    pub(crate) const REPEATED: f64 = 1.5;
    pub(crate) const DEEPER: f64 = 0.2;
    /// How many items up and down a term still counts.
    pub(crate) const REACH: usize = 8;
    /// A longer value is text, in which a word means less than it does in a name.
    pub(crate) const SHORT_BYTES: usize = 160;
    /// A key that more nodes have says what kind of item is wanted, not which.
    pub(crate) const RARE_KEY: usize = 32;
    pub(crate) const MATCHES: usize = 200;
    pub(crate) const POINTERS: usize = 24;
    pub(crate) const SEARCHED_NODES: usize = 4000;
}

/// The queue of candidates. Prices are in tokens.
pub(crate) mod limit {
    /// The least price of a value, and of what takes work to find. They say when one is looked at.
    pub(crate) const CHEAP: f32 = 2.0;
    pub(crate) const DEAR: f32 = 10.0;
    /// What is already shown is taken at once, for what follows it.
    pub(crate) const FREE: f32 = 0.01;
    pub(crate) const NAME: f32 = 3.0;
    /// The share of a heading that later rows will pay for.
    pub(crate) const SHARED_HEADING: f32 = 0.8;
    /// A candidate above this price and this share of the room is passed over if it cannot fit.
    pub(crate) const LARGE: f32 = 150.0;
    pub(crate) const LARGE_SHARE: f32 = 0.1;
    /// The most candidates that are weighed: so many, and so many more for each token of room.
    pub(crate) const WORK: usize = 20_000;
    pub(crate) const WORK_PER_TOKEN: usize = 20;
    /// After so many in a row, nothing else will fit either.
    pub(crate) const PATIENCE: usize = 200;
}

/// Sizes of values, in bytes unless they count something else.
pub(crate) mod size {
    /// The gist of a text in a cell, on a line of its own, and gathered from other items.
    pub(crate) const CELL_BYTES: usize = 150;
    pub(crate) const LINE_BYTES: usize = 180;
    pub(crate) const GATHERED_BYTES: usize = 320;
    pub(crate) const CURSOR_BYTES: usize = 600;
    pub(crate) const BLOB_BYTES: usize = 20;
    /// A shorter gap in a text, a list or an object is cheaper than its marker.
    pub(crate) const TEXT_GAP: usize = 16;
    pub(crate) const LIST_GAP: usize = 14;
    pub(crate) const OBJECT_GAP: usize = 12;
    /// A container of up to this size is one value.
    pub(crate) const SMALL_BYTES: usize = 56;
    /// About what a shown value takes, by which memory is reserved.
    pub(crate) const TOKENS_PER_VALUE: usize = 5;
    /// The values that one cell lists, and the rows whose texts a gist should differ from.
    pub(crate) const CELL_VALUES: usize = 4;
    pub(crate) const PEERS: usize = 6;
    pub(crate) const SEARCHED_NODES: usize = 64;
    /// Text has fewer bytes to a token than this, so more than so many times the budget cannot fit.
    pub(crate) const HOPELESS_BYTES_PER_TOKEN: usize = 16;
}

pub(crate) mod fact {
    /// A column with more distinct values than this is not counted.
    pub(crate) const MOST_DISTINCT: usize = 50_000;
    /// With more values than the first, counts list the commonest few and the rarest.
    pub(crate) const ALL_LISTED: usize = 8;
    pub(crate) const COMMONEST_LISTED: usize = 5;
    /// A longer value is not listed.
    pub(crate) const LABEL_BYTES: usize = 64;
}

pub(crate) mod page {
    /// A view's page has whole items if the first so many have at most this mean size.
    pub(crate) const JUDGED: usize = 16;
    pub(crate) const SMALL_ITEM_BYTES: usize = 400;
    /// Else it has up to so many columns, of at least this worth.
    pub(crate) const MOST_COLUMNS: usize = 8;
    pub(crate) const LEAST_WORTH: f32 = 0.2;
    /// The first page has a count if there are so many items, and so many tokens of room.
    pub(crate) const LEAST_COUNTED: usize = 10;
    pub(crate) const ROOM_FOR_COUNTS: f32 = 350.0;
    /// A string grows by about this many bytes at a time.
    pub(crate) const STEP_BYTES: usize = 24;
}

/// Where a view says a thing once, for many rows.
pub(crate) mod layout {
    /// A `where` line must hold for so many rows on average, and save so many tokens in all.
    pub(crate) const ROWS_PER_WHERE: usize = 3;
    pub(crate) const LEAST_SAVING: f32 = 10.0;
    /// A column with a value in at most one row of so many stands under those rows instead.
    pub(crate) const ROWS_PER_SPARSE_CELL: usize = 6;
    /// The shortest start of a path that is said once.
    pub(crate) const PREFIX_BYTES: usize = 20;
    /// The fewest tokens of a shared value in a JSON sample, where each name is a detour, and in
    /// the lossless form.
    pub(crate) const LEAST_SHARED: [usize; 2] = [24, 8];
}

/// The schema and the hint, in tokens.
pub(crate) mod hint {
    /// A schema is whole if it has at most so many tokens, or at most this share of the budget.
    pub(crate) const SMALL_SCHEMA: usize = 500;
    pub(crate) const WHOLE_SCHEMA: f64 = 0.46;
    /// Else it is folded to this share: cut anyway, it is worth less than the values it displaces.
    pub(crate) const FOLDED_SCHEMA: f64 = 0.08;
    /// An envelope that has only a ref and a schema's quotes.
    pub(crate) const ENVELOPE: usize = 30;
    /// The room that there must be for a hint, for its legend, and for a page's schema.
    pub(crate) const ROOM_FOR_HINT: f64 = 90.0;
    pub(crate) const ROOM_FOR_LEGEND: f64 = 470.0;
    pub(crate) const ROOM_FOR_PAGE_SCHEMA: usize = 250;
    pub(crate) const MOST: usize = 80;
    /// A longer path stops at an ancestor: in bytes, under a small budget and a large one.
    pub(crate) const PATH_BYTES: [usize; 2] = [24, 64];
    pub(crate) const TOKENS_PER_PATH_BYTE: usize = 20;
    /// The hint fetches a text, among the first so many nodes, that has this many bytes to a node.
    pub(crate) const SEARCHED_NODES: usize = 256;
    pub(crate) const TEXT_BYTES_PER_NODE: usize = 20;
}

pub(crate) mod fill {
    /// This share of the budget is as good as all of it.
    pub(crate) const FULL: f32 = 0.985;
    /// The most samples that are written and counted.
    pub(crate) const TRIES: usize = 12;
    /// Tables and shared values alone are tried on documents up to this many times the budget.
    pub(crate) const BEST_LOSSLESS_RATIO: usize = 3;
}

/// What a writer spends on each part of a sample, in tokens, beyond the values themselves.
#[derive(Clone, Copy)]
pub(crate) struct Prices {
    pub(crate) is_view: bool,
    pub(crate) is_bare: bool,
    /// The share of a value's own tokens that it adds.
    pub(crate) value: f32,
    pub(crate) heading: f32,
    /// For each step in a column's name.
    pub(crate) header: f32,
    pub(crate) row: f32,
    pub(crate) cell: f32,
    /// The share of a cell that equals the one above it, of a key in a row, and of a whole row.
    pub(crate) repeat: f32,
    pub(crate) key_in_row: f32,
    pub(crate) whole_row: f32,
    /// A value that is in no cell, and the share of its path's tokens that it takes.
    pub(crate) line: f32,
    pub(crate) path: f32,
    /// The markers of an object with members left out, a gap in a list, and a cut in a text.
    pub(crate) container: f32,
    pub(crate) gap: f32,
    pub(crate) cut: f32,
    pub(crate) piece: f32,
    pub(crate) length: f32,
    /// A fact, and each number in it.
    pub(crate) fact: f32,
    pub(crate) count: f32,
    /// For each level of indentation.
    pub(crate) indent: f32,
}

impl Prices {
    pub(crate) const VIEW: Prices = Prices {
        is_view: true,
        is_bare: false,
        value: 1.0,
        heading: 16.0,
        header: 1.3,
        row: 3.0,
        cell: 1.2,
        repeat: 0.5,
        key_in_row: 0.0,
        whole_row: 0.7,
        line: 2.5,
        path: 1.2,
        container: 0.0,
        gap: 0.0,
        cut: 6.0,
        piece: 4.0,
        length: 2.0,
        fact: 2.0,
        count: 3.0,
        indent: 0.0,
    };
    pub(crate) const JSON: Prices = Prices {
        is_view: false,
        heading: 14.0,
        row: 1.5,
        cell: 0.8,
        repeat: 0.8,
        key_in_row: 0.2,
        line: 3.0,
        path: 0.0,
        container: 5.0,
        gap: 8.0,
        length: 8.0,
        fact: 12.0,
        count: 2.0,
        ..Prices::VIEW
    };
    pub(crate) const JSON_WITHOUT_TABLES: Prices =
        Prices { heading: 0.0, repeat: 1.0, key_in_row: 1.0, whole_row: 1.0, ..Prices::JSON };
    /// An item comes with all its values, so they add nothing.
    pub(crate) const BARE: Prices = Prices {
        is_bare: true,
        value: 0.0,
        header: 0.0,
        row: 0.0,
        cell: 0.0,
        line: 0.0,
        gap: 22.0,
        length: 0.0,
        ..Prices::JSON_WITHOUT_TABLES
    };
    /// For `--pretty`: two spaces a level, of which a token takes many.
    pub(crate) const INDENT: f32 = 0.04;
}
