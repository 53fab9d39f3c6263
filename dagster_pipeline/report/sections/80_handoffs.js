function handoffNetwork(data) {
  const [canvas, caption] = [h("div.canvas"), h("div.controls")];
  const busiest = data.actors.slice(0, 16).map((row) => row.actor);

  function draw(centre) {
    const community = data.communities.find((row) => row.actor === centre);
    const members = new Set(community?.partners ?? busiest);
    const among = data.handoff_edges.filter((edge) => members.has(edge.from_actor) && members.has(edge.to_actor));
    const isOwn = (edge) => [edge.from_actor, edge.to_actor].includes(centre);
    const edges = d3.sort(among, (edge) => -isOwn(edge), (edge) => -edge.handoff_count).slice(0, 36);
    const most = d3.max(edges, (edge) => edge.handoff_count) || 1;
    const drawn = [...members].filter((actor) => actor === centre || edges.some((edge) => [edge.from_actor, edge.to_actor].includes(actor)));
    caption.replaceChildren(...[
      community && h("button", "Show all", { onclick: () => draw(null) }),
      h("span.hint", community
        ? `The closest partners of ${centre}, whose extended community has ${count(community.member_count)} members. Dashed edges are likely but unseen.`
        : `The main hand-offs among the ${busiest.length} busiest of ${count(data.actors[0].total)} actors. Click one for its community.`),
    ].filter(Boolean));
    drawGraph(canvas, {
      attributes: { rankdir: "LR", ranksep: 0.4, nodesep: 0.22 },
      nodes: drawn.map((actor) => ({
        name: actor, title: actor, onChoose: () => draw(actor),
        attributes: { label: graphLabel(...wrapped(actor, 16)), ...(actor === centre && { fillcolor: "#fbe3d4", color: COLOUR.red }) },
      })),
      edges: edges.map((edge) => ({
        tail: edge.from_actor, head: edge.to_actor,
        title: `${edge.from_actor} → ${edge.to_actor}: ${counted(edge.handoff_count, "hand-off")}, then ${duration(edge.median_wait_seconds)}`,
        attributes: {
          color: community && !isOwn(edge) ? "#b9c3cd" : "#3f93c4", style: edge.handoff_count ? "solid" : "dashed",
          penwidth: 0.7 + 5 * (edge.handoff_count / most) ** 0.7, arrowsize: 0.55, weight: 1 + Math.round((10 * edge.handoff_count) / most),
        },
      })),
    });
  }

  draw(null);
  return [caption, canvas];
}

section("handoffs", "Who passes work on", (data) => {
  if (!data.actors.length) return whyEmpty(data, "handoffs");
  const changed = data.actors.filter((row) => row.is_signature_changed);
  const list = (title, explanation, rows, columns, none, source) => part(title, explanation, rows.length ? table(rows, columns) : empty(none), leftOut(rows, "rows", source));
  const detours = [["Returns", "return_count", count], ["Time away", "detour_seconds", duration]];
  return [
    handoffNetwork(data),
    h("div.columns",
      list("Where work ping-pongs", "Pairs that hand work straight back.", data.ping_pongs,
        [["Between", "one", (one, row) => `${one} ⇄ ${row.other}`, "long"], ...detours], "No work went straight back.", "rpt_handoff_edges"),
      list("Objects that bounced most", "By the time that the detours took.", data.bounced, [["Object", "object_id"], ...detours], "No object went straight back.", "fct_bounced_objects"),
      list("Unusual routes", "Taken, though these two would rarely meet.", data.unusual_routes,
        [["Route", "from_actor", (from, row) => `${from} → ${row.to_actor}`, "long"], ["Hand-offs", "handoff_count", count], ["Chance", "probability", percent]], "No route stands out.", "rpt_handoff_edges"),
      part("Changed habits", "Busy actors that lately send their work elsewhere.",
        changed.length ? table(changed, [["Actor", "actor"], ["Share of its mix that changed", "signature_distance", percent]]) : empty("No busy actor's mix has credibly changed."))),
    data.notes.filter((note) => note.analysis === "handoffs").map((note) => hint(note.message)),
  ];
});
