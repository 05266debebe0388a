//! Keys by name, and as WebDriver and DevTools want them.

use serde_json::{Value, json};
use thirtyfour::Key;

/// WebDriver's key that lets go of the modifiers.
const RELEASE: char = '\u{E000}';

/// Each key's name in `KeyboardEvent.key`, and its Windows key code.
const NAMED: [(&str, Key, u8); 31] = [
    ("Enter", Key::Enter, 13),
    ("Tab", Key::Tab, 9),
    ("Escape", Key::Escape, 27),
    ("Backspace", Key::Backspace, 8),
    ("Delete", Key::Delete, 46),
    ("Insert", Key::Insert, 45),
    ("Home", Key::Home, 36),
    ("End", Key::End, 35),
    ("PageUp", Key::PageUp, 33),
    ("PageDown", Key::PageDown, 34),
    ("ArrowLeft", Key::Left, 37),
    ("ArrowUp", Key::Up, 38),
    ("ArrowRight", Key::Right, 39),
    ("ArrowDown", Key::Down, 40),
    ("Space", Key::Space, 0),
    ("Shift", Key::Shift, 0),
    ("Control", Key::Control, 0),
    ("Alt", Key::Alt, 0),
    ("Meta", Key::Meta, 0),
    ("F1", Key::F1, 0),
    ("F2", Key::F2, 0),
    ("F3", Key::F3, 0),
    ("F4", Key::F4, 0),
    ("F5", Key::F5, 0),
    ("F6", Key::F6, 0),
    ("F7", Key::F7, 0),
    ("F8", Key::F8, 0),
    ("F9", Key::F9, 0),
    ("F10", Key::F10, 0),
    ("F11", Key::F11, 0),
    ("F12", Key::F12, 0),
];

fn is_modifier(key: char) -> bool {
    [Key::Shift, Key::Control, Key::Alt, Key::Meta].iter().any(|modifier| modifier.value() == key)
}

/// Turns "Enter" and "Control+a" into WebDriver's characters. Any other text stands for itself.
pub fn spelled(text: &str) -> String {
    let named = |name: &str| NAMED.iter().find(|(known, ..)| *known == name).map(|(_, key, _)| key.value());
    let (modifiers, last) = text.rsplit_once('+').unwrap_or(("", text));
    let modifiers = modifiers.split_terminator('+').map(|name| named(name).filter(|key| is_modifier(*key)));
    let last = named(last).or(last.parse().ok());
    let chord: Option<String> = modifiers.chain([last]).collect();
    chord.filter(|_| !text.starts_with('+')).unwrap_or_else(|| text.into())
}

/// WebDriver's actions for these keys. A modifier is held to the end, as in `send_keys`.
pub fn actions(keys: &str) -> Vec<Value> {
    let action = |kind: &str, key: char| json!({ "type": kind, "value": key });
    let (mut actions, mut held) = (Vec::new(), Vec::new());
    for key in keys.chars().chain([RELEASE]) {
        // WebDriver's own Enter is that of the number pad.
        let key = if key == '\n' || key == Key::Enter.value() { Key::Return.value() } else { key };
        match key {
            RELEASE => actions.extend(held.drain(..).rev().map(|key| action("keyUp", key))),
            _ if is_modifier(key) => {
                held.push(key);
                actions.push(action("keyDown", key));
            }
            _ => actions.extend([action("keyDown", key), action("keyUp", key)]),
        }
    }
    actions
}

/// DevTools' events for one key that no keyboard layout changes, or `None` for anything else.
pub fn devtools_events(keys: &str) -> Option<[Value; 2]> {
    let key: char = keys.parse().ok()?;
    let (name, _, code) = NAMED.iter().find(|(_, known, code)| known.value() == key && *code != 0)?;
    let event =
        |kind: &str| json!({ "type": kind, "key": name, "code": name, "windowsVirtualKeyCode": code });
    let mut down = event("rawKeyDown");
    if *name == "Enter" {
        (down["type"], down["text"]) = ("keyDown".into(), "\r".into());
    }
    Some([down, event("keyUp")])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_chords_are_keys_and_other_text_is_itself() {
        assert_eq!(spelled("Enter"), Key::Enter.value().to_string());
        assert_eq!(spelled("Control+Shift+a"), (Key::Control + "" + Key::Shift + "a").to_string());
        for text in ["a", "enter", "1+1", "+4", "Enter+a", "Control+", "C++", ""] {
            assert_eq!(spelled(text), text);
        }
    }
}
