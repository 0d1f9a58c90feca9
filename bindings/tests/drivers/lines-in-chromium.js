// As lines.js, on a page that fetches the content from the present folder.
import { text } from "node:stream/consumers";
import { withPage } from "./chromium.js";

const given = [process.argv[2], JSON.parse(process.argv[3]), (await text(process.stdin)).trim().split("\n")];
await withPage([import.meta.dirname, process.cwd()], "package.json", async (page) => {
  const replies = await page.evaluate(async ([path, options, lines]) => {
    const { open } = await import("./node_modules/storyhelm/dist/browser.js");
    const session = await open(path, options);
    return lines.map((line) => JSON.stringify(session.request(JSON.parse(line))));
  }, given);
  console.log(replies.join("\n"));
});
