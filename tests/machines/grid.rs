//! What a Grid or a cloud is asked for, and what becomes of its answers.

use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tiny_http::{Method, Response};

use crate::machine::Machine;
use crate::output::Output;

pub struct Hub {
    pub port: u16,
    /// The capabilities of each New Session.
    asked: Arc<Mutex<Vec<Value>>>,
}

enum Answer {
    Start(Value),
    Refuse(String),
    KeepInQueue,
}

impl Hub {
    fn start(answer: impl Fn(&Value) -> Answer + Send + 'static) -> Self {
        let server = tiny_http::Server::http("127.0.0.1:0").unwrap();
        let hub = Self { port: server.server_addr().to_ip().unwrap().port(), asked: Arc::default() };
        let asked = hub.asked.clone();
        std::thread::spawn(move || {
            let mut queue = Vec::new();
            for mut request in server.incoming_requests() {
                let (status, value) =
                    if *request.method() == Method::Post && request.url().ends_with("/session") {
                        let body: Value = serde_json::from_reader(request.as_reader()).unwrap();
                        let capabilities = &body["capabilities"]["alwaysMatch"];
                        asked.lock().unwrap().push(capabilities.clone());
                        match answer(capabilities) {
                            Answer::Start(name) => {
                                (200, json!({ "sessionId": "1", "capabilities": { "browserName": name } }))
                            }
                            Answer::Refuse(message) => {
                                (500, json!({ "error": "session not created", "message": message }))
                            }
                            Answer::KeepInQueue => {
                                queue.push(request);
                                continue;
                            }
                        }
                    } else {
                        (200, if request.url().ends_with("/title") { "Started".into() } else { Value::Null })
                    };
                request
                    .respond(
                        Response::from_string(json!({ "value": value }).to_string()).with_status_code(status),
                    )
                    .ok();
            }
        });
        hub
    }

    pub fn refusing(message: fn(&Value) -> String) -> Self {
        Self::start(move |asked| Answer::Refuse(message(asked)))
    }

    fn run(&self, machine: &Machine, variables: &[(&str, &str)]) -> Output {
        let url = format!("http://someone:hunter%402pass@127.0.0.1:{}/wd/hub", self.port);
        machine.run(&[variables, &[("SIMILO_WEBDRIVER_URL", &url)]].concat())
    }

    fn last_asked(&self) -> Value {
        self.asked.lock().unwrap().pop().unwrap()
    }
}

#[test]
fn it_is_asked_for_the_named_browser_with_that_browsers_options_only() {
    let (machine, hub) = (Machine::new(), Hub::start(|asked| Answer::Start(asked["browserName"].clone())));
    let safari = json!({ "browserName": "safari", "unhandledPromptBehavior": "ignore" });
    for setting in [("SIMILO_BROWSER", "safari"), ("SIMILO_CAPABILITIES", r#"{"browserName": "safari"}"#)] {
        hub.run(&machine, &[setting]).passes();
        assert_eq!(hub.last_asked(), safari);
    }
    hub.run(&machine, &[]).passes();
    assert_eq!(hub.last_asked()["goog:chromeOptions"]["args"][0], "--headless");
    hub.run(&machine, &[("SIMILO_BROWSER", "firefox"), ("SIMILO_HEADED", "1")]).passes();
    assert_eq!(hub.last_asked()["moz:firefoxOptions"]["args"], json!([]));

    let manifest = "[package.metadata.similo]\ncapabilities = { browserName = 'chrome' }";
    std::fs::write(machine.path("Cargo.toml"), manifest).unwrap();
    hub.run(&machine, &[("SIMILO_BROWSER", "safari")]).passes();
    assert_eq!(hub.last_asked(), safari);
}

#[test]
fn another_browser_than_the_one_asked_for_fails_the_test() {
    let (machine, hub) = (Machine::new(), Hub::start(|_| Answer::Start("chrome".into())));
    hub.run(&machine, &[("SIMILO_BROWSER", "safari")])
        .fails()
        .says(r#"started "chrome" in place of "safari""#);
    hub.run(&machine, &[("SIMILO_BROWSER", "opera")]).passes();
}

#[test]
fn a_queue_that_outlasts_the_wait_is_named() {
    let output =
        Hub::start(|_| Answer::KeepInQueue).run(&Machine::new(), &[("SIMILO_QUEUE_TIMEOUT", "200ms")]);
    output.fails().says("timed out after 200ms in its queue").says("`max-browsers`").says("`queue-timeout`");
}

#[test]
fn credentials_reach_no_message() {
    let hub = Hub::refusing(|asked| {
        let token = asked["cloud:options"]["anyName"].as_str().unwrap();
        format!("no node for {asked} or {}... as someone:hunter@2pass", &token[..27])
    });
    let keys = r#"{"cloud:options": {"accessKey": "sw0rd\"fish", "anyName": "0123456789abcdefghijklmnopqrstuvwxyz"}}"#;
    let output = hub.run(&Machine::new(), &[("SIMILO_CAPABILITIES", keys)]).fails();
    let output = output.says("cannot start a session at http://127.0.0.1").says(r#""browserName":"chrome""#);
    ["hunter", "someone", "sw0rd", "0123456789"].into_iter().fold(output, Output::never_says);
}
