//! The studio's only way to the disk. `cap-std` keeps every path, and every link on it, inside the folder.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use cap_std::fs::{Dir, OpenOptions};

use crate::content::{MAX_FILE_BYTES, Sources};

/// The most files and folders that are looked at for the list.
const MOST_ENTRIES: usize = 10_000;
/// Other tools fill these with thousands of files.
const UNLISTED: [&str; 3] = ["target", "node_modules", "__pycache__"];

pub(super) struct Folder {
    dir: Dir,
    pub root: PathBuf,
}

pub(super) struct Listing {
    pub names: Vec<String>,
    pub is_whole: bool,
}

impl Folder {
    pub fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { dir: Dir::open_ambient_dir(path, cap_std::ambient_authority())?, root: path.canonicalize()? })
    }

    /// Nearest first, so that a folder with too much in it still shows its own files. A link's target is listed under
    /// its own name.
    pub fn list(&self) -> Listing {
        let (mut files, mut folders, mut seen) = (Vec::new(), std::collections::VecDeque::from([String::new()]), 0);
        while let Some(folder) = folders.pop_front().filter(|_| seen < MOST_ENTRIES) {
            for entry in self.dir.read_dir(format!("./{folder}")).into_iter().flatten().flatten().take(MOST_ENTRIES) {
                seen += 1;
                let (Ok(name), Ok(kind)) = (entry.file_name().into_string(), entry.file_type()) else { continue };
                if name.starts_with('.') {
                } else if kind.is_file() {
                    files.push(format!("{folder}{name}"));
                } else if kind.is_dir() && !UNLISTED.contains(&&*name) {
                    folders.push_back(format!("{folder}{name}/"));
                }
            }
        }
        files.sort();
        Listing { names: files, is_whole: seen < MOST_ENTRIES }
    }

    /// The one name of an existing file, with links followed.
    pub fn real_name(&self, path: &Path) -> io::Result<String> {
        let real = self.dir.canonicalize(path).map_err(explained)?;
        Ok(real.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"))
    }

    /// Like [`Self::real_name`], for a file that the page may show and change.
    pub fn editable_name(&self, name: &str) -> Result<String> {
        let real = self.real_name(Path::new(name)).with_context(|| format!("cannot open {name}"))?;
        refuse_hidden(&real).map(|()| real)
    }

    /// The whole path of a file for code that opens it itself. It need not exist, but must be no link or pipe.
    pub fn plain_path(&self, name: &Path) -> Result<PathBuf> {
        let is_odd = self.dir.symlink_metadata(name).is_ok_and(|metadata| !metadata.is_file());
        ensure!(!is_odd, "{} is not a plain file", name.display());
        Ok(self.root.join(name))
    }

    /// Replaces a file in one step, if it still holds `expected`. Says whether it did.
    pub fn replace(&self, name: &str, expected: &[u8], bytes: &[u8]) -> io::Result<bool> {
        let (folder, file) = name.rsplit_once('/').unwrap_or((".", name));
        let folder = self.dir.open_dir(folder).map_err(explained)?;
        let permissions = folder.metadata(file)?.permissions();
        if permissions.readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        let mut fresh = cap_tempfile::TempFile::new(&folder)?;
        fresh.as_file().set_permissions(permissions)?;
        fresh.write_all(bytes)?;
        fresh.as_file().sync_all()?;
        // After the slow part, so that only the rename comes between this look and the new file.
        let is_unchanged = self.read(Path::new(name))? == expected;
        if is_unchanged {
            fresh.replace(file)?;
        }
        Ok(is_unchanged)
    }

    /// Writes a file that does not exist yet, and any folders that it needs.
    pub fn create(&self, name: &str, bytes: &[u8]) -> Result<()> {
        refuse_hidden(name)?;
        let attempt = || -> Result<()> {
            if let Some(folder) = Path::new(name).parent() {
                folder
                    .ancestors()
                    .find_map(|known| self.real_name(known).ok())
                    .iter()
                    .try_for_each(|real| refuse_hidden(real.trim_end_matches('.')))?;
                self.dir.create_dir_all(folder).map_err(explained)?;
            }
            let mut file =
                self.dir.open_with(name, OpenOptions::new().write(true).create_new(true)).map_err(explained)?;
            Ok(file.write_all(bytes)?)
        };
        attempt().with_context(|| format!("cannot create {name}"))
    }

    /// The first of `name(1)`, `name(2)` and so on that nothing has.
    pub fn free_name(&self, name: impl Fn(usize) -> String) -> String {
        (1..).map(name).find(|name| self.dir.symlink_metadata(name).is_err()).expect("the numbers never end")
    }
}

impl Sources for Folder {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // A fault's excerpt would show what such a file holds.
        refuse_hidden(self.real_name(path)?.trim_end_matches('.')).map_err(io::Error::other)?;
        // Opening a pipe would wait for ever.
        if !self.dir.metadata(path).map_err(explained)?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        let mut bytes = Vec::new();
        self.dir.open(path)?.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Such files hold keys, and the hooks that other tools run.
fn refuse_hidden(name: &str) -> Result<()> {
    let is_hidden = name.split(['/', '\\']).any(|part| part.starts_with('.'));
    ensure!(!is_hidden, "the studio leaves {name} alone, since a part of its path begins with a dot");
    Ok(())
}

/// `cap-std` speaks of "the filesystem", which would puzzle an author.
fn explained(error: io::Error) -> io::Error {
    if error.kind() != io::ErrorKind::PermissionDenied || error.raw_os_error().is_some() {
        return error;
    }
    io::Error::other("the path leads outside the studio's folder, or is absolute")
}
