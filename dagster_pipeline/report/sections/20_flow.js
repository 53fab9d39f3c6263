// The map's controls. The next files choose what the map draws, say how each part of
// it looks, and fill the panel beside it.

// In a selection, dropped edges are shown from the start if they carry this share of its moves.
const NOTABLE_NOISE_SHARE = 0.05;

section("flow", "How work flows", howWorkFlows, { filtered: ["statuses", "edges"] });

function howWorkFlows(data) {
  if (data.edges.length) return flowMap(data);
  return empty("No object has changed its status, so there is no flow to draw.");
}

function flowMap(data) {
  // What the reader has picked. The switches fill in the rest.
  const view = { showsNoise: startsWithNoise(data) };
  const waitScale = waitColourScale(data.whole.edges);
  const canvas = element("div.canvas");
  const details = detailsPanel(data, view);
  const sliders = detailSliders(["statuses", "detail"], draw);
  let isReady = false;

  function draw() {
    const shown = shownOnMap(data.statuses, data.edges, {
      isKept: (edge) => isKeptBy(edge, view.method),
      isNotable: isViolation,
      showsNoise: view.showsNoise,
      ...sliders.wanted(),
    });
    sliders.show(shown);
    const edges = [...shown.edges, ...shown.noiseEdges];
    if (edges.length) {
      drawGraph(canvas, flowGraph(shown.statuses, edges, { view, waitScale, details }));
    } else {
      canvas.replaceChildren(empty("No edge is left to draw. Show more statuses, or the noise."));
    }
    details.refresh();
  }

  const switches = flowSwitches(data, view, (change) => {
    Object.assign(view, change);
    if (isReady) draw();
  });
  isReady = true;
  draw();
  return [
    hint(
      "Thicker arrows carry more. Each shows its moves and the typical wait before them. ",
      results.isLive
        ? "Point at an arrow or a box for details, and click it to see only its objects. "
        : "Click an arrow or a box for details. ",
      isFiltered(data) && "With filters, waits are those of completed stays.",
    ),
    element("div.controls", switches),
    sliders.element,
    flowLegend(data.edges, waitScale),
    element("div.map", canvas, details.element),
    leftOut(data.edges, "edges", "rpt_flow_edges"),
  ];
}

function startsWithNoise(data) {
  if (recalled("noise") != null) return recalled("noise") === "true";
  const moves = (edges) => d3.sum(edges, (edge) => edge.transition_count);
  const noise = data.edges.filter((edge) => !edge.is_real);
  return isFiltered(data) && moves(noise) >= NOTABLE_NOISE_SHARE * moves(data.edges);
}

/** Each switch calls `update` with the fields of the view that it changes. */
function flowSwitches(data, view, update) {
  const hasWeights = data.edges.some((edge) => edge.total_weight);
  function onchange(event) {
    remember("noise", String(event.target.checked));
    update({ showsNoise: event.target.checked });
  }
  const noiseBox = { type: "checkbox", name: "noise", checked: view.showsNoise, onchange };
  return [
    keptSelect({
      label: "Method",
      name: "method",
      options: METHODS,
      onChange: (method) => update({ method }),
    }),
    hasWeights &&
      keptSelect({
        label: "Width",
        name: "width",
        options: [
          ["transition_count", "moves"],
          ["total_weight", weightName(data)],
        ],
        onChange: (widthColumn) => update({ widthColumn }),
      }),
    keptSelect({
      label: "Layout",
      name: "layout",
      options: [
        ["dot", "start to end"],
        ["neato", "busy pairs close"],
      ],
      onChange: (layout) => update({ layout }),
    }),
    element("label", element("input", noiseBox), "Show noise"),
  ];
}
