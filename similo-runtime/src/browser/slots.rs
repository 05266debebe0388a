//! Bounds how many browsers are in use at once, across threads and processes.

use std::fs::{self, File, TryLockError};
use std::path::Path;
use std::time::Duration;

/// A lock on one of a few files. The system frees it when its process ends.
pub struct Slot(File);

impl Slot {
    /// `None` where `target/` is read-only: the tests can still run.
    pub fn wait(output: &Path, limit: usize) -> Option<Self> {
        let folder = output.join(".slots");
        fs::create_dir_all(&folder).ok()?;
        loop {
            for number in 0..limit {
                let file = File::create(folder.join(number.to_string())).ok()?;
                match file.try_lock() {
                    Ok(()) => return Some(Self(file)),
                    Err(TryLockError::WouldBlock) => {}
                    Err(TryLockError::Error(_)) => return None,
                }
            }
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}
