// The module's calls and replies. `crates/web/src/calls.rs` is their other side.

export const GAMES = ["chess", "gomoku"] as const;
export type Game = (typeof GAMES)[number];
export type Backend = "gateware" | "twin";
export type Stride = "clock" | "node" | "run";

/** A request or a response in its wire form. */
export type Message = number[];

export interface Players {
  game: Game;
  /** The human's side, or "two". */
  mode: string;
  /** In the order of GAMES. */
  levels: number[];
}

export type Gesture =
  | { pointer: { x: number; y: number; buttons: number } }
  | { key: string }
  | { wheel: number }
  | { button: string }
  | { move: string };

export interface Transcript {
  screen: "start" | "play" | "menu" | "setUp";
  players: Players;
  topLevels: number[];
  title: string;
  moves: { written: string; spoken: string; comments: string[] }[];
  result: string | null;
  fen: string;
  pgn: string;
  psq: string;
}

export interface News {
  asleep: boolean;
  saved: string | null;
  closed: string;
  transcript: Transcript | null;
}

/** The letter in FEN of the piece on each square that has one. */
export type Pieces = Record<string, string>;

/** The squares whose bit is set. */
export type Plane = string[];

export interface Sight {
  clock: number;
  nodes: number;
  beat: string;
  trail: string[];
  done: boolean;
  answer: string;
  board: Pieces;
  side: string;
  array: { board: Pieces; side: string; attacks: Plane[]; guarded: Plane };
  captures: { board: Pieces; values: Record<string, number>; winner: string | null };
  arbiter: {
    board: Pieces;
    remaining: Plane[];
    tiers: string[];
    tier: number;
    target: string | null;
    winner: string;
  };
  stack: string[][];
  stages: { beat: string; clock: number | null; holds: string }[];
}

/** For each call, its arguments and its reply. */
interface Calls {
  startConsole: [{ saved: string | null; today: number[] }, null];
  act: [{ gesture: Gesture }, null];
  open: [{ name: string; bytes: number[] }, string[]];
  newGame: [{ players: Players }, null];
  respond: [{ game: Game; responses: Message[] }, null];
  scan: [object, { complete: boolean } & Record<Game, Message[]>];
  endFrame: [{ milliseconds: number; today: number[] }, News];
  startCore: [{ game: Game; backend: Backend }, null];
  work: [{ requests: Message[] }, { responses: Message[]; busy: boolean }];
  look: [{ fen: string; depth: number }, Sight];
  step: [{ stride: Stride }, Sight];
}

export type CallName = keyof Calls;
export type Arguments<Name extends CallName> = Calls[Name][0];
export type Reply<Name extends CallName> = Calls[Name][1];

/** The module has refused a call, for a reason that a user can read. It can go on. */
export class Refusal extends Error {}

export const WIDTH = 640;
export const HEIGHT = 480;

export function today(): number[] {
  const now = new Date();
  return [now.getFullYear(), now.getMonth() + 1, now.getDate()];
}
