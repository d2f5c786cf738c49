//! The evidence that inference weighs. Each row is one feature, from 0 or -1 to about 1, and what
//! it adds to the log-odds that a reader wants the thing in each part.

/// Declares a struct of features, with their weights.
macro_rules! model {
    ($(#[$about:meta])* $model:ident for $parts:tt {
        $($(#[$reason:meta])+ $feature:ident: $weights:expr,)+
    }) => {
        $(#[$about])*
        #[derive(Clone, Default)]
        pub(crate) struct $model { $($(#[$reason])+ pub(crate) $feature: f32,)+ }

        impl $model {
            /// How likely it is to be wanted in each part.
            pub(crate) fn chances(&self) -> [f32; $parts.len()] {
                let odds = |part: usize| 0.0 $(+ self.$feature * $weights[part])+;
                std::array::from_fn(|part| chance(odds(part)))
            }
        }
    };
}

/// The logistic function. It is rounded, since `exp` may differ in its last bit between systems.
fn chance(odds: f32) -> f32 {
    ((1e4 / (1.0 + f64::from(-odds).exp())).round() / 1e4) as f32
}

model! {
    /// A collection, as one of the screen's lists.
    ListEvidence for ["list"] {
        /// Always 1.
        base: [-3.0],
        /// Its share of the document's values.
        share: [2.5],
        /// Its own values, without those of lists inside it, against the best list's.
        own_share: [1.5],
        /// How many items it has, on a log scale.
        items: [1.0],
        /// It has one item, and so is more of a wrapper.
        single: [-2.0],
        /// How many lists it is inside.
        level: [-0.7],
        /// How many of those it is a small part of.
        aside: [-1.0],
        /// Its items are scalars.
        scalars: [-1.5],
        /// The lexicon's grade of its key.
        key: [1.5],
        /// The worst grade of a key above it.
        outer_key: [1.5],
        /// The best grade of a column as a name.
        named: [0.8],
        /// The mean grade of its four best columns.
        telling: [1.5],
        /// Some item has failed.
        failing: [1.0],
    }
}

model! {
    /// A field of a list's items.
    ColumnEvidence for ["name", "column", "count", "order"] {
        /// Always 1.
        base: [-4.5, -2.2, -3.5, -6.0],
        /// The lexicon's grade of the whole key as a name.
        name_key: [3.5, 0.5, 0.0, 0.0],
        /// The same of its ending.
        name_ending: [2.5, 0.3, 0.0, 0.0],
        /// The grade of the whole key as a column.
        column_key: [0.0, 2.5, 0.0, 0.0],
        /// The same of its ending.
        column_ending: [0.0, 1.8, 0.0, 0.0],
        /// The grade of the key as a thing to count.
        count_key: [0.0, 0.0, 3.0, 0.0],
        /// The grade of the key as a measure to sort by, if its values are numbers.
        order_key: [0.0, 0.3, 0.0, 5.0],
        /// The grade of the key's other words.
        qualifier: [0.5, 0.7, 0.3, 0.0],
        /// The grade of the keys between the item and it.
        parent_key: [0.7, 1.0, 0.5, 0.3],
        /// Steps below the item, past the first.
        depth: [-2.0, -2.0, -1.5, -1.5],
        /// It is inside a list of the item's.
        plural: [-1.5, -0.8, -0.5, -3.0],
        /// It belongs to an item above.
        above: [-1.0, -0.7, -0.5, -5.0],
        /// How many columns compete, on a log scale.
        rivals: [-1.0, -2.0, -1.0, -1.5],
        /// The share of items that have a value.
        presence: [1.5, 1.2, 1.0, 1.0],
        /// The share of its values that are distinct.
        variety: [1.5, 0.5, -2.0, 1.0],
        /// All items have the same value.
        constant: [-2.0, -1.0, -1.0, -5.0],
        /// It has a few values, each in several items.
        few_values: [-0.5, 0.3, 1.5, -0.5],
        /// Its values are numbers.
        number: [-1.0, 0.0, -1.0, 1.0],
        /// Its values are booleans.
        boolean: [-4.0, -0.5, 0.0, -5.0],
        /// Its values are links or hashes.
        opaque: [-1.5, -1.5, -2.0, -5.0],
        /// Some value of it says that the item failed.
        failing: [0.0, 1.5, 1.5, 0.0],
        /// The failed items have it, and most others do not.
        explains: [0.0, 2.0, 0.0, 0.0],
    }
}

model! {
    /// A value that occurs once, as a line of the summary.
    SummaryEvidence for ["summary"] {
        /// Always 1.
        base: [0.0],
        /// The lexicon's grade of the whole key.
        key: [2.5],
        /// The same of its ending.
        ending: [1.8],
        /// The grade of the key's other words.
        qualifier: [0.6],
        /// The grade of the keys above it.
        parent_key: [1.2],
        /// Steps below the root.
        depth: [-1.5],
        /// How many values compete, on a log scale.
        rivals: [-3.0],
        /// It is zero or false.
        blank: [-0.5],
        /// It is a link or a hash.
        opaque: [-1.2],
        /// It says how to get the next page.
        cursor: [1.5],
        /// It says that something failed.
        failing: [1.5],
        /// It has several values.
        plural: [-1.0],
    }
}
