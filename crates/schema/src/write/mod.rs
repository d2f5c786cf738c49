//! From a graph of types to text: choose what is shown, choose what is named, then write.

mod fit;
mod fold;
mod json_schema;
mod names;
mod notation;
mod survey;

pub(crate) use self::{
    fit::{folded, whole},
    fold::Fold,
    json_schema::json_schema,
    names::Names,
    notation::notation,
    survey::Survey,
};
