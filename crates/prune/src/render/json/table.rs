//! Turns an array of objects into a table, where that costs fewer tokens.

use foldhash::HashMap;
use jsonfit_core::{Document, KeyId};

use super::Costs;
use super::tree::{Id, More, Row, Table, Template, Tree, Value};

/// `{"$cols":[],"$rows":}`, and `"$each":{},`.
const FRAME: usize = 10;
const EACH: usize = 4;
const MORE: usize = 4;
/// How many keys a column may have. Models read flat tables best.
pub(super) const MAX_NESTING: usize = 5;

/// Says whether the member at a path of keys is the same in every item of the array, shown or not.
pub(super) type IsConstant<'a> = &'a dyn Fn(&[KeyId]) -> bool;

pub(super) struct Tabulator<'a, 'd> {
    pub(super) tree: &'a Tree<'d>,
    pub(super) document: &'a Document<'a>,
    pub(super) costs: &'a Costs<'a>,
    pub(super) is_constant: IsConstant<'a>,
}

/// The columns found so far, and the tokens that they save.
#[derive(Default)]
struct Columns {
    keys: Vec<Vec<KeyId>>,
    cells: Vec<Vec<Id>>,
    saved: usize,
    spent: usize,
}

impl Tabulator<'_, '_> {
    /// The table for `items`, which are values and `$skip` markers. Its list rows are those of the
    /// commonest shape, judged to each of the `depths` in turn.
    pub(super) fn table(&self, items: &[Id], depths: &[usize]) -> Option<Table> {
        let is_row = |&id: &Id| {
            matches!(self.tree.get(id), Value::Object(..) | Value::Cut(_) | Value::Skip(..))
        };
        if items.len() < 2 || !items.iter().all(is_row) {
            return None;
        }
        let mut choices: Vec<_> =
            depths.iter().filter_map(|&depth| self.commonest_shape(items, depth)).collect();
        choices.dedup();
        let splits = choices.into_iter().filter_map(|places| {
            let objects: Vec<Id> = places.iter().map(|&place| items[place]).collect();
            let mut columns = Columns::default();
            let each =
                self.split(&objects, &mut Vec::new(), &mut columns, places.len() == items.len());
            let spent = columns.spent + FRAME + if each.is_empty() { 0 } else { EACH };
            (columns.saved > spent && !columns.keys.is_empty())
                .then(|| (columns.saved - spent, places, columns, each))
        });
        let (_, places, columns, each) = splits.max_by_key(|(saved, ..)| *saved)?;
        let mut rows: Vec<Row> = items.iter().map(|&id| Row::Other(id)).collect();
        for (row, &place) in places.iter().enumerate() {
            rows[place] = Row::Cells(columns.cells.iter().map(|column| column[row]).collect());
        }
        Some(Table { columns: columns.keys, each, rows })
    }

    /// The places of the objects whose shape repeats the most keys, unless the objects mostly differ.
    fn commonest_shape(&self, items: &[Id], depth: usize) -> Option<Vec<usize>> {
        let mut shapes = HashMap::<Vec<Option<KeyId>>, Vec<usize>>::default();
        let (mut objects, mut shape) = (0, Vec::new());
        for (place, &id) in items.iter().enumerate().filter(|(_, id)| self.members(**id).is_some())
        {
            objects += 1;
            shape.clear();
            self.push_shape(id, depth, &mut shape);
            match shapes.get_mut(&shape) {
                Some(places) => places.push(place),
                None => drop(shapes.insert(shape.clone(), vec![place])),
            }
        }
        let common = shapes
            .into_iter()
            .filter(|(_, places)| places.len() >= 2 && places.len() * 3 >= objects);
        common
            .max_by_key(|(shape, places)| (shape.len() * (places.len() - 1), places[0]))
            .map(|(_, places)| places)
    }

    /// An object's keys to `depth`, each followed by those inside it and then by `None`.
    fn push_shape(&self, id: Id, depth: usize, shape: &mut Vec<Option<KeyId>>) {
        for &(key, value) in self.members(id).filter(|_| depth > 0).unwrap_or_default() {
            shape.push(Some(key));
            self.push_shape(value, depth - 1, shape);
            shape.push(None);
        }
    }

    /// Sorts the members of `objects`, which have the same keys, into columns and constants.
    fn split(
        &self,
        objects: &[Id],
        path: &mut Vec<KeyId>,
        columns: &mut Columns,
        are_all: bool,
    ) -> Template {
        let mut template = Template { more: self.more(objects), ..Template::default() };
        if template.more != More::None {
            columns.saved +=
                MORE * objects.iter().filter(|&&id| self.more(&[id]) != More::None).count();
            columns.spent += MORE + self.keys_cost(path);
        }
        for (at, &(key, first)) in self.members(objects[0]).unwrap_or_default().iter().enumerate() {
            let cells: Vec<Id> =
                objects.iter().filter_map(|&id| Some(self.members(id)?[at].1)).collect();
            path.push(key);
            columns.saved += self.keys_cost(&[key]) * cells.len();
            if cells.iter().all(|&cell| cell == first)
                && self.tree.is_whole(first)
                && (are_all || (self.is_constant)(path))
            {
                columns.saved += 2 * (cells.len() - 1);
                columns.spent += self.keys_cost(path);
                template.constants.push((key, first));
            } else if path.len() < MAX_NESTING && self.is_worth_flattening(&cells, path) {
                let nested = self.split(&cells, path, columns, are_all);
                template.nested.extend((!nested.is_empty()).then_some((key, nested)));
            } else {
                columns.spent += self.keys_cost(path);
                columns.keys.push(path.clone());
                columns.cells.push(cells);
            }
            path.pop();
        }
        template
    }

    /// Objects of one shape become columns, unless they are so few that sharing them is cheaper.
    fn is_worth_flattening(&self, cells: &[Id], path: &[KeyId]) -> bool {
        let keys = |id: Id| self.members(id).map(|members| members.iter().map(|&(key, _)| key));
        let Some(first) = keys(cells[0]).filter(|keys| keys.len() > 0) else { return false };
        let distinct = || cells.iter().collect::<foldhash::HashSet<_>>().len();
        cells[1..].iter().all(|&cell| keys(cell).is_some_and(|keys| keys.eq(first.clone())))
            && cells.len() > path.len() + 1
            && !(first.len() > 2
                && self.tree.is_whole(cells[0])
                && (2..=cells.len() / 3).contains(&distinct()))
    }

    fn members(&self, id: Id) -> Option<&[(KeyId, Id)]> {
        match self.tree.get(id) {
            Value::Object(members, _) => Some(members),
            _ => None,
        }
    }

    fn more(&self, objects: &[Id]) -> More {
        let more = |&id: &Id| match self.tree.get(id) {
            Value::Object(_, more @ 1..) => More::Exactly(*more),
            _ => More::None,
        };
        objects
            .iter()
            .map(more)
            .reduce(|all, one| if all == one { all } else { More::Varies })
            .unwrap_or_default()
    }

    fn keys_cost(&self, keys: &[KeyId]) -> usize {
        keys.iter().map(|&key| self.costs.key(self.document.key(key))).sum()
    }
}
