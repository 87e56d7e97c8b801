// @ts-check
// On /docs, an answer fills in what the next request needs: a new token, and a new game's id.
// An example's blanks are filled in as it is sent, where the page can.

/** @type {any} Swagger UI, which the page has made by now. */
// @ts-expect-error
const swagger = ui;
const { requestInterceptor: send, responseInterceptor: passOn } = swagger.getConfigs();

/** @param {number} bytes */
const randomHex = (bytes) =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** @type {Record<string, () => string>} */
const blanks = {
  "<a new name>": () => `Reader ${randomHex(4)}`,
  "<a new password>": () => randomHex(12),
  "<32 random bytes, as hex>": () => randomHex(32),
};

/** @param {{id: string, commitment: string}} game */
function useGame({ id, commitment }) {
  blanks["<the game's commitment>"] = () => commitment;
  for (const [path, operations] of Object.entries(swagger.specSelectors.specJson().toJS().paths)) {
    for (const method of path.includes("{game_id}") ? Object.keys(operations) : []) {
      swagger.specActions.changeParam([path, method], "game_id", "path", id);
    }
  }
}

/** @param {{body?: string}} request */
swagger.getConfigs().requestInterceptor = (request) => {
  request.body &&= request.body.replace(/<[^<>]+>/g, (blank) => blanks[blank]?.() ?? blank);
  return send(request);
};

/** @param {{ok: boolean, body?: any}} response */
swagger.getConfigs().responseInterceptor = (response) => {
  const answer = (response.ok && response.body) || {};
  if (answer.token && answer.player) {
    const [scheme] = swagger.specSelectors.securityDefinitions().keys();
    swagger.preauthorizeApiKey(scheme, answer.token);
  }
  if (answer.id && answer.commitment) useGame(answer);
  return passOn(response);
};

// Swagger UI would open a link to an operation in another tab, which has no token.
addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest(".info a[href*='#/']");
  if (!(link instanceof HTMLAnchorElement)) return;
  event.preventDefault();
  const [, tag, operation] = link.hash.split("/");
  swagger.layoutActions.show(["operations", tag, operation], true);
  document.getElementById(`operations-${tag}-${operation}`)?.scrollIntoView();
});

// Swagger UI leaves out what a screen reader and a keyboard need.
document.documentElement.lang = "en";
const missing = [
  [".body-param__text", "aria-label", "Request body"],
  [".examples-select-element", "aria-label", "Example"],
  ["pre.microlight", "tabindex", "0"],
];
new MutationObserver(() => {
  for (const [selector, name, value] of missing) {
    for (const element of document.querySelectorAll(selector)) element.setAttribute(name, value);
  }
  // A link cannot be inside a button. Pressing that puts the same address in the browser's bar.
  for (const link of document.querySelectorAll("button a[href]")) link.removeAttribute("href");
}).observe(document.body, { childList: true, subtree: true });
