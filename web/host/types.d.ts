// What passes between the site's pages, their workers and src/wasm.

interface Asked {
  method: string;
  /** Below /api/, with its query. */
  path: string;
  body: Blob | string;
}

interface Reply {
  status: number;
  type: string;
  body: Blob | string;
}

/** A store_row of src/session/store.h. The rest of it matters only to the C. */
interface Row {
  id: string;
  number: number;
  created: number;
  ended: number;
  version: number;
  fingerprint: string | null;
  keys: [string, string];
}

interface StoredDocument {
  id: string;
  body: string;
}

/** With no value, it is deleted. */
interface Change {
  store: string;
  id: string;
  value?: object;
}

interface RowQuery {
  index: "id" | "number" | "end" | "pair" | "record";
  keys: [string | null, string | null];
  least: number;
  most: number;
  fingerprint: string;
  backwards: boolean;
}

/** One function for each kind of message. */
type Handlers = Record<string, (message: any) => unknown>;

/** Addresses that scripts/site.js fills in, from the site's folder. */
declare const WORKER_FILE: string;
declare const WASM_FILE: string;
declare const ONLINE_FILES: string[];
declare const SITE_FILES: { url: string; revision: string | null }[];

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

declare module "largesse-wasm" {
  export default function instantiate(options: object): Promise<any>;
}

// Workbox's own types name these, and TypeScript has them only for code that has no pages.
type Client = unknown;
type ExtendableEvent = Event;
type FetchEvent = Event;
