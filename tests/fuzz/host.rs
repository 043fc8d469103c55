//! What the fuzz targets share: an interpreter whose one file is the fuzzer's input.

use std::io;
use std::path::Path;

use zelva::{Diagnostic, Host, Interpreter};

struct OneFile(Vec<u8>);

impl Host for OneFile {
    fn print(&mut self, _text: &str) {}

    fn report(&mut self, diagnostic: &Diagnostic) {
        assert!(!diagnostic.to_string().contains("This check failed"), "{diagnostic}");
    }

    fn read_file(&mut self, _path: &Path) -> io::Result<Vec<u8>> {
        Ok(self.0.clone())
    }

    fn write_file(&mut self, _path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.0 = bytes.to_vec();
        Ok(())
    }
}

/// Errors are fine, as long as they can be shown. A panic, a hang or a failed `check` is a finding.
pub fn run(script: &str, file: &[u8]) {
    if let Err(error) = Interpreter::new(OneFile(file.to_vec())).run("fuzz.zel", script) {
        assert!(!error.to_string().is_empty());
    }
}
