const MOST_CURVES_DRAWN = 24;

section("certainty", "How sure", (data) => {
  const curves = element("div");
  const methodSwitch = keptSelect({
    label: "Method",
    name: "curve-method",
    options: METHODS,
    onChange: (method) => curves.replaceChildren(edgeCurves(data, method)),
  });
  return [
    hint(
      "Each curve shows how often an edge is truly taken, over the other edges in grey. " +
        "A narrow curve is a sure one; a spike at zero means that noise explains the edge.",
    ),
    element("div.controls", methodSwitch),
    curves,
    data.method_scores.length > 0 && methodsAgainstSchema(data.method_scores),
  ];
});

function edgeCurves(data, method) {
  const drawn = busiestFirst(data.edges)
    .map((edge) => ({ edge, curve: curveOfEdge(data, edge, method) }))
    .filter(({ curve }) => curve)
    .slice(0, MOST_CURVES_DRAWN);
  if (!drawn.length) return empty("There is no edge to judge by this method.");

  const otherCurves = drawn.map(({ curve }) => curve);
  // Only the methods that go by a share have a threshold.
  const threshold = method === DEFAULT_METHOD ? null : data.run.threshold;
  const panels = drawn.map(({ edge, curve }) => {
    const isKept = isKeptBy(edge, method);
    const verdict = isKept ? tag("good", "kept") : tag("bad", "dropped");
    return {
      title: edgeButton(edge),
      note: [
        verdict,
        " ",
        toObjects(data, counted(edge.transition_count, "move"), edgeFilter(edge)),
      ],
      plot: posteriorChart(curve, { isKept, otherCurves, threshold }),
    };
  });
  const edgeCount = data.edges[0].total;
  return element(
    "div",
    chartGrid(panels),
    edgeCount > drawn.length &&
      hint(
        `These are the ${drawn.length} busiest of ${count(edgeCount)} edges; ` +
          "rpt_edge_scores has every verdict.",
      ),
  );
}

function methodsAgainstSchema(scores) {
  const methodNames = new Map(METHODS);
  return part(
    "Against the declared schema",
    null,
    table(scores, [
      { title: "Method", key: "method", format: (method) => methodNames.get(method) },
      { title: "Edges kept", key: "kept_count", format: count },
      { title: "Kept edges that are declared", key: "edge_precision", format: percent },
      { title: "Declared edges that are kept", key: "edge_recall", format: percent },
    ]),
  );
}
