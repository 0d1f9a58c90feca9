//! The numbered lines of a stream, which may be gzipped.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::Faults;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const BUFFER_BYTES: usize = 1 << 18;
const LONGEST_LINE: usize = 4 << 20;
/// Enough to tell a file's kind and columns.
const OPENING_LINES: usize = 20;

/// The first lines, with their numbers.
pub(super) type Opening = Vec<(usize, String)>;
/// What a reader made of a line: an error, or perhaps a warning.
pub(super) type Verdict = Result<Option<String>, String>;

pub(super) struct Lines<'a> {
    source: BufReader<Box<dyn Read + 'a>>,
    line: Vec<u8>,
    number: usize,
    after_return: bool,
    has_ended: bool,
}

impl<'a> Lines<'a> {
    pub fn new(bytes: impl Read + 'a, faults: &mut Faults) -> Option<Self> {
        let mut bytes = BufReader::with_capacity(BUFFER_BYTES, bytes);
        let start = bytes.fill_buf().map_err(|error| faults.error(1, "", unreadable(&error))).ok()?;
        let unpacked: Box<dyn Read> =
            if start.starts_with(&GZIP_MAGIC) { Box::new(MultiGzDecoder::new(bytes)) } else { Box::new(bytes) };
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(unpacked);
        let source = BufReader::with_capacity(BUFFER_BYTES, Box::new(text) as Box<dyn Read>);
        Some(Self { source, line: Vec::new(), number: 0, after_return: false, has_ended: false })
    }

    pub fn opening(&mut self, faults: &mut Faults) -> Opening {
        let next = || self.next(faults).map(|(number, line)| (number, line.to_owned()));
        std::iter::from_fn(next).take(OPENING_LINES).collect()
    }

    /// Gives `read` the opening and then every other line, until there are too many faults.
    pub fn each(mut self, opening: Opening, faults: &mut Faults, mut read: impl FnMut(&str) -> Verdict) {
        let mut judge = |number, line: &str, faults: &mut Faults| match read(line) {
            Ok(None) => {}
            Ok(Some(warning)) => faults.warn(number, line, warning),
            Err(error) => faults.error(number, line, error),
        };
        opening.iter().for_each(|(number, line)| judge(*number, line, faults));
        while let Some((number, line)) = self.next(faults) {
            judge(number, line, faults);
        }
    }

    /// The next line that is neither blank nor a comment. One that is not text ends the reading.
    fn next(&mut self, faults: &mut Faults) -> Option<(usize, &str)> {
        while !self.has_ended && !faults.is_full() {
            self.number += 1;
            if let Err(error) = self.advance() {
                self.has_ended = true;
                faults.error(self.number, "", unreadable(&error));
            } else if !matches!(self.line.trim_ascii_start(), [] | [b'#', ..] | [b'"', b'#', ..]) {
                let text = str::from_utf8(&self.line).ok().filter(|_| memchr::memchr(0, &self.line).is_none());
                if text.is_none() {
                    self.has_ended = true;
                    let message = "this is not UTF-8 text; save the file as CSV in UTF-8".to_owned();
                    faults.error(self.number, &String::from_utf8_lossy(&self.line), message);
                }
                return text.map(|text| (self.number, text));
            }
        }
        None
    }

    /// Reads up to the next LF, CR or CRLF.
    fn advance(&mut self) -> io::Result<()> {
        self.line.clear();
        if std::mem::take(&mut self.after_return) && self.source.fill_buf()?.starts_with(b"\n") {
            self.source.consume(1);
        }
        while self.line.len() <= LONGEST_LINE {
            let buffer = self.source.fill_buf()?;
            let (end, length) = (memchr::memchr2(b'\n', b'\r', buffer), buffer.len());
            self.line.extend_from_slice(&buffer[..end.unwrap_or(length)]);
            self.after_return = end.is_some_and(|end| buffer[end] == b'\r');
            self.source.consume(end.map_or(length, |end| end + 1));
            self.has_ended = length == 0;
            if end.is_some() || self.has_ended {
                return Ok(());
            }
        }
        Err(io::Error::other(format!("the line is longer than the limit of {} MB", LONGEST_LINE >> 20)))
    }
}

fn unreadable(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => "the gzipped file is cut short; download it again".to_owned(),
        _ => format!("cannot read the file: {error}"),
    }
}
