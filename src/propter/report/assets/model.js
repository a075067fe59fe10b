// The graph's data, as the confidence slider leaves it.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const { nodes, edges } = data;
const slider = byId("slider");

nodes.forEach((node, id) => Object.assign(node, { id, edges: [] }));
edges.forEach((edge, id) => {
  Object.assign(edge, { id, cause: nodes[edge.cause], effect: nodes[edge.effect] });
  edge.cause.edges.push(edge);
  edge.effect.edges.push(edge);
});

const level = () => slider.valueAsNumber / 20;
const documentsOf = (edge) => edge.counts[slider.valueAsNumber] ?? 0;
const otherEnd = (edge, node) => (edge.cause === node ? edge.effect : edge.cause);

function ranked(some) {
  const stronger = (a, b) => documentsOf(b) - documentsOf(a) || b.confidence - a.confidence;
  return some.filter(documentsOf).sort(stronger);
}

function neighbours(node) {
  const all = ranked(node.edges);
  return {
    causes: all.filter((edge) => edge.directed && edge.effect === node),
    effects: all.filter((edge) => edge.directed && edge.cause === node),
    related: all.filter((edge) => !edge.directed),
  };
}

// The strongest edges that can be read at a glance. No hub takes them all, and of a cycle the
// weakest edge is left out.
function overview({ mostNodes = 20, mostEdges = 20, mostOnASide = 7 } = {}) {
  const chosen = [];
  const at = (side, node) => chosen.filter((edge) => edge[side] === node);
  const leadsTo = (node, goal) => node === goal || at("cause", node).some((e) => leadsTo(e.effect, goal));
  for (const edge of ranked(edges)) {
    const shown = new Set([edge, ...chosen].flatMap(({ cause, effect }) => [cause, effect]));
    if (shown.size > mostNodes || chosen.length === mostEdges) break;
    const crowded = ["cause", "effect"].some((side) => at(side, edge[side]).length === mostOnASide);
    const repeated = at("cause", edge.cause).some(({ effect }) => effect === edge.effect);
    if (!crowded && !repeated && !leadsTo(edge.effect, edge.cause)) chosen.push(edge);
  }
  return chosen;
}

function search(query) {
  const words = query.toLowerCase().split(/\s+/);
  const holds = (wording) => words.every((word) => wording.toLowerCase().includes(word));
  const exact = (node) => node.wordings.some((each) => each.toLowerCase() === words.join(" "));
  return nodes
    .filter((node) => node.wordings.some(holds) && node.edges.some(documentsOf))
    .sort((a, b) => exact(b) - exact(a) || b.documents - a.documents);
}
