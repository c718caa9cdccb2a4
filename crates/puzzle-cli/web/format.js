// Numbers and messages for people to read.

const WHOLE = new Intl.NumberFormat("en");
const ROUNDED = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export const NOTHING = "–";

/** @param {number | null} value */
export function count(value) {
  return value === null ? NOTHING : WHOLE.format(value);
}

/** @param {number} seconds */
export function duration(seconds) {
  if (seconds >= 1) return `${ROUNDED.format(seconds)} s`;
  if (seconds >= 1e-3) return `${ROUNDED.format(seconds * 1e3)} ms`;
  return `${Math.round(seconds * 1e6)} µs`;
}

/**
 * The server words its messages as the commands do: in lower case, and without a full stop.
 * @param {string} message
 */
export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?]$/.test(message) ? "" : ".");
}

/** @param {unknown} error */
export function explain(error) {
  return sentence(error instanceof Error ? error.message : String(error));
}
