//! Opening, closing and speaking to a session of any kind.

use std::ffi::c_char;
use std::sync::{Mutex, TryLockError};

use storyhelm::Session;
use storyhelm::content::{Disk, Memory, Sources};
use storyhelm::session::Options;

use crate::boundary::{Failure, StoryhelmStatus, guarded, null, place, text};

/// One playthrough of some content.
pub struct StoryhelmSession {
    /// The lock turns a second thread's call into an error, and remembers a panic.
    held: Mutex<Held>,
}

pub(crate) struct Held {
    pub session: Session,
    given_out: Vec<u8>,
}

impl Held {
    pub fn give_out(&mut self, text: String) -> *const c_char {
        self.given_out = text.into_bytes();
        self.given_out.push(0);
        self.given_out.as_ptr().cast()
    }
}

impl StoryhelmSession {
    /// A handle for C to a session that was made in Rust, such as one over a game's own service.
    pub fn hand_over(session: Session) -> *mut Self {
        Box::into_raw(Box::new(Self { held: Mutex::new(Held { session, given_out: Vec::new() }) }))
    }
}

#[inline]
pub(crate) unsafe fn with(
    session: *mut StoryhelmSession,
    call: impl FnOnce(&mut Held) -> Result<(), Failure>,
) -> StoryhelmStatus {
    guarded(|| match unsafe { session.as_ref() }.ok_or_else(|| null("session"))?.held.try_lock() {
        Ok(mut held) => call(&mut held),
        Err(TryLockError::WouldBlock) => Err(Failure(StoryhelmStatus::Misuse, "the session is in another call".into())),
        Err(TryLockError::Poisoned(_)) => {
            Err(Failure(StoryhelmStatus::Panic, "an earlier call broke the session".into()))
        }
    })
}

/// A file that the game has read itself.
#[repr(C)]
pub struct StoryhelmFile {
    /// Where the content expects it.
    pub path: *const c_char,
    /// What it holds, which is copied.
    pub bytes: *const u8,
    /// How many bytes that is.
    pub length: usize,
}

/// Opens content of any kind from disk. `options` is a JSON object, or null. On failure `*session` is null.
/// A large story with no policy is trained for first, which can take a minute or two.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_open(
    path: *const c_char,
    options: *const c_char,
    session: *mut *mut StoryhelmSession,
) -> StoryhelmStatus {
    unsafe { open(path, || Ok(Disk), options, session) }
}

/// Like `storyhelm_open`, from these `count` files alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_open_files(
    path: *const c_char,
    files: *const StoryhelmFile,
    count: usize,
    options: *const c_char,
    session: *mut *mut StoryhelmSession,
) -> StoryhelmStatus {
    let read = |file: &StoryhelmFile| unsafe {
        Ok((text(file.path, "a file's path")?, items(file.bytes, file.length, "a file's bytes")?))
    };
    unsafe {
        open(path, || items(files, count, "files")?.iter().map(read).collect::<Result<Memory, _>>(), options, session)
    }
}

unsafe fn items<'a, T>(first: *const T, count: usize, argument: &str) -> Result<&'a [T], Failure> {
    if first.is_null() { Err(null(argument)) } else { Ok(unsafe { std::slice::from_raw_parts(first, count) }) }
}

unsafe fn open<S: Sources + Send + Sync + 'static>(
    path: *const c_char,
    sources: impl FnOnce() -> Result<S, Failure>,
    options: *const c_char,
    session: *mut *mut StoryhelmSession,
) -> StoryhelmStatus {
    guarded(|| unsafe {
        let session = place(session, "session")?.write(std::ptr::null_mut());
        let options =
            if options.is_null() { Options::default() } else { Options::from_json(text(options, "options")?)? };
        *session = StoryhelmSession::hand_over(Session::open(text(path, "path")?, sources()?, &options)?);
        Ok(())
    })
}

/// Another playthrough from the same point on, which shares the content and all that was prepared for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_copy(
    session: *mut StoryhelmSession,
    copy: *mut *mut StoryhelmSession,
) -> StoryhelmStatus {
    unsafe { answer(session, copy, "copy", |held| Ok(StoryhelmSession::hand_over(held.session.clone()))) }
}

/// Frees a session. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_close(session: *mut StoryhelmSession) {
    guarded(|| {
        drop((!session.is_null()).then(|| unsafe { Box::from_raw(session) }));
        Ok(())
    });
}

/// The warnings of the content in play, ready to print; empty if there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_warnings(
    session: *mut StoryhelmSession,
    warnings: *mut *const c_char,
) -> StoryhelmStatus {
    unsafe { answer(session, warnings, "warnings", |held| Ok(held.give_out(held.session.warnings().join("\n")))) }
}

/// Answers one JSON request of the line protocol. A request that is refused has a `*reply` too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn storyhelm_request(
    session: *mut StoryhelmSession,
    request: *const c_char,
    reply: *mut *const c_char,
) -> StoryhelmStatus {
    let call = |held: &mut Held| {
        let (reply, request) = unsafe { (place(reply, "reply")?, text(request, "request")?) };
        let answer = held.session.request(request.as_bytes());
        reply.write(held.give_out(serde_json::to_string(&answer)?));
        match answer["error"].as_str().filter(|_| answer["ok"] == false) {
            Some(error) => Err(Failure(StoryhelmStatus::Refused, error.to_owned())),
            None => Ok(()),
        }
    };
    unsafe { with(session, call) }
}

/// A call with one result.
#[inline]
pub(crate) unsafe fn answer<T>(
    session: *mut StoryhelmSession,
    result: *mut T,
    argument: &str,
    call: impl FnOnce(&mut Held) -> Result<T, Failure>,
) -> StoryhelmStatus {
    unsafe {
        with(session, |held| {
            place(result, argument)?.write(call(held)?);
            Ok(())
        })
    }
}
