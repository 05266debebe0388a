//! The runtime's modules depend on each other one way only.

use std::path::Path;

/// Each may use only those before it.
const LAYERS: &str = "error site steps fingerprint matching verdict wait selector settings browser page store report context locate harness";
/// These know no browser, file or clock.
const PURE: [&str; 4] = ["fingerprint", "matching", "verdict", "wait"];

fn sources(path: &Path) -> Vec<String> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|ending| ending == "rs") => {
            vec![std::fs::read_to_string(path).unwrap()]
        }
        Err(_) => Vec::new(),
    }
}

#[test]
fn no_module_uses_a_later_one() {
    let layers: Vec<&str> = LAYERS.split(' ').collect();
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if module == "lib" {
            continue;
        }
        let rank = layers
            .iter()
            .position(|layer| *layer == module)
            .unwrap_or_else(|| panic!("add {module} to LAYERS"));
        for source in sources(&path) {
            for later in &layers[rank + 1..] {
                let is_used = source.contains(&format!("crate::{later}"))
                    || source.contains(&format!("crate::{{{later}"));
                assert!(!is_used, "{module} uses {later}");
            }
            for outside in ["thirtyfour", "tokio", "std::fs", "std::env", "::now()"] {
                assert!(!PURE.contains(&module) || !source.contains(outside), "{module} uses {outside}");
            }
        }
    }
}
