// What saving would write.

import { ask, inTurn } from "../api.js";
import { giveUp } from "../bar.js";
import { drawer, h, note, oneClickButton, paged, section } from "../dom.js";
import { listen, store } from "../store.js";

const LINES_A_PAGE = 400;
/** @type {Record<string, string>} */
const TONES = { "+": "added", "-": "removed", "@": "place" };

/** @type {View} */
export async function changes(root, _, signal) {
  const draw = drawer(root, async () => {
    /** @type {{changes: Record<string, string>}} */
    const { changes } = await inTurn(() => ask("changes"));
    const files = Object.entries(changes).map(([file, diff]) =>
      section(
        [
          file,
          !store.status.conflicts.includes(file) &&
            oneClickButton("Discard", () => giveUp(file, false), { class: "aside" }),
        ],
        paged(diff.split("\n").slice(2), LINES_A_PAGE, (lines) =>
          h(
            "pre",
            { class: "diff" },
            lines.map((line) => h("span", { class: TONES[line[0]] }, line)),
          ),
        ),
      ),
    );
    return files.length ? files : section("Unsaved changes", note("There are none."));
  });
  listen("status", draw, signal);
  return draw();
}
