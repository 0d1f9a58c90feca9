//! Which files content is made of, for a host that must fetch or ship them.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use super::{Kind, Opener, Options};
use crate::content::Sources;
use crate::drama::strategies::StrategyKind;

struct Noting<'a> {
    sources: &'a dyn Sources,
    asked: RefCell<BTreeSet<PathBuf>>,
}

impl Sources for Noting<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.asked.borrow_mut().insert(path.to_owned());
        self.sources.read(path)
    }
}

/// The files that [`super::Session::open`] would ask for, whether they exist or not. Nothing is prepared.
/// A file that `sources` lacks may name others, so a host that fetches them asks again until none is new.
pub fn files_wanted(path: &Path, sources: &dyn Sources, options: &Options) -> BTreeSet<PathBuf> {
    let noting = Noting { sources, asked: RefCell::default() };
    let unprepared = Options { strategy: StrategyKind::None, ..Options::default() };
    // Whatever is at fault will be told when the content is opened.
    _ = Opener::new(path, &noting, &unprepared, &mut |_| {})
        .and_then(|mut opener| Kind::of(path, &noting).open(&mut opener));
    let mut wanted = noting.asked.into_inner();
    wanted.extend(options.policy_path(path));
    wanted
}
