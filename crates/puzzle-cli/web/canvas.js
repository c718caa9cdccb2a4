// The window on a tree, with zoom and dragging. Only the nodes in view exist as elements.

import { byId, onClick, shape } from "./dom.js";
import { layOut } from "./layout.js";

/** @import { Shown } from "./film.js" */
/** @import { NodeCards } from "./nodes.js" */

/** @typedef {{node: Shown, x: number, y: number}} Placed The top left of its card, before zoom. */

/** In pixels. */
const [COLUMN_GAP, ROW_GAP, MARGIN, LEAST_DRAG] = [10, 28, 16, 4];
const [LEAST_ZOOM, LEAST_LEGIBLE_ZOOM, LEAST_CHOSEN_ZOOM] = [0.03, 0.4, 0.7];
const [MOST_ZOOM, ZOOM_STEP] = [1.96, 1.4];

export class TreeCanvas {
  #window = byId("tree-window", HTMLElement);
  #extent = byId("tree-extent", HTMLElement);
  #plane = byId("tree-plane", HTMLElement);
  /** @type {NodeCards | null} */
  #cards = null;
  /** @type {Map<number, Placed>} */
  #placed = new Map();
  #current = -1;
  #size = { width: 0, height: 0 };
  #zoom = 1;
  /** How far the mouse has gone since its button was pressed. */
  #dragged = 0;
  #onPick;

  /** @param {(node: Shown) => void} onPick */
  constructor(onPick) {
    this.#onPick = onPick;
    this.#window.addEventListener("scroll", () => this.#draw());
    new ResizeObserver(() => this.#draw()).observe(this.#window);
    this.#window.addEventListener("pointerdown", () => (this.#dragged = 0));
    this.#window.addEventListener("pointermove", (event) => this.#drag(event));
    onClick("zoom-out", () => this.#zoomTo(this.#zoom / ZOOM_STEP));
    onClick("zoom-in", () => this.#zoomTo(this.#zoom * ZOOM_STEP));
    onClick("zoom-fit", () => this.#zoomTo(this.#fittingZoom()));
  }

  /** @param {NodeCards} cards */
  reset(cards) {
    [this.#cards, this.#zoom] = [cards, 1];
  }

  /**
   * @param {Shown[]} nodes
   * @param {number} current The index of the node to keep in view.
   */
  show(nodes, current) {
    const { width = 0, height = 0 } = this.#cards ?? {};
    const places = layOut(nodes);
    [this.#placed, this.#current, this.#size] = [new Map(), current, { width: 0, height: 0 }];
    for (const node of nodes) {
      const { column = 0, row = 0 } = places.get(node.index) ?? {};
      const [x, y] = [MARGIN + column * (width + COLUMN_GAP), MARGIN + row * (height + ROW_GAP)];
      this.#placed.set(node.index, { node, x, y });
      this.#size.width = Math.max(this.#size.width, x + width + MARGIN);
      this.#size.height = Math.max(this.#size.height, y + height + MARGIN);
    }
    this.#zoomTo(this.#zoom);
  }

  /** Shrinks the tree into its window, if it can still be read then. */
  fitIfLegible() {
    if (this.#fittingZoom() >= LEAST_CHOSEN_ZOOM) this.#zoomTo(this.#fittingZoom());
  }

  #fittingZoom() {
    const { clientWidth, clientHeight } = this.#window;
    return Math.min(clientWidth / this.#size.width, clientHeight / this.#size.height, 1);
  }

  /** @param {number} wanted */
  #zoomTo(wanted) {
    const zoom = (this.#zoom = Math.max(LEAST_ZOOM, Math.min(wanted, MOST_ZOOM)));
    const { width = 0, height = 0 } = this.#cards ?? {};
    const { x = 0, y = 0 } = this.#placed.get(this.#current) ?? {};
    this.#extent.style.width = `${Math.floor(this.#size.width * zoom)}px`;
    this.#extent.style.height = `${Math.floor(this.#size.height * zoom)}px`;
    this.#plane.style.scale = String(zoom);
    this.#plane.style.setProperty("--zoom", String(zoom));
    this.#window.scrollTo(
      (x + width / 2) * zoom - this.#window.clientWidth / 2,
      (y + height) * zoom - this.#window.clientHeight / 2,
    );
    this.#draw();
  }

  /** @param {PointerEvent} event */
  #drag({ pointerType, buttons, movementX, movementY }) {
    if (pointerType !== "mouse" || buttons !== 1) return;
    this.#dragged += Math.hypot(movementX, movementY);
    if (this.#dragged >= LEAST_DRAG) this.#window.scrollBy(-movementX, -movementY);
  }

  #draw() {
    const [cards, zoom] = [this.#cards, this.#zoom];
    if (!cards) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#window;
    const [left, right] = [scrollLeft / zoom - cards.width, (scrollLeft + clientWidth) / zoom];
    const [top, bottom] = [scrollTop / zoom - cards.height, (scrollTop + clientHeight) / zoom];
    const clamp = (/** @type {number} */ x) => Math.max(left, Math.min(x, right)) + cards.width / 2;
    const edges = { plain: "", solution: "" };
    const drawn = [];
    for (const { node, x, y } of this.#placed.values()) {
      const from = this.#placed.get(node.parent ?? -1);
      if (y < top || (from ?? { y }).y > bottom) continue;
      if (from && Math.max(x, from.x) >= left && Math.min(x, from.x) <= right) {
        const down = (/** @type {number} */ at) => (at < left || at > right ? "m0 " : "v");
        edges[node.on_solution ? "solution" : "plain"] +=
          `M${clamp(from.x)} ${y - ROW_GAP}${down(from.x)}${ROW_GAP / 2}` +
          `H${clamp(x)}${down(x)}${ROW_GAP / 2}`;
      }
      if (x < left || x > right || y > bottom) continue;
      const card = cards.draw(node, zoom < LEAST_LEGIBLE_ZOOM);
      card.classList.toggle("current", node.index === this.#current);
      card.style.translate = `${x}px ${y}px`;
      card.addEventListener("click", () => this.#dragged < LEAST_DRAG && this.#onPick(node));
      drawn.push(card);
    }
    const paths = Object.entries(edges).map(([kind, d]) => shape("path", { class: kind, d }));
    this.#plane.replaceChildren(shape("svg", { "aria-hidden": "true" }, ...paths), ...drawn);
  }
}
