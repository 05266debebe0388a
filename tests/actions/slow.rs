//! A server that takes its time.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

/// Gives its address. `/800` answers after 800 ms, `/never` does not, and `/stream` never finishes.
pub fn start() -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            std::thread::spawn(move || answer(stream));
        }
    });
    address
}

fn answer(mut stream: TcpStream) -> Option<()> {
    let head: Vec<String> =
        BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let path = head.first()?.split([' ', '?']).nth(1)?.trim_start_matches('/');
    let start =
        "HTTP/1.1 200 OK\r\nAccess-Control-Allow-Origin: *\r\nCache-Control: no-store\r\nConnection: close";
    match path.parse() {
        Ok(delay) => {
            std::thread::sleep(Duration::from_millis(delay));
            write!(stream, "{start}\r\nContent-Length: 2\r\n\r\nok").ok()?;
        }
        Err(_) if path == "stream" => {
            write!(stream, "{start}\r\nContent-Type: text/event-stream\r\n\r\ndata: hello\n\n").ok()?
        }
        Err(_) => {}
    }
    // Closing first would lose a request's unread body, and with it the answer.
    std::io::copy(&mut stream, &mut std::io::sink()).ok().map(drop)
}
