// Places the nodes of a tree: each parent above the middle of its children, and subtrees close together.

/** @typedef {{column: number, row: number}} Place Neighbours are at least one column apart. */

/** @typedef {[left: number, right: number][]} Outline A subtree's extent in each row, from its root. */

/**
 * @param {{index: number, parent: number | null}[]} nodes Each comes after its parent.
 * @returns {Map<number, Place>} By index. The leftmost column is 0.
 */
export function layOut(nodes) {
  /** @type {Map<number | null, {index: number, outline: Outline}[]>} */
  const families = new Map();
  /** @type {Map<number, number>} */
  const offsets = new Map();
  const arrange = (/** @type {number | null} */ parent) => {
    const children = families.get(parent)?.reverse() ?? [];
    /** @type {Outline} */
    const all = [];
    const shifts = children.map(({ outline }) => {
      const gaps = outline.map(([left], row) => (all[row]?.[1] ?? -Infinity) + 1 - left);
      const shift = Math.max(0, ...gaps);
      outline.forEach(([left, right], row) => {
        all[row] = [all[row]?.[0] ?? left + shift, right + shift];
      });
      return shift;
    });
    const middle = (shifts.at(-1) ?? 0) / 2;
    children.forEach(({ index }, at) => offsets.set(index, (shifts[at] ?? 0) - middle));
    return /** @type {Outline} */ (all.map(([left, right]) => [left - middle, right - middle]));
  };
  for (const { index, parent } of nodes.toReversed()) {
    const siblings = families.get(parent) ?? [];
    siblings.push({ index, outline: [[0, 0], ...arrange(index)] });
    families.set(parent, siblings);
  }
  const top = { column: -Math.min(...arrange(null).map(([left]) => left)), row: -1 };

  /** @type {Map<number, Place>} */
  const places = new Map();
  for (const { index, parent } of nodes) {
    const above = places.get(parent ?? -1) ?? top;
    places.set(index, { column: above.column + (offsets.get(index) ?? 0), row: above.row + 1 });
  }
  return places;
}
