// Requests to the API. Each is repeated, under one Idempotency-Key, until it gets an answer.

import { momentOf } from "../ui/words.mjs";
import { setClock } from "./clock.mjs";
import { recall } from "./storage.mjs";

export const ANSWER_SECONDS = 12;
const LONGEST_PAUSE_SECONDS = 8;

/** A 4xx, which is final. `message` is fit to show, and `errors` has the causes by field. */
export class Refusal extends Error {
  constructor(status, problem) {
    super(problem.detail ?? `The server refused this (${status}).`);
    Object.assign(this, { status, code: problem.code, errors: problem.errors ?? {} });
    this.reason = problem.reason;
    if (this.code === "banned") {
      this.message = `You are banned until ${momentOf(problem.until)}: ${problem.reason}`;
    }
  }
}

/** Fires `change` when `lost` does, and `revoked` when the server no longer knows our token. */
export const connection = Object.assign(new EventTarget(), { lost: false });

/** `ask(ways, signal)` has the player prove that the account is theirs, and says whether they did. */
export const prover = { ask: async (_ways, _signal) => false };

// Not crypto.randomUUID, which plain HTTP lacks.
export const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

// A screen keeps the token of its first request. If someone else takes over this browser, as a
// guest who was set aside does, a press on that screen must not act on their account.
const tokenOfScreen = new WeakMap();

export function tokenFor(signal) {
  const token = (signal && tokenOfScreen.get(signal)) ?? recall("session")?.token;
  if (signal && token) tokenOfScreen.set(signal, token);
  return token;
}

export const get = (path, options) => request("GET", path, undefined, options);
export const post = (path, body = {}, options) => request("POST", path, body, options);

/**
 * `wait` makes it a long poll, of a path that has a query. `open` sends no token, and `asFile`
 * gives the answer's bytes.
 */
export async function request(method, path, body, options = {}) {
  const { signal, wait, open, asFile, key = randomHex(16) } = options;
  const token = open ? null : tokenFor(signal);
  const headers = {
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(body && { "Content-Type": "application/json" }),
    ...(method === "POST" && { "Idempotency-Key": key }),
  };
  for (let attempt = 0; ; attempt++) {
    // A repeat does not wait, so that we learn at once that the server is back.
    const seconds = wait && !attempt ? wait : 0;
    const url = `/api/v1${path}${seconds ? `&wait=${seconds}` : ""}`;
    const init = { method, headers, body: JSON.stringify(body), cache: "no-store" };
    const answer = await send(url, init, seconds, signal, asFile);
    signal?.throwIfAborted();
    // Proxies and sleeping phones cut long polls, which is no cause for alarm.
    if (answer === null && seconds) continue;
    // A person should hear of a long rate limit, rather than sit it out.
    const limited = answer?.status === 429 && (wait || answer.retryAfter <= 60);
    const answered = answer !== null && answer.status < 500 && answer.status !== 408 && !limited;
    setLost(!answered);
    if (!answered) {
      await pause(Math.max(answer?.retryAfter || 0, backoff(attempt)));
    } else if (answer.status < 400) {
      return answer.body;
    } else if (answer.body?.code !== "proof_needed" || !(await prover.ask(answer.body.ways, signal))) {
      if (answer.status === 401 && token && token === recall("session")?.token) {
        connection.dispatchEvent(new Event("revoked"));
      }
      throw new Refusal(answer.status, answer.body ?? {});
    }
  }
}

/** One try, with no token, that raises no alarm. Null if no whole answer came. */
export const tryOnce = (method, path, body) =>
  send(`/api/v1${path}`, { method, body: JSON.stringify(body), keepalive: true }, 0);

/** Null if no whole answer came. */
async function send(url, init, waitSeconds, signal, asFile) {
  signal?.throwIfAborted();
  const sending = new AbortController();
  const giveUp = () => sending.abort();
  const timer = setTimeout(giveUp, (waitSeconds + ANSWER_SECONDS) * 1000);
  const meanwhile = { signal: sending.signal };
  signal?.addEventListener("abort", giveUp, meanwhile);
  // A socket from before the network changed, or the phone slept, may never say that it is dead.
  addEventListener("offline", giveUp, meanwhile);
  if (waitSeconds)
    document.addEventListener("visibilitychange", () => document.hidden || giveUp(), meanwhile);
  try {
    const response = await fetch(url, { ...init, signal: sending.signal });
    const { status, headers } = response;
    setClock(headers.get("Date"));
    const isJson = headers.get("Content-Type")?.includes("json") && status !== 204;
    // A Wi-Fi network's sign-in page is no answer.
    const isFile = asFile && response.ok && /json|csv/.test(headers.get("Content-Type"));
    if (status === 200 && !isJson && !isFile) return null;
    const body = isFile ? await response.blob() : isJson ? await response.json() : null;
    return { status, body, retryAfter: Number(headers.get("Retry-After")) };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
    // This drops the listeners.
    sending.abort();
  }
}

export const backoff = (attempt) =>
  Math.min(0.5 * 1.5 ** attempt, LONGEST_PAUSE_SECONDS) * (0.75 + Math.random() / 2);

/** It ends early when the network, the server or the player comes back. */
export function pause(seconds) {
  return new Promise((resolve) => {
    const over = new AbortController();
    const end = () => resolve(over.abort());
    setTimeout(end, seconds * 1000);
    addEventListener("online", end, { signal: over.signal });
    connection.addEventListener("change", () => connection.lost || end(), { signal: over.signal });
    document.addEventListener("visibilitychange", end, { signal: over.signal });
  });
}

function setLost(lost) {
  if (connection.lost === lost) return;
  connection.lost = lost;
  connection.dispatchEvent(new Event("change"));
}
