//! Unlisted commands, with which the cluster package has its files and results treated as any command treats them.
//!
//! They may change in any release, together with that package.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use serde_json::json;

use super::terminal;
use crate::analysis::Costs;
use crate::error::{Error, Result, fail};
use crate::files::{Content, Inputs, Outputs};
use crate::render;
use crate::run::Status;

#[derive(clap::Subcommand)]
#[expect(clippy::enum_variant_names, reason = "they are the names of the commands")]
pub(super) enum Command {
    /// List the input files, and refuse outputs that would fail or do harm
    #[command(hide = true)]
    ClusterPlan(PlanArgs),
    /// Write an output from pieces on standard input, each after its length in 8 bytes, little-endian
    ///
    /// An empty piece says that the output is whole. If the input ends before that, the output is dropped.
    #[command(hide = true)]
    ClusterWrite {
        name: PathBuf,
        /// The pieces are already compressed as the name asks
        #[arg(long)]
        packed: bool,
    },
    /// Print the text of a review from the `costs` of its shards, one a line on standard input
    #[command(hide = true)]
    ClusterReview {
        #[arg(long)]
        worst: usize,
    },
}

#[derive(clap::Args)]
pub(super) struct PlanArgs {
    names: Vec<PathBuf>,
    /// An output that gets CSV
    #[arg(long)]
    csv: Vec<PathBuf>,
    /// An output that gets JSON
    #[arg(long)]
    json: Vec<PathBuf>,
    /// The file for the answer, since standard output may be among those to check
    #[arg(long)]
    answer: PathBuf,
}

pub(super) fn run(command: Command) -> Result<Status> {
    match command {
        Command::ClusterPlan(args) => plan(&args)?,
        Command::ClusterWrite { name, packed } => write(&name, packed)?,
        Command::ClusterReview { worst } => join_reviews(worst)?,
    }
    Ok(Status::Fine)
}

fn plan(args: &PlanArgs) -> Result<()> {
    if let Some(name) = args.names.iter().find(|name| is_stream(name) && !name.is_dir()) {
        fail!("{}: workers cannot read standard input or a pipe; save it to a file", name.display());
    }
    let inputs = Inputs::list(&args.names);
    let json = args.json.iter().map(|name| (Content::Json, Some(name.clone())));
    let csv = args.csv.iter().map(|name| (Content::Csv, Some(name.clone())));
    let wanted: Vec<_> = json.chain(csv).collect();
    let wanted = wanted.iter().map(|(content, name)| (*content, name));
    let outputs = Outputs::check(wanted, &inputs, terminal::warning)?;
    // Only opening a file shows that it can be written. A pipe would be used up by that.
    for name in args.json.iter().chain(&args.csv).filter(|name| !is_stream(name)) {
        outputs.open(name)?;
    }
    for warning in inputs.warnings() {
        terminal::warning(warning);
    }
    // A name need not be UTF-8, as JSON must.
    let encoded =
        |path: &Path| percent_encode(path.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC).to_string();
    let files: Vec<String> = inputs.files.iter().map(|(path, _)| encoded(path)).collect();
    let answer = json!({"files": files});
    std::fs::write(&args.answer, answer.to_string())
        .map_err(|error| Error::from(error).at(args.answer.display()))
}

fn join_reviews(worst: usize) -> Result<()> {
    let mut costs = Costs::default();
    for shard in serde_json::Deserializer::from_reader(io::stdin().lock()).into_iter() {
        costs.merge(shard.map_err(|error| Error::new(format!("the costs of a shard: {error}")))?, worst);
    }
    terminal::print(&render::review::totals(&costs, true))
}

/// Whether a name stands for something other than a regular file that another process could open too.
fn is_stream(name: &Path) -> bool {
    let is_descriptor = name == "-" || name == "/dev/stdin" || name.starts_with("/dev/fd");
    is_descriptor || (name.exists() && !name.is_file())
}

fn write(name: &Path, is_packed: bool) -> Result<()> {
    // The plan has checked the name.
    let mut output = Outputs::check([], &Inputs::default(), terminal::warning)?.open(name)?;
    while let Some(piece) = next_piece()? {
        if piece.is_empty() {
            return output.finish();
        } else if is_packed {
            output.write_packed(&piece)?;
        } else {
            output.write(&piece)?;
        }
    }
    Ok(())
}

/// The next piece, unless the input ends before it does.
fn next_piece() -> Result<Option<Vec<u8>>> {
    let mut length = [0; 8];
    match io::stdin().read_exact(&mut length) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(None),
        outcome => outcome?,
    }
    let length = u64::from_le_bytes(length);
    let mut piece = Vec::new();
    io::stdin().take(length).read_to_end(&mut piece)?;
    Ok((piece.len() as u64 == length).then_some(piece))
}
