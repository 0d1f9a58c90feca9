//! Checks what comes in from C, and turns errors and panics into statuses on the way out.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. Unless it went well, `storyhelm_error` says why.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoryhelmStatus {
    /// It was done.
    Ok = 0,
    /// The content, the options or the request are at fault. Nothing has changed.
    Refused = 1,
    /// A pointer is null, text is not UTF-8, or another thread is using the session. Nothing has changed.
    Misuse = 2,
    /// Storyhelm itself is at fault. The session can only be closed.
    Panic = 3,
}

pub(crate) struct Failure(pub StoryhelmStatus, pub String);

impl<E: std::error::Error> From<E> for Failure {
    #[cold]
    fn from(error: E) -> Self {
        Self(StoryhelmStatus::Refused, error.to_string())
    }
}

thread_local! {
    static LATEST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's latest failed call failed. It is never null, and lasts until the thread's next failure.
#[unsafe(no_mangle)]
pub extern "C" fn storyhelm_error() -> *const c_char {
    LATEST_ERROR.try_with(|error| error.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[inline]
pub(crate) fn guarded(call: impl FnOnce() -> Result<(), Failure>) -> StoryhelmStatus {
    match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => StoryhelmStatus::Ok,
        Ok(Err(failure)) => record(failure),
        Err(panic) => {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            record(Failure(StoryhelmStatus::Panic, format!("a fault in Storyhelm: {}", message.unwrap_or("unknown"))))
        }
    }
}

#[cold]
fn record(Failure(status, message): Failure) -> StoryhelmStatus {
    // A call from an exit handler may come after the thread's storage has gone.
    _ = LATEST_ERROR.try_with(|error| error.replace(CString::new(message.replace('\0', "\\0")).unwrap_or_default()));
    status
}

#[cold]
pub(crate) fn null(argument: &str) -> Failure {
    Failure(StoryhelmStatus::Misuse, format!("{argument} is null"))
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, argument: &str) -> Result<&'a str, Failure> {
    if pointer.is_null() {
        return Err(null(argument));
    }
    let text = unsafe { CStr::from_ptr(pointer) }.to_str();
    text.map_err(|error| Failure(StoryhelmStatus::Misuse, format!("{argument} is not UTF-8: {error}")))
}

/// Taken before any work, so that a null one changes nothing.
#[inline]
pub(crate) unsafe fn place<'a, T>(pointer: *mut T, argument: &str) -> Result<&'a mut MaybeUninit<T>, Failure> {
    unsafe { pointer.cast::<MaybeUninit<T>>().as_mut() }.ok_or_else(|| null(argument))
}
