//! The `storyhelm` command.

fn main() -> std::process::ExitCode {
    storyhelm::cli::main()
}
