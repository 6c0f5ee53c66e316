//! The screen in front, with the notices and hints below it.

use std::path::Path;

use ratatui::Frame;
use ratatui::crossterm::event::KeyEvent;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::Color;
use ratatui::text::Line;
use ratatui::widgets::{Paragraph, Wrap};

use super::navigation::{AppContext, Navigation, Screen};
use super::odds::Odds;
use super::widgets::{ALERT, MUTED};
use super::{FirstScreen, PlayOptions, start};
use crate::input::InputError;
use crate::report::WriteError;
use crate::text::{clip, printable, wrap};

const LEAST_WIDTH: u16 = 40;
const LEAST_HEIGHT: u16 = 14;
/// Lines that are any longer are hard to read.
const MOST_WIDTH: u16 = 110;

pub(crate) struct App {
    /// None once the reader has quit.
    screen: Option<Box<dyn Screen>>,
    context: AppContext,
}

impl App {
    /// Reads and checks what the companion is to open on, and gives what opens it. Nothing is written until then.
    pub(crate) fn prepare(start: FirstScreen, options: PlayOptions) -> Result<impl FnOnce() -> Self, InputError> {
        let open = start::first(start, &options)?;
        Ok(move || {
            let context = AppContext { options, explains: false, file: None, notice: None, unsaved: None };
            let mut app = Self { screen: None, context };
            let navigation = open(&mut app.context);
            app.follow(navigation);
            app
        })
    }

    /// Why the game as it stands is not in its file, if it is not.
    pub(crate) fn check_saved(&mut self) -> Result<Option<&Path>, WriteError> {
        self.context.unsaved.take().map_or(Ok(self.context.file.as_ref().map(|file| file.path.as_path())), Err)
    }

    pub(super) fn has_quit(&self) -> bool {
        self.screen.is_none()
    }

    pub(super) fn odds(&mut self) -> Option<&mut Odds> {
        self.screen.as_mut()?.odds()
    }

    pub(super) fn press(&mut self, key: KeyEvent) {
        self.context.notice = None;
        if let Some(screen) = &mut self.screen {
            let navigation = screen.press(key, &mut self.context);
            self.follow(navigation);
        }
    }

    fn follow(&mut self, navigation: Navigation) {
        match navigation {
            Navigation::Stay => {}
            Navigation::Show(screen) => self.screen = Some(screen),
            Navigation::Quit => self.screen = None,
        }
    }

    pub(super) fn draw(&mut self, frame: &mut Frame) {
        const MOST_NOTICE_LINES: usize = 3;
        let Some(screen) = &mut self.screen else { return };
        let (area, context) = (frame.area().centered_horizontally(Constraint::Max(MOST_WIDTH)), &self.context);
        if area.width < LEAST_WIDTH || area.height < LEAST_HEIGHT {
            let message = format!("The window is too small. It needs {LEAST_WIDTH} columns and {LEAST_HEIGHT} rows.");
            return frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), area);
        }

        let width = usize::from(area.width) - 1;
        let unsaved = context.unsaved.as_ref().map(|error| printable(&format!("NOT SAVED: {error}")));
        let notices = unsaved.iter().chain(&context.notice).flat_map(|notice| wrap(notice, width));
        let mut footer: Vec<_> =
            notices.take(MOST_NOTICE_LINES).map(|line| Line::styled(format!(" {line}"), ALERT)).collect();
        footer.push(Line::styled(format!(" {}", clip(&screen.hints(context), width)), MUTED));
        let [body, bottom] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(footer.len() as u16)]).areas(area);
        screen.draw(frame, body, context);
        frame.render_widget(Paragraph::new(footer), bottom);

        if !context.options.color {
            frame.buffer_mut().content.iter_mut().for_each(|cell| cell.fg = Color::Reset);
        }
    }
}
