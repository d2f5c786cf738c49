//! Finds a depth, width and number of nodes that bounds allow, and a document that has them.

use jsonfit_core::{Bounds, Kind, Measure};

use crate::outline::{self, Outline, Plain};

/// The largest document that the probe makes.
pub(crate) const MAX_NODES: usize = 2_000_000;
pub(crate) const MAX_BYTES: usize = 64 << 20;

/// The most of `measure` that a document within `bounds` is given.
pub(crate) fn most(bounds: Bounds, measure: Measure) -> usize {
    // Every node takes a byte, and every level and every child is a node.
    let limit = match measure {
        Measure::Bytes => MAX_BYTES,
        Measure::Nodes => MAX_NODES.min(most(bounds, Measure::Bytes)),
        _ => most(bounds, Measure::Nodes),
    };
    bounds.most(measure).map_or(limit, |most| most.min(limit))
}

/// The smallest document within `bounds`, with containers of one `kind`. A `scalar`, if given,
/// is in it.
pub(crate) fn smallest(bounds: Bounds, kind: Kind, scalar: Option<&str>) -> Option<String> {
    let (least, most) = (bounds.least(Measure::Bytes), most(bounds, Measure::Bytes));
    let outline = Shape::within(bounds, scalar.is_some())?.outline();
    let write = |first| outline::write(&outline, &mut Plain { kind, first });
    let mut text = write(scalar);
    if text.len().max(least) > most {
        return None;
    }
    // A long string survives minifying, so it is a better filling than spaces.
    if scalar.is_none() && text.len() < least {
        let filling = format!("\"{}\"", "a".repeat(least - text.len() - 1));
        text = outline::write(&outline, &mut Plain { kind, first: Some(&filling) });
    }
    text.extend(std::iter::repeat_n(' ', least.saturating_sub(text.len())));
    Some(text)
}

/// Measures that some document has.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    depth: usize,
    width: usize,
    nodes: usize,
}

impl Shape {
    /// The shallowest shape within `bounds`, and of those the narrowest.
    pub(crate) fn within(bounds: Bounds, with_scalar: bool) -> Option<Shape> {
        let [depth, width, nodes] = [Measure::Depth, Measure::Width, Measure::Nodes]
            .map(|measure| bounds.least(measure)..=most(bounds, measure));
        if width.is_empty() || nodes.is_empty() {
            return None;
        }
        // More depth is only of use to make room for the fewest nodes.
        let deepest = *depth.start().max(nodes.start()).max(&1);
        depth.take_while(|&depth| depth <= deepest).find_map(|depth| {
            let has_child = depth > 1 || (depth == 1 && with_scalar);
            let narrowest = usize::from(has_child).max(*width.start());
            let is_too_narrow = |width| capacity(depth, width) < *nodes.start();
            let found = first_failing(narrowest, *width.end(), is_too_narrow)?;
            let fewest = match (depth, found) {
                (0, 0) => 1,
                (0, _) => return None,
                (1, _) => 1 + found,
                (_, 1) => depth + usize::from(with_scalar),
                _ => depth + found - 1,
            };
            let count = fewest.max(*nodes.start());
            (count <= *nodes.end()).then_some(Shape { depth, width: found, nodes: count })
        })
    }

    /// The root has the full width and the first children reach the full depth. Other nodes go as
    /// near the root as they can.
    pub(crate) fn outline(self) -> Outline {
        let mut unplaced = self.levels();
        let mut outline = Outline::with_capacity(self.nodes);
        let mut pending = vec![0];
        while let Some(level) = pending.pop() {
            let children = unplaced.get(level + 1).map_or(0, |&left| left.min(self.width));
            let is_container = children > 0 || outline.len() < self.depth;
            outline.push(is_container.then_some(children));
            if children > 0 {
                unplaced[level + 1] -= children;
                pending.extend(std::iter::repeat_n(level + 1, children));
            }
        }
        outline
    }

    /// How many nodes are at each distance from the root.
    fn levels(self) -> Vec<usize> {
        let mut levels = vec![1; self.depth + 1];
        if self.depth > 0 {
            levels[self.depth] = 0;
            levels[1] = self.width;
        }
        let mut spare = self.nodes - levels.iter().sum::<usize>();
        // A scalar in the innermost container needs no comma, which counts where bytes are few.
        if spare > 0 && self.depth > 1 {
            (levels[self.depth], spare) = (1, spare - 1);
        }
        for level in 2..=self.depth {
            let added = spare.min(levels[level - 1].saturating_mul(self.width) - levels[level]);
            levels[level] += added;
            spare -= added;
        }
        levels
    }
}

/// The nodes of a full tree.
fn capacity(depth: usize, width: usize) -> usize {
    match width {
        0 => 1,
        1 => depth + 1,
        _ => width.saturating_pow(depth as u32 + 1).saturating_sub(1) / (width - 1),
    }
}

/// The first number from `low` to `high` that fails `test`, which passes only numbers below it.
pub(crate) fn first_failing(
    mut low: usize,
    mut high: usize,
    test: impl Fn(usize) -> bool,
) -> Option<usize> {
    if low > high || test(high) {
        return None;
    }
    while low < high {
        let middle = low.midpoint(high);
        if test(middle) { low = middle + 1 } else { high = middle }
    }
    Some(low)
}
