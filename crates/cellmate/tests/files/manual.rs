use crate::Desk;

#[test]
fn the_manual_and_completions_cover_the_commands() {
    let desk = Desk::with(&[]);
    assert!(desk.run("manual").out.contains(".TH cellmate 1"));
    assert_eq!(desk.run("manual --into share").status, 0);
    assert!(desk.read("share/man/man1/cellmate-book-build.1").contains("min\\-games"));
    for name in [
        "bash-completion/completions/cellmate",
        "fish/vendor_completions.d/cellmate.fish",
        "zsh/site-functions/_cellmate",
    ] {
        assert!(desk.read(&format!("share/{name}")).contains("min-games"), "{name}");
    }
}

#[test]
fn the_help_of_each_command_has_an_example() {
    let desk = Desk::with(&[]);
    let mut waiting = vec![String::new()];
    let (mut seen, mut lacking) = (0, Vec::new());
    while let Some(command) = waiting.pop() {
        let help = desk.run(&format!("{command}--help")).out;
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let names =
            listed.map_while(|line| line.split_whitespace().next()).filter(|name| *name != "help");
        waiting.extend(names.map(|name| format!("{command}{name} ")));
        seen += 1;
        if !help.contains("Example") {
            lacking.push(command);
        }
    }
    assert!(
        seen > 12 && lacking.is_empty(),
        "of {seen} commands these have no example: {lacking:?}"
    );
}
