//! Reads a text file as people save it, up to a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::{InputError, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SizeLimit {
    Scenario,
    Roster,
}

impl SizeLimit {
    const fn mebibytes(self) -> u64 {
        match self {
            Self::Scenario => 1,
            Self::Roster => 32,
        }
    }

    const fn subject(self) -> &'static str {
        match self {
            Self::Scenario => "a scenario file",
            Self::Roster => "a roster or save file",
        }
    }
}

pub(crate) fn read_file(path: &Path, limit: SizeLimit) -> Result<Arc<Source>, InputError> {
    let name = path.display().to_string();
    let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
    read_from(file, name, limit)
}

pub(crate) fn read_from(reader: impl Read, name: String, limit: SizeLimit) -> Result<Arc<Source>, InputError> {
    let max_bytes = limit.mebibytes() << 20;
    let mut bytes = Vec::new();
    reader.take(max_bytes + 1).read_to_end(&mut bytes).map_err(|error| unreadable(&name, &error))?;
    if bytes.len() as u64 > max_bytes {
        let (size, subject) = (limit.mebibytes(), limit.subject());
        return Err(InputError::new(format!("{name} is over the limit of {size} MiB for {subject}")));
    }
    Ok(Source::new(name, decode(bytes)))
}

fn unreadable(name: &str, error: &std::io::Error) -> InputError {
    InputError::new(format!("cannot read {name}: {error}"))
}

/// By the byte-order mark if there is one, else as UTF-8 if it is that, else as Windows-1252.
fn decode(bytes: Vec<u8>) -> String {
    if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
        return encoding.decode_with_bom_removal(&bytes).0.into_owned();
    }
    String::from_utf8(bytes).unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned())
}
