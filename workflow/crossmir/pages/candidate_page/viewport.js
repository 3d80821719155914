// Zooming and dragging a diagram within its pane. However it is moved, some base stays in view.

const LARGEST_SCALE = 4; // pixels on the screen to one of the diagram
const LARGEST_FITTED_SCALE = 2;
const ZOOM_STEP = 1.6;
const ZOOM_PER_WHEEL_PIXEL = 0.003;
const KEY_STEP = 60;
const INNER_SHARE = 0.8; // of the pane's width and height, within which a base counts as in view

class Viewport {
  #pane;
  #diagram = null;
  #centre; // the diagram's point at the middle of the pane
  #zoom = 1; // at 1, the whole diagram fits
  #pointers = new Map();

  constructor(pane) {
    this.#pane = pane;
    pane.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    pane.onpointerdown = (event) => this.#onPress(event);
    pane.onpointermove = (event) => this.#onDrag(event);
    pane.onlostpointercapture = ({ pointerId }) => this.#pointers.delete(pointerId);
    pane.ondblclick = (event) => this.#zoomAt(this.#offsetOf(event), ZOOM_STEP);
    pane.onkeydown = (event) => this.#onKey(event);
    new ResizeObserver(() => this.#render()).observe(pane);
  }

  /** Show what drawDiagram returned, or nothing for null. */
  show(diagram) {
    this.#diagram = diagram;
    this.#pane.replaceChildren(diagram?.svg ?? "");
    this.fit();
  }

  fit() {
    this.#zoom = 1;
    this.#render();
  }

  /** Fill the pane with a span of bases. */
  focusOn({ start, end }) {
    const { across, down } = extents(this.#diagram.points.slice(start, end));
    const margin = 6 * PIXELS_PER_STEP;
    this.#centre = { x: across.low + across.size / 2, y: down.low + down.size / 2 };
    this.#setZoom(this.#scaleFor({ width: across.size + margin, height: down.size + margin }) / this.#fittedScale);
    this.#render();
  }

  /** Zoom towards a base, as the middle may be empty: at first the landmark, and then the nearest one. */
  zoomIn() {
    this.#centre = { ...(this.#zoom === 1 ? this.#diagram.landmark : this.#nearestBase()) };
    this.#zoomAt({ x: 0, y: 0 }, ZOOM_STEP);
  }

  zoomOut() {
    this.#zoomAt({ x: 0, y: 0 }, 1 / ZOOM_STEP);
  }

  #scaleFor({ width, height }) {
    return Math.min(this.#pane.clientWidth / width, this.#pane.clientHeight / height, LARGEST_FITTED_SCALE);
  }

  get #fittedScale() {
    return this.#scaleFor(this.#diagram.box);
  }

  get #scale() {
    return this.#zoom * this.#fittedScale;
  }

  #setZoom(zoom) {
    this.#zoom = clamp(zoom, 1, LARGEST_SCALE / this.#fittedScale);
  }

  /** Return an event's place, in pixels from the middle of the pane. */
  #offsetOf({ clientX, clientY }) {
    const { x, y, width, height } = this.#pane.getBoundingClientRect();
    return { x: clientX - x - width / 2, y: clientY - y - height / 2 };
  }

  /** Zoom, and keep the diagram's point at one offset beneath it, or carry it to another. */
  #zoomAt(from, factor, to = from) {
    const before = this.#scale;
    this.#setZoom(this.#zoom * factor);
    for (const axis of ["x", "y"]) this.#centre[axis] += from[axis] / before - to[axis] / this.#scale;
    this.#render();
  }

  #nearestBase() {
    const { clientWidth, clientHeight } = this.#pane;
    const distance = ({ x, y }) => Math.max(Math.abs(x - this.#centre.x) / clientWidth, Math.abs(y - this.#centre.y) / clientHeight);
    return this.#diagram.points.reduce((best, point) => (distance(point) < distance(best) ? point : best));
  }

  #render() {
    if (!this.#diagram || !this.#pane.clientWidth) return;
    const { svg, box } = this.#diagram;
    this.#setZoom(this.#zoom);
    this.#pane.classList.toggle("zoomed", this.#zoom > 1);
    const [width, height] = [this.#pane.clientWidth / this.#scale, this.#pane.clientHeight / this.#scale];
    if (this.#zoom > 1) {
      const base = this.#nearestBase();
      const near = (axis, size) => clamp(this.#centre[axis], base[axis] - (INNER_SHARE * size) / 2, base[axis] + (INNER_SHARE * size) / 2);
      this.#centre = { x: near("x", width), y: near("y", height) };
    } else {
      this.#centre = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    }
    svg.setAttribute("viewBox", [this.#centre.x - width / 2, this.#centre.y - height / 2, width, height].join(" "));
  }

  #onWheel(event) {
    if (this.#zoom === 1 && event.deltaY >= 0) return; // with nothing to zoom out of, the wheel scrolls
    event.preventDefault();
    this.#zoomAt(this.#offsetOf(event), Math.exp(-event.deltaY * ZOOM_PER_WHEEL_PIXEL));
  }

  #onPress(event) {
    if (event.button !== 0) return;
    this.#pane.setPointerCapture(event.pointerId);
    this.#pointers.set(event.pointerId, this.#offsetOf(event));
  }

  /** One pointer drags, and two also pinch. */
  #onDrag(event) {
    if (!this.#pointers.has(event.pointerId)) return;
    const grip = () => {
      const [a, b = a] = this.#pointers.values();
      return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
    };
    const before = grip();
    this.#pointers.set(event.pointerId, this.#offsetOf(event));
    const after = grip();
    this.#zoomAt(before, after.spread / before.spread, after);
  }

  #onKey(event) {
    const move = (x, y) => () => this.#zoomAt({ x: x * KEY_STEP, y: y * KEY_STEP }, 1, { x: 0, y: 0 });
    const action = {
      ArrowLeft: move(-1, 0),
      ArrowRight: move(1, 0),
      ArrowUp: move(0, -1),
      ArrowDown: move(0, 1),
      "+": () => this.zoomIn(),
      "-": () => this.zoomOut(),
      0: () => this.fit(),
    }[event.key];
    if (!action || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
