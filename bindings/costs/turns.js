// Times turns through the npm package. table.py says how a driver is spoken to.
import { createInterface } from "node:readline";
import { open } from "storyhelm";

const [form, path, options, positions, ...points] = process.argv.slice(2);
const [session, budget] = [await open(path, JSON.parse(options)), { work: Number(positions) }];
const turns = points.flatMap((point) => [{ op: "decide" }, { op: "happened", plot_point: point }]);
const requests = [{ op: "reset", seed: 0 }, ...turns];
const texts = requests.map((request) => JSON.stringify(request));

const play = {
  direct() {
    session.reset(0);
    for (const point of points) {
      session.think(budget);
      session.commit();
      session.happened(point);
    }
  },
  text: () => texts.forEach((text) => session.requestText(text)),
  values: () => requests.forEach((request) => session.request(request)),
}[form];

for await (const count of createInterface({ input: process.stdin })) {
  const start = process.hrtime.bigint();
  for (let left = Number(count); left > 0; left--) play();
  const score = JSON.stringify(session.score());
  console.log(`${process.hrtime.bigint() - start} ${score}`);
}
