// The Cytoscape canvas and its style.

const pageStyle = getComputedStyle(document.body);
const colour = (name) => pageStyle.getPropertyValue(`--${name}`).trim();
const tinted = (role) => ({
  selector: `node.${role}`,
  style: { "background-color": colour(`${role}-fill`), color: colour(role) },
});

const cy = cytoscape({
  container: byId("canvas"),
  minZoom: 0.2,
  maxZoom: 3,
  autoungrabify: true,
  autounselectify: true,
  boxSelectionEnabled: false,
  style: [
    {
      selector: "node",
      style: {
        shape: "round-rectangle",
        width: "data(width)",
        height: "data(height)",
        label: "data(label)",
        "text-valign": "center",
        "font-family": pageStyle.fontFamily,
        "font-size": 14,
        "font-weight": 600,
      },
    },
    ...["cause", "effect", "both"].map(tinted),
    { selector: "node.focus", style: { "background-color": colour("ink"), color: "#fff" } },
    {
      selector: "edge",
      style: {
        width: "data(width)",
        "source-label": "data(label)",
        "source-text-offset": 17,
        "curve-style": "unbundled-bezier",
        "edge-distances": "endpoints",
        "line-color": colour("line"),
        "target-arrow-color": colour("line"),
        "target-arrow-shape": "triangle",
        "arrow-scale": 0.9,
        "font-family": pageStyle.fontFamily,
        "font-size": 12,
        color: colour("muted"),
        "text-background-color": "#fff",
        "text-background-opacity": 1,
        "text-background-padding": 1.5,
        "text-background-shape": "round-rectangle",
        "text-events": "yes",
      },
    },
    { selector: "edge.undirected", style: { "target-arrow-shape": "none", "line-style": "dashed" } },
    {
      selector: "edge.hovered, edge.chosen",
      style: {
        "line-color": colour("accent"),
        "target-arrow-color": colour("accent"),
        color: colour("accent"),
        "font-weight": 700,
        "z-index": 1,
      },
    },
    { selector: "node.hovered", style: { "border-width": 2, "border-color": colour("accent") } },
  ],
});

function fit() {
  cy.resize().fit(undefined, 28);
  if (cy.zoom() > 1.2) cy.zoom(1.2).center();
}

cy.on("mouseover mouseout", "node, edge", ({ type, target }) => {
  target.union(target.connectedEdges()).toggleClass("hovered", type === "mouseover");
  byId("canvas").style.cursor = type === "mouseover" ? "pointer" : "";
});
new ResizeObserver(fit).observe(byId("canvas"));
