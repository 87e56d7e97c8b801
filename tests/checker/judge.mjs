// Gives the page's verdict on each case of `test_agreement.py`, a line of JSON for a line of JSON.

import { createInterface } from "node:readline";

import { checkRecord } from "../../games/static/games/checker.mjs";
import { readRecords, Unreadable } from "../../games/static/games/replay/record-file.mjs";
import { verdictOf } from "../../games/static/games/replay/verdict.mjs";

async function judge({ text, keys, kept, log }) {
  try {
    const [record] = await readRecords(new Blob([text]));
    return verdictOf(record, (await checkRecord(record)).checks, { host: "here", keys }, kept, log);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { status: "failed", verdict: "Unreadable", about: error.message, checks: [] };
  }
}

for await (const line of createInterface(process.stdin)) {
  console.log(JSON.stringify(await judge(JSON.parse(line))));
}
