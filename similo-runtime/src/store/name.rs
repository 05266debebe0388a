//! Which names a locator may have. `const`, so that a literal is checked at compile time.

/// Why the name cannot be a file under `locators/` on every system, if it cannot.
pub const fn name_problem(name: &str) -> Option<&'static str> {
    let mut rest = name.as_bytes();
    if rest.len() > 160 {
        return Some("a locator's name has at most 160 bytes");
    }
    loop {
        let mut length = 0;
        while length < rest.len() && rest[length] != b'/' {
            length += 1;
        }
        let (part, after) = rest.split_at(length);
        if let Some(problem) = part_problem(part) {
            return Some(problem);
        }
        let [_, after @ ..] = after else { return None };
        if part.eq_ignore_ascii_case(b"target") {
            return Some("a locator's name cannot have a folder called `target`, which cargo-insta skips");
        }
        rest = after;
    }
}

const fn part_problem(part: &[u8]) -> Option<&'static str> {
    match part {
        [] => return Some("a locator's name cannot be empty, or have an empty part before or after a `/`"),
        [b'.', ..] => return Some("no part of a locator's name can start with a dot"),
        [b' ', ..] | [.., b'.' | b' '] => {
            return Some("no part of a locator's name can start with a space, or end in a space or a dot");
        }
        _ => {}
    }
    let mut rest = part;
    let mut stem = None;
    while let [first, after @ ..] = rest {
        match rest {
            [b'<' | b'>' | b':' | b'"' | b'\\' | b'|' | b'?' | b'*', ..] => {
                return Some("a locator's name cannot hold any of < > : \" \\ | ? *; a `/` makes a folder");
            }
            [0..=0x1F | 0x7F, ..]
            | [0xC2, 0x80..=0x9F, ..]
            | [0xE2, 0x80, 0x8B | 0x8E | 0x8F | 0xA8..=0xAE, ..]
            | [0xE2, 0x81, 0xA6..=0xA9, ..] => {
                return Some("a locator's name cannot hold control characters");
            }
            // macOS takes "é" and "e" with an accent for one name.
            [0xCC, ..] | [0xCD, 0x80..=0xAF, ..] | [0xE3, 0x82, 0x99 | 0x9A, ..] => {
                return Some("a locator's name cannot hold combining accents; use the composed letter");
            }
            [b'.', b's' | b'S', b'n' | b'N', b'a' | b'A', b'p' | b'P', ..] => {
                return Some("a locator's name cannot hold `.snap`");
            }
            _ => {}
        }
        if *first == b'.' && stem.is_none() {
            stem = Some(part.split_at(part.len() - rest.len()).0);
        }
        rest = after;
    }
    let is_device = match if let Some(stem) = stem { stem.trim_ascii_end() } else { part } {
        [start @ .., b'0'..=b'9'] | [start @ .., 0xC2, 0xB2 | 0xB3 | 0xB9] => {
            start.eq_ignore_ascii_case(b"com") || start.eq_ignore_ascii_case(b"lpt")
        }
        stem => {
            stem.eq_ignore_ascii_case(b"con")
                || stem.eq_ignore_ascii_case(b"prn")
                || stem.eq_ignore_ascii_case(b"aux")
                || stem.eq_ignore_ascii_case(b"nul")
        }
    };
    if is_device {
        Some("Windows reserves this name for a device, so a locator cannot have it")
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use super::*;

    #[test]
    fn ordinary_names_in_any_script_are_allowed() {
        for name in
            ["login-button", "cart/total", "v1.2/Save as", "登录/按钮", "größe", "بحث", "console", "target"]
        {
            assert_eq!(name_problem(name), None, "{name}");
        }
    }

    #[test]
    fn names_that_some_system_cannot_hold_are_refused() {
        let long = "x".repeat(161);
        for name in [
            "", "/a", "a/", "a//b", "../a", ".a", "a.", "a\\b", "c:a", "NUL", "a/com1.x", "target/a",
            "a.snap/b", "a\nb", "e\u{301}", &long,
        ] {
            assert!(name_problem(name).is_some(), "{name:?}");
        }
    }

    #[test]
    fn an_allowed_name_stays_under_its_folder() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces = ["a", "B", "/", ".", "..", "\\", " ", "é", "~", ":", "con", "\0", "-"];
        let names = (0..20_000).map(|_| {
            (0..random.usize(1..7)).map(|_| pieces[random.usize(..pieces.len())]).collect::<String>()
        });
        let allowed: Vec<String> = names.filter(|name| name_problem(name).is_none()).collect();
        assert!(allowed.len() > 1000);
        for name in allowed {
            let parts: Vec<_> = Path::new(&name).components().collect();
            assert!(parts.iter().all(|part| matches!(part, Component::Normal(_))), "{name:?}");
            assert_eq!(parts.len(), name.split(['/', '\\']).count(), "{name:?}");
        }
    }
}
