//! The server answers its own page, on loopback, and nothing else.

use crate::Desk;
use crate::server::Server;

const CREATE: &str = r#"{"op":"create","file":"made.txt"}"#;

#[test]
fn other_hosts_and_origins_are_refused() {
    let desk = Desk::story();
    let server = Server::start(&desk.path(""));
    let port = server.host.strip_prefix("127.0.0.1:").expect("a loopback address");
    for headers in [
        "Host: example.test:PORT\nContent-Type: application/json",
        "Host: 127.0.0.1.example.test:PORT\nContent-Type: application/json",
        "Host: example.test:PORT\nOrigin: http://example.test:PORT\nContent-Type: application/json",
        "Host: 127.0.0.1:1\nContent-Type: application/json",
        "Content-Type: application/json",
        "Host: HOST\nOrigin: http://example.test\nContent-Type: application/json",
        "Host: HOST\nOrigin: http://127.0.0.1:1\nContent-Type: application/json",
        "Host: HOST\nOrigin: null\nContent-Type: application/json",
        "Host: HOST\nSec-Fetch-Site: same-site\nContent-Type: application/json",
        "Host: HOST\nContent-Type: text/plain",
    ] {
        let response = server.send(&format!("POST /api HTTP/1.1\n{}", headers.replace("PORT", port)), CREATE);
        assert!(response.starts_with("HTTP/1.1 403"), "{headers}: {response}");
    }
    assert!(server.send("GET / HTTP/1.1\nHost: example.test", "").starts_with("HTTP/1.1 403"));
    assert!(!desk.path("made.txt").exists());

    server.send("POST /api HTTP/1.1\nHost: HOST\nOrigin: http://HOST\nContent-Type: application/json", CREATE);
    assert!(desk.path("made.txt").exists());
}

#[test]
fn the_page_comes_from_the_binary_and_no_file_is_served_by_its_path() {
    let desk = Desk::story();
    let server = Server::start(&desk.path(""));
    let get = |path: &str| server.send(&format!("GET {path} HTTP/1.1\nHost: HOST"), "");
    let page = get("/");
    assert!(page.contains("<title>Storyhelm studio") && page.contains("script-src 'self';"), "{page}");
    assert!(page.contains("frame-ancestors 'none'") && !page.contains("access-control"), "{page}");
    assert!(get("/views/edit.js").contains("text/javascript"));
    for path in ["/story.ron", "/../story.ron", "/%2e%2e/story.ron", "/../mod.rs"] {
        assert!(get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}
