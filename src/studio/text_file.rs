//! A file's bytes as text to edit, and edited text as bytes that differ only where it does.

use anyhow::{Result, ensure};
use diffy::{DiffOptions, Line};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::content::{MAX_FILE_BYTES, with_line_feeds};

pub(super) struct TextFile {
    pub bytes: Vec<u8>,
    /// With no byte-order mark, and a line feed at each line's end.
    pub text: String,
}

impl TextFile {
    pub fn decode(name: &str, bytes: Vec<u8>) -> Result<Self> {
        ensure!(bytes.len() <= MAX_FILE_BYTES, "{name} is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        let (text, _, malformed) = UTF_8.decode(&bytes);
        ensure!(!malformed && !text.contains('\0'), "{name} is not UTF-8 text, so it cannot be edited here");
        Ok(Self { text: with_line_feeds(&text), bytes })
    }

    /// `edited` in this file's encoding. A line that was kept keeps its own end, and a new one gets that of the first.
    pub fn encode(&self, edited: &str) -> Vec<u8> {
        let (old, encoding, _) = UTF_8.decode(&self.bytes);
        let mut ends = line_ends(&old).peekable();
        let usual = ends.peek().copied().unwrap_or("\n");
        let mut text = String::from(if Encoding::for_bom(&self.bytes).is_some() { "\u{feff}" } else { "" });
        let patch = DiffOptions::new().set_context_len(self.text.len()).create_patch(&self.text, edited);
        for line in patch.hunks().iter().flat_map(|hunk| hunk.lines()) {
            match line {
                Line::Context(line) => text += &line.replace('\n', ends.next().unwrap_or(usual)),
                Line::Insert(line) => text += &line.replace('\n', usual),
                Line::Delete(_) => _ = ends.next(),
            }
        }
        match encoding {
            _ if edited == self.text => self.bytes.clone(),
            _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}

fn line_ends(text: &str) -> impl Iterator<Item = &'static str> {
    text.match_indices(['\r', '\n']).filter_map(|(at, sign)| match sign {
        "\r" if text[at..].starts_with("\r\n") => Some("\r\n"),
        "\r" => Some("\r"),
        _ => (!text[..at].ends_with('\r')).then_some("\n"),
    })
}
