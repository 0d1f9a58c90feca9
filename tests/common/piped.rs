//! The command line, with lines typed into it.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

pub fn storyhelm<'a>(folder: &Path, arguments: impl IntoIterator<Item = &'a str>, input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_storyhelm"));
    command.args(arguments).current_dir(folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}
