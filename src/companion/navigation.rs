//! What a screen is, where its keys lead, and what all screens share.

use ratatui::Frame;
use ratatui::crossterm::event::KeyEvent;
use ratatui::layout::Rect;

use super::PlayOptions;
use super::combat::Combat;
use super::game::Playthrough;
use super::odds::Odds;
use super::save_file::SaveFile;
use crate::report::{WriteError, uninterrupted};
use crate::text::printable;

pub(super) trait Screen {
    fn press(&mut self, key: KeyEvent, context: &mut AppContext) -> Navigation;

    fn draw(&mut self, frame: &mut Frame, area: Rect, context: &AppContext);

    /// The keys, for the last line.
    fn hints(&self, context: &AppContext) -> String;

    fn odds(&mut self) -> Option<&mut Odds> {
        None
    }
}

/// Where a key leads.
pub(super) enum Navigation {
    Stay,
    Show(Box<dyn Screen>),
    Quit,
}

impl<S: Screen + 'static> From<S> for Navigation {
    fn from(screen: S) -> Self {
        Self::Show(Box::new(screen))
    }
}

pub(super) struct AppContext {
    pub options: PlayOptions,
    /// Whether the log is in full sentences.
    pub explains: bool,
    /// None until there is a character.
    pub file: Option<SaveFile>,
    /// Shown until the next key.
    pub notice: Option<String>,
    /// Why the latest save failed, if it did.
    pub unsaved: Option<WriteError>,
}

impl AppContext {
    pub(super) fn tell(&mut self, notice: impl AsRef<str>) {
        let earlier = self.notice.take().map(|earlier| earlier + " ").unwrap_or_default();
        self.notice = Some(earlier + &printable(notice.as_ref()));
    }

    /// Gives whether it worked. If not, the game goes on under a warning, and the next action tries again.
    pub(super) fn save<G: Playthrough>(&mut self, game: &G, combat: Option<&Combat<G>>) -> bool {
        let Some(file) = &mut self.file else { return false };
        let text = format!("{:#}\n", game.to_save(combat));
        let written = uninterrupted(|| file.write(text)).map_err(WriteError::at(&file.path));
        if let Ok(Some(copy)) = &written {
            self.tell(format!("What the file held before is kept in {}.", copy.display()));
        }
        self.unsaved = written.err();
        self.unsaved.is_none()
    }

    pub(super) fn next_seed(&mut self) -> u64 {
        let next = self.options.seed.wrapping_add(1);
        std::mem::replace(&mut self.options.seed, next)
    }
}
