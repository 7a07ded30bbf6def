/** What an action does. */
export type Verb =
  | "cut-publisher"
  | "cut-consumer"
  | "stall-publisher"
  | "stall-consumer"
  | "slow-network"
  | "crash-publisher"
  | "crash-consumer"
  | "crash-broker"
  | "restart-broker"
  | "block-broker"
  | "nack"
  | "hang-consumer"
  | "outage"
  | "poison"
  | "unbind"
  | "delete-exchange"
  | "revoke"
  | "deploy"
  | "lose-reply" | "isolate"
  | "publish"
  | "fix"
  | "redrive"
  | "purge";

/** A point in a message's life. */
export type Moment =
  | "created"
  | "sent"
  | "received"
  | "stored"
  | "confirming"
  | "confirmed"
  | "delivering"
  | "delivered"
  | "called"
  | "worked"
  | "published"
  | "acking"
  | "retrying"
  | "dead";

/** The last word that the publisher's own code got. */
export type Belief = "sent" | "confirmed" | "nacked" | "returned" | "refused" | "unknown";

/** What really became of a message. */
export type Fate = "stuck" | "dead" | "done" | "failed" | "lost";

/** The keys of an `[[action]]`. Times have a unit, as in "40ms". */
export interface Action {
  do: Verb;
  message?: number;
  when?: Moment;
  at?: string;
  occurrence?: number;
  mends?: number;
  for?: string;
  consumer?: number;
  node?: number;
  service?: string;
  api?: string;
  queue?: string;
}

export interface Outcome {
  fate: Fate;
  /** Above 1 is a duplicate. */
  worked: number;
  deliveries: number;
  why: string;
  /** A later message with the same key, whose work was done first. */
  overtaken_by?: number;
}

export interface MessageReport extends Outcome {
  id: number;
  believed: Belief;
  /** Only where the scenario lists its queues. */
  queues?: (Outcome & { queue: string })[];
  /** Only where the scenario has services. */
  services?: (Outcome & { service: string })[];
  /** Only where it has APIs. `worked` is how often a call took effect. */
  apis?: { api: string; worked: number }[];
}

export interface EventReport {
  /** In microseconds. */
  at: number;
  kind: string;
  message: number | null;
  text: string;
}

export interface Report {
  messages: MessageReport[];
  events: EventReport[];
  ending: "rest" | "horizon";
  /** For each action, the microsecond at which it fired. */
  fired: (number | null)[];
  notes: string[];
}

export interface Progress {
  done: number;
  total: number;
  correct: number;
  /** Set it as the `progress` attribute to restore the answers. */
  state: string;
}

/** `<ack-lab>`. A method that is called before there is a run waits for it. */
export interface AckLabElement extends HTMLElement {
  /** As TOML. Setting it opens that scenario afresh. */
  scenario: string;
  /** The scenario as the part of an address after "#". */
  link: string;
  /** The text, the experiment and the answers, as plain data. Setting it brings them back. */
  saved: object | null;
  /** How many events have happened. */
  position: number;
  /** The message that is picked out. */
  selected: number | null;
  readonly scenarioTitle: string;
  /** Of the whole run, however far it has been played. */
  readonly report: Report | null;
  readonly playing: boolean;
  readonly finished: boolean;
  play(): void;
  pause(): void;
  step(): void;
  finish(): void;
  reset(): void;
  undo(): void;
  act(action: Action): void;
  /** Changes the scenario, as a step that can be undone. A guide carries on. */
  amend(toml: string): void;
  /** Opens another scenario, as a step that can be undone. */
  load(toml: string): void;
  /** "" closes the open panel. */
  showPanel(name: "compare" | "code" | "text" | "share" | "import" | "present" | "hand-in" | "grade" | ""): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "ack-lab": AckLabElement;
  }

  interface GlobalEventHandlersEventMap {
    "acklab-ready": CustomEvent<null>;
    "acklab-change": CustomEvent<null>;
    "acklab-step": CustomEvent<null>;
    "acklab-complete": CustomEvent<null>;
    "acklab-progress": CustomEvent<Progress>;
    "acklab-keep": CustomEvent<{ replaced: boolean }>;
    "acklab-error": CustomEvent<{ message: string; line?: number }>;
  }
}
