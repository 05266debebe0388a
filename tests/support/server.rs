//! Pages on loopback.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tiny_http::{Header, Response};

/// Serves each page that was added. A path under `/slow` answers after a second.
#[derive(Clone)]
pub struct Server {
    pub address: String,
    pages: Arc<Mutex<HashMap<String, Vec<u8>>>>,
}

impl Server {
    pub fn start() -> Self {
        let listener = tiny_http::Server::http("127.0.0.1:0").unwrap();
        let server = Self { address: format!("http://{}", listener.server_addr()), pages: Arc::default() };
        let pages = server.pages.clone();
        std::thread::spawn(move || {
            for request in listener.incoming_requests() {
                let path = request.url().split('?').next().unwrap().to_owned();
                let body = pages.lock().unwrap().get(&path).cloned();
                std::thread::spawn(move || {
                    std::thread::sleep(Duration::from_secs(path.starts_with("/slow").into()));
                    let kind =
                        if path.ends_with(".js") { "text/javascript" } else { "text/html; charset=utf-8" };
                    let mut response = Response::from_data(body.unwrap_or_default())
                        .with_header(Header::from_bytes("Content-Type", kind).unwrap());
                    if path.starts_with("/strict") {
                        response.add_header(
                            Header::from_bytes(
                                "Content-Security-Policy",
                                "default-src 'none'; require-trusted-types-for 'script'",
                            )
                            .unwrap(),
                        );
                    }
                    request.respond(response).ok();
                });
            }
        });
        server
    }

    /// Returns the URL.
    pub fn put(&self, path: &str, content: impl Into<Vec<u8>>) -> String {
        self.pages.lock().unwrap().insert(path.into(), content.into());
        format!("{}{path}", self.address)
    }

    /// Serves the body as `/`, in place of the last one.
    pub fn page(&self, body: &str) -> String {
        self.put("/", document(body))
    }
}

pub fn document(body: &str) -> String {
    format!("<!doctype html><meta charset=utf-8><title>Test</title><body>{body}")
}
