// @ts-check

export { Client } from "./client.mjs";
export { Pages } from "./pages.mjs";
export { Refusal } from "./refusal.mjs";
export { Server } from "./server.mjs";
