// @ts-check
// The evidence that the client package keeps. It is read in place, since a view cannot wait.

import { evidenceKey, keptIn, toVerify } from "../client/evidence.mjs";
import { recall, recallAt } from "./storage.mjs";

const keptGames = () => recallAt(evidenceKey(recall("session")?.player.id)) ?? [];

/** @param {string} gameId */
export const keptOf = (gameId) => keptIn(keptGames(), gameId);

/** For one game, or for all. @param {string} [gameId] */
export const evidenceOf = (gameId) => toVerify(keptGames(), gameId);
