//! Follows the manual's pages as a reader would.
//!
//! A `ron` block whose first line is `// NAME.ron` is saved under that name. In a `console` block each
//! `$` line is run, and the lines after it are what it must print, with `...` for any that are left out.

use std::fs;

use crate::{Desk, repository};

fn follow(page: &str) -> usize {
    let (desk, text) =
        (Desk::new(), fs::read_to_string(repository().join("docs").join(page)).unwrap().replace('\r', ""));
    let mut commands = 0;
    for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        match language {
            "ron" => desk.write(block.lines().next().unwrap().strip_prefix("// ").expect("the file's name"), block),
            "console" => {
                for step in format!("\n{block}").split("\n$ ").skip(1) {
                    let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                    run(&desk, command, shown.trim_end());
                    commands += 1;
                }
            }
            _ => {}
        }
    }
    commands
}

fn run(desk: &Desk, command: &str, shown: &str) {
    if let Some((from, to)) = command.strip_prefix("cp ").and_then(|files| files.split_once(' ')) {
        return desk.write(to, &desk.read(from));
    }
    let arguments = command.strip_prefix("hitroll ").unwrap();
    if let Some((arguments, file)) = arguments.split_once(" > ") {
        return desk.write(file, &desk.text(arguments));
    }
    let outcome = desk.run(arguments);
    let printed = outcome.stderr + &outcome.stdout;
    assert_eq!(outcome.passed, !shown.starts_with("error"), "`{command}` printed:\n{printed}");
    let mut rest = printed.as_str();
    for part in shown.split("\n...").map(|part| part.trim_start_matches("...").trim_matches('\n')) {
        let found = rest.split_once(part);
        rest = found.unwrap_or_else(|| panic!("`{command}` should print:\n{part}\nbut printed:\n{printed}")).1;
    }
}

#[test]
fn the_designers_guide_works_as_written() {
    assert!(follow("designers-guide.md") > 10);
}

#[test]
fn the_command_line_page_works_as_written() {
    assert!(follow("command-line.md") > 5);
}
