// What outlasts a reload of this tab. Where the browser allows no storage, nothing does.

/**
 * @param {string} name
 * @param {unknown} value
 */
export function store(name, value) {
  try {
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // The address still holds the puzzle.
  }
}

/**
 * @param {string} name
 * @returns {any} What was stored, or `null`.
 */
export function stored(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}
