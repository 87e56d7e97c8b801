// What a route takes and gives, worked out from the generated `Routes`.

import type { Routes } from "./schema.js";

/** A method and a path, such as `GET /games/{game_id}`. */
export type Route = keyof Routes;

/** The routes that have all that `Shape` has. */
export type RouteWith<Shape> = { [R in Route]: Routes[R] extends Shape ? R : never }[Route];

export type Answer<R extends Route> = Routes[R] extends { answer: infer It } ? It : never;

/** One of the results of a list. */
export type Row<R extends Route> = Answer<R> extends { results: (infer It)[] } ? It : never;

export type Options<R extends Route> = Omit<Routes[R], "answer" | "open"> & {
  signal?: AbortSignal;
  /** The `Idempotency-Key`, for a request that the app itself saves and sends again. */
  key?: string;
};

/** The options can be left out where the route needs none. */
export type Given<R extends Route> =
  object extends Options<R> ? [options?: Options<R>] : [options: Options<R>];
