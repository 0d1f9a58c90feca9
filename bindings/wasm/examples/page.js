// Any story as a page of choices, with the manager thinking between frames.
import { open } from "storyhelm";

const session = await open("story.ron", { seed: 7 });
const story = session.describe();
const [told, choices] = ["told", "choices"].map((id) => document.getElementById(id));
const element = (tag, fields) => Object.assign(document.createElement(tag), fields);
const tell = (list, id) => told.append(element("li", { textContent: list.find((it) => it.id === id).text ?? id }));

async function turn() {
  for (let frame = 0; frame < 6 && !session.think({ us: 2000 }); frame++) await new Promise(requestAnimationFrame);
  const action = session.commit();
  if (action) tell(story.actions, action);
  const offer = (id) => element("button", { textContent: id, onclick: () => choose(id) });
  choices.replaceChildren(...Object.keys(session.predict()).map(offer));
}

async function choose(plotPoint) {
  choices.replaceChildren();
  tell(story.plot_points, plotPoint);
  if (session.happened(plotPoint)) choices.textContent = `The end. Score: ${session.score().score.toFixed(3)}`;
  else await turn();
}

document.querySelector("h1").textContent = story.name;
await turn();
