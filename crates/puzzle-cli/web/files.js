// Opening a file of the user's, and saving one.

import { LostServer } from "./api.js";
import { byId, element, onClick } from "./dom.js";
import { count } from "./format.js";
import { messages } from "./messages.js";

const DOWNLOAD_MILLISECONDS = 60_000;

/**
 * @param {number} maxBytes
 * @param {(file: File) => Promise<void>} open
 */
export function onFileChosen(maxBytes, open) {
  const picker = byId("file", HTMLInputElement);
  onClick("open", () => picker.click());
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    try {
      if (file.size > maxBytes) throw new Error(`it is larger than ${count(maxBytes / 1024)} KiB`);
      await open(file);
    } catch (error) {
      const cause = error instanceof Error ? error.message : error;
      const named = new Error(`cannot open ${file.name}: ${cause}`);
      messages.clear(["file"]);
      messages.showError(error instanceof LostServer ? error : named, "file");
    }
    // The same file may be edited and opened again.
    picker.value = "";
  });
}

/**
 * @param {string} name
 * @param {string} text
 */
export function saveText(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(element("a", ""), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}
