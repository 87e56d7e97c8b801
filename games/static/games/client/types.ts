// What TypeScript sees of the package: its code, and every shape of the API.

export type { Kept, ToVerify } from "./evidence.mjs";
export * from "./index.mjs";
export type { News } from "./news.mjs";
export type { Outcome } from "./outbox.mjs";
export type { Answer, Options, Route, Row } from "./routes.js";
export type * from "./schema.js";
export type { Storage } from "./shelf.mjs";
