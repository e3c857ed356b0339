//! The list of commands in `kibitzer --help`, grouped by purpose.

use clap::Command;
use clap::builder::StyledStr;

const GROUPS: &[(&str, &[&str])] = &[
    ("Make games", &["simulate", "deal", "match"]),
    ("Check logs", &["verify", "replay", "audit"]),
    ("Sum up and export", &["stats", "rank", "score", "report", "convert", "merge"]),
    ("Find the best move", &["review", "solve", "hand"]),
    ("Play", &["play", "serve"]),
    #[cfg(feature = "train")]
    ("Teach an expert", &["train"]),
    ("Get help", &["rules", "completions", "help"]),
];

/// clap lists subcommands under one heading, so the list is made here and put into its template.
pub(super) fn grouped(command: Command) -> Command {
    let styles = command.get_styles();
    let (heading, literal) = (styles.get_header(), styles.get_literal());
    let mut template = String::from("{about-with-newline}\n{usage-heading} {usage}\n");
    for (purpose, names) in GROUPS {
        template += &format!("\n{heading}{purpose}:{heading:#}\n");
        for name in *names {
            let about = command.find_subcommand(name).and_then(Command::get_about);
            let about = about.map_or("Print the flags of a command".to_owned(), StyledStr::to_string);
            template += &format!("  {literal}{name:13}{literal:#}{about}\n");
        }
    }
    template += &format!("\n{heading}Options:{heading:#}\n{{options}}{{after-help}}");
    command.help_template(template)
}
