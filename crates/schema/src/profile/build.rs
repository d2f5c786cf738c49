//! Builds a profile from the top down. To split a field, its nodes' children are counted by key,
//! and then each is put with the others of its key (a counting sort).

use std::ops::Range;
use std::sync::OnceLock;

use jsonfit_core::{Document, Kind, Node, NodeId};

use super::maps::{Judge, MOST_KEYS, Member, Objects};
use super::room::Room;
use super::{Column, FieldId, Kinds, Profile, Size, Step, tuples};

pub(super) fn profile(root: Node<'_>) -> Profile<'_> {
    let document = root.document();
    let held = document.node_ids() - document.root().id().index() - document.root().size();
    let mut nodes = Vec::with_capacity(root.size() + held);
    nodes.push(root.id());
    let mut builder = Builder {
        profile: Profile { document, nodes, columns: Vec::new() },
        parent: FieldId(0),
        members: Vec::new(),
        places: vec![0; document.key_ids()],
        cursors: Vec::new(),
        judge: Judge::default(),
        room: Room::default(),
    };
    builder.add(Step::Root, Kinds::of(root), 0..1);
    while builder.parent.index() < builder.profile.columns.len() {
        builder.split();
        builder.parent.0 += 1;
    }
    builder.profile
}

struct Builder<'d> {
    profile: Profile<'d>,
    /// The field being split.
    parent: FieldId,
    /// The distinct keys of its objects.
    members: Vec<Member<'d>>,
    /// By key: one more than its index in `members`, or zero.
    places: Vec<u16>,
    /// By member: where its next node goes.
    cursors: Vec<usize>,
    judge: Judge,
    room: Room,
}

impl<'d> Builder<'d> {
    fn split(&mut self) {
        let first_child = self.profile.columns.len() as u32;
        let kinds = self.column().kinds;
        if kinds.has(Kind::Object) {
            self.split_objects();
        }
        if kinds.has(Kind::Array) {
            self.split_arrays();
        }
        if kinds.meets(Kinds::HOLDER) {
            self.gather(Step::Held, Kind::String, Node::held);
        }
        self.profile.columns[self.parent.index()].children =
            first_child..self.profile.columns.len() as u32;
    }

    fn column(&self) -> &Column {
        &self.profile.columns[self.parent.index()]
    }

    fn range(&self) -> Range<usize> {
        let Range { start, end } = self.column().nodes;
        start as usize..end as usize
    }

    fn split_objects(&mut self) {
        let (document, step) = (self.profile.document, self.column().step);
        let records = self.count_members().filter(|&count| {
            self.room.takes_records(self.profile.columns.len(), &self.members)
                && !self.judge.are_maps(&Objects { document, step, count, members: &self.members })
        });
        if let Some(count) = records {
            self.profile.columns[self.parent.index()].records = count as u32;
            self.room.note_records(&self.members);
            self.sort_members();
        } else {
            self.gather(Step::Entries, Kind::Object, Node::children);
        }
        for member in self.members.drain(..) {
            self.places[member.key.id().index()] = 0;
        }
    }

    /// Fills `members`, and counts the objects that have any. It gives up past [`MOST_KEYS`].
    fn count_members(&mut self) -> Option<usize> {
        let mut count = 0;
        let nodes = &self.profile.nodes[self.range()];
        for object in of_kind(self.profile.document, nodes, Kind::Object) {
            if object.size() == 1 {
                self.profile.columns[self.parent.index()].kinds |= Kinds::HOLLOW;
                continue;
            }
            count += 1;
            for value in object.children() {
                let key = value.key()?;
                let place = &mut self.places[key.id().index()];
                if *place == 0 {
                    if self.members.len() == MOST_KEYS {
                        return None;
                    }
                    self.members.push(Member {
                        key,
                        first: value,
                        count: 0,
                        kinds: Kinds::default(),
                    });
                    *place = self.members.len() as u16;
                }
                let member = &mut self.members[usize::from(*place - 1)];
                member.count += 1;
                member.kinds |= Kinds::of(value);
            }
        }
        Some(count)
    }

    fn sort_members(&mut self) {
        let (range, base) = (self.range(), self.profile.nodes.len());
        let mut end = base;
        self.cursors.clear();
        for index in 0..self.members.len() {
            let Member { key, count, kinds, .. } = self.members[index];
            self.cursors.push(end - base);
            self.add(Step::Key(key.id()), kinds, end..end + count);
            end += count;
        }
        self.profile.nodes.resize(end, NodeId::default());
        let (sorted, fresh) = self.profile.nodes.split_at_mut(base);
        for object in of_kind(self.profile.document, &sorted[range], Kind::Object) {
            for value in object.children() {
                let Some(key) = value.key() else { continue };
                let cursor = &mut self.cursors[usize::from(self.places[key.id().index()] - 1)];
                fresh[*cursor] = value.id();
                *cursor += 1;
            }
        }
    }

    fn split_arrays(&mut self) {
        let arrays = of_kind(self.profile.document, &self.profile.nodes[self.range()], Kind::Array);
        let tuples = tuples::width(arrays, self.column().step);
        match tuples.filter(|&(_, count)| Room::takes_tuples(self.profile.columns.len(), count)) {
            Some((width, count)) => self.sort_places(width, count),
            None => self.gather(Step::Items, Kind::Array, Node::children),
        }
    }

    fn sort_places(&mut self, width: usize, count: usize) {
        let (range, base) = (self.range(), self.profile.nodes.len());
        let mut kinds = [Kinds::default(); tuples::WIDEST];
        self.profile.nodes.resize(base + width * count, NodeId::default());
        let (sorted, fresh) = self.profile.nodes.split_at_mut(base);
        for (row, array) in of_kind(self.profile.document, &sorted[range], Kind::Array).enumerate()
        {
            for (place, item) in array.children().enumerate() {
                fresh[place * count + row] = item.id();
                kinds[place] |= Kinds::of(item);
            }
        }
        for (place, &kinds) in kinds[..width].iter().enumerate() {
            let start = base + place * count;
            self.add(Step::Place(place as u32), kinds, start..start + count);
        }
    }

    /// Makes one field of all that is `inside` the nodes of one kind, unless that is nothing.
    fn gather<I>(&mut self, step: Step, kind: Kind, inside: impl Fn(Node<'d>) -> I)
    where
        I: IntoIterator<Item = Node<'d>>,
    {
        let (start, mut kinds) = (self.profile.nodes.len(), Kinds::default());
        let mut size = Size::UNSEEN;
        for index in self.range() {
            let outer = self.profile.document.node(self.profile.nodes[index]);
            if outer.kind() == kind {
                let before = self.profile.nodes.len();
                for inner in inside(outer) {
                    kinds |= Kinds::of(inner);
                    self.profile.nodes.push(inner.id());
                }
                size |= Size::exactly(self.profile.nodes.len() - before);
            }
        }
        if self.profile.nodes.len() > start {
            self.add(step, kinds, start..self.profile.nodes.len()).size = size;
        }
    }

    fn add(&mut self, step: Step, kinds: Kinds, nodes: Range<usize>) -> &mut Column {
        self.profile.columns.push_mut(Column {
            parent: self.parent,
            step,
            kinds,
            nodes: nodes.start as u32..nodes.end as u32,
            children: 0..0,
            records: 0,
            size: Size::UNSEEN,
            tally: OnceLock::new(),
        })
    }
}

fn of_kind<'d>(
    document: &'d Document<'d>,
    ids: &[NodeId],
    kind: Kind,
) -> impl Iterator<Item = Node<'d>> + Clone {
    ids.iter().map(|&id| document.node(id)).filter(move |node| node.kind() == kind)
}
