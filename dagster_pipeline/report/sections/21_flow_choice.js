// Which statuses and edges a map draws, and the two sliders that change that.

// Graphviz is slow, and the map unreadable, beyond these.
const MOST_STATUSES_DRAWN = 75;
const MOST_EDGES_DRAWN = 150;
const MOST_NOISE_EDGES_DRAWN = 60;
const LEAST_STATUSES_DRAWN = 2;
const OPENING_STATUS_COUNT = 16;
// The map opens with its backbone and some notable edges: about this many edges in all, but with
// room for a few notable ones however large the backbone is.
const OPENING_EDGE_COUNT = 22;
const LEAST_ROOM_FOR_NOTABLE_EDGES = 4;
// Besides those that a map singles out, an edge is notable with this share of the busiest one's moves.
const NOTABLE_EDGE_SHARE = 0.01;

/**
 * Takes all statuses and edges. `statusCount` and `edgeCount` are null until the reader sets them.
 * Gives those to draw, and for each slider its `least`, `most`, `value` and the `total` that it is of.
 */
function shownOnMap(allStatuses, allEdges, options) {
  const { isKept, isNotable, showsNoise, statusCount, edgeCount } = options;
  const usable = allEdges.filter((edge) => showsNoise || isKept(edge));
  const joined = new Set(usable.flatMap((edge) => [edge.from_status, edge.to_status]));
  // An ending that is reached at an unknown time has no edge.
  const ranked = d3.sort(
    allStatuses.filter((status) => joined.has(status.status) || status.is_terminal),
    (status) => !status.is_bottleneck,
    (status) => -status.object_count,
  );
  const statusRange = sliderRange(LEAST_STATUSES_DRAWN, MOST_STATUSES_DRAWN, {
    wanted: statusCount ?? OPENING_STATUS_COUNT,
    available: ranked.length,
  });
  const statuses = ranked.slice(0, statusRange.value);

  const names = new Set(statuses.map((status) => status.status));
  const among = busiestFirst(
    usable.filter((edge) => names.has(edge.from_status) && names.has(edge.to_status)),
  );
  const { backbone, others: busiestOthers } = splitOffBackbone(among.filter(isKept));
  const others = d3.sort(busiestOthers, (edge) => !isNotable(edge));
  const edgeRange = sliderRange(backbone.length, MOST_EDGES_DRAWN, {
    wanted: edgeCount ?? openingEdgeCount(backbone, others, isNotable),
    available: backbone.length + others.length,
  });
  return {
    statuses,
    edges: [...backbone, ...others].slice(0, edgeRange.value),
    noiseEdges: among.filter((edge) => !isKept(edge)).slice(0, MOST_NOISE_EDGES_DRAWN),
    ranges: [
      { ...statusRange, total: allStatuses.length },
      { ...edgeRange, total: allEdges.filter(isKept).length },
    ],
  };
}

function sliderRange(atLeast, atMost, { wanted, available }) {
  const most = Math.min(available, atMost);
  const least = Math.min(atLeast, most);
  return { least, most, value: Math.max(Math.min(wanted, most), least) };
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

function openingEdgeCount(backbone, others, isNotable) {
  const busiest = backbone[0] ?? others[0];
  const isBusy = (edge) => edge.transition_count >= NOTABLE_EDGE_SHARE * busiest.transition_count;
  const notable = others.filter((edge) => isBusy(edge) || isNotable(edge));
  const room = Math.max(OPENING_EDGE_COUNT - backbone.length, LEAST_ROOM_FOR_NOTABLE_EDGES);
  return backbone.length + Math.min(notable.length, room);
}

/**
 * Takes the names under which the address keeps the sliders for statuses and for edges, and what to
 * call when one moves. `wanted` gives options for `shownOnMap`, and `show` takes what that gives.
 */
function detailSliders(names, onChange) {
  const sliders = d3.zip(["Statuses", "Edges"], names).map(([label, name]) => {
    const input = element("input", { type: "range", name });
    input.onchange = () => {
      remember(name, input.value);
      onChange();
    };
    const caption = element("span.hint");
    return { input, caption, box: element("label", label, input, caption) };
  });
  const kept = (name) => Number.parseInt(recalled(name), 10) || null;
  return {
    element: element(
      "div.controls.sliders",
      sliders.map(({ box }) => box),
    ),
    wanted: () => ({ statusCount: kept(names[0]), edgeCount: kept(names[1]) }),
    show({ ranges }) {
      for (const [{ input, caption }, { least, most, value, total }] of d3.zip(sliders, ranges)) {
        Object.assign(input, { min: least, max: most, value, disabled: least >= most });
        caption.textContent = `${count(value)} of ${count(total)}`;
      }
    },
  };
}
