// Directed graphs, laid out and drawn by Graphviz. The attributes are Graphviz's own.

const graphvizReady = Viz.instance();

const GRAPH_FONT = { fontname: "Helvetica,Arial,sans-serif", fontcolor: COLOUR.ink };
const GRAPH_DEFAULTS = {
  bgcolor: "transparent",
  pad: 0.2,
  nodesep: 0.3,
  ranksep: 0.24,
  outputorder: "edgesfirst",
};
const NODE_DEFAULTS = {
  ...GRAPH_FONT,
  fontsize: 12,
  shape: "box",
  style: "rounded,filled",
  fillcolor: "#eef3f8",
  color: "#9fb0c2",
  margin: "0.14,0.06",
  height: 0.4,
};
const EDGE_DEFAULTS = { ...GRAPH_FONT, fontsize: 10.5 };

// A graph shrinks to fit only as far as its text stays readable. Beyond that its canvas scrolls.
const LEAST_GRAPH_SCALE = 0.72;
const MOST_GRAPH_SCALE = 1.15;
// A name is cut to about this many lines of a node.
const WRAPPED_LINES = 3;

/** Takes lines of text. Gives a label, escaped because Graphviz reads backslashes and entities. */
function graphLabel(...lines) {
  const escaped = lines.map((line) =>
    line
      .replaceAll("\\", "\\\\")
      .replaceAll("&", "&amp;")
      // biome-ignore lint/suspicious/noControlCharactersInRegex: SVG cannot hold them.
      .replace(/[\x00-\x1f]/g, " "),
  );
  return escaped.join("\\n");
}

/** Takes text and the most characters in a line. Gives lines, broken between words if possible. */
function wrapped(text, lineLength) {
  const wholeWords = `\\S.{0,${lineLength - 1}}(?=\\s|$)`;
  const pieceOfWord = `\\S{1,${lineLength}}`;
  const line = new RegExp(`${wholeWords}|${pieceOfWord}`, "gu");
  return shortened(text, WRAPPED_LINES * lineLength).match(line) ?? [text];
}

/**
 * Draws a graph into `canvas`, an element("div.canvas"). A node is { name, attributes }, and an
 * edge is { tail, head, attributes } with the names of two nodes. Either may also have a `title`,
 * shown on hover, and an `onChoose` function, called on a click.
 */
async function drawGraph(canvas, { nodes, edges, engine = "dot", attributes = {} }) {
  const graphviz = await graphvizReady;
  const svg = graphviz.renderSVGElement(graphvizInput(nodes, edges, attributes), { engine });
  // Graphviz titles the whole graph too, which would show on hover.
  svg.querySelector("g > title:not(.node *, .edge *)")?.remove();
  addTitlesAndClicks(svg, "node", nodes);
  addTitlesAndClicks(svg, "edge", edges);
  fitToCanvas(svg, canvas);
}

/** Nodes are numbered, so that users' text reaches Graphviz only through `graphLabel`. */
function graphvizInput(nodes, edges, attributes) {
  const numberedNames = new Map(nodes.map((node, index) => [node.name, `n${index}`]));
  return {
    graphAttributes: { ...GRAPH_DEFAULTS, ...attributes },
    nodeAttributes: NODE_DEFAULTS,
    edgeAttributes: EDGE_DEFAULTS,
    nodes: nodes.map((node, index) => ({
      name: `n${index}`,
      attributes: { id: `node-${index}`, ...node.attributes },
    })),
    edges: edges.map((edge, index) => ({
      tail: numberedNames.get(edge.tail),
      head: numberedNames.get(edge.head),
      attributes: { id: `edge-${index}`, ...edge.attributes },
    })),
  };
}

function addTitlesAndClicks(svg, kind, items) {
  for (const [index, item] of items.entries()) {
    const group = svg.getElementById(`${kind}-${index}`);
    if (!group) continue;
    group.removeAttribute("id"); // The page's other graphs have the same ids.
    group.querySelector("title").textContent = item.title ?? "";
    if (item.onChoose) makeChoosable(svg, group, item.onChoose);
  }
}

function makeChoosable(svg, group, onChoose) {
  // A thin line is hard to hit, so page.css makes a copy of it wide and transparent.
  const outline = group.querySelector("path, ellipse, polygon")?.cloneNode();
  if (outline) {
    outline.setAttribute("class", "hit");
    group.querySelector("title").after(outline);
  }
  group.classList.add("clickable");
  group.setAttribute("tabindex", 0);
  group.onclick = () => {
    svg.querySelector(".chosen")?.classList.remove("chosen");
    group.classList.add("chosen");
    onChoose();
  };
  // A handler that returns false cancels the key, so only Enter has any effect here.
  group.onkeydown = (event) => event.key === "Enter" && group.onclick();
}

function fitToCanvas(svg, canvas) {
  const naturalWidth = svg.viewBox.baseVal.width;
  svg.removeAttribute("height");
  svg.style.width = "100%";
  svg.style.maxWidth = `${MOST_GRAPH_SCALE * naturalWidth}px`;
  svg.style.minWidth = `${LEAST_GRAPH_SCALE * naturalWidth}px`;
  canvas.replaceChildren(svg);
  canvas.scrollLeft = (canvas.scrollWidth - canvas.clientWidth) / 2;
}
