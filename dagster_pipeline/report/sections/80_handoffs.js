// A larger network is a tangle.
const MOST_ACTORS_DRAWN = 16;
const MOST_HANDOFFS_DRAWN = 36;
const ACTOR_LINE_LENGTH = 16;
// Graphviz keeps a heavier edge shorter and straighter.
const BUSIEST_HANDOFF_PULL = 10;

section("handoffs", "Who passes work on", whoPassesWorkOn, {
  filtered: ["actors", "handoff_edges", "routes", "ping_pongs", "bounced", "unusual_routes"],
});

function whoPassesWorkOn(data) {
  if (!data.whole.actors.length) return whyEmpty(data, "handoffs");
  if (!data.actors.length) return empty("None of these objects has changed hands.");
  return [
    handoffNetwork(data),
    sideBySide(
      everyOwner(data),
      everyRoute(data),
      pingPongs(data),
      bouncedObjects(data.bounced),
      unusualRoutes(data),
      changedHabits(data.changed_actors),
    ),
    notesOf(data, "handoffs").map((message) => hint(message)),
  ];
}

function handoffNetwork(data) {
  const canvas = element("div.canvas");
  const controls = element("div.controls");
  const busiestActors = data.actors.slice(0, MOST_ACTORS_DRAWN).map((row) => row.actor);

  function choose(centre) {
    remember("owner", centre);
    draw(centre);
  }

  /** `centre` is the actor that the reader clicked, or null. */
  function draw(centre) {
    const community = data.communities.find((row) => row.actor === centre);
    if (community) {
      const showAll = element("button", "Show all", { onclick: () => choose(null) });
      controls.replaceChildren(showAll, communityCaption(community));
    } else {
      controls.replaceChildren(overviewCaption(busiestActors.length, data.actors[0].total));
    }

    const members = new Set(community?.partners ?? busiestActors);
    const edges = mainHandoffs(data.handoff_edges, members, centre);
    const isDrawn = (actor) => actor === centre || edges.some((edge) => involves(edge, actor));
    drawGraph(canvas, {
      attributes: { rankdir: "LR", ranksep: 0.4, nodesep: 0.22 },
      nodes: [...members].filter(isDrawn).map((actor) => actorNode(actor, centre, choose)),
      edges: handoffArrows(edges, community),
    });
  }

  draw(recalled("owner"));
  return [controls, canvas];
}

function overviewCaption(drawnCount, actorCount) {
  return element(
    "span.hint",
    `The main hand-offs among the ${drawnCount} busiest of ${count(actorCount)} owners. ` +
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
  const box = boxWith(...wrapped(actor, ACTOR_LINE_LENGTH));
  return {
    name: actor,
    title: actor,
    onChoose: () => onChoose(actor),
    attributes: { ...box, class: actor === centre ? "box centre" : "box" },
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
      onChoose: results.isLive && edge.handoff_count > 0 && (() => addFilters(handoffFilter(edge))),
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
