// How the statuses and edges of the map in 20_flow.js look, and the legend that explains it.

// Symbols, so that no status can have the same name.
const START_NODE = Symbol("start");
const END_NODE = Symbol("end");
const STATUS_LINE_LENGTH = 20;

const VIOLATION_COLOUR = "#cc1f86";
const NOISE_COLOUR = "#aab3bd";
// From the quickest wait to the slowest.
const WAIT_RAMP = d3.interpolateRgbBasis(["#7db9de", "#8e9aa6", COLOUR.orange, COLOUR.darkRed]);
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

/** The graph for `drawGraph`: these edges and their statuses, between a Start and an End. */
function flowGraph(allStatuses, edges, { view, waitScale, onChoose }) {
  const statuses = statusesOnEdges(allStatuses, edges);
  const starts = statuses.filter((status) => status.is_initial);
  const endings = statuses.filter((status) => status.is_terminal || status.is_late_ending);

  const nodes = [roundNode(START_NODE, "Start", COLOUR.blue), ...statuses.map(statusNode)];
  if (endings.length) nodes.push(roundNode(END_NODE, "End", "#3d4752"));

  const startLines = starts.map((status) =>
    dashedLine(START_NODE, status.status, Math.ceil(START_LINE_PULL * status.start_share)),
  );
  const arrows = flowArrows(edges, { view, waitScale, onChoose });
  const endLines = endings.map((status) => dashedLine(status.status, END_NODE, 1));
  return {
    engine: view.layout,
    attributes: view.layout === "neato" ? KAMADA_KAWAI : {},
    nodes,
    edges: [...startLines, ...arrows, ...endLines],
  };
}

/** Graphviz starts its layout from the first nodes, so the usual first statuses lead. */
function statusesOnEdges(statuses, edges) {
  const names = new Set(edges.flatMap((edge) => [edge.from_status, edge.to_status]));
  return d3.sort(
    statuses.filter((status) => names.has(status.status)),
    (status) => -status.start_share,
    (status) => -status.visit_count,
  );
}

function roundNode(name, label, fillcolor) {
  const circle = { shape: "circle", style: "filled", color: "none", width: 0.48, fixedsize: true };
  const text = { label, fontcolor: "white", fontsize: 10, margin: 0 };
  return { name, attributes: { ...circle, ...text, fillcolor } };
}

function statusNode(status) {
  const label = graphLabel(...wrapped(status.status, STATUS_LINE_LENGTH), objectsHeld(status));
  return {
    name: status.status,
    title: `${status.status}: ${counted(status.visit_count, "visit")}`,
    attributes: { label, ...statusColours(status) },
  };
}

function statusColours(status) {
  if (status.is_bottleneck) return { fillcolor: COLOUR.paleRed, color: COLOUR.red, penwidth: 2 };
  if (status.is_terminal) return { fillcolor: "#e4e7ea", color: COLOUR.muted };
  return {};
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

function flowArrows(edges, { view, waitScale, onChoose }) {
  const carried = (edge) => edge[view.widthColumn] ?? 0;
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
      onChoose: () => onChoose(edge),
      attributes,
    };
  });
}

function arrowStyle(edge, isKept, waitScale) {
  const verdict = isKept ? "kept" : "noise";
  const style = isKept ? "solid" : "dotted";
  if (isViolation(edge)) {
    const color = VIOLATION_COLOUR;
    return { class: `${verdict} violation`, style, color, fontcolor: color };
  }
  const waitSeconds = Math.max(edge.median_seconds ?? 0, 1); // Zero has no logarithm.
  const color = isKept ? d3.color(waitScale(waitSeconds)).formatHex() : NOISE_COLOUR;
  return { class: verdict, style, color, fontcolor: COLOUR.ink };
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
  // No-break spaces keep the text clear of the arrows beside it.
  return graphLabel(...lines.map((line) => `\u00a0\u00a0${line}\u00a0`));
}
