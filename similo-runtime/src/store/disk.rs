//! Writes that a crash or a full disk cannot leave half done.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use crate::{Error, Result};

pub fn write_atomically(path: &Path, content: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Made as any other file is, so that its permissions follow the umask.
        let mut file =
            tempfile::Builder::new().prefix(".similo-").make_in(folder, |path| File::create_new(path))?;
        file.write_all(content.as_bytes())?;
        file.as_file().sync_all()?;
        replace(&file.into_temp_path(), path)
    };
    write().map_err(|cause| Error::file("write", path, cause))
}

/// Windows refuses for as long as some programs, such as a virus scanner, have either file open.
pub fn replace(draft: &Path, path: &Path) -> io::Result<()> {
    let pauses: &[u64] = if cfg!(windows) { &[10, 50, 200, 1000] } else { &[] };
    pauses.iter().fold(fs::rename(draft, path), |renamed, &pause| {
        renamed.or_else(|_| {
            std::thread::sleep(Duration::from_millis(pause));
            fs::rename(draft, path)
        })
    })
}

/// One write, so that lines from several processes do not mix.
pub fn append_line(path: &Path, line: &str) -> Result<()> {
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(format!("{line}\n").as_bytes()))
        .map_err(|cause| Error::file("write", path, cause))
}
