// Compiled against the installed package, and never run.
import { open, type Session } from "storyhelm";

const session: Session = await open("story.ron", { strategy: "random", seed: 7 });
export const action: string | null = session.decide();
const reply = session.request<{ ended: boolean }>({ op: "happened", plot_point: "a" });
export const outcome: boolean | string = reply.ok ? reply.ended : reply.error;
// @ts-expect-error: a budget is of one kind
session.think({ us: 1, work: 1 });
// @ts-expect-error: options are checked
await open("story.ron", { sed: 7 });
