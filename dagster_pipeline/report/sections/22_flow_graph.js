// How the statuses and edges of the map in 20_flow.js look, and the legend that explains it.

// Symbols, so that no status can have the same name.
const START_NODE = Symbol("start");
const END_NODE = Symbol("end");
const STATUS_LINE_LENGTH = 20;

const VIOLATION_COLOUR = "#cc1f86";
const NOISE_COLOUR = "#aab3bd";
// From the quickest wait to the slowest.
const WAIT_RAMP = d3.interpolateRgbBasis(["#7db9de", "#8e9aa6", COLOUR.orange, "#c24a08"]);
// The ramp's slow end is within these multiples of its quick end. Wider, and one instant edge would
// leave all the others the same colour; narrower, and like waits would look far apart.
const LEAST_WAIT_RATIO = 2;
const MOST_WAIT_RATIO = 300;

// Graphviz keeps a heavier edge shorter and straighter. These go to the busiest edge, and to the
// line from Start to a status in which all objects start.
const BUSIEST_EDGE_PULL = 30;
const START_LINE_PULL = 20;
// An edge that is more than this many times rarer than the busiest is drawn no longer for it.
const MOST_RARITY = 200;
const KAMADA_KAWAI = {
  mode: "KK",
  overlap: "prism",
  sep: "+22",
  splines: "curved",
  maxiter: 20000,
};

/** `is_declared` is null where no schema was given, and then nothing violates it. */
function isViolation(edge) {
  return edge.is_declared === false;
}

/** A logarithmic scale from seconds to a colour, over the median waits of the real edges. */
function waitColourScale(edges) {
  const waits = edges
    .filter((edge) => edge.is_real)
    .map((edge) => Math.max(edge.median_seconds ?? 0, MINUTE));
  const slowest = Math.max(d3.max(waits) ?? 0, LEAST_WAIT_RATIO * MINUTE);
  const quickestInRange = Math.max(d3.min(waits) ?? 0, slowest / MOST_WAIT_RATIO);
  const quickest = Math.min(quickestInRange, slowest / LEAST_WAIT_RATIO);
  return d3.scaleSequentialLog([quickest, slowest], WAIT_RAMP).clamp(true);
}

function flowLegend(edges, waitScale) {
  const [quickest, slowest] = waitScale.domain();
  const gradient = `linear-gradient(90deg, ${d3.quantize(WAIT_RAMP, 6)})`;
  const ramp = element("i.ramp", { style: `background: ${gradient}` });
  return element(
    "div.legend",
    element("span", `Wait: ${duration(quickest)} or less`, ramp, duration(slowest)),
    legendEntry(`background: ${COLOUR.paleRed}; border: 2px solid ${COLOUR.red}`, "bottleneck"),
    edges.some(isViolation) &&
      legendEntry(`background: ${VIOLATION_COLOUR}`, "✕ not in the schema"),
  );
}

/** The graph for `drawGraph`. `details` is the panel that tells of what is clicked. */
function flowGraph(statuses, edges, { view, waitScale, details }) {
  const actionsOf = (item) => ({
    isChosen: details.isChosen(item),
    onChoose: () => details.choose(item),
    onPreview: results.isLive && (() => details.preview(item)),
  });
  const nodeOf = (status) => ({ ...statusNode(status, objectsHeld(status)), ...actionsOf(status) });
  return {
    engine: view.layout,
    attributes: view.layout === "neato" ? KAMADA_KAWAI : {},
    ...betweenStartAndEnd(statuses, nodeOf, flowArrows(edges, { view, waitScale, actionsOf })),
  };
}

/** Takes statuses, a function from one to its node, and arrows. Gives all nodes and edges. */
function betweenStartAndEnd(unsorted, nodeOf, arrows) {
  // Graphviz starts its layout from the first nodes, so the usual first statuses lead.
  const statuses = d3.sort(
    unsorted,
    (status) => -status.start_share,
    (status) => -status.visit_count,
  );
  const starts = statuses.filter((status) => status.is_initial);
  const endings = statuses.filter((status) => status.is_terminal || status.is_late_ending);

  const nodes = statuses.map(nodeOf);
  if (starts.length) nodes.unshift(roundNode(START_NODE, "Start", COLOUR.blue));
  if (endings.length) nodes.push(roundNode(END_NODE, "End", "#56626f"));
  const startLines = starts.map((status) =>
    dashedLine(START_NODE, status.status, Math.ceil(START_LINE_PULL * status.start_share)),
  );
  const endLines = endings.map((status) => dashedLine(status.status, END_NODE, 1));
  return { nodes, edges: [...startLines, ...arrows, ...endLines] };
}

function roundNode(name, label, fillcolor) {
  const circle = { shape: "circle", style: "filled", color: "none", width: 0.54, fixedsize: true };
  const text = { label, fontsize: 12, margin: 0 };
  return { name, attributes: { ...circle, ...text, fillcolor, class: "round" } };
}

/** Takes a row of the `statuses` query, and a line to go under its name. */
function statusNode(status, note) {
  const box = boxWith(...wrapped(status.status, STATUS_LINE_LENGTH), note);
  return {
    name: status.status,
    title: `${status.status}: ${counted(status.visit_count, "visit")}`,
    attributes: { ...box, class: statusClass(status) },
  };
}

function statusClass(status) {
  if (status.is_bottleneck) return "box bottleneck";
  return status.is_terminal ? "box ending" : "box";
}

function objectsHeld(status) {
  if (status.is_terminal) return `${count(status.current_count)} ended`;
  const endedCount = status.current_count - status.open_count;
  let text = `${count(status.open_count)} open`;
  if (status.stuck_count) text += ` (${count(status.stuck_count)} stuck)`;
  if (endedCount) text += `, ${count(endedCount)} ended`;
  return text;
}

function dashedLine(tail, head, weight) {
  const attributes = { style: "dashed", color: "#9aa6b2", arrowsize: 0.6, weight, len: 1.2 };
  return { tail, head, attributes };
}

function flowArrows(edges, { view, waitScale, actionsOf }) {
  const carried = (edge) => edge[view.widthColumn ?? "transition_count"] ?? 0;
  const mostCarried = d3.max(edges, (edge) => Math.abs(carried(edge))) || 1;
  const mostMoves = d3.max(edges, (edge) => edge.transition_count);
  return edges.map((edge) => {
    const isKept = isKeptBy(edge, view.method);
    const attributes = {
      ...arrowStyle(edge, isKept, waitScale),
      ...arrowThickness(Math.abs(carried(edge)) / mostCarried),
      ...arrowPlacement(edge, isKept, mostMoves),
    };
    // Only the layered layout makes room for labels.
    if (isKept && view.layout === "dot") attributes.label = arrowLabel(edge, carried(edge));
    const moves = counted(edge.transition_count, "move");
    return {
      tail: edge.from_status,
      head: edge.to_status,
      title: `${edgeName(edge)}: ${moves}, ${duration(edge.median_seconds)}`,
      ...actionsOf(edge),
      attributes,
    };
  });
}

function arrowStyle(edge, isKept, waitScale) {
  const verdict = isKept ? "kept" : "noise";
  const style = isKept ? "solid" : "dotted";
  if (isViolation(edge)) return { class: `${verdict} violation`, style, color: VIOLATION_COLOUR };
  const waitSeconds = Math.max(edge.median_seconds ?? 0, 1); // Zero has no logarithm.
  const color = isKept ? d3.color(waitScale(waitSeconds)).formatHex() : NOISE_COLOUR;
  return { class: verdict, style, color };
}

/**
 * Takes what an edge carries as a share of the most that any does. The powers keep small edges
 * apart. Graphviz grows an arrowhead with its line, so a thick line asks for a smaller one.
 */
function arrowThickness(share) {
  return { penwidth: 1 + 6 * share ** 0.7, arrowsize: 0.75 - 0.3 * share ** 0.5 };
}

function arrowPlacement(edge, isKept, mostMoves) {
  const rarity = Math.min(mostMoves / edge.transition_count, MOST_RARITY);
  return {
    weight: 1 + Math.round((BUSIEST_EDGE_PULL * edge.transition_count) / mostMoves),
    // Kamada-Kawai wants lengths. The power keeps rare edges on the page.
    len: 1.1 * rarity ** 0.2,
    // Noise has no say in which layer a status goes.
    constraint: isKept,
  };
}

function arrowLabel(edge, carried) {
  const mark = isViolation(edge) ? "✕ " : "";
  const lines = [`${mark}${amount(carried)}`, duration(edge.median_seconds)];
  return paddedLabel(...lines);
}

/** No-break spaces keep the text clear of the arrows beside it. */
function paddedLabel(...lines) {
  return graphLabel(...lines.map((line) => `\u00a0\u00a0${line}\u00a0`));
}
