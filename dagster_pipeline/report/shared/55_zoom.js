// Zooming and panning a drawn graph, with d3-zoom. Its scale 1 is the whole graph in view.

// A graph opens whole only if its text is then readable. These are pixels to a point.
const LEAST_OPENING_SCALE = 0.85;
const MOST_OPENING_SCALE = 1.15;
const MOST_SCALE = 3;
const ZOOM_STEP = 1.4;
// A canvas leaves some of the window to scroll the page by, unless a taller one shows all.
const MOST_WINDOW_SHARE = 0.8;
const MOST_WHOLE_HEIGHT = 1000;
const LEAST_CANVAS_HEIGHT = 130;
const PAN_PIXELS = 60;
const PAN_BY_KEY = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Puts Graphviz's `svg` into `canvas`, with buttons. If it cannot be read whole, it opens at `firstNode`. */
function showZoomable(canvas, svg, firstNode) {
  const { width, height } = svg.viewBox.baseVal;
  const drawing = svg.querySelector("g");
  const frame = d3.select(svg).attr("width", null).attr("height", null);
  const layer = frame.append("g").attr("class", "zoomed").node();
  layer.append(drawing);
  svg.style.setProperty("--natural-width", `${MOST_OPENING_SCALE * width}px`);
  const dragHint = element("span.hint", "Drag to see more");
  const zoom = d3
    .zoom()
    .filter((event) => isZoomGesture(event, d3.zoomTransform(svg).k))
    .translateExtent([
      [0, 0],
      [width, height],
    ])
    .on("zoom", ({ transform }) => {
      layer.setAttribute("transform", transform);
      dragHint.hidden = transform.k === 1;
    });
  let openedWidth = 0;

  function centreOn(group) {
    const box = group.getBoundingClientRect();
    const middle = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2);
    const { x, y } = middle.matrixTransform(layer.getScreenCTM().inverse());
    zoom.translateTo(frame, x, y);
  }

  function open() {
    const room = [svg.clientWidth, MOST_WINDOW_SHARE * innerHeight];
    if (!room[0] || room[0] === openedWidth) return;
    openedWidth = room[0];
    const needed = [LEAST_OPENING_SCALE * width, LEAST_OPENING_SCALE * height];
    if (needed[0] <= room[0] && needed[1] <= MOST_WHOLE_HEIGHT)
      room[1] = Math.max(room[1], needed[1]);
    const wholeScale = Math.min(room[0] / width, room[1] / height, MOST_OPENING_SCALE);
    const scale = Math.max(wholeScale, LEAST_OPENING_SCALE);
    const canvasHeight = Math.max(Math.min(scale * height, room[1]), LEAST_CANVAS_HEIGHT);
    svg.style.setProperty("--height", `${canvasHeight}px`);
    const fitScale = Math.min(room[0] / width, canvasHeight / height);
    const [across, down] = [room[0] / fitScale, canvasHeight / fitScale];
    zoom.scaleExtent([1, Math.max(MOST_SCALE / fitScale, 1)]).extent([
      [(width - across) / 2, (height - down) / 2],
      [(width + across) / 2, (height + down) / 2],
    ]);
    zoom.scaleTo(frame, Number((scale / fitScale).toFixed(2))); // Whole is then exactly 1.
    if (firstNode) centreOn(firstNode);
  }

  frame.call(zoom);
  canvas.tabIndex = 0;
  canvas.onkeydown = (event) => {
    if (!(event.key in PAN_BY_KEY) || d3.zoomTransform(svg).k === 1) return;
    event.preventDefault();
    const step = PAN_PIXELS / layer.getScreenCTM().a;
    zoom.translateBy(frame, ...PAN_BY_KEY[event.key].map((direction) => direction * step));
  };
  canvas.onkeyup = (event) => {
    if (event.key === "Tab" && svg.contains(event.target)) centreOn(event.target);
  };
  const button = (text, ariaLabel, onclick) => element("button", text, { ariaLabel, onclick });
  const buttons = element(
    "div.zoom",
    dragHint,
    button("+", "Zoom in", () => zoom.scaleBy(frame, ZOOM_STEP)),
    button("−", "Zoom out", () => zoom.scaleBy(frame, 1 / ZOOM_STEP)),
    button("Fit", "Fit the whole graph", () => zoom.transform(frame, d3.zoomIdentity)),
  );
  canvas.replaceChildren(buttons, svg);
  open();
  new ResizeObserver(() => requestAnimationFrame(open)).observe(canvas);
}

/** The wheel alone, and one finger on a graph that is whole, are left to scroll the page. */
function isZoomGesture(event, scale) {
  if (event.type === "wheel") return event.ctrlKey || event.metaKey;
  if (event.type === "touchstart") return event.touches.length > 1 || scale > 1;
  return !event.button;
}
