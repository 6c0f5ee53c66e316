//! What is particular to the games of rules files, whose sheets, forms and panels are made from their keys.

mod forms;
mod panels;
mod party;
mod playthrough;
mod save;
mod screens;
mod sheet;

pub(super) use party::Party;
pub(super) use save::{is_one, load};
