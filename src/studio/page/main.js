// Shows the view that the address names.

import { inTurn, nextView } from "./api.js";
import { drawBanners, drawBar } from "./bar.js";
import { seekDeadEnds } from "./dead_ends.js";
import { fill, h, refusal } from "./dom.js";
import { drawMenu, viewCalled } from "./menu.js";
import { drawProblems } from "./problems.js";
import { listen, loadWork, store, tell } from "./store.js";
import { startSync } from "./sync.js";
import { bookmark, fieldInUse, holdingKeys } from "./typing.js";

/** The outline is read again once typing has paused for this long. */
const PAUSE_MS = 300;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

let isOutlineStale = false;

/** @param {boolean} isAgain Whether the same view is drawn again, from files that have changed. */
async function show(isAgain) {
  const [signal, root] = [nextView(), h("div")];
  const [name, query] = location.hash.slice(1).split("?");
  /** @type {Params} */
  const params = Object.fromEntries(new URLSearchParams(query));
  const { works } = store.folder;
  const main = params.main ?? (!name && works.length === 1 ? works[0].main : "");
  try {
    await inTurn(async () => {
      store.revisions = Object.fromEntries(
        Object.entries(store.revisions).filter(([file]) => main === store.main && store.work.files.includes(file)),
      );
      if (!isAgain && !isOutlineStale && main === store.main) return;
      [store.main, isOutlineStale] = [main, false];
      await loadWork();
    });
    if (signal.aborted) return;
    const [shownName, view] = viewCalled(name);
    fill(part("view"), root).dataset.view = shownName;
    drawMenu(part("menu"), shownName, params);
    drawBar(part("bar"));
    await view(root, params, signal);
  } catch (error) {
    if (!signal.aborted) fill(part("view"), refusal(error));
  }
}

/** @param {{files: string[], isUndo: boolean} | null} change Which files have changed, if that is known. */
function showAgain(change) {
  const edited = part("view").querySelector("[data-file]")?.getAttribute("data-file");
  if (edited && change && !change.files.includes(edited)) return inTurn(() => loadWork()).catch(tell);
  const scrollers = () => [part("view"), ...document.querySelectorAll(".pane")];
  const [tops, restore] = [scrollers().map(({ scrollTop }) => scrollTop), bookmark(change?.isUndo ?? false)];
  const redraw = async () => {
    await show(true);
    restore();
    scrollers().forEach((scroller, index) => scroller.scrollTo(0, tops[index] ?? 0));
  };
  return fieldInUse() ? holdingKeys(redraw) : redraw();
}

let pause = 0;
listen("edited", () => {
  isOutlineStale = true;
  clearTimeout(pause);
  pause = setTimeout(() => loadWork({ isInTurn: false }).catch(tell), PAUSE_MS);
});
listen("stale", showAgain);
listen("outline", () => {
  drawBanners(part("banners"));
  seekDeadEnds().catch(tell);
});
listen("status", () => {
  drawBar(part("bar"));
  drawBanners(part("banners"));
});
listen("message", (/** @type {string} */ message) => drawBanners(part("banners"), message));
listen("diagnostics", () => drawProblems(part("problems")));

await startSync();
addEventListener("hashchange", () => show(false));
await show(false);
