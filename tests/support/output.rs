//! How a command ended, and what it printed.

use std::process::Command;

pub struct Output {
    pub success: bool,
    pub text: String,
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let line = command.get_args().last().unwrap_or_default().display();
        let printed = [output.stderr, output.stdout].concat();
        Self {
            success: output.status.success(),
            text: format!("$ {line}\n{}", String::from_utf8_lossy(&printed)),
        }
    }

    #[track_caller]
    pub fn passes(self) -> Self {
        assert!(self.success, "should pass:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn fails(self) -> Self {
        assert!(!self.success && !self.text.contains("could not compile"), "should fail:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(self.text.contains(part), "expected {part:?} in:\n{}", self.text);
        self
    }

    #[track_caller]
    pub fn never_says(self, part: &str) -> Self {
        assert!(!self.text.contains(part), "did not expect {part:?} in:\n{}", self.text);
        self
    }
}
