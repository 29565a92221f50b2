//! The reference in `docs/commands.md` is what `--help` says.

use clap::{Command, CommandFactory};
use quillon_authoring::fixture::assert_current;

fn section(command: &Command) -> String {
    let inner = command.get_subcommands().filter(|inner| inner.get_name() != "help");
    if command.has_subcommands() {
        return inner.map(section).collect();
    }
    let help = command.clone().help_template("{usage}\n\n{all-args}").render_help().to_string();
    let lines: Vec<_> = help.lines().map(str::trim_end).filter(|line| !line.contains("-h, --help")).collect();
    let name = command.get_bin_name().unwrap_or_default().trim_start_matches("quillon ");
    let help = lines.join("\n");
    format!(
        "\n### {name}\n\n{}.\n\n```text\n{}\n```\n",
        command
            .get_long_about()
            .or(command.get_about())
            .unwrap()
            .to_string()
            .replace("\n\n", ". ")
            .trim_end_matches('.'),
        help.trim_end_matches("Options:").trim()
    )
}

#[test]
fn the_command_reference_is_current() {
    let mut cli = super::Cli::command();
    cli.build();
    assert_current("docs/commands.md", &section(&cli));
}
