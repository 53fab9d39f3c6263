const METHODS = [
  ["noise_aware", "noise-aware (recommended)"],
  ["visits", "share of visits"],
  ["outflow", "share of outflow"],
  ["inflow", "share of inflow"],
  ["total", "share of all moves"],
];
const MOST_EDGES_DRAWN = 150;
const VIOLATION = "#cc1f86";
const sameEdge = (edge) => (other) => other.from_status === edge.from_status && other.to_status === edge.to_status;
const waitRamp = d3.interpolateRgbBasis(["#7db9de", "#8e9aa6", "#e69f00", "#a63a00"]);

// Each status's busiest way in and out comes first, so that less detail never cuts one off.
function byImportance(edges) {
  const sorted = d3.sort(edges, (edge) => -edge.transition_count);
  const first = (key) => [...d3.group(sorted.filter((edge) => edge.from_status !== edge.to_status), (edge) => edge[key]).values()].map(([edge]) => edge);
  const backbone = new Set([...first("from_status"), ...first("to_status")]);
  return [[...sorted.filter((edge) => backbone.has(edge)), ...sorted.filter((edge) => !backbone.has(edge))], backbone.size];
}

function heldIn(status) {
  if (status.is_terminal) return `${count(status.current_count)} ended`;
  const ended = status.current_count - status.open_count;
  return `${count(status.open_count)} open` + (status.stuck_count ? ` (${count(status.stuck_count)} stuck)` : "") + (ended ? `, ${count(ended)} ended` : "");
}

function flowGraph(data, edges, view, waitColour, onChoose) {
  const size = (edge) => Math.abs(edge[view.width] ?? 0);
  const [largest, busiest] = [d3.max(edges, size) || 1, d3.max(edges, (edge) => edge.transition_count)];
  const named = new Set(edges.flatMap((edge) => [edge.from_status, edge.to_status]));
  const statuses = d3.sort(data.statuses.filter((status) => named.has(status.status)), (status) => -status.start_share, (status) => -status.visit_count);
  const [START, END] = [Symbol(), Symbol()];
  const cap = (name, label, fillcolor) => ({ name, attributes: { label, fillcolor, shape: "circle", style: "filled", color: "none", fontcolor: "white", fontsize: 10, margin: 0, width: 0.48, fixedsize: true } });
  const tie = (tail, head, weight) => ({ tail, head, attributes: { style: "dashed", color: "#9aa6b2", arrowsize: 0.6, weight, len: 1.2 } });
  const endings = statuses.filter((status) => status.is_terminal || status.is_late_ending);
  const isLayered = view.layout === "dot";
  return {
    engine: view.layout,
    attributes: isLayered ? {} : { mode: "KK", overlap: "prism", sep: "+22", splines: "curved", maxiter: 20000 },
    nodes: [
      cap(START, "Start", COLOUR.blue),
      ...statuses.map((status) => ({
        name: status.status,
        title: `${status.status}: ${counted(status.visit_count, "visit")}`,
        attributes: {
          label: graphLabel(...wrapped(status.status, 20), heldIn(status)),
          ...(status.is_terminal && { fillcolor: "#e4e7ea", color: "#5b6775" }),
          ...(status.is_bottleneck && { fillcolor: "#fbe3d4", color: COLOUR.red, penwidth: 2 }),
        },
      })),
      ...(endings.length ? [cap(END, "End", "#3d4752")] : []),
    ],
    edges: [
      ...statuses.filter((status) => status.is_initial).map((status) => tie(START, status.status, Math.ceil(20 * status.start_share))),
      ...edges.map((edge) => {
        const [isKept, isViolation, share] = [edge.kept_by.includes(view.method), edge.is_declared === false, size(edge) / largest];
        const label = graphLabel(...[`${isViolation ? "✕ " : ""}${amount(edge[view.width] ?? 0)}`, duration(edge.median_seconds)].map((line) => `\u00a0\u00a0${line}\u00a0`));
        return {
          tail: edge.from_status, head: edge.to_status, title: `${edgeName(edge)}: ${counted(edge.transition_count, "move")}, ${duration(edge.median_seconds)}`, onChoose: () => onChoose(edge),
          attributes: {
            ...(isKept && isLayered && { label }),  // Only the layered layout makes room for labels.
            class: `${isKept ? "kept" : "noise"}${isViolation ? " violation" : ""}`,
            color: isViolation ? VIOLATION : isKept ? waitColour(edge.median_seconds ?? 0) : "#aab3bd",
            fontcolor: isViolation ? VIOLATION : COLOUR.ink,
            style: isKept ? "solid" : "dotted",
            penwidth: 1 + 6 * share ** 0.7, arrowsize: 0.75 - 0.3 * share ** 0.5,
            weight: 1 + Math.round((30 * edge.transition_count) / busiest),
            // Kamada-Kawai wants lengths: inverse frequency, softened so that rare edges stay on the page.
            len: 1.1 * Math.min(busiest / edge.transition_count, 200) ** 0.2,
            constraint: isKept,
          },
        };
      }),
      ...endings.map((status) => tie(status.status, END, 1)),
    ],
  };
}

function edgeDetails(data, edge, method) {
  const curve = data.curves.find((each) => each.method === method && sameEdge(edge)(each));
  const bins = data.wait_bins.find(sameEdge(edge));
  const examples = data.examples.find(sameEdge(edge));
  return [
    h("h3", edgeName(edge)),
    h("p", edge.is_real ? tag("good", "real") : tag("bad", "noise"), " ", edge.is_declared === false && tag("warn", "not in the schema")),
    h("p", `${counted(edge.transition_count, "move")}; recording errors alone would make ${edge.expected_noise_count < 0.5 ? "none" : `about ${count(edge.expected_noise_count)}`}. `,
      `It is ${percent(edge.real_probability)} likely to be real.`),
    edge.is_real && h("p", bold(percent(edge.share)), ` of moves out of ${edge.from_status} go this way (${percent(edge.share_low)} to ${percent(edge.share_high)}).`),
    part("How often it is taken", `${method === "noise_aware" ? `Per visit to ${edge.from_status}, open ones included. ` : ""}The higher the curve, the likelier that rate.`,
      curve ? posteriorChart(curve, [], { isKept: edge.kept_by.includes(method) }) : empty("Curves are drawn for the busiest edges, where the method gives one.")),
    part("Wait before the move", `Half within ${duration(edge.median_seconds)}, 90% within ${duration(edge.p90_seconds)}${edge.allows_for_open ? "" : ", of completed stays"}.`,
      bins && waitHistogram(bins.bins, edge.median_seconds)),
    examples && part("Latest examples", null, h("p.examples", examples.latest.join(", "))),
  ];
}

function flowMap(data) {
  const view = { method: "noise_aware", width: "transition_count", layout: "dot", showsNoise: false, detail: null, edge: null };
  const [canvas, details, shown] = [h("div.canvas"), h("aside"), h("span.hint")];
  const waits = data.edges.filter((edge) => edge.is_real).map((edge) => Math.max(edge.median_seconds ?? 0, 60));
  const slowest = Math.max(d3.max(waits) ?? 0, 120);
  const quickest = Math.min(Math.max(d3.min(waits) ?? 0, slowest / 300), slowest / 2);
  const scale = d3.scaleSequentialLog([quickest, slowest], waitRamp).clamp(true);
  const slider = h("input", { type: "range", name: "detail", onchange: () => update({ detail: +slider.value }) });
  const choose = (edge) => details.replaceChildren(h("div", edgeDetails(data, (view.edge = edge), view.method)));

  function update(change) {
    Object.assign(view, change);
    const [kept, least] = byImportance(data.edges.filter((edge) => edge.kept_by.includes(view.method)));
    const notable = kept.slice(least).filter((edge) => edge.transition_count >= 0.01 * kept[0].transition_count || edge.is_declared === false).length;
    const most = Math.min(kept.length, MOST_EDGES_DRAWN);
    const drawn = kept.slice(0, Math.min(most, view.detail ?? least + Math.min(notable, Math.max(22 - least, 4))));
    const noise = data.edges.filter((edge) => !edge.kept_by.includes(view.method));
    const extra = view.showsNoise ? d3.sort(noise, (edge) => -edge.transition_count).slice(0, 60) : [];
    Object.assign(slider, { min: Math.min(least, most), max: most, value: drawn.length, disabled: least >= most });
    shown.textContent = `Showing ${count(drawn.length)} of ${count(kept.length)} edges` + (extra.length ? ` and ${count(extra.length)} of ${count(noise.length)} dropped` : "");
    if (drawn.length + extra.length) drawGraph(canvas, flowGraph(data, [...drawn, ...extra], view, (seconds) => d3.color(scale(Math.max(seconds, 1))).formatHex(), choose));
    else canvas.replaceChildren(empty("This method keeps no edge."));
    choose(view.edge ?? data.edges[0]);
  }

  update({});
  return [
    hint("Thicker arrows carry more. Each shows its moves and the typical wait before them; click one for details."),
    h("div.controls",
      select("Method", "method", METHODS, (method) => update({ method, detail: null })),
      data.edges.some((edge) => edge.total_weight) && select("Width", "width", [["transition_count", "moves"], ["total_weight", "weight"]], (width) => update({ width })),
      select("Layout", "layout", [["dot", "layered"], ["neato", "Kamada-Kawai"]], (layout) => update({ layout })),
      h("label", h("input", { type: "checkbox", name: "noise", onchange: (event) => update({ showsNoise: event.target.checked }) }), "Show noise"),
      h("label", "Detail", slider), shown),
    h("div.legend",
      h("span", `Wait: ${duration(quickest)} or less`, h("i.ramp", { style: `background: linear-gradient(90deg, ${d3.quantize(waitRamp, 6)})` }), duration(slowest)),
      h("span", h("i", { style: `background: #fbe3d4; border: 2px solid ${COLOUR.red}` }), "bottleneck"),
      data.edges.some((edge) => edge.is_declared === false) && h("span", h("i", { style: `background: ${VIOLATION}` }), "✕ not in the schema")),
    h("div.map", canvas, details),
    leftOut(data.edges, "edges", "rpt_flow_edges"),
  ];
}

section("flow", "How work flows", (data) => [
  data.edges.length ? flowMap(data) : empty("No object has changed its status, so there is no flow to draw."),
  part("Commonest paths", null,
    table(data.variants, [
      ["Path", "path", (path, row) => [pathName(path), " ", !row.is_finished && tag("plain", "still open")], "long"],
      ["Objects", "object_count", count],
      ["Share", "object_count", (value) => percent(value / data.objects[0].object_count)],
      ["Median time", "median_seconds", (seconds, row) => duration(row.is_finished ? seconds : null)],
    ]),
    leftOut(data.variants, "paths", "fct_variants")),
]);
