// Two selections on one map. python_models/flow/comparison.py decides what is more than chance.

const SIDE_QUERIES = ["objects", "cycle", "statuses"];
const DIFFERENCE_STYLES = {
  more: { colour: COLOUR.red, name: "▲ more often or slower in A" },
  less: { colour: COLOUR.blue, name: "▼ less often or quicker in A" },
  mixed: { colour: "#cc79a7", name: "one of each" },
  none: { colour: NOISE_COLOUR, name: "no clear difference" },
};
const MEASURES = {
  share: { name: "share of exits", format: percent },
  wait: { name: "median wait", format: duration },
};

async function comparison(whole, signal) {
  const filters = filtersInAddress();
  const against = comparedWith(filters);
  const heading = element("h2", "A against B");
  if (!filters.length && !against.length)
    return [heading, empty("Add a filter to A, to B, or to both.")];
  const sides = [];
  for (const side of [filters, against].map((own) => ({ ...whole, filters: own }))) {
    sides.push({ ...side, ...(await results.rowsOf(side, SIDE_QUERIES, { signal })) });
  }
  if (sides.some((side) => !side.objects[0].object_count)) {
    return [heading, empty("One side has no objects, so there is nothing to compare.")];
  }
  const answer = await ask("comparison", { process: whole.process, filters, against }, signal);
  const edges = unpacked(answer).compared_edges.map((edge) => ({
    ...edge,
    transition_count: edge.count_a + edge.count_b,
  }));
  return [
    heading,
    sideFigures(sides),
    comparisonMap(sides, edges),
    differences(sides, edges),
    hint("The sections below show A."),
  ];
}

function sideFigures(sides) {
  const rows = d3.zip(["A", "B"], sides).map(([side, data]) => ({
    ...data.objects[0],
    ...data.cycle[0],
    side,
    data,
  }));
  const leading =
    (...filters) =>
    (value, row) =>
      toObjects(row.data, count(value), ...filters);
  return table(rows, [
    { title: "Side", key: "side" },
    { title: "Objects", key: "object_count", format: leading() },
    { title: "Open", key: "open_count", format: leading(OPEN_FILTER) },
    { title: "Stuck", key: "stuck_count", format: leading(oneOf("state", "stuck")) },
    { title: "Half finish within", key: "p50_seconds", format: duration, kind: "number" },
    {
      title: "90% range",
      key: "p50_seconds_low",
      format: (_, row) => medianRange(row),
      kind: "number",
    },
  ]);
}

/** Takes an edge and "share" or "wait". Gives 1 if A's is credibly higher, -1 if lower, or else 0. */
function directionOf(edge, measure) {
  if (!edge[`is_${measure}_different`]) return 0;
  return Math.sign(edge[`${measure}_a`] - edge[`${measure}_b`]);
}

function differenceKind(edge) {
  const directions = Object.keys(MEASURES).map((measure) => directionOf(edge, measure));
  if (directions.includes(1)) return directions.includes(-1) ? "mixed" : "more";
  return directions.includes(-1) ? "less" : "none";
}

function comparisonMap(sides, edges) {
  const statuses = statusesOfBoth(sides);
  const isMarked = (edge) => differenceKind(edge) !== "none";
  const isKept = (edge) =>
    isMarked(edge) || (rowOfEdge(sides[0].whole.edges, edge)?.is_real ?? false);
  const canvas = element("div.canvas");
  const sliders = detailSliders(["compared-statuses", "compared-detail"], draw);

  function draw() {
    const shown = shownOnMap(statuses, edges, { isKept, isNotable: isMarked, ...sliders.wanted() });
    sliders.show(shown);
    const mostMoves = d3.max(shown.edges, (edge) => edge.transition_count);
    const arrows = shown.edges.map((edge) => comparedArrow(edge, mostMoves));
    const nodeOf = (status) => statusNode(status, status.counts.map(count).join(" | "));
    drawGraph(canvas, betweenStartAndEnd(shown.statuses, nodeOf, arrows));
  }

  draw();
  return [
    hint(
      "Every pair of figures reads A | B. An arrow has its share of the moves out of its status, and " +
        "the median wait before them. For those, both sides are followed for the same time, so that " +
        "recent objects do not look quicker for being young. A box counts the objects that have got " +
        "there so far.",
    ),
    sliders.element,
    legend(Object.values(DIFFERENCE_STYLES)),
    canvas,
  ];
}

/** The whole process's statuses that either side visits, with each side's count of objects. */
function statusesOfBoth(sides) {
  const statuses = sides[0].whole.statuses.map((status) => {
    const rows = sides.map((side) => side.statuses.find((row) => row.status === status.status));
    const counts = rows.map((row) => row?.object_count ?? 0);
    const shares = counts.map((value, index) => value / sides[index].objects[0].object_count);
    const isInitial = rows.some((row) => row?.is_initial);
    // A small side's statuses rank as high as a large one's.
    return {
      ...status,
      counts,
      object_count: d3.max(shares),
      is_initial: isInitial,
      is_bottleneck: false,
    };
  });
  return statuses.filter((status) => status.object_count > 0);
}

function comparedArrow(edge, mostMoves) {
  const lines = Object.entries(MEASURES).map(([measure, { format }]) => {
    const mark = ["▼ ", "", "▲ "][directionOf(edge, measure) + 1];
    return `${mark}${format(edge[`${measure}_a`])} | ${format(edge[`${measure}_b`])}`;
  });
  const kind = differenceKind(edge);
  return {
    tail: edge.from_status,
    head: edge.to_status,
    title: `${edgeName(edge)}: ${count(edge.count_a)} | ${counted(edge.count_b, "move")}`,
    attributes: {
      class: kind,
      color: DIFFERENCE_STYLES[kind].colour,
      label: paddedLabel(...lines),
      ...arrowThickness(edge.transition_count / mostMoves),
      ...arrowPlacement(edge, true, mostMoves),
    },
  };
}

function differences([sideA, sideB], edges) {
  const rows = busiestFirst(edges).flatMap((edge) =>
    Object.keys(MEASURES)
      .filter((measure) => directionOf(edge, measure))
      .map((measure) => ({
        from_status: edge.from_status,
        to_status: edge.to_status,
        measure,
        a: edge[`${measure}_a`],
        b: edge[`${measure}_b`],
        count_a: edge.count_a,
        count_b: edge.count_b,
      })),
  );
  const value = (number, row) => MEASURES[row.measure].format(number);
  const moves = (side) => countOfObjects(side, (edge) => [edgeFilter(edge)]);
  const columns = [
    { title: "Edge", key: "from_status", format: (_, row) => edgeName(row), kind: "long" },
    { title: "What", key: "measure", format: (measure) => MEASURES[measure].name },
    { title: "A", key: "a", format: value },
    { title: "B", key: "b", format: value },
    { title: "Moves in A", key: "count_a", format: moves(sideA) },
    { title: "Moves in B", key: "count_b", format: moves(sideB) },
  ];
  return part(
    "Differences that are more than chance",
    "The busiest edges first. A filter on the path or the cycle time makes differences of its own.",
    table(rows, columns, {
      whenEmpty: "No edge differs by more than chance could explain.",
      list: {},
    }),
  );
}
