// The starter story: node play.js STORY
import { open } from "storyhelm";

const session = await open(process.argv[2], { seed: 7 });
for (const plotPoint of ["stopped_clock", "read_letter", "see_magpie", "find_key", "wind_clock"]) {
  const action = session.decide();
  if (action) console.log("the world:", action);
  session.happened(plotPoint);
  console.log("the player:", plotPoint);
}
console.log(session.requestText('{"op":"score"}'));
