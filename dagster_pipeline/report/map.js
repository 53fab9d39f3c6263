// Directed graphs, laid out and drawn by Graphviz.
const graphviz = Viz.instance();

// Graphviz reads backslashes and entities in labels, so both are escaped.
const graphLabel = (...lines) => lines.map((line) => line.replaceAll("\\", "\\\\").replaceAll("&", "&amp;").replace(/[\x00-\x1f]/g, " ")).join("\\n");

function wrapped(text, width) {
  const lines = shortened(text, 3 * width).match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{1,${width}}`, "gu"));
  return lines ?? [text];
}

// Nodes are {name, attributes} and edges {tail, head, attributes}; either may have a `title` and an `onChoose`.
async function drawGraph(canvas, { nodes, edges, engine = "dot", attributes = {} }) {
  const number = new Map(nodes.map((node, index) => [node.name, `n${index}`]));
  const font = { fontname: "Helvetica,Arial,sans-serif", fontcolor: COLOUR.ink };
  const svg = (await graphviz).renderSVGElement({
    graphAttributes: { bgcolor: "transparent", pad: 0.2, nodesep: 0.3, ranksep: 0.24, outputorder: "edgesfirst", ...attributes },
    nodeAttributes: { ...font, fontsize: 12, shape: "box", style: "rounded,filled", fillcolor: "#eef3f8", color: "#9fb0c2", margin: "0.14,0.06", height: 0.4 },
    edgeAttributes: { ...font, fontsize: 10.5 },
    nodes: nodes.map((node, index) => ({ name: `n${index}`, attributes: { id: `node-${index}`, ...node.attributes } })),
    edges: edges.map((edge, index) => ({ tail: number.get(edge.tail), head: number.get(edge.head), attributes: { id: `edge-${index}`, ...edge.attributes } })),
  }, { engine });
  svg.querySelector("g > title:not(.node *, .edge *)")?.remove();
  for (const [kind, items] of [["node", nodes], ["edge", edges]]) {
    items.forEach((item, index) => {
      const group = svg.getElementById(`${kind}-${index}`);
      if (!group) return;
      group.removeAttribute("id");
      group.querySelector("title").textContent = item.title ?? "";
      if (item.onChoose) makeChoosable(svg, group, item.onChoose);
    });
  }
  // Shrinks to fit, but only as far as the text stays readable; beyond that the canvas scrolls.
  const { width } = svg.viewBox.baseVal;
  svg.removeAttribute("height");
  Object.assign(svg.style, { width: "100%", maxWidth: `${1.15 * width}px`, minWidth: `${0.72 * width}px` });
  canvas.replaceChildren(svg);
  canvas.scrollLeft = (canvas.scrollWidth - canvas.clientWidth) / 2;
}

function makeChoosable(svg, group, onChoose) {
  const outline = group.querySelector("path, ellipse, polygon")?.cloneNode();
  outline?.setAttribute("class", "hit");
  if (outline) group.querySelector("title").after(outline);
  group.classList.add("clickable");
  group.setAttribute("tabindex", 0);
  group.onclick = () => {
    svg.querySelector(".chosen")?.classList.remove("chosen");
    group.classList.add("chosen");
    onChoose();
  };
  group.onkeydown = (event) => event.key === "Enter" && group.onclick();
}
