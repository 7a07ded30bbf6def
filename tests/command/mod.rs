//! The `acklab` command, as a shell runs it.

use std::io::Write;
use std::process::{Command, Stdio};

/// Gives the exit code, standard output and standard error. The shell caps memory at 1 GB and CPU time at a minute.
pub fn acklab(arguments: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let script = format!("ulimit -v 1000000; ulimit -t 60; exec \"$0\" {arguments}");
    let mut command = Command::new("sh");
    command
        .args(["-c", &script, env!("CARGO_BIN_EXE_acklab")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // It may refuse the input before it has read all of it.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap_or(-1), text(output.stdout), text(output.stderr))
}
