// Reads records from a file, however it was saved: gzipped, UTF-16, with a byte-order mark or CRLF,
// and one alone, one after another, or in a list.

const MOST_BYTES = 64 * 2 ** 20;
const TOO_LARGE = "It holds more than 64 MiB. Check it with uno-game-server verify instead.";

/** The message says why, and is fit to show. */
export class Unreadable extends Error {}

export async function readRecords(file) {
  const records = documentsIn(decoded(await bytesOf(file))).flat();
  if (!records.length) throw new Unreadable("It is empty.");
  for (const record of records) {
    if (record?.format !== "uno-game-record")
      throw new Unreadable("It is JSON, but not a game’s record.");
    if (record.version !== 1)
      throw new Unreadable("It is of a version that this page cannot read.");
  }
  return records;
}

async function bytesOf(file) {
  if (file.size > MOST_BYTES) throw new Unreadable(TOO_LARGE);
  const bytes = new Uint8Array(
    await file
      .arrayBuffer()
      .catch(() => Promise.reject(new Unreadable("It is not a file that can be opened."))),
  );
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;

  const reader = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("gzip"))
    .getReader();
  const damaged = () => Promise.reject(new Unreadable("Its gzip data is damaged or cut short."));
  const chunks = [];
  for (let size = 0; size <= MOST_BYTES;) {
    const { value, done } = await reader.read().catch(damaged);
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
    size += value.length;
  }
  throw new Unreadable(TOO_LARGE);
}

function decoded(bytes) {
  // JSON begins with ASCII, so in UTF-16 one of its first two bytes is zero, or they are the mark.
  let encoding = "utf-8";
  if (bytes[0] === 0xff || bytes[1] === 0) encoding = "utf-16le";
  if (bytes[0] === 0xfe || bytes[0] === 0) encoding = "utf-16be";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Unreadable("It is not UTF-8 or UTF-16 text.");
  }
}

function documentsIn(text) {
  const documents = [];
  let [start, depth, inString] = [0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (inString) {
      if (character === "\\") at++;
      else inString = character !== '"';
    } else if (character === "{" || character === "[") {
      if (depth++ === 0) start = at;
    } else if (depth === 0) {
      // White space includes the byte-order marks of files that were joined together.
      if (character.trim()) throw new Unreadable("It is not JSON.");
    } else if (character === "}" || character === "]") {
      if (--depth === 0) documents.push(parsed(text.slice(start, at + 1)));
    } else inString = character === '"';
  }
  if (depth) throw new Unreadable("It is cut short.");
  return documents;
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Unreadable("Its JSON is damaged.");
  }
}
