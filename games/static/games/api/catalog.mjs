// The server's description of every option, preset, card and bot.

import { get } from "./client.mjs";

let catalog;

export const loadCatalog = async (signal) =>
  (catalog ??= await get("/rules", { signal, open: true }));
