// Directed graphs, laid out and drawn by Graphviz. The attributes are Graphviz's own. The colours
// of boxes and text are in styles/30_graphs.css, by `class`, so that they turn with dark mode.

const graphvizReady = Viz.instance();

const GRAPH_FONT_NAME = "Helvetica,Arial,sans-serif";
const GRAPH_DEFAULTS = {
  bgcolor: "transparent",
  pad: 0.2,
  nodesep: 0.3,
  ranksep: 0.24,
  outputorder: "edgesfirst",
};
const NODE_DEFAULTS = {
  fontname: GRAPH_FONT_NAME,
  fontsize: 13,
  shape: "box",
  style: "rounded,filled",
  margin: "0.14,0.06",
  height: 0.4,
};
const EDGE_DEFAULTS = { fontname: GRAPH_FONT_NAME, fontsize: 12 };
const POINTS_PER_INCH = 72;
const LINE_POINTS = 1.2 * NODE_DEFAULTS.fontsize;
const BOX_PADDING = { across: 20, down: 9 };
// A name is cut to this many lines of a node. Its title has all of it.
const WRAPPED_LINES = 3;
// The pointer must rest this long, so that crossing the map does not preview all that it passes.
const PREVIEW_DELAY_MILLISECONDS = 250;

const textMeasurer = new OffscreenCanvas(1, 1).getContext("2d");
textMeasurer.font = `${NODE_DEFAULTS.fontsize}px ${GRAPH_FONT_NAME}`;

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

/** Takes lines of text. Gives a box's label and size, as Graphviz knows only Latin letters' widths. */
function boxWith(...lines) {
  const points = d3.max(lines, (line) => textMeasurer.measureText(line).width);
  return {
    label: graphLabel(...lines),
    fixedsize: true,
    width: (points + BOX_PADDING.across) / POINTS_PER_INCH,
    height: (LINE_POINTS * lines.length + BOX_PADDING.down) / POINTS_PER_INCH,
  };
}

/** Takes text and the most characters in a line. Gives lines, broken between words if possible. */
function wrapped(text, lineLength) {
  const lines = [];
  let rest = charactersOf(shortened(text, WRAPPED_LINES * lineLength));
  while (rest.length > lineLength) {
    const lastSpace = rest.lastIndexOf(" ", lineLength);
    const end = lastSpace > 0 ? lastSpace : lineLength;
    lines.push(rest.slice(0, end).join(""));
    rest = rest.slice(lastSpace > 0 ? end + 1 : end);
  }
  return [...lines, rest.join("")];
}

/**
 * Draws a graph into `canvas`, an element("div.canvas"), and opens it at its first node. A node is
 * { name, attributes }, and an edge is { tail, head, attributes } with the names of two nodes. Either
 * may also have a `title`, shown on hover, an `onChoose` function, called on a click, and an
 * `onPreview` function, called when the pointer or the keyboard's focus rests on it. One
 * that `isChosen` is marked as if it had been clicked.
 */
async function drawGraph(canvas, { nodes, edges, engine = "dot", attributes = {} }) {
  const graphviz = await graphvizReady;
  const svg = graphviz.renderSVGElement(graphvizInput(nodes, edges, attributes), { engine });
  // Graphviz titles the whole graph too, which would show on hover.
  svg.querySelector("g > title:not(.node *, .edge *)")?.remove();
  const firstNode = svg.getElementById("node-0");
  addTitlesAndClicks(svg, "node", nodes);
  addTitlesAndClicks(svg, "edge", edges);
  showZoomable(canvas, svg, firstNode);
  // A section that is drawn again holds the focus that its old graph had.
  if (document.activeElement === canvas.closest("section")) {
    svg.querySelector(".chosen")?.focus({ preventScroll: true });
  }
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
    if (item.isChosen) group.classList.add("chosen");
    if (item.onPreview) makePreviewable(group, item.onPreview);
  }
}

function makeChoosable(svg, group, onChoose) {
  // A thin line is hard to hit, so the styles make a copy of it wide and transparent.
  const outline = group.querySelector("path, ellipse, polygon")?.cloneNode();
  if (outline) {
    outline.setAttribute("class", "hit");
    group.querySelector("title").after(outline);
  }
  group.classList.add("clickable");
  group.setAttribute("tabindex", 0);
  group.setAttribute("role", "button");
  group.onclick = () => {
    svg.querySelector(".chosen")?.classList.remove("chosen");
    group.classList.add("chosen");
    onChoose();
  };
  group.onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    group.onclick();
  };
}

function makePreviewable(group, onPreview) {
  let timer;
  group.onpointerenter = () => {
    timer = setTimeout(onPreview, PREVIEW_DELAY_MILLISECONDS);
  };
  group.onpointerleave = () => clearTimeout(timer);
  group.onkeyup = (event) => {
    if (event.key === "Tab") onPreview();
  };
}
