/** The build gives this name to the compiled engine. */
declare module "engine-file" {
  const address: string;
  export default address;
}

// These are filled in by the build.
declare const WORKER_ADDRESS: string;
/** The names of each translation's two files. */
declare const LANGUAGES: { code: string; page: string; engine: string }[];
/** The fingerprints of the lessons' opening comments, in every language. */
declare const KNOWN_NOTES: number[];
/** The notice for an old browser, by language. */
declare const TOO_OLD: Record<string, string>;

/** Only workers have it, and their library of types cannot be combined with the page's. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
