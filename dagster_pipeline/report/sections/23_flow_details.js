// The panel beside the map, which tells of one edge or one status.

/**
 * Gives the panel's `element`, and functions that take an edge or a status: `preview` shows it, and
 * `choose` also keeps it in the address and adds its filter. `isChosen` says if it is that one. `refresh` draws the panel again.
 */
function detailsPanel(data, view) {
  const panel = element("aside");
  const keyOfItem = (item) => item.status ?? edgeName(item);
  const items = [...data.edges, ...data.statuses];
  const isChosen = (item) => keyOfItem(item) === recalled("chosen");
  let shown = items.find(isChosen);
  // On a phone the panel lies over the foot of the screen while it is open.
  panel.classList.toggle("open", Boolean(shown));

  function preview(item) {
    shown = item;
    const contents = item.status ? statusDetails(data, item) : edgeDetails(data, item, view.method);
    panel.replaceChildren(element("div", element("button.close", "Close", { onclick }), contents));
  }
  function choose(item) {
    remember("chosen", keyOfItem(item));
    panel.classList.add("open");
    preview(item);
    addFilters(item.status ? oneOf("passes", item.status) : edgeFilter(item));
  }
  function onclick() {
    remember("chosen", null);
    panel.classList.remove("open");
  }
  return { element: panel, isChosen, preview, choose, refresh: () => preview(shown ?? items[0]) };
}

function statusDetails(data, status) {
  const here = oneOf("status", status.status);
  const line = (value, text, ...filters) =>
    value > 0 && element("p", bold(toObjects(data, count(value), ...filters)), ` ${text}`);
  const endedCount = status.current_count - status.open_count;
  return [
    element("h3", status.status),
    line(status.object_count, "have been here.", oneOf("passes", status.status)),
    line(status.open_count, "are open here now.", here, OPEN_FILTER),
    line(status.stuck_count, "of those are stuck.", here, oneOf("state", "stuck")),
    line(endedCount, "have ended here.", here, oneOf("state", "finished")),
    status.rework_rate > 0 &&
      element(
        "p",
        bold(toObjects(data, percent(status.rework_rate), oneOf("twice", status.status))),
        ` of its ${counted(status.visit_count, "visit")} are returns.`,
      ),
    status.waiting_share > 0 &&
      element("p", bold(percent(status.waiting_share)), " of all waiting is here."),
    status.p50_seconds != null &&
      element("p", `Half leave within ${duration(status.p50_seconds)}.`),
  ];
}

function edgeDetails(data, edge, method) {
  const examples = !isFiltered(data) && rowOfEdge(data.examples, edge);
  const exampleLinks = (ids) => ids.map((id, index) => [index > 0 && ", ", objectLink(id)]);
  return [
    element("h3", edgeName(edge)),
    edgeVerdict(data, edge),
    edgeWait(data, edge),
    edge.median_working_seconds != null && edgeWork(edge),
    edgeRate(data, edge, method),
    examples &&
      part(
        "Latest examples",
        null,
        element("p.examples", exampleLinks([...new Set(examples.latest)])),
      ),
  ];
}

function edgeVerdict(data, edge) {
  const verdict = edge.is_real ? tag("good", "real") : tag("bad", "noise");
  const noiseCount = edge.expected_noise_count;
  const fromNoise = noiseCount < 0.5 ? "none" : `about ${count(noiseCount)}`;
  return [
    element("p", verdict, " ", isViolation(edge) && tag("warn", "not in the schema")),
    element(
      "p",
      toObjects(data, counted(edge.transition_count, "move"), edgeFilter(edge)),
      noiseCount != null && `; recording errors alone would make ${fromNoise}`,
      `. It is ${percent(edge.real_probability)} likely to be real.`,
    ),
    edge.is_real &&
      element(
        "p",
        bold(percent(edge.share)),
        ` of moves out of ${edge.from_status} go this way`,
        edge.share_low != null && ` (${percent(edge.share_low)} to ${percent(edge.share_high)})`,
        ".",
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
    wholeProcess(),
    curve
      ? posteriorChart(curve, { isKept: isKeptBy(edge, method) })
      : empty("Curves are drawn for the busiest edges, where the method gives one."),
  );
}

function edgeWait(data, edge) {
  function histogram({ wait_bins }) {
    const waitBins = rowOfEdge(wait_bins, edge);
    return waitBins && waitHistogram(waitBins, edge.median_seconds);
  }
  const median = duration(edge.median_seconds);
  const basis = edge.allows_for_open ? "" : ", of completed stays";
  return part(
    "Wait before the move",
    `Half within ${median}, 90% within ${duration(edge.p90_seconds)}${basis}.`,
    withLaterRows(data, ["wait_bins"], histogram),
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
