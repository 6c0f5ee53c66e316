//! A file, as another program gives it to a command or gets it back.

use serde::{Deserialize, Serialize};

/// What is in a file. Its serde form is a string, or a list of bytes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Contents {
    /// UTF-8.
    Text(String),
    /// Anything else, such as a PNG or a sheet in another encoding.
    Bytes(Vec<u8>),
}

impl Contents {
    /// The bytes of the file.
    pub fn as_bytes(&self) -> &[u8] {
        match self {
            Self::Text(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }

    pub(super) fn of(bytes: Vec<u8>) -> Self {
        String::from_utf8(bytes).map_or_else(|error| Self::Bytes(error.into_bytes()), Self::Text)
    }
}
