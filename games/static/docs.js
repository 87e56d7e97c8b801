// @ts-check
// On /docs, an answer fills in what the next request needs: a new token, and a new game's id.

/** @type {any} Swagger UI, which the page has made by now. */
// @ts-expect-error
const swagger = ui;
const passOn = swagger.getConfigs().responseInterceptor;

/** @param {string} id */
function useGame(id) {
  for (const [path, operations] of Object.entries(swagger.specSelectors.specJson().toJS().paths)) {
    for (const method of path.includes("{game_id}") ? Object.keys(operations) : []) {
      swagger.specActions.changeParam([path, method], "game_id", "path", id);
    }
  }
}

/** @param {{ok: boolean, body?: any}} response */
swagger.getConfigs().responseInterceptor = (response) => {
  const answer = (response.ok && response.body) || {};
  if (answer.token && answer.player) {
    const [scheme] = swagger.specSelectors.securityDefinitions().keys();
    swagger.preauthorizeApiKey(scheme, answer.token);
  }
  if (answer.id && answer.commitment) useGame(answer.id);
  return passOn(response);
};
