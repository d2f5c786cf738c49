//! The evidence that inference weighs. Each row is one feature, from 0 or -1 to about 1, and what
//! it adds to the log-odds that a reader wants the thing. A row has one number for each part that
//! the thing could play, as named after `for`. A grade is the lexicon's, and
//! "how many" is on a log scale.
//!
//! `cargo xtask eval corpus wide further-dev --refit` fits the numbers, and writes them here.

use super::lessons::Model;

/// Declares a struct of features, with their weights.
macro_rules! model {
    ($(#[$about:meta])* $model:ident for $parts:tt {
        $($(#[$reason:meta])+ $feature:ident: $weights:expr,)+
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Default)]
        pub(super) struct $model { $($(#[$reason])+ pub(super) $feature: f32,)+ }

        impl $model {
            pub(super) const MODEL: Model = Model {
                name: stringify!($model),
                parts: &$parts,
                features: &[$(stringify!($feature)),+],
            };

            pub(super) fn features(&self) -> Vec<f32> {
                vec![$(self.$feature),+]
            }

            /// How likely it is to be wanted in each part.
            pub(super) fn chances(&self) -> [f32; $parts.len()] {
                let odds = |part: usize| 0.0 $(+ self.$feature * $weights[part])+;
                std::array::from_fn(|part| chance(odds(part)))
            }
        }
    };
}

/// The logistic function. It is rounded, since `exp` may differ in its last bit between systems.
fn chance(odds: f32) -> f32 {
    ((1e5 / (1.0 + f64::from(-odds).exp())).ceil() / 1e5) as f32
}

model! {
    /// A collection, as one of the screen's lists, and as one that is wanted from its start.
    ListEvidence for ["list", "own order"] {
        /// Always 1.
        base: [-0.9, 1.1],
        /// Its share of the document's values.
        share: [1.9, 1.3],
        /// Its values outside inner lists, against the most that any collection has.
        own_share: [-0.6, 0.2],
        /// How many collections are larger, other than those that it is in.
        larger: [-1.3, -0.2],
        /// How many collections there are.
        rivals: [-1.2, -0.7],
        /// How many items it has.
        items: [0.5, -1.4],
        /// It has one item, and so is more of a wrapper.
        single: [-1.2, -1.3],
        /// How many columns it has.
        width: [0.8, -1.3],
        /// How many lists it is inside.
        level: [-0.6, -1.0],
        /// Keys on the way to it, past those of the shallowest collection.
        depth: [-0.3, 0.0],
        /// How many of the lists that it is inside it is a small part of.
        aside: [-1.0, -0.2],
        /// How many items the list around it has.
        outer_items: [-1.2, -0.5],
        /// How good that list's columns are.
        outer_telling: [-1.5, 0.6],
        /// How much better the columns of a list inside it are.
        inner_telling: [-0.2, 0.2],
        /// The share of it that an inner list holds, times how good its columns are.
        wraps: [-0.5, 0.7],
        /// That share, if it has three items or fewer.
        few_wrap: [-0.8, 0.9],
        /// That share, times the grade of the inner list's key.
        inner_key: [-0.6, -1.2],
        /// The share that it holds of the list around it.
        in_outer: [0.2, 1.1],
        /// Its items are scalars.
        scalars: [-1.2, 0.0],
        /// Its items are arrays.
        arrays: [0.0, -0.2],
        /// Its items are a map's entries.
        map: [0.4, -2.3],
        /// Its items are a record's alike members.
        members: [-0.4, -1.2],
        /// Its items are inside each other.
        tree: [-2.4, -0.4],
        /// It is the document itself.
        root: [0.6, -0.4],
        /// The grade of its key.
        key: [0.6, 0.6],
        /// How much better the best collection's key is.
        worse_key: [-0.6, 0.1],
        /// The worst grade of a key above it.
        outer_key: [1.4, 0.2],
        /// How good its best name is.
        named: [1.2, -2.0],
        /// How good its four best columns are.
        telling: [-0.4, -0.6],
        /// How much better the best collection's columns are.
        less_telling: [-2.7, -0.2],
        /// Most items have a state.
        state: [0.6, -0.4],
        /// Most items have a message.
        message: [0.3, 0.3],
        /// Most items have a measure.
        measure: [0.3, 0.1],
        /// Most items have a time.
        time: [0.1, 0.3],
        /// A time rises from item to item, as in a log or a forecast.
        rising_time: [-0.3, 0.8],
        /// A time falls from item to item, as in a feed.
        falling_time: [0.3, 2.0],
        /// A number rises from item to item.
        rising_number: [0.1, 0.7],
        /// A number falls from item to item, as a score does in a search.
        falling_number: [-0.4, 2.1],
        /// The best grade of a measure to sort by.
        sortable: [0.4, 0.1],
        /// Its items have links, as a service's do.
        links: [0.3, 0.9],
        /// Most items have a text.
        prose: [0.5, 0.9],
        /// Its key says that its items are failures.
        failures: [0.0, -0.1],
        /// Some item has failed.
        failing: [-0.2, -0.5],
        /// It has a state or severity by which some item has failed.
        rated: [0.5, -1.1],
    }
}

model! {
    /// A field of a list's items. The order is by its values, the largest first.
    ColumnEvidence for ["name", "column", "count", "order"] {
        /// Always 1.
        base: [-3.3, 0.7, -5.7, -7.6],
        /// The grade of the whole key as a name.
        name_key: [1.8, 0.1, 0.4, 0.1],
        /// The same of its ending.
        name_ending: [0.0, -1.0, 0.2, -0.9],
        /// The grade of the whole key as a column.
        column_key: [-0.5, 0.9, 0.1, 0.2],
        /// The same of its ending.
        column_ending: [-0.5, 0.6, -0.8, -0.3],
        /// The same of its other words.
        column_words: [0.3, 0.3, 0.0, 0.0],
        /// The grade of its parent's key and its own together, as a name.
        name_pair: [0.5, 0.3, 1.6, 0.0],
        /// The same, as a column.
        column_pair: [0.7, 1.1, 0.6, -0.1],
        /// The grade of the key as a thing to count.
        count_key: [-0.1, -0.7, 0.4, -0.3],
        /// The grade of the key as a measure to sort by.
        order_key: [-1.0, 0.4, -1.2, 3.1],
        /// The grade of the key's other words as qualifiers.
        qualifier: [0.2, -0.2, -0.2, -0.3],
        /// How many words the key has.
        long_key: [-0.4, -0.2, -0.2, 0.1],
        /// The grade of the key above it.
        parent_key: [0.0, -0.1, 0.2, 0.2],
        /// The worst grade of any key above it.
        worst_parent: [0.7, 3.1, 1.7, 0.2],
        /// It is a form of its parent, as in `title.text`, which is graded so as a name.
        form_of_name: [0.3, -0.9, -1.4, 0.0],
        /// The same, as a column.
        form_of_column: [0.2, 0.5, -0.1, -0.3],
        /// The same, as a thing to count.
        form_of_count: [-0.7, -0.4, 1.5, -0.1],
        /// It has no key: it is the item itself, or a place in it.
        keyless: [0.0, -0.1, 0.0, 0.0],
        /// Keys on the way to it, past those of the shallowest column.
        depth: [-3.1, -2.1, -1.7, -1.8],
        /// It is inside a list of the item's.
        plural: [-1.6, -0.7, -1.7, -0.2],
        /// How many values it has in each item.
        fanned: [-1.0, -1.5, -0.3, -0.7],
        /// It belongs to an item that this one is inside.
        above: [0.0, -0.9, 0.0, -1.1],
        /// How many members come before it.
        place: [-0.8, -0.6, -0.1, -0.2],
        /// How many members its object has.
        siblings: [-0.8, 0.0, 0.2, 0.1],
        /// The share of items that have a value.
        presence: [2.4, 0.9, 3.2, 2.0],
        /// The share of its values that are distinct.
        variety: [1.0, 1.2, -0.6, 1.2],
        /// Nearly all its values are distinct.
        unique: [0.3, -0.2, -1.8, -1.3],
        /// All items have the same value.
        constant: [-1.1, 0.4, -0.5, -1.3],
        /// It has a few values, each in several items.
        few_values: [0.3, 0.8, 1.5, 0.1],
        /// The share of its values that are zero or false.
        blank: [-1.7, -0.6, -1.2, -0.2],
        /// Its values are numbers.
        number: [-0.7, -0.7, -1.8, 1.8],
        /// The share of its values that are fractions.
        fraction: [-1.4, 0.7, -0.5, 1.1],
        /// Its values are booleans.
        boolean: [-0.9, -0.1, 1.0, -0.2],
        /// How long its values are.
        length: [-1.3, -1.4, -2.2, -0.9],
        /// The share of its values that are words, as against codes.
        wordy: [0.4, 0.0, 1.2, -1.2],
        /// The share of its values that have several words.
        phrases: [-0.1, 0.2, -0.5, -0.2],
        /// The share of its values that are files' names.
        file: [0.3, 0.2, 0.5, 0.0],
        /// It is true for some items and false for others.
        varying_boolean: [-0.5, -0.2, 0.1, -0.2],
        /// How many items have the same value, if all have.
        constant_in_many: [-1.5, -0.7, 0.1, -0.8],
        /// It has one value, so nothing shows how it varies.
        lone: [0.5, 0.5, -1.6, -0.7],
        /// Its values rise from item to item, as an index does.
        rising: [-0.1, 0.0, 0.3, -0.6],
        /// How far its largest number stands above the rest.
        skew: [-0.8, 0.7, -0.7, 1.6],
        /// The share of the item that its object holds, if that is not the item.
        in_bulk: [0.7, 0.2, -0.8, -0.6],
        /// Its role is a title.
        title: [0.2, -0.2, 0.1, -0.1],
        /// Its role is an id.
        id: [-0.4, -0.7, 0.7, -0.4],
        /// Its role is a state.
        state: [-1.9, 0.3, 1.4, -0.3],
        /// Its role is a time.
        time: [-0.2, -0.5, -1.1, -0.7],
        /// Its role is a message.
        message: [0.2, 0.6, -1.0, -0.1],
        /// Its role is a measure.
        measure: [0.7, -0.2, -0.4, 0.6],
        /// It is a link or a hash.
        opaque: [-1.2, -1.4, -0.3, -0.1],
        /// Some value of it says that the item failed.
        failing: [-0.3, 0.4, 0.5, 1.7],
        /// How badly.
        gravity: [0.0, 0.6, 0.0, 0.7],
        /// A failed item has it, and many others do not.
        explains: [-0.5, 0.2, 0.1, 0.2],
        /// Its key has the list's own word, as `JobName` has in `Jobs`.
        echoes_list: [1.0, 0.3, 1.2, -1.1],
        /// How many columns there are.
        rivals: [1.0, -0.2, -0.7, 0.1],
        /// How many promise more as a name.
        better_names: [-2.1, -0.9, 0.3, -0.6],
        /// How many promise more as a column.
        better_columns: [-0.3, -1.2, -0.6, 0.0],
        /// How many promise more as a thing to count.
        better_counts: [-0.3, -0.8, -0.9, -2.0],
        /// How many with its role promise more.
        better_in_role: [-0.9, -0.7, -1.2, -0.3],
        /// How many with its key promise more.
        better_by_key: [-1.0, -1.0, -2.0, -1.3],
        /// One that promises more has the same values.
        repeated: [0.3, -0.2, -0.4, 0.1],
        /// Its grade as a name, if it has a good name in it, as a full title does.
        extends_name: [-0.6, -0.4, -0.8, 0.0],
        /// It is the id of something else.
        foreign_id: [0.7, 0.2, 0.4, -0.2],
        /// It is an id, and the items have names.
        id_beside_title: [-1.1, -0.3, -0.7, -0.1],
        /// It is the best link of items that have no names, and varies so much.
        only_link: [-0.3, -0.8, -0.1, 0.0],
        /// It is a line, and the items have a file.
        line_of_file: [0.9, -0.3, -0.3, -0.3],
        /// The items have keys, which name them already.
        keyed: [-2.6, -0.5, -0.6, 0.4],
        /// How many items there are.
        items: [0.7, 0.2, 1.7, 0.6],
    }
}

model! {
    /// A value that occurs once, as a line of the summary.
    SummaryEvidence for ["summary"] {
        /// Always 1.
        base: [0.5],
        /// The grade of the whole key.
        key: [1.9],
        /// The same of its ending.
        ending: [0.8],
        /// The same of its other words.
        words: [0.5],
        /// The grade of its parent's key and its own together.
        pair: [0.1],
        /// The grade of the key as a name.
        name_key: [0.0],
        /// The grade of the key as a column.
        column_key: [-0.4],
        /// The grade of the key's other words as qualifiers.
        qualifier: [0.8],
        /// How many words the key has.
        long_key: [-0.5],
        /// The grade of the key above it.
        parent_key: [0.5],
        /// The worst grade of any key above it.
        worst_parent: [0.5],
        /// It is a form of its parent, as in `total.value`, which is graded so.
        form: [0.8],
        /// Keys on the way to it, past those of the shallowest value.
        depth: [-1.3],
        /// The share of the document that its object holds.
        beside_bulk: [0.8],
        /// How many members come before it.
        place: [-0.6],
        /// How many members its object has.
        siblings: [-0.4],
        /// It is a number, and so is this share of its object's members.
        among_numbers: [1.0],
        /// The mean grade of its object's keys.
        among_wanted: [0.0],
        /// It is a version, which is mostly the format's.
        version: [-0.1],
        /// It is inside a short list.
        in_list: [-0.3],
        /// It has several values.
        plural: [-0.7],
        /// It is zero or false.
        blank: [-0.8],
        /// It is a number.
        number: [-0.8],
        /// It is a boolean.
        boolean: [-0.2],
        /// How long it is.
        length: [0.5],
        /// It is words, as against a code.
        wordy: [-0.7],
        /// It has several words.
        phrases: [0.6],
        /// Its role is a state.
        state: [-0.2],
        /// Its role is a time.
        time: [-1.7],
        /// Its role is an id.
        id: [-1.0],
        /// Its role is a measure.
        measure: [0.0],
        /// It says how to get the next page.
        cursor: [0.0],
        /// It is a link or a hash.
        opaque: [-0.8],
        /// It says that something failed.
        failing: [1.1],
        /// How many values there are.
        rivals: [-0.9],
        /// How many promise more.
        better: [-1.1],
        /// How many with its key promise more.
        better_by_key: [-1.6],
        /// How many with its role promise more.
        better_in_role: [-0.5],
        /// One that promises more has the same text.
        repeated: [-0.3],
    }
}
