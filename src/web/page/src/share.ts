// Share links. Version 1 is `#v1=` and then the program in UTF-8, raw DEFLATE and URL-safe
// base 64. Every later release must open it.

import { say } from "./words";

/** Browsers take addresses of about 2 MB, and a short link can unpack to far more. */
export const MOST_BYTES = 1_000_000;

export class LinkError extends Error {}

function tooLong(): LinkError {
  return new LinkError(
    say("A program of more than 1 MB does not fit in a link. Share it as a file."),
  );
}

function converter(kind: "CompressionStream" | "DecompressionStream") {
  try {
    return new globalThis[kind]("deflate-raw");
  } catch {
    throw new LinkError(say("This browser is too old for links to programs."));
  }
}

export async function fragmentFor(program: string): Promise<string> {
  const plain = new Blob([program]);
  if (plain.size > MOST_BYTES) throw tooLong();
  const packed = new Response(plain.stream().pipeThrough(converter("CompressionStream")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `#v1=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

/** The program in a fragment, or nothing if the fragment is no share link. */
export async function programIn(fragment: string): Promise<string | undefined> {
  // Mail and chat programs escape signs, break lines, and take in the punctuation after a link.
  const plain = fragment.replace(/%(?:25)*([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  const [, version, code = ""] =
    /^#v(\d*)(?:=([\w+/-]*)|\W|$)/.exec(plain.replace(/[ \t\r\n]/g, "")) ?? [];
  if (version === undefined) return undefined;
  if (code === "") {
    throw new LinkError(
      say("This link is cut short: the program is missing. Copy the whole link."),
    );
  }
  if (version !== "1")
    throw new LinkError(say("This link was made by a newer Zelva than this one."));
  try {
    const packed = new Blob([bytesOf(code.replaceAll("-", "+").replaceAll("_", "/"))]);
    const reader = packed.stream().pipeThrough(converter("DecompressionStream")).getReader();
    const pieces = [];
    let size = 0;
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      size += next.value.length;
      if (size > MOST_BYTES) throw tooLong();
      pieces.push(next.value);
    }
    return await new Blob(pieces).text();
  } catch (error) {
    if (error instanceof LinkError) throw error;
    throw new LinkError(say("This link is damaged. Perhaps only a part of it was copied."));
  }
}
