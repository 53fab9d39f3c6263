// The map's controls, and the choice of edges to draw. 21_flow_graph.js says how each one looks.

// Graphviz is slow, and the map unreadable, beyond these.
const MOST_EDGES_DRAWN = 150;
const MOST_NOISE_EDGES_DRAWN = 60;
// The map opens with its backbone and some notable edges: about this many edges in all, but with
// room for a few notable ones however large the backbone is.
const OPENING_EDGE_COUNT = 22;
const LEAST_ROOM_FOR_NOTABLE_EDGES = 4;
// An edge is notable if it has this share of the busiest one's moves, or is not in the schema.
const NOTABLE_EDGE_SHARE = 0.01;

section("flow", "How work flows", (data) => [
  data.edges.length
    ? flowMap(data)
    : empty("No object has changed its status, so there is no flow to draw."),
  commonestPaths(data),
]);

function flowMap(data) {
  // What the reader has picked. `edgeCount` and `edge` are null until they pick one.
  const view = {
    method: DEFAULT_METHOD,
    widthColumn: "transition_count",
    layout: "dot",
    showsNoise: false,
    edgeCount: null,
    edge: null,
  };
  const waitScale = waitColourScale(data.edges);
  const canvas = element("div.canvas");
  const details = element("aside");
  const caption = element("span.hint");
  const onchange = () => update({ edgeCount: Number(slider.value) });
  const slider = element("input", { type: "range", name: "detail", onchange });

  function showDetails(edge) {
    view.edge = edge;
    details.replaceChildren(element("div", edgeDetails(data, edge, view.method)));
  }

  function update(change) {
    Object.assign(view, change);
    const selection = selectEdges(data.edges, view);
    slider.min = selection.leastCount;
    slider.max = selection.mostCount;
    slider.value = selection.drawnKept.length;
    slider.disabled = selection.leastCount >= selection.mostCount;
    caption.textContent = selectionCaption(selection);

    const edges = [...selection.drawnKept, ...selection.drawnDropped];
    if (edges.length) {
      drawGraph(
        canvas,
        flowGraph(data.statuses, edges, { view, waitScale, onChoose: showDetails }),
      );
    } else {
      canvas.replaceChildren(empty("This method keeps no edge."));
    }
    showDetails(view.edge ?? data.edges[0]);
  }

  update({});
  return [
    hint(
      "Thicker arrows carry more. Each shows its moves and the typical wait before them; " +
        "click one for details.",
    ),
    element(
      "div.controls",
      flowSwitches(data, update),
      element("label", "Detail", slider),
      caption,
    ),
    flowLegend(data.edges, waitScale),
    element("div.map", canvas, details),
    leftOut(data.edges, "edges", "rpt_flow_edges"),
  ];
}

/** Each switch calls `update` with the fields of the view that it changes. */
function flowSwitches(data, update) {
  const hasWeights = data.edges.some((edge) => edge.total_weight);
  const onchange = (event) => update({ showsNoise: event.target.checked });
  return [
    select({
      label: "Method",
      name: "method",
      options: METHODS,
      onChange: (method) => update({ method, edgeCount: null }),
    }),
    hasWeights &&
      select({
        label: "Width",
        name: "width",
        options: [
          ["transition_count", "moves"],
          ["total_weight", "weight"],
        ],
        onChange: (widthColumn) => update({ widthColumn }),
      }),
    select({
      label: "Layout",
      name: "layout",
      options: [
        ["dot", "layered"],
        ["neato", "Kamada-Kawai"],
      ],
      onChange: (layout) => update({ layout }),
    }),
    element("label", element("input", { type: "checkbox", name: "noise", onchange }), "Show noise"),
  ];
}

/** The edges that the view's method keeps and drops, those to draw, and the slider's range. */
function selectEdges(edges, view) {
  const kept = busiestFirst(edges.filter((edge) => isKeptBy(edge, view.method)));
  const dropped = busiestFirst(edges.filter((edge) => !isKeptBy(edge, view.method)));
  const { backbone, others } = splitOffBackbone(kept);
  const mostCount = Math.min(kept.length, MOST_EDGES_DRAWN);
  const wantedCount = view.edgeCount ?? openingEdgeCount(backbone, others);
  return {
    kept,
    dropped,
    drawnKept: [...backbone, ...others].slice(0, Math.min(wantedCount, mostCount)),
    drawnDropped: view.showsNoise ? dropped.slice(0, MOST_NOISE_EDGES_DRAWN) : [],
    leastCount: Math.min(backbone.length, mostCount),
    mostCount,
  };
}

/**
 * The backbone is each status's busiest way in and out. It is drawn first, so that less detail
 * never cuts a status off. Takes edges with the busiest first, and keeps that order.
 */
function splitOffBackbone(edges) {
  const crossings = edges.filter((edge) => edge.from_status !== edge.to_status);
  const waysOut = d3.group(crossings, (edge) => edge.from_status).values();
  const waysIn = d3.group(crossings, (edge) => edge.to_status).values();
  const busiestWays = new Set([...waysOut, ...waysIn].map((ways) => ways[0]));
  return {
    backbone: edges.filter((edge) => busiestWays.has(edge)),
    others: edges.filter((edge) => !busiestWays.has(edge)),
  };
}

function openingEdgeCount(backbone, others) {
  const busiest = backbone[0] ?? others[0];
  const isBusy = (edge) => edge.transition_count >= NOTABLE_EDGE_SHARE * busiest.transition_count;
  const notable = others.filter((edge) => isBusy(edge) || isViolation(edge));
  const room = Math.max(OPENING_EDGE_COUNT - backbone.length, LEAST_ROOM_FOR_NOTABLE_EDGES);
  return backbone.length + Math.min(notable.length, room);
}

function selectionCaption({ kept, dropped, drawnKept, drawnDropped }) {
  const text = `Showing ${count(drawnKept.length)} of ${count(kept.length)} edges`;
  if (!drawnDropped.length) return text;
  return `${text} and ${count(drawnDropped.length)} of ${count(dropped.length)} dropped`;
}

function edgeDetails(data, edge, method) {
  const examples = rowOfEdge(data.examples, edge);
  return [
    element("h3", edgeName(edge)),
    edgeVerdict(edge),
    edgeRate(data, edge, method),
    edgeWait(data, edge),
    edge.median_working_seconds != null && edgeWork(edge),
    examples && part("Latest examples", null, element("p.examples", examples.latest.join(", "))),
  ];
}

function edgeVerdict(edge) {
  const verdict = edge.is_real ? tag("good", "real") : tag("bad", "noise");
  const noiseCount = edge.expected_noise_count;
  const fromNoise = noiseCount < 0.5 ? "none" : `about ${count(noiseCount)}`;
  return [
    element("p", verdict, " ", isViolation(edge) && tag("warn", "not in the schema")),
    element(
      "p",
      `${counted(edge.transition_count, "move")}; recording errors alone would make ${fromNoise}. `,
      `It is ${percent(edge.real_probability)} likely to be real.`,
    ),
    edge.is_real &&
      element(
        "p",
        bold(percent(edge.share)),
        ` of moves out of ${edge.from_status} go this way ` +
          `(${percent(edge.share_low)} to ${percent(edge.share_high)}).`,
      ),
  ];
}

function edgeRate(data, edge, method) {
  const curve = curveOfEdge(data, edge, method);
  const basis =
    method === DEFAULT_METHOD ? `Per visit to ${edge.from_status}, open ones included. ` : "";
  return part(
    "How often it is taken",
    `${basis}The higher the curve, the likelier that rate.`,
    curve
      ? posteriorChart(curve, { isKept: isKeptBy(edge, method) })
      : empty("Curves are drawn for the busiest edges, where the method gives one."),
  );
}

function edgeWait(data, edge) {
  const waitBins = rowOfEdge(data.wait_bins, edge);
  const median = duration(edge.median_seconds);
  const basis = edge.allows_for_open ? "" : ", of completed stays";
  return part(
    "Wait before the move",
    `Half within ${median}, 90% within ${duration(edge.p90_seconds)}${basis}.`,
    waitBins && waitHistogram(waitBins, edge.median_seconds),
  );
}

function edgeWork(edge) {
  return part(
    "Working and idle time",
    "Medians of completed stays, so they need not add up to the wait.",
    element(
      "p",
      bold(duration(edge.median_working_seconds)),
      " of work, and ",
      bold(duration(edge.median_idle_seconds)),
      " with no activity running.",
    ),
  );
}

function commonestPaths(data) {
  const describe = (path, row) => [
    pathName(path),
    " ",
    !row.is_finished && tag("plain", "still open"),
  ];
  const shareOfAll = (objectCount) => percent(objectCount / data.objects[0].object_count);
  const timeIfFinished = (seconds, row) => (row.is_finished ? duration(seconds) : MISSING);
  return part(
    "Commonest paths",
    null,
    table(data.variants, [
      { title: "Path", key: "path", format: describe, kind: "long" },
      { title: "Objects", key: "object_count", format: count },
      { title: "Share", key: "object_count", format: shareOfAll },
      { title: "Median time", key: "median_seconds", format: timeIfFinished },
    ]),
    leftOut(data.variants, "paths", "fct_variants"),
  );
}
