// What the pages and the workers agree on.

/** The status with which the games' worker passes a request on, as in src/wasm/host.c. */
export const FOR_THE_COACH = 0;

/**
 * A listener that gives each message to the handler of its `type`.
 * @param {Handlers} handlers
 * @returns {(event: MessageEvent) => unknown}
 */
export const byType =
  (handlers) =>
  ({ data }) =>
    handlers[data.type]?.(data);

/**
 * @param {number} status
 * @param {string} code
 * @param {string} error
 * @returns {Reply}
 */
export const refusal = (status, code, error) => ({
  status,
  type: "application/json",
  body: JSON.stringify({ error, code }),
});
