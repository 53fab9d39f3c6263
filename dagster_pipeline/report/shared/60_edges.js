// What several sections need to speak of an edge: the methods that judge it, and its two charts.

const DEFAULT_METHOD = "noise_aware";
// Each `method` of rpt_edge_scores, with its name on the page.
const METHODS = [
  [DEFAULT_METHOD, "noise-aware (recommended)"],
  ["visits", "share of visits"],
  ["outflow", "share of outflow"],
  ["inflow", "share of inflow"],
  ["total", "share of all moves"],
];

// A histogram spans the waits between these shares of the moves, so that outliers do not squash it.
const HISTOGRAM_FROM_SHARE = 0.005;
const HISTOGRAM_TO_SHARE = 0.998;
// A logarithmic axis cannot start at zero, and needs some range.
const HISTOGRAM_LEAST_SECONDS = 0.5;
const HISTOGRAM_LEAST_RATIO = 8;

/** Takes rows and an edge, all with `from_status` and `to_status`. Gives its row, if any. */
function rowOfEdge(rows, edge) {
  return rows.find(
    (row) => row.from_status === edge.from_status && row.to_status === edge.to_status,
  );
}

/** Takes a row with `from_status` and `to_status`. Gives the filter for objects that took it. */
function edgeFilter(edge) {
  return { kind: "edge", from: edge.from_status, to: edge.to_status };
}

/** Takes a row of the `edges` query and a method. Says if that method takes the edge for real. */
function isKeptBy(edge, method) {
  return edge.kept_by.includes(method);
}

/** Takes rows of the `edges` query. Gives a sorted copy. */
function busiestFirst(edges) {
  return d3.sort(edges, (edge) => -edge.transition_count);
}

/** Takes the page's data, an edge and a method. Gives their row of the `curves` query, if any. */
function curveOfEdge(data, edge, method) {
  const curves = data.curves.filter((curve) => curve.method === method);
  return rowOfEdge(curves, edge);
}

/** Takes a row of the `wait_bins` query, and the median wait in seconds or null. */
function waitHistogram(waitBins, medianSeconds) {
  const bins = waitBins.bins.map(([band, moves]) => ({
    from: band < 0 ? HISTOGRAM_LEAST_SECONDS : 2 ** (band / 2),
    to: 2 ** ((band + 1) / 2),
    moves,
  }));
  const movesSoFar = d3.cumsum(bins, (bin) => bin.moves);
  const moveCount = movesSoFar.at(-1);
  const firstBin = bins[d3.bisectRight(movesSoFar, HISTOGRAM_FROM_SHARE * moveCount)];
  const lastBin = bins[d3.bisectLeft(movesSoFar, HISTOGRAM_TO_SHARE * moveCount)];
  const low = firstBin.from;
  const high = Math.max(HISTOGRAM_LEAST_RATIO * low, lastBin.to);
  const shownBins = bins.filter((bin) => bin.from >= low && bin.to <= high);
  const leastWait = (bin) => (bin.from < 1 ? 0 : bin.from);
  const title = (bin) =>
    `${counted(bin.moves, "move")}\nafter ${duration(leastWait(bin))} to ${duration(bin.to)}`;
  const onChoose = (bin) =>
    addFilters({ ...edgeFilter(waitBins), kind: "wait", at_least: leastWait(bin), under: bin.to });
  const medianLine = medianSeconds == null ? [] : [Math.max(medianSeconds, low)];
  return chart(
    (width) => ({
      height: 105,
      marginLeft: 34,
      marginBottom: 22,
      marginTop: 8,
      x: durationAxis(low, high, width - 50),
      y: countAxis(2),
      marks: [
        Plot.rectY(shownBins, { x1: "from", x2: "to", y2: "moves", fill: COLOUR.sky }),
        Plot.ruleX(medianLine, { strokeWidth: 1.5 }),
        Plot.ruleY([0]),
        Plot.tip(shownBins, Plot.pointerX({ x1: "from", x2: "to", y: "moves", title })),
      ],
    }),
    { onChoose },
  );
}

/**
 * How likely each rate of an edge is. Takes a row of the `curves` query. `isKept` picks the colour,
 * `otherCurves` are drawn behind it in grey, and `threshold` is a rate to mark with a dashed line.
 */
function posteriorChart(curve, { isKept, otherCurves = [], threshold = null }) {
  const colour = isKept ? COLOUR.blue : COLOUR.red;
  const points = curvePoints(curve);
  const background = otherCurves.flatMap((other, line) =>
    curvePoints(other).map((point) => ({ ...point, line })),
  );
  // Curves that are compared share one axis, which gives the small rates more room.
  const sharedScale = { type: "sqrt", domain: [0, 1], ticks: [0, 0.05, 0.25, 0.5, 1] };
  const rateScale = otherCurves.length ? sharedScale : { ticks: 3 };
  const position = { x: "rate", y: "height" };
  const title = ({ rate, height }) =>
    `A rate of ${d3.format(".3~p")(rate)} is\n${percent(height)} as likely as the likeliest`;
  return chart(() => ({
    height: 88,
    marginLeft: 14,
    marginBottom: 22,
    marginTop: 6,
    x: { label: null, tickFormat: ".3~p", ...rateScale },
    y: { axis: null },
    marks: [
      Plot.line(background, { ...position, z: "line", stroke: COLOUR.line, strokeWidth: 1 }),
      Plot.areaY(points, { ...position, fill: colour, fillOpacity: 0.25 }),
      Plot.line(points, { ...position, stroke: colour }),
      Plot.tip(points, Plot.pointerX({ ...position, title })),
      Plot.ruleX(threshold == null ? [] : [threshold], { strokeDasharray: "3 3" }),
      Plot.ruleY([0]),
    ],
  }));
}

/** Each curve is scaled to its own peak, since a busy edge's is far narrower than a rare one's. */
function curvePoints({ low, high, masses }) {
  const step = (high - low) / masses.length;
  const peak = d3.max(masses);
  const inner = masses.map((mass, index) => ({
    rate: low + step * (index + 0.5),
    height: mass / peak,
  }));
  return [{ rate: low, height: 0 }, ...inner, { rate: high, height: 0 }];
}
