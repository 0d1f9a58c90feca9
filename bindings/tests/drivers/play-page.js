// Clicks through the example page, and prints what it shows: play-page.js STORY_FOLDER CHOICE...
import { withPage } from "./chromium.js";

await withPage([import.meta.dirname, process.argv[2]], "page.html", async (page) => {
  for (const name of process.argv.slice(3)) await page.getByRole("button", { name }).click();
  await page.getByText("The end.").waitFor();
  console.log(await page.locator("body").innerText());
});
