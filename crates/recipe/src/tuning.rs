//! Every value that steers a recipe's choices. The fitted ones are in `infer/weights.rs`.

/// Declares a group of named values, so that each stands beside its reason.
macro_rules! values {
    ($(#[$about:meta])* $constant:ident: $group:ident {
        $($(#[$reason:meta])+ $name:ident: $kind:ty = $value:expr,)+
    }) => {
        pub(crate) struct $group { $($(#[$reason])+ pub(crate) $name: $kind,)+ }
        $(#[$about])*
        pub(crate) const $constant: $group = $group { $($name: $value,)+ };
    };
}

values! {
    /// What the parts of a written recipe are worth. A name is worth 1.
    WRITTEN: Written {
        /// The summary's first line.
        summary: f32 = 0.95,
        /// A list's first field: a row is more than its name, but nothing without it.
        field: f32 = 0.8,
        /// A list's first count.
        count: f32 = 0.9,
        /// Each entry against the one before. A writer chose them all, so they fall gently.
        next_entry: f32 = 0.95,
        /// Each list against the one before.
        next_list: f32 = 0.6,
        /// Each match of one line of the summary against the one before.
        next_match: f32 = 0.85,
        /// The most matches of one line of the summary. More would be a list.
        summary_matches: usize = 8,
        /// In a longer list, a computed column is kept without a search for an item that has it.
        tried_items: usize = 20_000,
        /// The most columns that a header gives.
        header_names: usize = 40,
    }
}

values! {
    /// Where a recipe is looked for.
    MATCHING: Matching {
        /// A wrapper's content is more than this share of the document's values.
        bulk: f32 = 0.5,
        /// The most steps into wrappers. A tool's result in a JSON-RPC reply takes six.
        deepest_wrapper: usize = 10,
        /// How many items are tested, so that matching a long list costs no more than a short one.
        sample: usize = 16,
        /// The share of those that must pass: a log has lines of other shapes too.
        share: f32 = 0.5,
        /// The most values of one column, when a lone item's columns become the summary.
        lone_matches: usize = 3,
    }
}

values! {
    /// The limits of inference, and its rules that are not fitted.
    INFERRING: Inferring {
        /// How many of a field's values are looked at.
        sample: usize = 32,
        /// How many steps below an item a column may be.
        reach: usize = 7,
        /// How many fields below an item are looked at, the nearest first.
        fields: usize = 160,
        /// The same for an item that a list is inside, whose name and place come early.
        outer_fields: usize = 24,
        /// Up to this many values that look all equal are read to make sure.
        tallied: usize = 20_000,
        /// How many of the largest collections are weighed as lists.
        collections: usize = 12,
        /// The most lists. With more, each would get too few rows to be of use.
        lists: usize = 4,
        /// A list that is less likely than this to be wanted is left out, unless it is the best.
        least_list: f32 = 0.08,
        /// Any list but the best is worth at most this, as the second list of a written recipe is.
        other_list: f32 = 0.6,
        /// The most columns of a list.
        columns: usize = 12,
        /// A column that is worth less is left out.
        least_column: f32 = 0.1,
        /// A field's or a value's worth is its chance of being wanted, to this power. That lifts
        /// low chances, so that a row has some columns even if none is a sure choice.
        doubt: f32 = 0.75,
        /// A second column names the row too if it is at least this likely to.
        second_name: f32 = 0.4,
        /// The same for words beside a number or a code, which alone tells a reader nothing.
        name_beside_code: f32 = 0.15,
        /// What is left of a column's chances if a better one has the same values.
        repeated_column: f32 = 0.25,
        /// What a row's other columns are worth together. They count only if the row has a name.
        rest_of_row: f32 = 3.0,
        /// The least worth of the name of the item that a list is inside.
        outer_name: f32 = 0.3,
        /// How well a key names its item if it is a code, and not words.
        coded_key: f32 = 0.4,
        /// The most counts of a list.
        counts: usize = 4,
        /// A count that is worth less is left out.
        least_count: f32 = 0.05,
        /// The most tiers. Each lengthens the heading.
        tiers: usize = 3,
        /// A field's failures come first only if it is worth this much as a column.
        least_tier: f32 = 0.15,
        /// Rows are sorted by a measure only if that is at least this likely to be wanted.
        least_order: f32 = 0.1,
        /// And only if that is this many times as likely as that the list's own order is wanted.
        own_order: f32 = 0.5,
        /// In a longer log the end matters more than the start.
        long_log: usize = 30,
        /// How many fields are weighed for the summary, the nearest first.
        summary_fields: usize = 400,
        /// The most lines of the summary.
        summary: usize = 24,
        /// A line of the summary that is worth less is left out.
        least_summary: f32 = 0.04,
        /// The values of this many reports in one array still belong to the summary.
        reports: usize = 3,
        /// What is left of an inferred part's worth beside a written recipe that lacks that part.
        beside_written: f32 = 0.5,
    }
}
