// Reads records from a file, however it was saved: gzipped, UTF-16, with a byte-order mark or CRLF,
// and one alone, one after another, or in a list.

const UTF16_MARKS = { "255,254": "utf-16le", "254,255": "utf-16be" };
const MOST_BYTES = 64 * 2 ** 20;
const DEEPEST = 16;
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

  const chunks = [];
  let size = 0;
  function write(chunk) {
    size += chunk.length;
    if (size > MOST_BYTES) throw new Unreadable(TOO_LARGE);
    chunks.push(chunk);
  }
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  await unzipped.pipeTo(new WritableStream({ write })).catch((error) => {
    throw error instanceof Unreadable ? error : because("Its gzip data is damaged", error);
  });
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function decoded(bytes) {
  try {
    return new TextDecoder(UTF16_MARKS[bytes.subarray(0, 2)], { fatal: true }).decode(bytes);
  } catch (error) {
    throw because("It is not UTF-8 or UTF-16 text", error);
  }
}

// JSON.parse takes only one document, and passes over a repeated field. This finds both, and leaves
// every other judgment to it.
function documentsIn(text) {
  const documents = [];
  const open = [];
  let [start, string] = [0, ""];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      const from = at++;
      while (at < text.length && text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
      string = text.slice(from, at + 1);
    } else if (character === ":" && open.at(-1)) {
      const name = parsed(string);
      if (open.at(-1).has(name)) throw new Unreadable("An object in it has the same field twice.");
      open.at(-1).add(name);
    } else if (character === "{" || character === "[") {
      open.push(character === "{" ? new Set() : null);
      if (open.length > DEEPEST) throw new Unreadable(`It is nested over ${DEEPEST} levels deep.`);
    } else if (character === "}" || character === "]") {
      open.pop();
      if (!open.length) documents.push(parsed(text.slice(start, (start = at + 1))));
    }
  }
  if (text.slice(start).trim()) documents.push(parsed(text.slice(start)));
  return documents;
}

function parsed(text) {
  try {
    // White space includes the byte-order marks of files that were joined together.
    return JSON.parse(text.trim());
  } catch (error) {
    throw because("It is not JSON", error);
  }
}

const because = (what, error) => new Unreadable(`${what}: ${error.message}`);
