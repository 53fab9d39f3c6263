// The lists under the network of 80_handoffs.js.

const ROUTE_LIST = { noun: "routes", tableName: "rpt_handoff_edges" };
const TIME_AWAY_COLUMN = { title: "Time away", key: "detour_seconds", format: duration };

function handoffFilter(route) {
  return { kind: "handoff", from: route.from_actor, to: route.to_actor };
}

function routeColumns(data) {
  const name = (from, route) => filterButton(`${from} → ${route.to_actor}`, handoffFilter(route));
  const handoffs = countOfObjects(data, (route) => [handoffFilter(route)]);
  return [
    { title: "Route", key: "from_actor", format: name, kind: "long" },
    { title: "Hand-offs", key: "handoff_count", format: handoffs },
  ];
}

function everyOwner(data) {
  const name = (actor) => filterButton(actor, oneOf("handled_by", actor));
  const handed = (end) => countOfObjects(data, (row) => [{ kind: "handoff", [end]: row.actor }]);
  const columns = [
    { title: "Owner", key: "actor", format: name, kind: "long" },
    { title: "Received", key: "in_count", format: handed("to") },
    { title: "Passed on", key: "out_count", format: handed("from") },
  ];
  return part(
    "Owners",
    "The busiest first.",
    table(data.actors, columns, {
      search: "Find an owner…",
      list: { noun: "owners", tableName: "rpt_actors" },
    }),
  );
}

function everyRoute(data) {
  const wait = { title: "Then held for", key: "median_wait_seconds", format: duration };
  return part(
    "Routes",
    "The busiest first, each with the median time for which the receiver then has the work.",
    table(data.routes, [...routeColumns(data), wait], {
      search: "Find an owner's routes…",
      list: ROUTE_LIST,
    }),
  );
}

function pingPongs(data) {
  const filtersOf = (pair) => [{ kind: "bounced", from: pair.one, to: pair.other }];
  const name = (one, pair) => filterButton(`${one} ⇄ ${pair.other}`, ...filtersOf(pair));
  const columns = [
    { title: "Between", key: "one", format: name, kind: "long" },
    { title: "Returns", key: "return_count", format: countOfObjects(data, filtersOf) },
    TIME_AWAY_COLUMN,
  ];
  return part(
    "Where work ping-pongs",
    "Pairs that hand work straight back.",
    table(data.ping_pongs, columns, {
      search: "Find an owner…",
      whenEmpty: "No work went straight back.",
      list: { ...ROUTE_LIST, noun: "pairs" },
    }),
  );
}

function bouncedObjects(objects) {
  const columns = [
    { title: "Object", key: "object_id", format: objectLink },
    { title: "Returns", key: "return_count", format: count },
    TIME_AWAY_COLUMN,
  ];
  return part(
    "Objects that bounced most",
    "By the time that the detours took.",
    table(objects, columns, {
      search: "Find an id…",
      whenEmpty: "No object went straight back.",
      list: { noun: "objects", tableName: "fct_bounced_objects" },
    }),
  );
}

function unusualRoutes(data) {
  const chance = { title: "Chance", key: "probability", format: percent };
  return part(
    "Unusual routes",
    "Taken, though these two would rarely meet, and it is a habit of neither.",
    table(data.unusual_routes, [...routeColumns(data), chance], {
      whenEmpty: "No route stands out.",
      list: ROUTE_LIST,
    }),
  );
}

function changedHabits(actors) {
  const name = (actor) => filterButton(actor, oneOf("handled_by", actor));
  const columns = [
    { title: "Owner", key: "actor", format: name },
    { title: "Share of its mix that changed", key: "signature_distance", format: percent },
  ];
  return part(
    "Changed habits",
    "Owners that lately send their work elsewhere.",
    wholeProcess(),
    table(actors, columns, {
      whenEmpty: "No owner's mix has credibly changed.",
      list: { noun: "owners", tableName: "rpt_actors" },
    }),
  );
}
