// Reads records from a file, however it was saved: gzipped, UTF-16, with a byte-order mark or CRLF,
// and one alone, one after another, or in a list.

const UTF16_MARKS = { "255,254": "utf-16le", "254,255": "utf-16be" };
const MOST_BYTES = 64 * 2 ** 20;
const DEEPEST = 16;
const TOO_LARGE = "It holds more than 64 MiB. Check it with uno-game-server verify instead.";
// What else this server and this page give out, by a field that no record has.
const OTHER_FILES = {
  receipts:
    "It is a player’s evidence, as this page saves it, and holds no game. Choose the game’s record, or give both to uno-game-server verify --receipts.",
  signature: "It is a receipt, which holds no game. Choose the game’s record.",
  rewrites: "It is the evidence of a rewritten log, and holds no game. Choose a game’s record.",
  keys: "It is a server’s list of keys, and holds no game. Choose a game’s record.",
  seats: "It is a game as it stood at one moment. Choose its record, which its replay can save.",
  detail: "It is a server’s refusal, which was saved in place of the record. Download it again.",
};

/** The message says why, and is fit to show. */
export class Unreadable extends Error {}

export async function readRecords(file) {
  const records = documentsIn(decoded(await bytesOf(file), file.type)).flat();
  if (!records.length) throw new Unreadable("It is empty.");
  for (const record of records) {
    if (record?.format !== "uno-game-record") throw new Unreadable(whatItIs(record));
    if (record.version !== 1)
      throw new Unreadable("It is of a version that this page cannot read.");
  }
  return records;
}

function whatItIs(document) {
  const [, what] = Object.entries(OTHER_FILES).find(([field]) => document?.[field]) ?? [];
  return what ?? "It is JSON, but not a game’s record.";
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
    throw error instanceof Unreadable ? error : new Unreadable("Its gzip data is damaged.");
  });
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

function decoded(bytes, mediaType) {
  try {
    return new TextDecoder(UTF16_MARKS[bytes.subarray(0, 2)], { fatal: true }).decode(bytes);
  } catch {
    const what = mediaType.startsWith("image/") ? "a picture" : "not UTF-8 or UTF-16 text";
    throw new Unreadable(`It is ${what}, so it is not a game’s record.`);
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
    throw new Unreadable(`It is not JSON: ${error.message}`);
  }
}
