// A larger network is a tangle.
const MOST_ACTORS_DRAWN = 16;
const MOST_HANDOFFS_DRAWN = 36;
const ACTOR_LINE_LENGTH = 16;
// Graphviz keeps a heavier edge shorter and straighter.
const BUSIEST_HANDOFF_PULL = 10;
const DETOUR_COLUMNS = [
  { title: "Returns", key: "return_count", format: count },
  { title: "Time away", key: "detour_seconds", format: duration },
];

section("handoffs", "Who passes work on", (data) => {
  if (!data.actors.length) return whyEmpty(data, "handoffs");
  return [
    handoffNetwork(data),
    sideBySide(
      pingPongs(data.ping_pongs),
      bouncedObjects(data.bounced),
      unusualRoutes(data.unusual_routes),
      changedHabits(data.actors),
    ),
    notesOf(data, "handoffs").map((message) => hint(message)),
  ];
});

function handoffNetwork(data) {
  const canvas = element("div.canvas");
  const controls = element("div.controls");
  const busiestActors = data.actors.slice(0, MOST_ACTORS_DRAWN).map((row) => row.actor);

  /** `centre` is the actor that the reader clicked, or null. */
  function draw(centre) {
    const community = data.communities.find((row) => row.actor === centre);
    if (community) {
      const showAll = element("button", "Show all", { onclick: () => draw(null) });
      controls.replaceChildren(showAll, communityCaption(community));
    } else {
      controls.replaceChildren(overviewCaption(busiestActors.length, data.actors[0].total));
    }

    const members = new Set(community?.partners ?? busiestActors);
    const edges = mainHandoffs(data.handoff_edges, members, centre);
    const isDrawn = (actor) => actor === centre || edges.some((edge) => involves(edge, actor));
    drawGraph(canvas, {
      attributes: { rankdir: "LR", ranksep: 0.4, nodesep: 0.22 },
      nodes: [...members].filter(isDrawn).map((actor) => actorNode(actor, centre, draw)),
      edges: handoffArrows(edges, community),
    });
  }

  draw(null);
  return [controls, canvas];
}

function overviewCaption(drawnCount, actorCount) {
  return element(
    "span.hint",
    `The main hand-offs among the ${drawnCount} busiest of ${count(actorCount)} actors. ` +
      "Click one for its community.",
  );
}

function communityCaption(community) {
  return element(
    "span.hint",
    `The closest partners of ${community.actor}, whose extended community has ` +
      `${count(community.member_count)} members. Dashed edges are likely but unseen.`,
  );
}

function involves(edge, actor) {
  return edge.from_actor === actor || edge.to_actor === actor;
}

/** The edges among a set of actors: those of the centre first, and then the busiest. */
function mainHandoffs(edges, members, centre) {
  const ranked = d3.sort(
    edges.filter((edge) => members.has(edge.from_actor) && members.has(edge.to_actor)),
    (edge) => (involves(edge, centre) ? 0 : 1),
    (edge) => -edge.handoff_count,
  );
  return ranked.slice(0, MOST_HANDOFFS_DRAWN);
}

function actorNode(actor, centre, onChoose) {
  const label = graphLabel(...wrapped(actor, ACTOR_LINE_LENGTH));
  const colours = actor === centre ? { fillcolor: COLOUR.paleRed, color: COLOUR.red } : {};
  return {
    name: actor,
    title: actor,
    onChoose: () => onChoose(actor),
    attributes: { label, ...colours },
  };
}

/** In an actor's community, the edges between the others are grey. */
function handoffArrows(edges, community) {
  const mostHandoffs = d3.max(edges, (edge) => edge.handoff_count) || 1;
  return edges.map((edge) => {
    const isBetweenOthers = community && !involves(edge, community.actor);
    const handoffs = counted(edge.handoff_count, "hand-off");
    const wait = duration(edge.median_wait_seconds);
    return {
      tail: edge.from_actor,
      head: edge.to_actor,
      title: `${edge.from_actor} → ${edge.to_actor}: ${handoffs}, then ${wait}`,
      attributes: {
        color: isBetweenOthers ? "#b9c3cd" : "#3f93c4",
        style: edge.handoff_count ? "solid" : "dashed",
        // The power keeps small edges apart.
        penwidth: 0.7 + 5 * (edge.handoff_count / mostHandoffs) ** 0.7,
        arrowsize: 0.55,
        weight: 1 + Math.round((BUSIEST_HANDOFF_PULL * edge.handoff_count) / mostHandoffs),
      },
    };
  });
}

function pingPongs(pairs) {
  const pairName = (one, pair) => `${one} ⇄ ${pair.other}`;
  const columns = [
    { title: "Between", key: "one", format: pairName, kind: "long" },
    ...DETOUR_COLUMNS,
  ];
  return part(
    "Where work ping-pongs",
    "Pairs that hand work straight back.",
    table(pairs, columns, { whenEmpty: "No work went straight back." }),
    leftOut(pairs, "rows", "rpt_handoff_edges"),
  );
}

function bouncedObjects(objects) {
  const columns = [{ title: "Object", key: "object_id" }, ...DETOUR_COLUMNS];
  return part(
    "Objects that bounced most",
    "By the time that the detours took.",
    table(objects, columns, { whenEmpty: "No object went straight back." }),
    leftOut(objects, "rows", "fct_bounced_objects"),
  );
}

function unusualRoutes(routes) {
  const routeName = (fromActor, route) => `${fromActor} → ${route.to_actor}`;
  const columns = [
    { title: "Route", key: "from_actor", format: routeName, kind: "long" },
    { title: "Hand-offs", key: "handoff_count", format: count },
    { title: "Chance", key: "probability", format: percent },
  ];
  return part(
    "Unusual routes",
    "Taken, though these two would rarely meet.",
    table(routes, columns, { whenEmpty: "No route stands out." }),
    leftOut(routes, "rows", "rpt_handoff_edges"),
  );
}

function changedHabits(actors) {
  const changedActors = actors.filter((actor) => actor.is_signature_changed);
  const columns = [
    { title: "Actor", key: "actor" },
    { title: "Share of its mix that changed", key: "signature_distance", format: percent },
  ];
  return part(
    "Changed habits",
    "Busy actors that lately send their work elsewhere.",
    table(changedActors, columns, { whenEmpty: "No busy actor's mix has credibly changed." }),
  );
}
