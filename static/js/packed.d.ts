// What the site builder puts around the parts of a script.

interface PackedModule {
  /** Tells this build's modules from another's. */
  build: number;
  /** Of the wasm, unpacked. */
  length: number;
  base64: string;
  css: string;
}

declare const PACKED: PackedModule;
/** The function that each script is wrapped in. */
declare function acklab(): void;

/** wasm-bindgen's glue. Calling it starts the module, and gives its exports. */
type Glue<Exports> = ((options: { module_or_path: BufferSource }) => Promise<WebAssembly.Exports>) & Exports;

// The rest are only in acklab.js.
/** The languages that have a script beside it. */
declare const SHIPPED: string[];
declare function unpackerWasm(): string;
declare function unpackerGlue(): Glue<{ open(packed: Uint8Array): void; read(piece: Uint8Array): boolean }>;
declare function labGlue(require: () => object): Glue<{ Lab: new (root: Element, host: Host, forAuthor: boolean, isPractice: boolean) => Lab }>;

/** `Saved` in src/session/saved.rs. */
interface Saved {
  text: string;
  own: boolean;
  draft: string | null;
  run: string | null;
  progress: string | null;
  tool: string | null;
  attempts: object[];
}

/** `Lab` in src/bin/lab.rs. */
interface Lab {
  close(): void;
  decode(link: string): string | undefined;
  encode(text: string): string;
  open(text: string, progress: string): void;
  load(text: string): void;
  loadOwn(text: string): void;
  amend(text: string): void;
  importDefinitions(text: string): void;
  restore(saved: Saved): void;
  restoreProgress(state: string): void;
  restoreAttempts(attempts: object[]): void;
  grade(files: object[]): void;
  fail(message: string): void;
  say(what: "fetch-failed" | "answered" | "too-large", file: string, detail: string): string;
  enterLanguage(): void;
  followPage(): void;
  checkCatalogue(file: string, text: string): string | undefined;
  speak(tag: string, file: string): void;
  act(pairs: string): void;
  play(): void;
  pause(): void;
  step(): void;
  finish(): void;
  reset(): void;
  undo(): void;
  seek(position: number): void;
  select(message: number | null): void;
  showPanel(name: string): void;
  closeMenu(): void;
  setVisible(isVisible: boolean): void;
  text(): string;
  saved(): Saved;
  title(): string;
  settle(): void;
  report(): object | null;
  position(): number;
  selected(): number | undefined;
  playing(): boolean;
  finished(): boolean;
}
