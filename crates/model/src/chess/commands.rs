//! The model's command port.

use cellmate_link::{
    Core, Host, Identity, LINK_VERSION, Refusal, Request,
    chess::{
        Build, CAN_MATE_ADDRESS, CASTLING_PLANE, Command, Configuration, MAX_DEPTH, Planes,
        REPORT_FILL, Reply, RootMove, Score, Square, Tunable,
    },
};

use super::{
    attack_array::best_capture,
    board::Board,
    deepening::{MAIN, Order},
    network::Network,
    ordering::Ordering,
    positions::{Game, any_order},
    ring,
    search::Search,
    shared::{Shared, Visit},
};

/// The chess core in software.
pub struct ChessModel {
    build: Build,
    /// The planes written since the last position, while there is none.
    staged: Option<[u64; 5]>,
    shared: Shared,
    searches: Vec<Search>,
}

impl Default for ChessModel {
    fn default() -> Self {
        Self::of(Build::ENGINE)
    }
}

impl ChessModel {
    /// Like [`of`](Self::of). The engine build has its memory and its searches. Any other has no memory, and one search.
    pub fn new(configuration: Configuration) -> Self {
        let is_engine = configuration == Configuration::ENGINE;
        Self::of(if is_engine { Build::ENGINE } else { Build::new(configuration, 0) })
    }

    /// The engine build, whose memory the host can enlarge. Until then it is that build's twin.
    pub fn growing() -> Self {
        let mut build = Build::ENGINE;
        build.memory_grows = true;
        Self::of(build)
    }

    /// Whether there is a model of this build.
    pub fn mirrors(build: Build) -> bool {
        let Configuration { table_bits, network_width } = build.configuration;
        table_bits <= 26
            && (1..=Build::MAX_SEARCHES).contains(&build.searches)
            && Network::has_width(network_width.into())
            && matches!(build.memory_bits, 0 | Build::MIN_MEMORY_BITS..=Build::MAX_MEMORY_BITS)
    }

    /// A core that has just been reset. It holds [`Network::preloaded`].
    ///
    /// # Panics
    ///
    /// If the table on the chip has more than 2^26 entries, the memory's size or the searches are beyond [`Build`]'s
    /// limits, or no network [has its width](Network::has_width).
    pub fn of(build: Build) -> Self {
        assert!(Self::mirrors(build));
        let width = usize::from(build.configuration.network_width);
        let searches =
            (0..build.searches.into()).map(|number| Search::new(number, width)).collect();
        Self { build, staged: None, shared: Shared::new(build), searches }
    }

    /// Carries out a command that nothing interrupts, and returns its replies.
    pub fn ask(&mut self, command: Command) -> Vec<Reply> {
        ask(self, command)
    }

    /// Starts recording every node that searches enter, and returns the record so far.
    pub fn take_visits(&mut self) -> Vec<Visit> {
        self.shared.visits.replace(Vec::new()).unwrap_or_default()
    }

    fn clear_tables(&mut self) {
        self.shared.table.clear();
        self.shared.correction.clear();
        self.searches.iter_mut().for_each(|search| search.ordering = Ordering::default());
    }

    /// Gives up the position, and returns the planes for the next one.
    fn stage(&mut self) -> &mut [u64; 5] {
        self.staged.get_or_insert_default()
    }

    fn answer(&mut self, request: Request, host: &mut dyn Host) -> Result<Reply, Refusal> {
        match Command::decode(request)? {
            Command::Stop => {}
            Command::Identify => {
                let (game, configuration) = (cellmate_link::Game::Chess, self.build.to_bits());
                return Ok(Reply::Identity(Identity {
                    version: LINK_VERSION,
                    game,
                    configuration,
                }));
            }
            Command::WriteRegister { address, value } => {
                self.shared.registers.write(address, value)?
            }
            Command::ReadRegister { address } if address != CAN_MATE_ADDRESS => {
                return self.shared.registers.read(address).map(Reply::Value);
            }
            Command::NewGame => {
                (self.staged, self.shared.game) = (None, Game::start());
                self.shared.filter_all(true);
                self.clear_tables();
            }
            Command::ClearTables => {
                if self.staged.is_none() {
                    self.shared.game.claim_root()?;
                }
                self.clear_tables();
            }
            Command::SetPlane { index: index @ 0..=CASTLING_PLANE, bits } => {
                self.stage()[usize::from(index)] = bits
            }
            Command::SetPlane { .. } => return Err(Refusal::BadArgument),
            Command::SetState(state) => {
                let [pieces @ .., castling_rooks] = std::mem::take(self.stage());
                self.shared.game = Game::new(Planes(pieces), castling_rooks, state)?;
                self.staged = None;
            }
            Command::FilterAll { allow } => self.shared.filter_all(allow),
            Command::FilterMove { root_move, allow } => self.shared.filter(root_move, allow),
            Command::WriteWeights { address, word } => {
                self.shared.weights.write(address, word)?;
                self.stage();
            }
            _ if self.staged.is_some() => return Err(Refusal::NoPosition),
            command => return self.answer_about_position(command, request.id, host),
        }
        Ok(Reply::Done)
    }

    fn answer_about_position(
        &mut self,
        command: Command,
        id: u8,
        host: &mut dyn Host,
    ) -> Result<Reply, Refusal> {
        let board = *self.shared.game.board();
        let black = board.state.black_to_move;
        Ok(match command {
            Command::ReadPlane { index: index @ 0..4 } => {
                Reply::Value(board.planes().0[usize::from(index)])
            }
            Command::ReadPlane { index: CASTLING_PLANE } => {
                Reply::Value(board.rook_files.plane(board.state.castling))
            }
            Command::ReadRegister { address: CAN_MATE_ADDRESS } => Reply::Value(
                u64::from(board.can_mate(false)) | u64::from(board.can_mate(true)) << 1,
            ),
            Command::ReadState => Reply::Value(board.state.to_bits().into()),
            Command::ReadKey => Reply::Value(board.key()),
            Command::Commit(wanted) => Reply::Played(self.shared.game.commit(wanted)?),
            Command::TakeBack => Reply::Played(self.shared.game.take_back()?),
            Command::ReadLog { ply } => Reply::Played(self.shared.game.read_log(ply)?),
            Command::Make(wanted) => Reply::Played(self.shared.game.make(wanted)?),
            Command::MakeNext => self
                .shared
                .game
                .make_next(self.searches[MAIN].ordering.classes(black))?
                .map_or(Reply::Exhausted, Reply::Played),
            Command::Unmake => Reply::Played(self.shared.game.unmake()?),
            Command::Evaluate => {
                let (evaluator, Shared { weights, registers, .. }) =
                    (&mut self.searches[MAIN].evaluator, &self.shared);
                evaluator.refresh(weights, &board);
                Reply::Evaluation(Score(evaluator.evaluate(
                    weights,
                    0,
                    &board,
                    registers[Tunable::Tempo],
                ) as i16))
            }
            Command::BestCapture => {
                best_capture(&board).map_or(Reply::Exhausted, |(square, gain)| {
                    let target = Square::from_bits(square);
                    Reply::Capture { target: if black { target.flipped() } else { target }, gain }
                })
            }
            Command::Targets(from) => Reply::Value(self.shared.game.targets(from)),
            Command::Status => Reply::Status(self.shared.game.status()),
            Command::Perft { depth } => {
                self.shared.game.claim_root()?;
                if depth > MAX_DEPTH {
                    return Err(Refusal::BadArgument);
                }
                Reply::Value(perft(&board, depth, host)?)
            }
            Command::Search { first_depth, last_depth } => {
                self.shared.game.claim_root()?;
                let asks = first_depth & (REPORT_FILL | RootMove::ASK);
                let first_depth = first_depth ^ asks;
                if first_depth == 0 || first_depth > last_depth || last_depth > MAX_DEPTH {
                    return Err(Refusal::BadArgument);
                }
                let order = Order { id, first_depth, last_depth, asks };
                ring::run(&mut self.searches, &mut self.shared, order, host)
            }
            _ => return Err(Refusal::BadArgument),
        })
    }
}

fn perft(board: &Board, depth: u8, host: &mut dyn Host) -> Result<u64, Refusal> {
    match depth {
        0 => Ok(1),
        1 => Ok(any_order(board).count() as u64),
        _ if host.waiting().is_some() => Err(Refusal::Stopped),
        _ => any_order(board).map(|(_, after)| perft(&after, depth - 1, host)).sum(),
    }
}

/// Carries out a command on any chess core, with nothing to interrupt it, and returns its replies.
pub fn ask(core: &mut dyn Core, command: Command) -> Vec<Reply> {
    let mut responses = Vec::new();
    core.execute(command.encode(0), &mut responses);
    responses.into_iter().filter_map(Reply::decode).collect()
}

impl Core for ChessModel {
    fn execute(&mut self, request: Request, host: &mut dyn Host) {
        let reply = self.answer(request, host).unwrap_or_else(Reply::Refused);
        host.respond(reply.encode(request.id));
    }
}
