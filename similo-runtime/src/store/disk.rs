//! Writes that a crash or a full disk cannot leave half done.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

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
        file.persist(path).map(drop).map_err(|failed| failed.error)
    };
    write().map_err(|cause| Error::file("write", path, cause))
}

/// One write, so that lines from several processes do not mix.
pub fn append_line(path: &Path, line: &str) -> Result<()> {
    let file = File::options().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(format!("{line}\n").as_bytes()))
        .map_err(|cause| Error::file("write", path, cause))
}
