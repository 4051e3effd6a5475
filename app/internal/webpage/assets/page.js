
// This file starts the engine, passes it the reviewer's inputs, and runs its frames.

function parseJSON(bytes) {
  return JSON.parse(new TextDecoder().decode(bytes));
}

function fail(error) {
  document.body.classList.add("failed");
  setText(byId("failure"), error?.message ?? `${error}`);
}

class Page {
  // A longer gap between two frames, as when the tab was hidden, does not count as time.
  static maxGap = 1000;
  // The engine reads every one of these fields. Input, in player.go, says what they mean.
  static blankInput = { Kind: "", X: 0, Y: 0, Touch: false, Shift: false, Name: "", Text: "", Number: 0 };

  constructor(player, textures, controls) {
    this.player = player;
    this.controls = controls;
    this.time = 0;
    this.isWhole = false;
    this.stage = new Painter(byId("stage"), controls.about.Backdrop, textures);
    this.graph = new Painter(byId("graph"), "#131519");
    this.connectStage(byId("stage"));
    this.connectGraph(byId("graph"));
    this.watchSizes([byId("stage"), byId("graph")]);
    if (!controls.about.HasWidget) this.requestFrame(); // there may be no canvas at all
  }

  now() {
    const clock = performance.now();
    this.time += Math.min(clock - (this.lastClock ?? clock), Page.maxGap);
    this.lastClock = clock;
    return this.time;
  }

  send(input) {
    const { used, error } = this.player.handle(this.now(), { ...Page.blankInput, ...input });
    if (error) throw new Error(error);
    this.requestFrame();
    return used;
  }

  requestFrame() {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      this.frame();
    });
  }

  frame() {
    const [stage, graph, panel, wait] = this.player.frame(this.now());
    if (stage) this.stage.paint(stage);
    if (graph) this.graph.paint(graph);
    if (panel) this.controls.show(parseJSON(panel));
    if (!this.isWhole) this.continueOpening(!!panel);
    clearTimeout(this.timer);
    if (wait === 0) this.requestFrame();
    else if (wait > 0) this.timer = setTimeout(() => this.requestFrame(), wait);
  }

  // continueOpening follows each of the first frames. The stage has the very first to itself.
  continueOpening(hasPanel) {
    // These frames are slow. If they counted as time, the reviewer would miss the start of an entrance.
    this.lastClock = performance.now();
    if (!hasPanel) return;
    // The engine has the typeface of the graph, so the page does not carry it twice.
    [400, 600].forEach((weight, i) => document.fonts.add(new FontFace("Inter", this.player.inter[i], { weight })));
    document.body.classList.add("ready");
    this.isWhole = true;
  }

  // watchSizes draws the first frame as soon as the browser has placed the canvases, and another whenever their pixels change.
  watchSizes(canvases) {
    const maxDensity = 2; // more costs a phone its frame rate, for little that can be seen
    const resize = (changed) => {
      const density = Math.min(devicePixelRatio, maxDensity);
      for (const canvas of changed) {
        const { width, height } = canvas.getBoundingClientRect();
        Object.assign(canvas, { width: Math.round(width * density), height: Math.round(height * density) });
        this.send({ Kind: `${canvas.id}Size`, X: width, Y: height, Number: canvas.width / (width || 1) });
      }
      this.frame(); // resizing has cleared them
    };
    const observer = new ResizeObserver((entries) => resize(entries.map((entry) => entry.target)));
    for (const canvas of canvases) observer.observe(canvas);
    // A window that moves to another monitor keeps its size, but not its density.
    const watchDensity = () => matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", () => {
      resize(canvases);
      watchDensity();
    }, { once: true });
    watchDensity();
  }

  sendPointer(kind, event, more) {
    const { left, top } = event.target.getBoundingClientRect();
    this.send({ Kind: kind, X: event.clientX - left, Y: event.clientY - top, Touch: event.pointerType === "touch", ...more });
  }

  connectStage(canvas) {
    const isMain = (event) => event.isPrimary && event.button === 0;
    canvas.onpointermove = (event) => event.isPrimary && this.sendPointer("move", event);
    canvas.onpointerleave = () => this.send({ Kind: "leave" });
    canvas.onpointercancel = () => this.send({ Kind: "cancel" });
    canvas.onpointerup = (event) => isMain(event) && this.sendPointer("release", event);
    canvas.onpointerdown = (event) => {
      if (!isMain(event)) return;
      canvas.setPointerCapture(event.pointerId);
      this.sendPointer("press", event);
    };
    canvas.onblur = () => this.send({ Kind: "blur" });
    canvas.onkeyup = (event) => this.send({ Kind: "keyUp", Name: event.key });
    canvas.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (this.send({ Kind: "keyDown", Name: event.key, Shift: event.shiftKey })) event.preventDefault();
      // Tab stays within a screen, so Escape is the keyboard's way out to the page.
      if (event.key === "Escape") byId("pause").focus();
    };
  }

  // connectGraph makes a drag pan the graph, and the wheel or a pinch zoom it.
  connectGraph(canvas) {
    const zoomPerNotch = 1.15, fingers = new Map();
    const spread = () => {
      const [a, b] = fingers.values();
      return Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY));
    };
    canvas.onpointerdown = (event) => {
      if (event.button !== 0) return;
      canvas.setPointerCapture(event.pointerId);
      if (fingers.set(event.pointerId, event).size === 1) this.sendPointer("graphPress", event);
    };
    canvas.onpointermove = (event) => {
      if (!fingers.has(event.pointerId)) return;
      const before = fingers.size > 1 && spread();
      fingers.set(event.pointerId, event);
      if (event.isPrimary) this.sendPointer("graphMove", event);
      // The first finger drags the graph, so the graph stays under that one.
      const [first] = fingers.values();
      if (before) this.sendPointer("graphZoom", first, { Number: Math.log(spread() / before) / Math.log(zoomPerNotch) });
    };
    const lift = (kind) => (event) => {
      if (fingers.delete(event.pointerId) && event.isPrimary) this.sendPointer(kind, event);
    };
    canvas.onpointerup = lift("graphRelease");
    canvas.onpointercancel = lift("graphCancel");
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.sendPointer("graphZoom", event, { Number: -event.deltaY / (event.deltaMode ? 3 : 100) });
    }, { passive: false });
    byId("fit").onclick = () => this.send({ Kind: "graphFit" });
  }
}

async function start() {
  if (!window.DecompressionStream || !window.WebAssembly || !CanvasRenderingContext2D.prototype.roundRect) {
    throw new Error("This browser is too old. Open the file in a current Chrome, Edge, Firefox or Safari.");
  }
  const pageIsRead = new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve));
  const go = new Go(), engine = compileEngine(pageIsRead).then((module) => WebAssembly.instantiate(module, go.importObject));
  engine.catch(() => {}); // it is awaited below, unless there is a plainer error to show
  await pageIsRead;
  if (!byId("end")) throw new Error("This file is cut short. Ask for it to be sent again.");
  const bitmaps = Promise.all(takeBlocks("image").map((bytes) => createImageBitmap(new Blob([bytes]))));
  let page; // the controls are hidden until there is one
  const controls = new Controls(parseJSON(takeBlocks("about")[0]), (input) => page.send(input));
  const [instance, content, ...fonts] = await Promise.all([
    engine, ...[...takeBlocks("content"), ...takeBlocks("font")].map((bytes) => unzip(bytes)),
  ]);
  go.run(instance).then(() => fail("The engine has stopped."));
  const player = startPlayer(content, fonts);
  if (player.error) throw new Error(player.error);
  page = new Page(player, new Textures(await bitmaps), controls);
  document.body.classList.add("started");
  byId("stage").focus({ preventScroll: true });
}

start().catch(fail);
