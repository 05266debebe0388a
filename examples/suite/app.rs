//! Serves the app. `APP_DESIGN=2` redesigns it, and `APP_BUG` plants `no-delete`, `lost-row` or `stuck-row`.

/// Starts the app with these members, and returns its address.
pub fn start(members: &[String]) -> String {
    let server = tiny_http::Server::http("127.0.0.1:0").expect("a free port on loopback");
    let [design, bug] = ["APP_DESIGN", "APP_BUG"].map(|name| std::env::var(name).unwrap_or_default());
    let address =
        format!("http://{}/?design={design}&bug={bug}&members={}", server.server_addr(), members.join(","));
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let html = tiny_http::Header::from_bytes("Content-Type", "text/html; charset=utf-8");
            request
                .respond(
                    tiny_http::Response::from_string(include_str!("app.html"))
                        .with_header(html.expect("a valid header")),
                )
                .ok();
        }
    });
    address
}

/// Different names on every run.
pub fn random_names(count: usize) -> Vec<String> {
    let word =
        || format!("{}{}", fastrand::uppercase(), (0..6).map(|_| fastrand::lowercase()).collect::<String>());
    (0..count).map(|_| format!("{} {}", word(), word())).collect()
}
