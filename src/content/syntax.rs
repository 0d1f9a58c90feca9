//! Where each value of a RON text begins and ends. `ron` reads the values, but has no spans, and finding them with its
//! raw values reads the text again at every level of brackets.

use serde::de::IgnoredAny;

pub(super) const MAX_NESTING: usize = 64;

/// One level of a value in brackets. Every slice is of the text that it was split from.
#[derive(Debug)]
pub(crate) struct Group<'a> {
    /// What stands before a round bracket. It may be empty.
    pub name: &'a str,
    /// From the opening bracket to the closing one.
    pub body: &'a str,
    pub members: Vec<Member<'a>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member<'a> {
    /// A field's name, or a table's key.
    pub key: Option<&'a str>,
    pub value: &'a str,
}

impl<'a> Group<'a> {
    /// `None` unless `source` is one well-formed value in brackets, with only blanks and comments around it.
    pub fn split(source: &'a str) -> Option<Self> {
        Cursor { text: source, at: 0 }.group()
    }

    /// Whether it is a struct with named fields, or with none.
    pub fn is_record(&self) -> bool {
        self.body.starts_with('(') && self.members.iter().all(|member| member.key.is_some())
    }
}

impl<'a> Member<'a> {
    /// The field's name, or nothing.
    pub fn field(&self) -> &'a str {
        self.key.unwrap_or("").trim_start_matches("r#")
    }
}

/// Where `part` begins in `whole`, of which it must be a slice.
pub(crate) fn offset_in(whole: &str, part: &str) -> usize {
    part.as_ptr() as usize - whole.as_ptr() as usize
}

/// The name that a value begins with, which may be empty, and all that follows it, however broken that is.
pub(super) fn opening(source: &str) -> (&str, &str) {
    let mut cursor = Cursor { text: source, at: 0 };
    (cursor.name().filter(|name| is_name(name)).unwrap_or(""), cursor.rest())
}

/// The value that is reached by taking, at each of `depth` levels, the first member that `is_wanted`, given the level,
/// its place and its key. It reads no further than that value. `Err` if the text is malformed on the way.
#[cfg(feature = "studio")]
pub(crate) fn descend(
    source: &str,
    depth: usize,
    is_wanted: impl Fn(usize, usize, &str) -> bool,
) -> Result<Option<&str>, ()> {
    let mut cursor = Cursor { text: source, at: 0 };
    for level in 0..depth {
        if !cursor.enter(|place, key| is_wanted(level, place, key)).ok_or(())? {
            return Ok(None);
        }
    }
    if depth == 0 { Ok(Some(source)) } else { cursor.value(depth).map(Some).ok_or(()) }
}

/// The text from where [`Group::split`] gives up.
pub(super) fn unread(source: &str) -> &str {
    let mut cursor = Cursor { text: source, at: 0 };
    cursor.group();
    cursor.rest()
}

#[inline]
fn is_name(word: &str) -> bool {
    word.bytes().next().is_some_and(|first| first.is_ascii_alphabetic() || first == b'_' || !first.is_ascii())
}

/// What a string with no escapes spells. Nearly all are such, and `ron` is slow to set up for each.
pub(crate) fn plain_text(source: &str) -> Option<&str> {
    let inside = source.strip_prefix('"')?.strip_suffix('"')?;
    memchr::memchr2(b'"', b'\\', inside.as_bytes()).is_none().then_some(inside)
}

/// How many bytes of blanks and comments `text` begins with.
pub(crate) fn blanks(text: &str) -> usize {
    let mut cursor = Cursor { text, at: 0 };
    cursor.skip_blanks().map_or(text.len(), |()| cursor.at)
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn group(&mut self) -> Option<Group<'a>> {
        let (name, mut members) = (self.name()?, Vec::new());
        let start = self.at;
        self.brackets(0, Some(&mut members))?;
        let body = &self.text[start..self.at];
        self.skip_blanks()?;
        (self.rest().is_empty() && (name.is_empty() || body.starts_with('('))).then_some(Group { name, body, members })
    }

    /// The word after any comments and `#![...]` attributes. The blanks after it are skipped too.
    fn name(&mut self) -> Option<&'a str> {
        self.skip_blanks()?;
        while self.eat(b'#') {
            self.skip_blanks()?;
            self.eat(b'!').then_some(())?;
            while !self.eat(b']') {
                match self.quote_ahead() {
                    Some(quote_at) => self.skip_quoted(quote_at)?,
                    None => self.at += self.rest().chars().next()?.len_utf8(),
                }
                self.skip_blanks()?;
            }
            self.skip_blanks()?;
        }
        let word = if self.quote_ahead().is_some() { "" } else { self.word() };
        self.skip_blanks().map(|()| word.trim_start_matches("r#"))
    }

    /// Goes into the struct or list that begins here, up to the value of the wanted member, and says whether there is one.
    #[cfg(feature = "studio")]
    fn enter(&mut self, is_wanted: impl Fn(usize, &str) -> bool) -> Option<bool> {
        self.name()?;
        (self.eat(b'(') || self.eat(b'[')).then_some(())?;
        for place in 0.. {
            self.skip_blanks()?;
            if matches!(self.peek()?, b')' | b']') {
                break;
            }
            let start = self.at;
            let key = self.name().filter(|_| self.eat(b':'));
            if key.is_none() {
                self.at = start;
            }
            self.skip_blanks()?;
            if is_wanted(place, key.unwrap_or("")) {
                return Some(true);
            }
            self.value(1)?;
            self.eat(b',');
        }
        Some(false)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, sign: u8) -> bool {
        let is_next = self.peek() == Some(sign);
        self.at += usize::from(is_next);
        is_next
    }

    /// `None` if a comment is never closed.
    #[inline(always)]
    fn skip_blanks(&mut self) -> Option<()> {
        self.skip_while(|byte| byte == b' ' || byte == b'\n');
        match self.peek() {
            Some(b'/' | ..b' ' | 0x80..) => self.skip_rare_blanks(),
            _ => Some(()),
        }
    }

    #[inline(always)]
    fn skip_while(&mut self, is_skipped: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&is_skipped) {
            self.at += 1;
        }
    }

    #[inline(never)]
    fn skip_rare_blanks(&mut self) -> Option<()> {
        loop {
            match self.text.as_bytes()[self.at..] {
                [b' ' | b'\t'..=b'\r', ..] => self.at += 1,
                [b'/', b'/', ..] => self.at += self.rest().find('\n').unwrap_or(self.rest().len()),
                [b'/', b'*', ..] => self.skip_block_comment()?,
                // The other blanks of RON: next line, the two direction marks, and the line and paragraph separators.
                [0xc2, 0x85, ..] => self.at += 2,
                [0xe2, 0x80, 0x8e | 0x8f | 0xa8 | 0xa9, ..] => self.at += 3,
                _ => return Some(()),
            }
        }
    }

    fn skip_block_comment(&mut self) -> Option<()> {
        let mut depth = 0;
        loop {
            (depth, self.at) = match self.text.as_bytes().get(self.at..self.at + 2)? {
                b"/*" => (depth + 1, self.at + 2),
                b"*/" => (depth - 1, self.at + 2),
                _ => (depth, self.at + 1),
            };
            if depth == 0 {
                return Some(());
            }
        }
    }

    /// A name or a number, or nothing.
    #[inline(always)]
    fn word(&mut self) -> &'a str {
        let start = self.at;
        loop {
            self.skip_while(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'+' | b'-' | b'.' | b'#'));
            let beyond_ascii = self.peek().filter(|byte| !byte.is_ascii()).and_then(|_| self.rest().chars().next());
            match beyond_ascii.filter(|letter| letter.is_alphanumeric()) {
                Some(letter) => self.at += letter.len_utf8(),
                None => return &self.text[start..self.at],
            }
        }
    }

    /// If a string or a character begins here: how far ahead its quote is.
    #[inline(always)]
    fn quote_ahead(&self) -> Option<usize> {
        match self.text.as_bytes()[self.at..] {
            [b'"' | b'\'', ..] => Some(0),
            [b'r', b'"' | b'#', ..] => {
                let after = self.rest()[1..].trim_start_matches('#');
                after.starts_with('"').then(|| self.rest().len() - after.len())
            }
            _ => None,
        }
    }

    fn skip_quoted(&mut self, quote_at: usize) -> Option<()> {
        let (rest, mut end) = (self.rest(), 1);
        if quote_at > 0 {
            let closer = format!("\"{}", &rest[1..quote_at]);
            self.at += quote_at + 1 + rest[quote_at + 1..].find(&closer)? + closer.len();
            return Some(());
        }
        let (bytes, quote) = (rest.as_bytes(), rest.as_bytes()[0]);
        let mut is_plain = quote == b'"';
        loop {
            end += memchr::memchr2(quote, b'\\', bytes.get(end..)?)? + 1;
            if bytes[end - 1] == quote {
                break;
            }
            (end, is_plain) = (end + 1, false);
        }
        self.at += end;
        (is_plain || ron::from_str::<IgnoredAny>(&rest[..end]).is_ok()).then_some(())
    }

    /// One value. The blanks after it are skipped too.
    #[inline(always)]
    fn value(&mut self, depth: usize) -> Option<&'a str> {
        let start = self.at;
        if let Some(quote_at) = self.quote_ahead() {
            self.skip_quoted(quote_at)?;
        } else {
            let word = self.word();
            self.skip_blanks()?;
            if !word.is_empty() && self.peek() != Some(b'(') {
                return Some(word);
            }
            self.brackets(depth, None)?;
        }
        let value = &self.text[start..self.at];
        self.skip_blanks().map(|()| value)
    }

    fn brackets(&mut self, depth: usize, mut found: Option<&mut Vec<Member<'a>>>) -> Option<()> {
        let (closer, mut has_keys) = match self.peek().filter(|_| depth < MAX_NESTING)? {
            b'(' => (b')', None),
            b'[' => (b']', Some(false)),
            b'{' => (b'}', Some(true)),
            _ => return None,
        };
        self.at += 1;
        self.skip_blanks()?;
        while !self.eat(closer) {
            let mut member = Member { key: None, value: self.value(depth + 1)? };
            let is_key = self.eat(b':');

            if is_key != *has_keys.get_or_insert(is_key) || is_key && closer == b')' && !is_name(member.value) {
                return None;
            }
            if is_key {
                self.skip_blanks()?;
                member = Member { key: Some(member.value), value: self.value(depth + 1)? };
            }
            found.iter_mut().for_each(|found| found.push(member));
            if !self.eat(b',') && self.peek() != Some(closer) {
                return None;
            }
            self.skip_blanks()?;
        }
        Some(())
    }
}
