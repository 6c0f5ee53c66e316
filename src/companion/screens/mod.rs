//! The screens. Each owns what it shows, and names the next as a [`Flow`].

mod dialog;
mod editor;
mod fight;
mod opening;
mod roster;
mod session;
mod setup;
mod sheet;

use std::rc::Rc;

pub(super) use opening::first;

use super::app::{Context, Flow};

/// What a choice leads to.
pub(super) type Then = Rc<dyn Fn(&mut Context) -> Flow>;

fn then(go: impl Fn(&mut Context) -> Flow + 'static) -> Then {
    Rc::new(go)
}

/// A choice that hands `go` a copy of `subject`.
fn with<T: Clone + 'static>(subject: &T, go: impl Fn(T, &mut Context) -> Flow + 'static) -> Then {
    let subject = subject.clone();
    then(move |context| go(subject.clone(), context))
}

fn quit() -> Then {
    then(|_| Flow::Quit)
}
