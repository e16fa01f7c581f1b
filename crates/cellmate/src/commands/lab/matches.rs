//! `cellmate lab match`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::ensure;
use cellmate_engine::backend::Backend;
use cellmate_lab::chess::{Engine, Protocol, matches};
use cellmate_lab::contest::{Entrant, Limit, Plan, Report, Side, Sprt, TimeControl};
use cellmate_lab::job::Shard;
use cellmate_link::chess::{MAX_DEPTH, MAX_SKILL};
use clap::value_parser;

use super::gomoku::{self, GameOptions};
use super::options::{self, Common, Core, OpeningOptions, positive};
use crate::commands::files::Writing;
use crate::commands::tables::{Tables, tell_warnings};
use crate::commands::tuning::{Tuning, assignment};
use crate::messages;

const DEFAULT_GAMES: u32 = 100;
const DEFAULT_TEST_GAMES: u32 = 20_000;
const DEFAULT_MOVE_TIME: Duration = Duration::from_millis(100);
const DAY_MILLISECONDS: u64 = 86_400_000;

/// Play paired games against another setting of ours, or another engine
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  cellmate lab match --set NullMoveDepth=0 --nodes 20000 --sprt -10,0
  cellmate lab match --opponent /usr/games/toga2 --tc 10+0.1 --games 200 \\
      --board-mhz 40 --cycles-per-node 10 --openings openings.epd --pgn toga.pgn
  cellmate lab match --game gomoku --opponent-skill 0 --movetime 50 --out easy.psq")]
pub struct Args {
    #[command(flatten)]
    game: GameOptions,
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..), help = format!(
        "An even number, over all shards [default: {DEFAULT_GAMES}, or at most {DEFAULT_TEST_GAMES} with --sprt]"
    ))]
    games: Option<u32>,
    /// Stop when a sequential test between two Elo differences is decided
    #[arg(long, value_name = "ELO0,ELO1[,ALPHA,BETA]", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Where the games go; finished ones are kept in FILE.checkpoint
    #[arg(long, short = 'o', visible_alias = "out", value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Play only piece I of N, for `lab merge`
    #[arg(long, value_name = "I/N", requires = "pgn")]
    shard: Option<Shard>,
    #[command(flatten)]
    openings: OpeningOptions,
    /// End a game when both sides' scores agree that it is won or drawn
    #[arg(long)]
    adjudicate: bool,
    #[command(flatten)]
    tables: Tables,
    /// How far a move may overrun its time [default: 1; 60 for a move by nodes or depth]
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds)]
    grace: Option<Duration>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    writing: Writing,

    #[command(flatten, next_help_heading = "The limit of both sides [default: --movetime 100]")]
    limit: LimitOptions,

    /// What plays our side: model, sim, or a serial port's path
    // This takes the place of the global option, whose default is the simulator.
    #[arg(long, env = "CELLMATE_BACKEND", default_value = "model", help_heading = "Our side")]
    backend: Backend,
    /// Think in board time: the nodes that a core at this clock searches
    #[arg(long, value_name = "MHZ", requires = "cycles_per_node", value_parser = positive, help_heading = "Our side")]
    board_mhz: Option<f64>,
    /// The cycles that a node takes in board time
    #[arg(long, value_name = "CYCLES", requires = "board_mhz", value_parser = positive, help_heading = "Our side")]
    cycles_per_node: Option<f64>,
    #[command(flatten, next_help_heading = "Our side")]
    core: Core,

    #[command(flatten, next_help_heading = "The opponent [default: the model, as built]")]
    opponent: Opponent,
}

#[derive(clap::Args)]
#[group(multiple = false)]
struct LimitOptions {
    /// A game clock, such as 10+0.1 or 40/60
    #[arg(long, value_name = "[MOVES/]SECONDS[+INCREMENT]")]
    tc: Option<TimeControl>,
    /// Milliseconds a move
    #[arg(long, value_name = "MS", value_parser = value_parser!(u64).range(1..=DAY_MILLISECONDS))]
    movetime: Option<u64>,
    /// Nodes a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Plies a move
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=MAX_DEPTH as i64))]
    depth: Option<u8>,
}

impl LimitOptions {
    fn limit(&self) -> Option<Limit> {
        let move_time = self.movetime.map(Duration::from_millis).map(Limit::MoveTime);
        let counted = self.nodes.map(Limit::Nodes).or(self.depth.map(Limit::Depth));
        self.tc.map(Limit::Clock).or(move_time).or(counted)
    }
}

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("own_limit"))]
#[command(group = clap::ArgGroup::new("ours").multiple(true))]
struct Opponent {
    /// Another engine: its path, or a quoted command line
    #[arg(long, value_name = "COMMAND", conflicts_with = "ours")]
    opponent: Option<String>,
    /// What that engine speaks: uci or xboard [default: uci]
    #[arg(long, requires = "opponent")]
    protocol: Option<Protocol>,
    /// An option of that engine, such as Hash=16; may be repeated
    #[arg(long, value_name = "NAME=VALUE", requires = "opponent", value_parser = assignment)]
    option: Vec<(String, String)>,
    /// Like --network
    #[arg(long, value_name = "FILE", group = "ours")]
    opponent_network: Option<PathBuf>,
    /// Like --settings
    #[arg(long, value_name = "FILE", group = "ours")]
    opponent_settings: Option<PathBuf>,
    /// Like --set
    #[arg(long, value_name = "NAME=VALUE", group = "ours", value_delimiter = ',', value_parser = assignment)]
    opponent_set: Vec<(String, String)>,
    /// Like --skill
    #[arg(long, value_name = "LEVEL", group = "ours", value_parser = value_parser!(u8).range(..=MAX_SKILL as i64))]
    opponent_skill: Option<u8>,
    /// Like --table-bits
    #[arg(long, value_name = "BITS", group = "ours", value_parser = value_parser!(u8).range(4..=26))]
    opponent_table_bits: Option<u8>,
    /// Like --cycles-per-node [default: the same as ours]
    #[arg(long, value_name = "CYCLES", group = "ours", requires = "board_mhz", value_parser = positive)]
    opponent_cycles_per_node: Option<f64>,
    /// A clock of its own
    #[arg(long, value_name = "CLOCK", group = "own_limit")]
    opponent_tc: Option<TimeControl>,
    /// Milliseconds a move of its own
    #[arg(long, value_name = "MS", group = "own_limit", value_parser = value_parser!(u64).range(1..=DAY_MILLISECONDS))]
    opponent_movetime: Option<u64>,
    /// Nodes a move of its own
    #[arg(long, value_name = "N", group = "own_limit", value_parser = value_parser!(u64).range(1..))]
    opponent_nodes: Option<u64>,
    /// Plies a move of its own
    #[arg(long, value_name = "N", group = "own_limit", value_parser = value_parser!(u8).range(1..=MAX_DEPTH as i64))]
    opponent_depth: Option<u8>,
}

impl Opponent {
    fn core(&self) -> Core {
        Core {
            tuning: Tuning {
                network: self.opponent_network.clone(),
                settings: self.opponent_settings.clone(),
                set: self.opponent_set.clone(),
            },
            skill: self.opponent_skill,
            table_bits: self.opponent_table_bits,
        }
    }

    fn limit(&self) -> Option<Limit> {
        let (tc, movetime) = (self.opponent_tc, self.opponent_movetime);
        LimitOptions { tc, movetime, nodes: self.opponent_nodes, depth: self.opponent_depth }
            .limit()
    }
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let games = args.games.unwrap_or(args.sprt.map_or(DEFAULT_GAMES, |_| DEFAULT_TEST_GAMES));
    ensure!(games.is_multiple_of(2), "games are played in pairs, so --games must be even");
    let on_a_board = matches!(args.backend, Backend::Port(_));
    let threads = args.common.threads.map_or(1, usize::from);
    ensure!(!on_a_board || threads == 1, "a board plays one game at a time: leave out --threads");
    let plan = Plan {
        pairs: (games / 2).into(),
        sprt: args.sprt,
        shard: args.shard.unwrap_or(Shard::WHOLE),
        threads: if on_a_board { 1 } else { args.common.threads() },
        output: args.pgn.clone(),
    };
    let report = if args.game.is_gomoku()? { play_gomoku } else { play_chess }(&plan, &args)?;
    Ok(options::print(args.common.json, report.to_json(), &report)?)
}

impl Args {
    /// Our side, and the opponent's: the `external` program, or else a core of ours.
    fn sides<Setup, Program>(
        &self,
        setup: fn(&Core) -> anyhow::Result<Setup>,
        external: Option<Program>,
    ) -> anyhow::Result<[Side<Setup, Program>; 2]> {
        let limit = self.limit.limit().unwrap_or(Limit::MoveTime(DEFAULT_MOVE_TIME));
        ensure!(self.board_mhz.is_none() || limit.is_time(), "board time needs --tc or --movetime");
        let ours = |core: &Core, backend, cycles: Option<f64>| {
            let board = self.board_mhz.zip(cycles.or(self.cycles_per_node));
            let (name, speed) = (core.name(), board.map(|(mhz, cycles)| mhz * 1e6 / cycles));
            setup(core).map(|setup| Entrant::Ours { name, setup: setup.into(), backend, speed })
        };
        let opponent = &self.opponent;
        let theirs = match external {
            Some(program) => Entrant::External(program),
            None => ours(&opponent.core(), Backend::Model, opponent.opponent_cycles_per_node)?,
        };
        Ok([
            Side { entrant: ours(&self.core, self.backend.clone(), None)?, limit },
            Side { entrant: theirs, limit: opponent.limit().unwrap_or(limit) },
        ])
    }
}

fn warn_of_repeats(period: Option<u64>, plan: &Plan) {
    if let Some(games) = period.filter(|&period| period < plan.pairs).map(|pairs| 2 * pairs) {
        messages::warn(format!("the openings repeat after {games} games, and so may the games"));
    }
}

fn play_chess(plan: &Plan, args: &Args) -> anyhow::Result<Report> {
    let Args { ref opponent, adjudicate, grace, common: Common { seed, .. }, .. } = *args;
    let external = opponent.opponent.clone().map(|command| Engine {
        command,
        protocol: opponent.protocol.unwrap_or_default(),
        options: opponent.option.clone(),
    });
    let sides = args.sides(Core::setup, external)?;
    let openings = args.openings.read(seed)?;
    warn_of_repeats(openings.period(), plan);
    let conditions = matches::Conditions { sides, openings, adjudicate, grace, seed };
    let tables = args.tables.open();
    let report = matches::run_in(args.writing.store(), plan, &conditions, &tables);
    tell_warnings(&tables);
    Ok(report?)
}

fn play_gomoku(plan: &Plan, args: &Args) -> anyhow::Result<Report> {
    use cellmate_lab::gomoku::{Conditions, run_match_in};

    let opponent = &args.opponent;
    let for_chess = args.adjudicate || opponent.protocol.is_some() || !opponent.option.is_empty();
    ensure!(!for_chess, "--adjudicate, --protocol and --option are for chess");
    ensure!(args.tables.syzygy.is_none(), "--syzygy is for chess");
    let sides = args.sides(gomoku::setup, opponent.opponent.clone())?;
    let openings = args.game.openings(&args.openings, args.common.seed)?;
    warn_of_repeats(openings.period(), plan);
    Ok(run_match_in(
        args.writing.store(),
        plan,
        &Conditions { sides, openings, grace: args.grace },
    )?)
}
