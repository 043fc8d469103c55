/** The build gives this name to the compiled engine. */
declare module "engine-file" {
  const address: string;
  export default address;
}

/** Filled in by the build. */
declare const WORKER_ADDRESS: string;

/** Only workers have it, and their library of types cannot be combined with the page's. */
declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}
