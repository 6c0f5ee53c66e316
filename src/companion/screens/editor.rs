//! A form with two buttons: one to go on, and one to go back.

use ratatui::Frame;
use ratatui::crossterm::event::KeyEvent;
use ratatui::layout::Rect;

use super::Then;
use crate::companion::app::{Context, Flow, Screen};
use crate::companion::widgets::{Form, Pressed, heading};
use crate::input::{InputError, Table};

/// Says what is wrong with the fields, or else where they lead.
type Accept = Box<dyn Fn(Table) -> Result<Then, InputError>>;

pub(super) struct Editor {
    title: &'static str,
    form: Form,
    accept: Accept,
    back: Then,
}

impl Editor {
    pub(super) fn new(
        title: &'static str,
        form: Form,
        back: Then,
        accept: impl Fn(Table) -> Result<Then, InputError> + 'static,
    ) -> Self {
        Self { title, form, accept: Box::new(accept), back }
    }
}

impl Screen for Editor {
    fn press(&mut self, key: KeyEvent, context: &mut Context) -> Flow {
        match self.form.press(key) {
            Pressed::Nothing => {}
            Pressed::Changed => drop(self.form.check(&self.accept)),
            Pressed::Button(0) => match self.form.check(&self.accept) {
                Some(then) => return then(context),
                None => self.form.refuse(),
            },
            Pressed::Button(_) => return (self.back)(context),
        }
        Flow::Stay
    }

    fn draw(&mut self, frame: &mut Frame, area: Rect, _: &Context) {
        let body = heading(frame, area, self.title);
        self.form.draw(frame, body, body.width);
    }

    fn hints(&self, _: &Context) -> String {
        "Enter done · Tab or ↑↓ move · type to replace · Del clear · Esc cancel".to_owned()
    }
}
