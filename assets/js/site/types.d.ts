// What the site's page and its Python say to each other.

import type { Changes } from "../store/store.js";

/** Something that the student has done. `Session.take` in site/session.py applies it. */
export interface Action {
  do: "go" | "set" | "fold" | "save" | "cancel" | "restore" | "ahead";
  /** This is the key of the block that it was done to. */
  key?: string;
  /** A component's move has an id. */
  id?: string;
  [field: string]: unknown;
}

/** The first message of a run, which describes the page as a whole. */
export interface Head {
  do: "head";
  path: string;
  query: string;
  /** For each lesson's path, this has what to put after its title, to show how many exercises are done. */
  ticks: Record<string, string>;
  store: Changes;
  /** This is HTML. */
  heading?: string;
  presenting?: boolean;
  /** The page wants something computed once it is drawn. */
  ahead?: boolean;
}

/** One block of the page, which site/renderer.py puts into the box of this name. */
export interface Block {
  do: "put";
  box: string;
  kind: string;
  key: string;
}

/** A run sends a `Head`, then blocks, and then "end". It sends "stop" instead if it has given way to a newer action. */
export type Message =
  | Head
  | Block
  | { do: "close"; box: string }
  | { do: "tick"; text: string; share: number | null; html: string }
  | { do: "save"; name: string; content: string }
  | { do: "framed" | "end" | "stop" };

/** All that a block may ask of the page. */
export interface Page {
  act(action: Action): void;
  /** Returns whether the student has done something to this block that the current run does not know of. */
  hasWaitingAction(key: string): boolean;
  /** Returns the id of this component's latest move that Python has been sent. */
  lastMoveId(key: string): string | undefined;
}

/**
 * Builds one kind of block inside `container`, and returns its update, which every run calls.
 * `signal` is aborted once the block has been removed.
 */
export type BlockKind<Fields> = (
  container: HTMLElement,
  first: Block & Fields,
  page: Page,
  signal: AbortSignal,
) => (block: Block & Fields) => void;

/** What every control has. */
export type ControlKind<Fields> = BlockKind<{ label: string; locked: boolean } & Fields>;
