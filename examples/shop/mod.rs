//! A small shop on loopback. `SHOP_DESIGN=new` serves its redesign.

/// Starts the shop, and returns its address.
pub fn start() -> String {
    let is_redesigned = std::env::var("SHOP_DESIGN").is_ok_and(|design| design == "new");
    let page = if is_redesigned { include_str!("new.html") } else { include_str!("old.html") };
    let server = tiny_http::Server::http("127.0.0.1:0").expect("a free port on loopback");
    let address = format!("http://{}/", server.server_addr());
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let html = tiny_http::Header::from_bytes("Content-Type", "text/html; charset=utf-8");
            request
                .respond(tiny_http::Response::from_string(page).with_header(html.expect("a valid header")))
                .ok();
        }
    });
    address
}
