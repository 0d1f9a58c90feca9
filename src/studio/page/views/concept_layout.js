// Where the brainstormer's concepts and arrows stand: in columns, from the start to the goal.

export const [WIDTH, BOX] = [1120, { width: 124, height: 28 }];
const [ROW, MARGIN, SWEEPS] = [44, 4, 4];

/** @typedef {{from: string | null, to: string | null}} Ends */
/** @typedef {{start: string, end: string, relation: string}} Arrow */
/**
 * A concept's box, or a gap that an arrow passes through so that it runs behind no box.
 * @typedef {{column: number, joined: Place[], x: number, y: number}} Place
 */

/** @param {Idea} idea @returns {Arrow[]} */
export const arrowsOf = ({ concepts, links }) =>
  links.map(({ relation, forward }, step) => ({
    start: concepts[step + Number(!forward)],
    end: concepts[step + Number(forward)],
    relation,
  }));

/** @param {Idea} idea @param {number} step @param {Ends} ends @param {number} longest */
function columnOf({ links }, step, { from, to }, longest) {
  if (to) return Math.round((step / links.length) * longest);
  if (!from) return Number(links[0].forward === Boolean(step));
  // A neighbour stands to the left if its arrow comes in, and to the right if it goes out.
  return step ? 2 * Number(links[0].forward) : 1;
}

/**
 * Moves each place toward those that it is joined to, so that fewer arrows cross.
 * @param {Place[][]} columns
 * @param {number} height
 */
function untangle(columns, height) {
  for (let sweep = 0; sweep <= SWEEPS; sweep++) {
    const side = sweep % 2 ? -1 : 1;
    for (const places of side > 0 ? columns : columns.toReversed()) {
      /** @param {Place} place */
      const pull = ({ joined, column, y }) => {
        const behind = joined.filter((other) => other.column === column - side);
        return behind.length ? behind.reduce((sum, other) => sum + other.y, 0) / behind.length : y;
      };
      places
        .sort((a, b) => pull(a) - pull(b))
        .forEach((place, row) => (place.y = (height * (row + 0.5)) / places.length));
    }
  }
}

/**
 * The SVG path through these places, and where its label goes.
 * @param {Place[]} route
 */
function drawn(route) {
  const [first, last] = [route[0], route[route.length - 1]];
  const isLoop = first.column === last.column;
  const half = ((Math.sign(last.x - first.x) || 1) * BOX.width) / 2;
  const curves = route.slice(1).map(({ x, y }, index) => {
    const [from, to] = [route[index].x + half, isLoop ? x + half : x - half];
    const middle = isLoop ? from + 44 : (from + to) / 2;
    // Toward the end with fewer arrows, where there is room for a label.
    const along = isLoop ? 0.5 : 0.5 + 0.17 * Math.sign(first.joined.length - last.joined.length);
    const shares = [(1 - along) ** 3, 3 * (1 - along) ** 2 * along, 3 * (1 - along) * along ** 2, along ** 3];
    const at = (/** @type {number[]} */ points) => points.reduce((sum, point, place) => sum + point * shares[place], 0);
    const height = route[index].y;
    return {
      d: `${from} ${height}C${middle} ${height} ${middle} ${y} ${to} ${y}`,
      x: at([from, middle, middle, to]),
      y: at([height, height, y, y]),
    };
  });
  return { d: `M${curves.map(({ d }) => d).join("L")}`, label: route.length > 2 ? route[1] : curves[0] };
}

/** @param {Idea[]} ideas @param {Ends} ends */
export function layout(ideas, ends) {
  const longest = Math.max(...ideas.map(({ links }) => links.length));
  /** @type {Place[]} */
  const places = [];
  const add = (/** @type {number} */ column) => places[places.push({ column, joined: [], x: 0, y: 0 }) - 1];
  /** @type {Map<string, Place>} */
  const boxes = new Map();
  // The longest paths first, since they leave their concepts no choice of column.
  for (const idea of ideas.toSorted((a, b) => b.links.length - a.links.length)) {
    idea.concepts.forEach(
      (concept, step) => boxes.has(concept) || boxes.set(concept, add(columnOf(idea, step, ends, longest))),
    );
  }
  const arrows = [...new Map(ideas.flatMap(arrowsOf).map((arrow) => [JSON.stringify(arrow), arrow])).values()];
  const routes = arrows.map(({ start, end }) => {
    const [first, last] = [start, end].flatMap((concept) => boxes.get(concept) ?? []);
    const span = last.column - first.column;
    const gaps = Array.from({ length: Math.abs(span) - 1 }, (_, step) =>
      add(first.column + Math.sign(span) * (step + 1)),
    );
    const route = [first, ...gaps, last];
    route.forEach((place, step) => place.joined.push(...[route[step - 1], route[step + 1]].filter(Boolean)));
    return route;
  });
  const columns = [...Map.groupBy(places, ({ column }) => column)].sort((a, b) => a[0] - b[0]).map(([, own]) => own);
  const height = ROW * Math.max(2, ...columns.map(({ length }) => length));
  const pitch = Math.min(420, (WIDTH - BOX.width - 2 * MARGIN) / Math.max(1, columns.length - 1));
  columns.forEach((own, index) =>
    own.forEach((place) => (place.x = WIDTH / 2 + pitch * (index - (columns.length - 1) / 2))),
  );
  untangle(columns, height);
  return { boxes, height, arrows: arrows.map((arrow, index) => ({ arrow, ...drawn(routes[index]) })) };
}
