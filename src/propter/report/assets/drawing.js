// The picture: an overview, or one event between its causes and its effects.

const MOST_ON_A_SIDE = 12;
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `600 14px ${pageStyle.fontFamily}`;

function boxOf(node, role) {
  const letters = [...node.name];
  const label = letters.length > 34 ? `${letters.slice(0, 33).join("")}…` : node.name;
  return { node, role, label, width: ruler.measureText(label).width + 28 };
}

function drawOverview(shown) {
  const boxes = new Map();
  const box = (node, role) => {
    if (!boxes.has(node)) boxes.set(node, boxOf(node, role));
    if (boxes.get(node).role !== role) boxes.get(node).role = "both";
    return boxes.get(node);
  };
  const arrows = shown.map((edge) => ({
    edge,
    from: box(edge.cause, edge.directed ? "cause" : "both"),
    to: box(edge.effect, edge.directed ? "effect" : "both"),
  }));
  draw([...boxes.values()], arrows, false);
}

// `wanted` is drawn even if it is not among the strongest.
function drawFocus(node, wanted) {
  const { causes, effects, related } = neighbours(node);
  const centre = boxOf(node, "focus");
  const some = (all) => all.filter((edge, rank) => rank < MOST_ON_A_SIDE || edge === wanted);
  const end = (edge, role) => boxOf(otherEnd(edge, node), edge.directed ? role : "both");
  const arrows = [
    ...some(causes).map((edge) => ({ edge, from: end(edge, "cause"), to: centre })),
    ...some(ranked([...effects, ...related])).map((edge) => ({ edge, from: centre, to: end(edge, "effect") })),
  ];
  draw([...new Set([centre, ...arrows.flatMap(({ from, to }) => [from, to])])], arrows, true);
}

function draw(boxes, arrows, keepOrder) {
  layOut(boxes, arrows, { width: cy.width() - 56, keepOrder });
  cy.elements().remove();
  boxes.forEach((box, index) => {
    const { node, role, label, width, height, x, y } = box;
    box.id = role === "focus" ? "focus" : `b${index}`;
    cy.add({ data: { id: box.id, node: node.id, label, width, height }, classes: role, position: { x, y } });
  });
  const most = Math.max(5, ...arrows.map(({ edge }) => documentsOf(edge)));
  for (const arrow of arrows) {
    const { edge, from, to } = arrow;
    const width = 1.3 + (4 * (documentsOf(edge) - 1)) / most;
    const data = { id: `e${edge.id}`, edge: edge.id, source: from.id, target: to.id };
    const classes = edge.directed ? "" : "undirected";
    cy.add({ data: { ...data, width, label: documentsOf(edge) }, classes }).style(curve(arrow));
  }
  fit();
}

// Cytoscape measures control points along and across the straight line between an edge's ends.
function curve({ from, to, points }) {
  const [start, end] = [points[0], points.at(-1)];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const length = Math.hypot(dx, dy);
  const controls = points.flatMap(({ x, y }, index) => {
    const reach = 0.42 * (points[index ^ 1].x - x); // towards the other side of the gap
    const atSlot = index > 0 && index < points.length - 1;
    const steps = !atSlot ? [reach] : index % 2 ? [reach, -reach / 2] : [-reach / 2, reach];
    return steps.map((step) => ({ x: x + step - start.x, y: y - start.y }));
  });
  return {
    "source-endpoint": `${start.x - from.x}px ${start.y - from.y}px`,
    "target-endpoint": `${end.x - to.x}px ${end.y - to.y}px`,
    "control-point-weights": controls.map(({ x, y }) => (x * dx + y * dy) / length ** 2),
    "control-point-distances": controls.map(({ x, y }) => (y * dx - x * dy) / length),
  };
}
