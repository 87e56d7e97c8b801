// @ts-check
// Starting the service worker. Browsers allow one only on HTTPS and on localhost.

import { go } from "../ui/screen.mjs";

const SCRIPT = "/service-worker.js";

/** @typedef {{createScriptURL: (url: string) => string}} Policy */
/** @typedef {{trustedTypes?: {createPolicy: (name: string, rules: Policy) => Policy}}} Trusting */

const rules = { createScriptURL: () => SCRIPT };
const { trustedTypes } = /** @type {Trusting} */ (/** @type {unknown} */ (window));
const policy = trustedTypes?.createPolicy("service-worker", rules) ?? rules;

/** @returns {Promise<ServiceWorkerRegistration | undefined>} */
async function register() {
  const workers = navigator.serviceWorker;
  if (!workers) return undefined;
  // The worker opens a notification's game, or asks which screen this is.
  workers.onmessage = ({ data, ports }) =>
    data.open ? go(data.open) : ports[0]?.postMessage(location.hash.slice(1));
  try {
    return (await workers.register(policy.createScriptURL(SCRIPT))) && (await workers.ready);
  } catch {
    // Offline, or in a private window. The page works without a worker.
    return workers.getRegistration().catch(() => undefined);
  }
}

/** The worker's registration, once it is running, if there can be one. */
export const registered = register();
