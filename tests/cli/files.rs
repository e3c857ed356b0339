//! Files of any bytes to run the program on.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use assert_cmd::Command;
use tempfile::TempDir;

use crate::support::kibitzer;

/// A legal move list on one line: all three seats pass.
pub const RECORD: &str = concat!(
    r#"{"game":"doudizhu","players":{"P1":"Zoë","P2":"李","P3":"Cy"},"deal":{"first":"P1","kitty":"777","#,
    r#""hands":{"P1":"33334444555566667","P2":"88889999TTTTJJJJQ","P3":"QQQKKKKAAAA2222BR"}},"#,
    r#""moves":["pass","pass","pass"]}"#
);

/// A board that is passed out, in five lines with the empty one.
pub const PBN: &str = r#"[Board "1"]
[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"]
[Auction "N"]
Pass Pass Pass Pass

"#;

/// A board that is passed out, in one line.
pub const LIN: &str =
    "qx|o1|md|1SAKQJT98765432HDC,SHAKQJT98765432DC,SHDAKQJT98765432C,|mb|p|mb|p|mb|p|mb|p|\n";

pub fn log(records: usize) -> String {
    format!("{RECORD}\n").repeat(records)
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn zstd(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    zstd::encode_all(bytes.as_ref(), 1).unwrap()
}

/// A temporary folder whose files a test makes and inspects.
pub struct Files(TempDir);

impl Files {
    pub fn with(name: &str, bytes: impl AsRef<[u8]>) -> Self {
        let files = Self(TempDir::new().unwrap());
        files.write(name, bytes);
        files
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names at the top of the folder, in order.
    pub fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn kibitzer(&self, arguments: &str) -> Command {
        let mut command = kibitzer(arguments);
        command.current_dir(self.0.path());
        command
    }

    /// A shell script in which `$KIBITZER` is the program.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.0.path());
        command.env("KIBITZER", env!("CARGO_BIN_EXE_kibitzer")).env("NO_COLOR", "1");
        command
    }
}
