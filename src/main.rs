//! The `kibitzer` command.

fn main() -> std::process::ExitCode {
    kibitzer::run_command_line()
}
