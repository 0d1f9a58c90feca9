// The line protocol through the npm package, by way of JavaScript's own values: lines.js PATH OPTIONS
import { createInterface } from "node:readline";
import { open } from "storyhelm";

const session = await open(process.argv[2], JSON.parse(process.argv[3]));
for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(session.request(JSON.parse(line))));
}
