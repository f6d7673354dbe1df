//! `tilehop man`: one manual page, with every command in it.

use std::io::{self, Write};

use clap::Command;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

type Section = fn(&Man, &mut dyn Write) -> io::Result<()>;

pub fn run(program: Command) -> anyhow::Result<()> {
    let program = program.disable_help_subcommand(true).subcommand_value_name("command");
    let (man, mut page) = (Man::new(program.clone()).title("TILEHOP").section("6").manual("Games"), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    write_commands(&program, program.get_name(), &mut page)?;
    write_after_help(&program, &mut page)?;
    Ok(io::stdout().write_all(&page)?)
}

/// clap_mangen would give each command a page. Here each has a subsection, with that page's text in it.
fn write_commands(parent: &Command, parent_name: &str, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands().filter(|command| !command.is_hide_set()) {
        let name = format!("{parent_name} {}", command.get_name());
        let plain = command.clone().bin_name(&name).disable_help_flag(true).disable_help_subcommand(true);
        let man = Man::new(plain.subcommand_value_name("command"));
        Roff::new().control("SS", [name.as_str()]).to_writer(page)?;
        let sections: [Section; 3] =
            [Man::render_description_section, Man::render_synopsis_section, Man::render_options_section];
        for render in sections {
            let mut text = Vec::new();
            render(&man, &mut text)?;
            for line in String::from_utf8_lossy(&text).lines() {
                writeln!(page, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
            }
        }
        write_commands(command, &name, page)?;
    }
    Ok(())
}

/// Each paragraph that ends the help, such as `Examples: ...`, becomes a section.
fn write_after_help(program: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let (help, mut roff) = (program.get_after_help().map(ToString::to_string).unwrap_or_default(), Roff::new());
    for (heading, text) in help.split("\n\n").filter_map(|paragraph| paragraph.split_once(':')) {
        roff.control("SH", [heading.to_uppercase().as_str()]).control("nf", []);
        for line in text.trim().lines() {
            roff.text([roman(line.trim())]);
        }
        roff.control("fi", []);
    }
    roff.to_writer(page)
}
