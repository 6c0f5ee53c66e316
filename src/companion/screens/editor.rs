//! A form with two buttons: one to go on, and one to go back.

use ratatui::Frame;
use ratatui::crossterm::event::KeyEvent;
use ratatui::layout::Rect;

use super::Continuation;
use crate::companion::navigation::{AppContext, Navigation, Screen};
use crate::companion::widgets::{Form, FormPress, heading};
use crate::input::{InputError, Table};

pub(in crate::companion) const DONE_OR_CANCEL: &[&str] = &["Done", "Cancel"];

/// Says what is wrong with the fields, or else where they lead.
type Accept = Box<dyn Fn(Table) -> Result<Continuation, InputError>>;

pub(in crate::companion) struct FormScreen {
    title: &'static str,
    form: Form,
    accept: Accept,
    back: Continuation,
}

impl FormScreen {
    pub(in crate::companion) fn new(
        title: &'static str,
        form: Form,
        back: Continuation,
        accept: impl Fn(Table) -> Result<Continuation, InputError> + 'static,
    ) -> Self {
        Self { title, form, accept: Box::new(accept), back }
    }
}

impl Screen for FormScreen {
    fn press(&mut self, key: KeyEvent, context: &mut AppContext) -> Navigation {
        match self.form.press(key) {
            FormPress::Nothing => {}
            FormPress::Changed => drop(self.form.check(&self.accept)),
            FormPress::Button(0) => match self.form.check(&self.accept) {
                Some(then) => return then(context),
                None => self.form.refuse(),
            },
            FormPress::Button(_) => return (self.back)(context),
        }
        Navigation::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &AppContext) {
        let body = heading(frame, area, self.title);
        self.form.draw(frame, body, body.width);
    }

    fn hints(&self, _: &AppContext) -> String {
        "Enter done · Tab or ↑↓ move · type to replace · Del clear · Esc cancel".to_owned()
    }
}
