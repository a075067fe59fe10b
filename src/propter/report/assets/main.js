// What is shown follows from the address, the search box and the slider, so Back works.

let drawn;

function chosen() {
  const address = new URLSearchParams(location.hash.slice(1));
  return { node: nodes[address.get("node")], edge: edges[address.get("edge")] };
}

function drawPicture({ node, edge }) {
  const isDrawn = !edge || cy.$id(`e${edge.id}`).nonempty();
  const picture = `${node?.id} ${level()}`;
  if (picture !== drawn || !isDrawn) {
    const strongest = node ? [] : overview();
    const centre = node ?? (edge && !strongest.includes(edge) ? edge.effect : undefined);
    centre ? drawFocus(centre, edge) : drawOverview(strongest);
    drawn = `${centre?.id} ${level()}`;
  }
  cy.edges().removeClass("chosen");
  if (edge) cy.$id(`e${edge.id}`).addClass("chosen");
}

function render() {
  const { node, edge } = chosen();
  const query = byId("search").value.trim();
  drawPicture({ node, edge });
  const panel = query ? searchPanel(query) : edge ? edgePanel(edge) : node ? nodePanel(node) : overviewPanel();
  byId("panel").replaceChildren(...panel);
  byId("panel").scrollTop = 0;
  byId("level").textContent = level().toFixed(2);
  const steps = [element("a", { href: "#" }, "Overview"), node && nodeLink(node, ""), edge && element("span", {}, "Evidence")];
  byId("trail").replaceChildren(...steps.filter(Boolean));
}

function go(address) {
  byId("search").value = "";
  if (location.hash.slice(1) === address) render();
  else location.hash = address;
}

cy.on("tap", "node", ({ target }) => go(`node=${target.data("node")}`));
cy.on("tap", "edge", ({ target }) => {
  const centre = cy.$id("focus");
  go(`${centre.nonempty() ? `node=${centre.data("node")}&` : ""}edge=${target.data("edge")}`);
});
document.addEventListener("click", (event) => {
  if (event.target === byId("reader")) byId("reader").close();
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  go(link.hash.slice(1));
});
byId("search").addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.value.trim()) byId("panel").querySelector(".row")?.click();
});
byId("search").addEventListener("input", render);
slider.addEventListener("input", render);
addEventListener("hashchange", render);

const { counts, filter } = data;
byId("summary").textContent = [
  counted(counts.documents, "document") + (filter && ` where ${filter}`),
  counted(counts.nodes, "event"),
  counted(counts.edges, "link"),
].join(" · ");
if (counts.edges > edges.length) {
  byId("limit").textContent = `This file holds the ${counted(edges.length, "strongest link")}.`;
}
// The slider starts where it first makes a difference.
const unchanged = (edge) => edge.counts.lastIndexOf(edge.counts[0]);
slider.min = edges.length ? Math.max(0, Math.min(19, ...edges.map(unchanged))) : 0;
render();
