//! Windows ends the processes of a job when its last handle closes, which happens however this process ends.

use std::io;
use std::os::windows::io::AsRawHandle;
use std::path::Path;
use std::process::{Child, Command};

use win32job::{ExtendedLimitInfo, Job};

/// A process that ends, with all that it started, when this value or this process does.
pub struct Tethered {
    pub child: Child,
    job: Job,
}

impl Tethered {
    /// A driver starts its browser only when asked for a session, so nothing escapes before it joins the job.
    pub fn spawn(mut command: Command, _folder: &Path) -> io::Result<Self> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())
            .map_err(io::Error::other)?;
        let tethered = Self { child: command.spawn()?, job };
        tethered.job.assign_process(tethered.child.as_raw_handle() as isize).map_err(io::Error::other)?;
        Ok(tethered)
    }

    pub fn let_go(&mut self) {
        self.child.kill().ok();
    }
}

impl Drop for Tethered {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
