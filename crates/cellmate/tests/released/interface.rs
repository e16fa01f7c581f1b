//! The commands, flags and UCI options.

use crate::Desk;

#[test]
fn every_command_keeps_its_flags() {
    let desk = Desk::new();
    for (command, flags) in include_str!("flags.txt").lines().map(|l| l.split_once(':').unwrap()) {
        let help = desk.run(&format!("{} --help", &command["cellmate".len()..]), "");
        let offered = Vec::from_iter(help.split(|c: char| c.is_whitespace() || ",[]".contains(c)));
        for flag in flags.split_whitespace() {
            assert!(offered.contains(&flag), "{command} has lost {flag}");
        }
    }
}

#[test]
fn every_uci_option_keeps_its_name_and_type() {
    let said = Desk::new().run("", "uci\n");
    for (kind, names) in [
        ("spin", &["Skill Level", "MultiPV", "Move Overhead", "Threads", "Hash", "UCI_Elo"][..]),
        ("check", &["Ponder", "OwnBook", "UCI_ShowWDL", "UCI_Chess960", "UCI_LimitStrength"]),
        (
            "string",
            &["Backend", "BookFile", "EvalFile", "SettingsFile", "SyzygyPath", "UCI_Opponent"],
        ),
        ("button", &["Clear Hash"]),
    ] {
        for name in names {
            assert!(said.contains(&format!("option name {name} type {kind}")), "{name}");
        }
    }
}
