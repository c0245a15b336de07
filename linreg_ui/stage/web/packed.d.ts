// What a page with no server of ours is given. linreg_ui/export/page.py writes it.

type Manifest = {
  /** The module whose `start` takes a `Packed`. */
  entry: string;
  /** The address of each gzipped file, from `root`. */
  files: Record<string, string>;
  root?: string;
  failed: string;
};
type SitePlan = Manifest & {
  words: Record<string, Record<string, string>>;
  worker: string;
  /** The files that Python needs, and their size in all. */
  python: string[];
  bytes: number;
};
type Packed<Given = Manifest> = {
  manifest: Given;
  base: string;
  file(name: string): Promise<Blob>;
  status: HTMLElement;
};
type FromWorker = {
  received?: number;
  fetched?: boolean;
  ready?: boolean;
  reply?: Uint8Array;
  /** A download's name and content, or why there is none. */
  file?: [string, Uint8Array<ArrayBuffer> | undefined];
  failed?: boolean;
};
