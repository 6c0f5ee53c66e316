//! Finds the separators in a flag's value, where brackets and quotes can hold more of them.

/// The characters that are outside all brackets and quotes, with their positions.
pub(crate) fn top_level(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut is_quoted) = (0_usize, false);
    text.char_indices().filter(move |&(_, c)| {
        match c {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '[' | '{' | '(' => depth += 1,
            ']' | '}' | ')' => depth = depth.saturating_sub(1),
            _ => return depth == 0,
        }
        false
    })
}

/// Splits at the commas that are outside brackets and quotes.
pub(crate) fn split_list(text: &str) -> impl Iterator<Item = &str> {
    let ends = top_level(text).filter(|&(_, c)| c == ',').map(|(position, _)| position).chain([text.len()]);
    let mut start = 0;
    ends.map(move |end| &text[std::mem::replace(&mut start, end + 1)..end])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commas_in_brackets_and_quotes_do_not_split() {
        let items = ["[a,b]", r#""c,]d""#, "{e=1,f=2}", "", "Imp (small, red)"];
        assert!(split_list(&items.join(",")).eq(items));
    }
}
