//! Neither a panic nor a second thread gets past the boundary.

use std::ffi::CStr;
use std::sync::{Arc, Barrier};

use serde_json::Value;
use storyhelm::Session;
use storyhelm::session::{Refusal, Request, Service};
use storyhelm_c::*;

#[derive(Clone)]
struct Scripted(Arc<dyn Fn() + Send + Sync>);

impl Service for Scripted {
    fn answer(&mut self, _: Request) -> Result<Value, Refusal> {
        self.0();
        Ok(Value::Null)
    }
}

fn handle(on_request: impl Fn() + Send + Sync + 'static) -> *mut StoryhelmSession {
    StoryhelmSession::hand_over(Session::new(Scripted(Arc::new(on_request))))
}

fn ask(session: *mut StoryhelmSession) -> (StoryhelmStatus, String) {
    let status = unsafe { storyhelm_request(session, c"{}".as_ptr(), &mut std::ptr::null()) };
    (status, unsafe { CStr::from_ptr(storyhelm_error()) }.to_str().unwrap().to_owned())
}

#[test]
fn a_panic_becomes_a_status_and_ends_the_session() {
    let session = handle(|| panic!("oh dear"));
    assert_eq!(ask(session), (StoryhelmStatus::Panic, "a fault in Storyhelm: oh dear".into()));
    assert_eq!(ask(session), (StoryhelmStatus::Panic, "an earlier call broke the session".into()));
    unsafe { storyhelm_close(session) };
}

#[test]
fn a_second_thread_is_turned_away() {
    let meeting = Arc::new(Barrier::new(2));
    let inside = meeting.clone();
    let session = handle(move || _ = (inside.wait(), inside.wait()));
    let address = session.expose_provenance();
    let first = std::thread::spawn(move || ask(std::ptr::with_exposed_provenance_mut(address)));
    meeting.wait();
    assert_eq!(ask(session), (StoryhelmStatus::Misuse, "the session is in another call".into()));
    meeting.wait();
    assert_eq!(first.join().unwrap(), (StoryhelmStatus::Ok, String::new()));
    unsafe { storyhelm_close(session) };
}
