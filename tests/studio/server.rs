//! `storyhelm studio` as a process, spoken to in HTTP.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};

pub struct Server {
    child: Child,
    /// With the port.
    pub host: String,
}

impl Server {
    pub fn start(folder: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_storyhelm"));
        let mut child = command.arg("studio").arg(folder).stdout(Stdio::piped()).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { child, host: address.trim_start_matches("http://").trim_end_matches('/').to_owned() }
    }

    /// The whole response. In `head`, `HOST` stands for the server's own, and a line feed ends each line but the last.
    pub fn send(&self, head: &str, body: &str) -> String {
        let (mut stream, mut response) = (TcpStream::connect(&self.host).unwrap(), String::new());
        let head = format!("{head}\nContent-Length: {}\nConnection: close\n\n", body.len());
        stream.write_all((head.replace("HOST", &self.host).replace('\n', "\r\n") + body).as_bytes()).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}
