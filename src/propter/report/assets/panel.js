// The side panel and the document view. Users' text only ever enters as text nodes.

const ROWS_AT_FIRST = 8;
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const note = (text) => element("p", { className: "note" }, text);
const nodeLink = (node, className) => element("a", { href: `#node=${node.id}`, className }, node.name);
const arrow = (edge) => element("span", { className: "arrow" }, edge.directed ? " → " : " ↔ ");

function row(href, count, most, ...label) {
  const bar = element("span", { className: "bar" });
  bar.style.setProperty("--share", `${(100 * count) / most}%`);
  const amount = element("b", { title: counted(count, "document") }, count.toLocaleString("en"));
  return element("a", { href, className: "row" }, element("span", {}, ...label), bar, amount);
}

function list(items, makeRow, className, shown = ROWS_AT_FIRST) {
  const made = element("div", { className }, ...items.slice(0, shown).map(makeRow));
  const onclick = () => made.replaceWith(list(items, makeRow, className, shown + 50));
  const more = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
  if (items.length > shown) made.append(element("button", { onclick }, more));
  return made;
}

function overviewPanel() {
  const all = ranked(edges);
  if (!all.length) {
    const why = edges.length ? "No link is this sure." : "No causal links were found.";
    return [element("h2", {}, "Nothing to show"), note(why)];
  }
  const makeRow = (edge) =>
    row(`#edge=${edge.id}`, documentsOf(edge), documentsOf(all[0]), edge.cause.name, arrow(edge), edge.effect.name);
  const heading = element("h2", {}, "Strongest links");
  return [heading, note("By the number of documents that state them."), list(all, makeRow, "links", 18)];
}

function searchPanel(query) {
  const found = search(query);
  const most = Math.max(...found.map((node) => node.documents));
  const makeRow = (node) => row(`#node=${node.id}`, node.documents, most, node.name);
  const heading = element("h2", {}, found.length ? counted(found.length, "event") : "No event matches");
  return [heading, note(`Searching for “${query}”.`), list(found, makeRow, "results", 18)];
}

function nodePanel(node) {
  const { causes, effects, related } = neighbours(node);
  const most = Math.max(...node.edges.map(documentsOf));
  const makeRow = (edge) =>
    row(`#node=${node.id}&edge=${edge.id}`, documentsOf(edge), most, otherEnd(edge, node).name);
  const section = (title, some, className) => [
    element("h3", {}, title, element("small", {}, some.length.toLocaleString("en"))),
    some.length ? list(some, makeRow, className) : note("None in this file at this confidence."),
  ];
  const others = node.wordings.filter((each) => each.toLowerCase() !== node.name.toLowerCase());
  const wordings = others.length ? ` Also written as: ${others.join(", ")}.` : "";
  return [
    element("h2", {}, node.name),
    note(`Linked in ${counted(node.documents, "document")}.${wordings}`),
    ...section("Causes", causes, "causes"),
    ...section("Effects", effects, "effects"),
    ...(related.length ? section("Direction unknown", related, "related") : []),
  ];
}

function edgePanel(edge) {
  const quotes = edge.evidence.filter((evidence) => evidence.score >= level());
  const total = documentsOf(edge);
  const shown = quotes.length && quotes.length < total ? ` The best ${quotes.length} are shown.` : "";
  const summary = `Stated in ${counted(total, "document")}, with confidence up to ${edge.confidence.toFixed(2)}.`;
  return [
    element("h2", {}, nodeLink(edge.cause, "cause"), arrow(edge), nodeLink(edge.effect, "effect")),
    note(total ? summary + shown : "No document states this so surely."),
    ...(edge.directed ? [] : [note("Which is the cause is unknown.")]),
    ...quotes.map(quotation),
  ];
}

function quotation(evidence) {
  const parts = evidence.parts.map(([text, role]) => (role ? element("mark", { className: role }, text) : text));
  const source = element("span", {}, `${evidence.place} · ${evidence.score.toFixed(2)}`);
  const open = element("button", { onclick: () => openDocument(evidence) }, "Open document");
  const caption = element("figcaption", {}, source, ...("view" in evidence ? [open] : []));
  return element("figure", {}, element("blockquote", {}, ...parts), caption);
}

async function openDocument({ place, view, marks }) {
  const bytes = Uint8Array.from(atob(data.views[view]), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  byId("view").innerHTML = await new Response(stream).text(); // escaped when it was drawn
  byId("place").textContent = place;
  byId("reader").showModal();
  for (const start of marks) {
    const mark = byId("view").querySelector(`mark[data-start="${start}"]`);
    mark?.classList.add("chosen");
    mark?.scrollIntoView({ block: "center" });
  }
}
