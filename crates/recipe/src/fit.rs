//! Finds the part of a document that a recipe is about, and applies the recipe there.

use jsonfit_core::{Kind, Node};
use jsonfit_query::internal::Selection;
use jsonfit_schema::internal::Structure;
use jsonfit_schema::{Field, Step};

use crate::Recipe;
use crate::apply::Items;
use crate::apply::walk::is_singular;
use crate::language::{Filter, Table};
use crate::screen::{Screen, Segment, Single, Source};
use crate::tuning::MATCHING;

/// Where a recipe is looked for: the root, and each field that holds most of the document. In
/// `{"data":{"report":…}}` those are the root, `data` and `report`. The `repository` in each of a
/// hundred events is not among them, unless the events hold little else.
pub(crate) struct Spine<'d> {
    structure: &'d Structure<'d>,
    /// Each is the parent of the next.
    fields: Vec<Field<'d>>,
}

/// One way in which a recipe is about a document.
pub(crate) struct Fit<'r, 'd> {
    pub(crate) recipe: &'r Recipe,
    structure: &'d Structure<'d>,
    /// Its nodes are the recipe's documents, or else the items of `bare`.
    pub(crate) anchor: Field<'d>,
    /// The list whose items stand here without the document that they are usually in.
    pub(crate) bare: Option<&'r Table>,
    /// The steps of wrapper around it. The outermost recipe is the document's own.
    pub(crate) depth: usize,
    /// How specific its conditions are. Of two recipes that match, the more specific one wins.
    pub(crate) demands: usize,
}

impl<'d> Spine<'d> {
    pub(crate) fn of(structure: &'d Structure<'d>) -> Self {
        let mass = |field: Field<'_>| structure.standing(field).mass;
        let bulk = |outer: &Field<'d>| {
            let heaviest = outer.children().max_by_key(|&child| mass(child))?;
            let whole = mass(structure.outline.profile.root());
            (mass(heaviest) as f32 > MATCHING.bulk * whole as f32).then_some(heaviest)
        };
        let fields = std::iter::successors(Some(structure.outline.profile.root()), bulk);
        Spine { structure, fields: fields.take(MATCHING.deepest_wrapper).collect() }
    }

    /// The outermost place at which its conditions hold.
    pub(crate) fn fit<'r>(&self, recipe: &'r Recipe) -> Option<Fit<'r, 'd>> {
        self.places(recipe).find(|fit| fit.holds())
    }

    /// Every place at which it could be applied, whatever its conditions say.
    pub(crate) fn force<'r>(&self, recipe: &'r Recipe) -> impl Iterator<Item = Fit<'r, 'd>> {
        let (whole, bare): (Vec<_>, Vec<_>) =
            self.places(recipe).partition(|fit| fit.bare.is_none());
        whole.into_iter().chain(bare)
    }

    fn places<'r>(&self, recipe: &'r Recipe) -> impl Iterator<Item = Fit<'r, 'd>> {
        let structure = self.structure;
        let containers = self.fields.iter().enumerate();
        let containers =
            containers.filter(|(_, field)| field.has(Kind::Object) || field.has(Kind::Array));
        containers.flat_map(move |(depth, &anchor)| {
            let standing = structure.standing(anchor);
            let is_item = matches!(anchor.step(), Step::Items | Step::Entries);
            let own = demands(&recipe.conditions);
            let of_items = recipe.tables.first().map_or(0, |table| demands(&table.conditions));
            let whole =
                Fit { recipe, structure, anchor, bare: None, depth, demands: own + of_items };
            let may_be_items =
                standing.level <= 2 && is_item || standing.is_frame && anchor.has(Kind::Object);
            let bare = recipe.tables.iter().filter(move |_| may_be_items).map(move |table| Fit {
                recipe,
                structure,
                anchor,
                bare: Some(table),
                // The array around the items is no wrapper.
                depth: depth - usize::from(is_item),
                demands: demands(&table.conditions),
            });
            (standing.level <= 1).then_some(whole).into_iter().chain(bare)
        })
    }
}

fn demands(conditions: &[Filter]) -> usize {
    conditions.iter().map(|condition| condition.test.demands()).sum()
}

/// The first of `conditions` at which too few of the items are left.
pub(crate) fn unmet<'f>(conditions: &'f [Filter], items: &Items<'_>) -> Option<&'f Filter> {
    let mut left: Vec<Node<'_>> = items.sample(MATCHING.sample).collect();
    let least = MATCHING.share * left.len() as f32;
    conditions.iter().find(|condition| {
        let mut test = Selection::of(&condition.test, items.root);
        left.retain(|&item| test.holds(item));
        (left.len() as f32) < least
    })
}

impl<'d> Fit<'_, 'd> {
    pub(crate) fn anchors(&self) -> Items<'d> {
        let outline = self.structure.outline;
        Items {
            root: outline.document.node(self.anchor.nodes()[0]),
            ..Items::of(outline, self.anchor)
        }
    }

    fn holds(&self) -> bool {
        let meets = |conditions: &[Filter], items: &Items<'d>| unmet(conditions, items).is_none();
        let (conditions, first) = (&self.recipe.conditions, self.recipe.tables.first());
        if let Some(table) = self.bare {
            return !table.conditions.is_empty() && meets(&table.conditions, &self.anchors());
        }
        // With no conditions on the document, only its first list's items can show a match.
        let first = first.filter(|table| !table.conditions.is_empty());
        meets(conditions, &self.anchors())
            && first
                .and_then(|table| {
                    let items = self.items(table)?;
                    // `[*]` also takes the one or two members of `{"data":…}`, which is no list.
                    let is_wrapper = items.field.is_none()
                        && items.ids.len() <= 2
                        && table.items == [[Segment::Each]];
                    Some(!is_wrapper && meets(&table.conditions, &items))
                })
                .unwrap_or(!conditions.is_empty())
    }

    /// A list's items here, whether they meet its conditions or not.
    pub(crate) fn items(&self, table: &Table) -> Option<Items<'d>> {
        let at = |path: &[Segment]| Items::at(self.structure.outline, self.anchor, path);
        table.items.iter().find_map(|path| match self.bare {
            Some(bare) => bare.items.iter().find_map(|outer| at(path.strip_prefix(&outer[..])?)),
            None => at(path),
        })
    }

    /// `None` if the recipe finds nothing here.
    pub(crate) fn screen(&self, most_rows: usize) -> Option<Screen<'d>> {
        let mut screen = Screen { recipe: Some(self.recipe.name.clone()), ..Screen::default() };
        if self.bare.is_none() {
            screen.summary = self.anchors().summary(&self.recipe.summary);
        }
        for (place, table) in self.recipe.tables.iter().enumerate() {
            let Some(items) = self.items(table) else { continue };
            let is_subject = place == 0 || self.bare.is_some_and(|bare| std::ptr::eq(bare, table));
            if !is_subject && unmet(&table.conditions, &items).is_some() {
                continue;
            }
            if self.bare.is_some() && is_singular(&items.path) {
                screen.summary.extend(lone_item(&items, table));
            } else {
                let list = items.list(table, most_rows);
                // The main list is shown even if no item is urgent. Any other is then left out.
                let is_idle =
                    !is_subject && table.drops_rest && most_rows > 0 && list.tiers.is_empty();
                screen.lists.extend((!is_idle && !list.columns.is_empty()).then_some(list));
            }
        }
        // The first list that is there is the document's subject.
        let most = screen.lists.first().map_or(1.0, |list| list.worth);
        screen.lists.iter_mut().for_each(|list| list.worth /= most);
        (!screen.summary.is_empty() || !screen.lists.is_empty()).then_some(screen)
    }
}

/// One item is no table: its columns are the summary.
fn lone_item<'d>(items: &Items<'d>, table: &Table) -> Vec<Single<'d>> {
    let mut singles: Vec<Single<'d>> = Vec::new();
    for column in items.columns(table) {
        let is_length = matches!(column.source, Source::Length(_));
        let nodes = items.nodes().flat_map(|item| (column.read)(item).nodes);
        for node in nodes.filter(|&node| crate::apply::is_value(node)).take(MATCHING.lone_matches) {
            if singles.iter().all(|single| single.node.id() != node.id()) {
                singles.push(Single { node, is_length, worth: column.worth });
            }
        }
    }
    singles
}
