// Runs the page's following of the public log for `test_log.py`. Each line of input is a server's
// answers by path, and each line of output what the page then finds.

import { createInterface } from "node:readline";

import { remember } from "../../games/static/games/api/storage.mjs";

globalThis.location = { origin: "https://uno.example" };
remember("session", { token: "any", player: { id: "ada" } });
const { acceptRewrittenLog, findInLog, keptLog } = await import(
  "../../games/static/games/api/public-log.mjs"
);

for await (const line of createInterface(process.stdin)) {
  const { record, keys, proof, tiles, accept } = JSON.parse(line);
  globalThis.fetch = async (path) => {
    if (path.endsWith("/log-proof")) return Response.json(proof, { status: proof.status ?? 200 });
    const tile = tiles[path.replace("/log/", "")];
    return new Response(tile && Buffer.from(tile, "hex"), { status: tile ? 200 : 404 });
  };
  if (accept) acceptRewrittenLog();
  const { value } = await findInLog(record, keys, new AbortController().signal).next();
  console.log(JSON.stringify({ ...value, kept: keptLog() }));
}
