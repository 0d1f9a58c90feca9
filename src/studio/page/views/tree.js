// The mediation tree, which grows where it is clicked.

import { ask } from "../api.js";
import { button, clicked, counted, drawer, fill, fromReport, h, note, section } from "../dom.js";
import { opening } from "./settings.js";

/** @type {View} */
export async function tree(root) {
  const holder = h("div");
  // A plan's number depends on the order in which plans were opened.
  const expanded = [0];
  const draw = drawer(holder, async () => {
    /** @type {{svg: string, plans: number}} */
    const { svg, plans } = await ask("tree", { work: opening(), expanded });
    return [
      note(
        counted(plans, "plan"),
        ". Each stands to the right of the one that the player's action broke. Click one to see what can break it in turn.",
      ),
      h("div", { class: "scroll plans" }, fromReport(svg).firstChild),
    ];
  });
  holder.addEventListener("click", async (event) => {
    const node = clicked(event, "node");
    if (!node || expanded.includes(Number(node))) return;
    expanded.push(Number(node));
    await draw();
    holder.querySelector(`[data-node="${node}"]`)?.scrollIntoView({ block: "nearest", inline: "start" });
  });
  fill(
    root,
    section(
      [
        "Mediation tree",
        button(
          "Fold",
          () => {
            expanded.length = 1;
            draw();
          },
          { class: "aside" },
        ),
      ],
      holder,
    ),
  );
  return draw();
}
