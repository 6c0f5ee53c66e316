//! Weighs TOML before it is parsed. A table of a few bytes takes a kilobyte in the parser's tree.

use std::ops::Range;

use toml_parser::lexer::TokenKind;

use super::{InputError, MAX_DEPTH, Origin};
use crate::text::grouped;

/// Tables and lists in one document.
const MAX_TABLES: usize = 50_000;

/// Refuses text whose tree could fill the memory. `locate` places some bytes of it.
pub(crate) fn check_toml_size(text: &str, locate: impl Fn(Range<usize>) -> Origin) -> Result<(), InputError> {
    let (mut tables, mut depth, mut previous) = (0, 0_usize, TokenKind::Newline);
    for token in toml_parser::Source::new(text).lex() {
        let kind = token.kind();
        match kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => {
                // `[[enemy]]` is one table.
                tables += usize::from(depth != 1 || kind != previous);
                depth += 1;
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => depth = depth.saturating_sub(1),
            // Each dot of a key can make a table.
            TokenKind::Dot => tables += 1,
            _ => {}
        }
        previous = kind;
        if tables > MAX_TABLES {
            let origin = locate(token.span().start()..token.span().end());
            if depth > MAX_DEPTH {
                return Err(InputError::too_deep(&origin));
            }
            let message = format!("the limit is {} tables, lists and dotted keys", grouped(MAX_TABLES as u64));
            return Err(InputError::at(&origin, message));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tables_are_counted_in_every_form_but_not_in_strings_or_comments() {
        let fits = |piece: &str, times| check_toml_size(&piece.repeat(times), |_| Origin::Nowhere).is_ok();
        for piece in ["[[a]]\n", "[a]\n", "{a=1},", "a.b=1\n", "[1],"] {
            assert!(fits(piece, MAX_TABLES) && !fits(piece, MAX_TABLES + 1), "{piece}");
        }
        assert!(fits("a='[{.' # [{.\n", MAX_TABLES + 1));
    }
}
