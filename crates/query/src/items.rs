//! The items that a question is about.

use jsonfit_core::{Kind, Node};

use crate::Error;
use crate::select::{Run, inside};

/// The items to sort or count in one value: an array's own or, in an object that wraps them,
/// those of the array or map where `field` occurs most.
pub(crate) fn items_with<'d>(
    field: &mut Run<'_, 'd>,
    value: Node<'d>,
) -> Result<Vec<Node<'d>>, Error> {
    let value = inside(value);
    if !value.is_container() {
        return Ok(vec![value]);
    }
    let (mut best, mut pending) = ((0, false, value), vec![value]);
    while let Some(container) = pending.pop().filter(|_| value.kind() == Kind::Object) {
        let mut having = 0;
        for child in container.children() {
            having += usize::from(!field.field(child)?.is_empty());
            if container.kind() == Kind::Object && inside(child).is_container() {
                pending.push(inside(child));
            }
        }
        let is_array = container.kind() == Kind::Array;
        if (having, is_array) > (best.0, best.1) {
            best = (having, is_array, container);
        }
    }
    Ok(best.2.children().collect())
}

/// The container whose children a limit keeps: `value`, unless it is an object that only wraps
/// an array, as `{"total":90,"data":{"rows":[…]}}` does. That array has most of the nodes.
pub(crate) fn list_in(value: Node<'_>) -> Option<Node<'_>> {
    let value = Some(inside(value)).filter(|value| value.is_container())?;
    let mut inner = value;
    while inner.kind() == Kind::Object {
        match inner.children().find(|child| child.size() > value.size() / 2) {
            Some(child) => inner = child,
            None => break,
        }
    }
    Some(if inner.kind() == Kind::Array { inner } else { value })
}
