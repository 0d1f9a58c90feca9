//! The page and its requests over HTTP, for this machine's own browser alone.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Json, Response};
use axum::routing::{get, post};
use include_dir::{Dir, include_dir};

use super::Studio;
use crate::content::printable;
use crate::lab::report::page::STYLE;
use crate::session::MAX_REQUEST_BYTES;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/studio/page");

/// A later Ctrl-C is no answer to the warning about unsaved edits, and gets its own.
const WARNING_LASTS: Duration = Duration::from_secs(30);

/// Only our own scripts run. The reports' charts need inline styles.
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; img-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("cross-origin-opener-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// Serves until Ctrl-C, on `port` of the loopback address, or with 0 on any that is free. `on_ready` gets the page's address.
pub fn serve(studio: Studio, port: u16, on_ready: impl FnOnce(&str)) -> io::Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    listener.set_nonblocking(true)?;
    let (address, studio) = (listener.local_addr()?, Arc::new(studio));
    let router = Router::new()
        .route("/api", post(answer))
        .fallback(get(page))
        .layer(DefaultBodyLimit::max(MAX_REQUEST_BYTES))
        .layer(from_fn_with_state(address.port(), guard))
        .with_state(studio.clone());
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        tokio::spawn(axum::serve(tokio::net::TcpListener::from_std(listener)?, router).into_future());
        on_ready(&format!("http://{address}/"));
        let mut warned: Option<Instant> = None;
        loop {
            tokio::signal::ctrl_c().await?;
            let unsaved = studio.unsaved();
            if unsaved.is_empty() || warned.is_some_and(|then| then.elapsed() < WARNING_LASTS) {
                return Ok(());
            }
            eprintln!("\nNot saved: {}. Save on the page, or press Ctrl-C again.", printable(&unsaved.join(", ")));
            warned = Some(Instant::now());
        }
    });
    // A simulation may be running, and nobody wants its result now.
    runtime.shutdown_background();
    outcome
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = match refusal(request.method(), request.headers(), port) {
        Some(reason) => (StatusCode::FORBIDDEN, reason).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(method: &Method, headers: &HeaderMap, port: u16) -> Option<&'static str> {
    let value = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or(""));
    // Another name that leads here is how a page from elsewhere would pass for ours.
    let host = value("host").unwrap_or("");
    let (name, named_port) = host.rsplit_once(':').unwrap_or((host, "80"));
    if !(name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) || named_port != port.to_string() {
        return Some("The studio answers only at its own loopback address.");
    }
    let is_visit = method == Method::GET && value("sec-fetch-dest") == Some("document");
    if value("origin").is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
        || value("sec-fetch-site").is_some_and(|site| site != "same-origin" && !is_visit)
    {
        return Some("The studio answers only its own page.");
    }
    // A form on another site cannot send this type, even in a browser that names no origin.
    let is_json = value("content-type").is_some_and(|kind| kind.starts_with("application/json"));
    (method == Method::POST && !is_json).then_some("A request must be application/json.")
}

async fn answer(State(studio): State<Arc<Studio>>, body: Bytes) -> Response {
    match tokio::task::spawn_blocking(move || studio.request(&body)).await {
        Ok(reply) => Json(reply).into_response(),
        Err(_) => {
            (StatusCode::INTERNAL_SERVER_ERROR, "The studio failed at this; its terminal says why.").into_response()
        }
    }
}

async fn page(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/')).filter(|name| !name.is_empty()).unwrap_or("index.html");
    let content =
        if name == "report.css" { Some(STYLE.as_bytes()) } else { PAGE.get_file(name).map(|it| it.contents()) };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    content.map_or(StatusCode::NOT_FOUND.into_response(), |content| {
        ([(header::CONTENT_TYPE, kind)], content).into_response()
    })
}
