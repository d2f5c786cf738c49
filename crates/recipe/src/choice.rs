//! Which recipe a document gets.

use std::cmp::Reverse;
use std::sync::Arc;

use jsonfit_schema::internal::Structure;

use crate::fit::{Fit, Spine};
use crate::screen::Screen;
use crate::{Recipe, built_in, infer};

/// Which recipes may be used. A document that none of them applies to gets an inferred one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Choice {
    /// Whichever matches best, of these and then of the built-in ones. One of these replaces a
    /// built-in recipe of the same name. The default has none but the built-in ones.
    Matching(Arc<[Recipe]>),
    /// This one, even if its `match` does not hold.
    Only(Arc<Recipe>),
    /// None at all.
    Inferred,
}

impl Default for Choice {
    fn default() -> Self {
        Choice::Matching(Arc::default())
    }
}

impl From<Recipe> for Choice {
    fn from(recipe: Recipe) -> Self {
        Choice::Only(Arc::new(recipe))
    }
}

impl Choice {
    /// The ways in which a recipe fits the document, the best first.
    pub(crate) fn fits<'r, 'd>(&'r self, structure: &'d Structure<'d>) -> Vec<Fit<'r, 'd>> {
        let spine = Spine::of(structure);
        let ranked = |recipes: &mut dyn Iterator<Item = &'r Recipe>| {
            let mut fits = Vec::from_iter(recipes.filter_map(|recipe| spine.fit(recipe)));
            fits.sort_by_key(|fit| (fit.depth, Reverse(fit.demands)));
            fits
        };
        match self {
            Choice::Matching(own) => {
                let is_kept = |recipe: &&Recipe| own.iter().all(|own| own.name != recipe.name);
                let shipped = built_in::candidates(structure.outline.document).filter(is_kept);
                let mut fits = ranked(&mut own.iter());
                fits.extend(ranked(&mut shipped.map(|recipe| -> &'r Recipe { recipe })));
                fits
            }
            Choice::Only(recipe) => {
                Vec::from_iter(spine.fit(recipe).into_iter().chain(spine.force(recipe)))
            }
            Choice::Inferred => Vec::new(),
        }
    }
}

/// The screen of the best recipe that finds anything, with at most `most_rows` rows to a list.
pub fn screen<'d>(structure: &'d Structure<'d>, choice: &Choice, most_rows: usize) -> Screen<'d> {
    let mut screens = choice.fits(structure).into_iter().filter_map(|fit| fit.screen(most_rows));
    let Some(mut screen) = screens.next() else { return infer::screen(structure, most_rows) };
    infer::complete(structure, &mut screen, most_rows);
    screen
}
