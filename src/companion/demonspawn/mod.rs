//! What is particular to Demonspawn: its sheet, its panels, its menu of actions and its save.

mod character;
mod forms;
mod gear;
mod offers;
mod panels;
mod playthrough;
mod save;
mod saved_rules;
mod screens;
mod session;

pub(super) use character::Character;
pub(super) use save::load;
pub(crate) use saved_rules::note_saved_rules;
