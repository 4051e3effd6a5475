
// This file starts the engine, passes it the reviewer's inputs, and runs its frames.

function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const binary = atob(text), bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

// fromBase85 undoes toBase85 in webpage.go. Five digits make four bytes, and the highest digit fills up the last five.
function fromBase85(text) {
  const digits = new TextEncoder().encode(text + "uuuu"), groups = Math.ceil(text.length / 5);
  const bytes = new DataView(new ArrayBuffer(4 * groups));
  for (let group = 0, at = 0; group < groups; group++) {
    let value = 0;
    for (const end = at + 5; at < end; at++) value = (Math.imul(value, 85) + (digits[at] === 126 ? 60 : digits[at]) - 33) | 0;
    bytes.setInt32(4 * group, value);
  }
  return new Uint8Array(bytes.buffer, 0, text.length - groups);
}

function blocksOf(kind, decode = fromBase64) {
  return [...document.querySelectorAll(`script.${kind}`)].map((block) => {
    block.remove();
    return decode(block.textContent);
  });
}

function unzipped(bytes, type = "application/octet-stream") {
  const { readable, writable } = new DecompressionStream("gzip"), writer = writable.getWriter();
  // An error reaches the reader too, which reports it.
  Promise.all([writer.write(bytes), writer.close()]).catch(() => {});
  return new Response(readable, { headers: { "Content-Type": type } });
}

async function unzip(bytes) {
  return new Uint8Array(await unzipped(bytes).arrayBuffer());
}

function parseJSON(bytes) {
  return JSON.parse(new TextDecoder().decode(bytes));
}

function fail(error) {
  document.body.className = "failed";
  setText(byId("failure"), error?.message ?? `${error}`);
}

class Page {
  // A longer gap between two frames, as when the tab was hidden, does not count as time.
  static maxGap = 1000;

  constructor(player, textures) {
    this.player = player;
    this.time = 0;
    this.stage = new Painter(byId("stage"), "#0c0d10", textures);
    this.graph = new Painter(byId("graph"), "#131519");
    this.controls = new Controls(parseJSON(player.about), (input) => this.send(input));
    this.connectStage(byId("stage"));
    this.connectGraph(byId("graph"));
    this.frame(); // it gives the stage its shape
    this.watchSize(byId("stage"), "stageSize");
    this.watchSize(byId("graph"), "graphSize");
  }

  now() {
    const clock = performance.now();
    this.time += Math.min(clock - (this.lastClock ?? clock), Page.maxGap);
    this.lastClock = clock;
    return this.time;
  }

  send(input) {
    const { used, error } = this.player.handle(this.now(), JSON.stringify(input));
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
    clearTimeout(this.timer);
    if (wait === 0) this.requestFrame();
    else if (wait > 0) this.timer = setTimeout(() => this.requestFrame(), wait);
  }

  watchSize(canvas, kind) {
    const maxDensity = 2; // more costs a phone its frame rate, for little that can be seen
    const resize = () => {
      const { width, height } = canvas.getBoundingClientRect(), density = Math.min(devicePixelRatio, maxDensity);
      Object.assign(canvas, { width: Math.round(width * density), height: Math.round(height * density) });
      this.send({ Kind: kind, At: { X: width, Y: height }, Number: canvas.width / (width || 1) });
      this.frame(); // resizing has cleared the canvas
    };
    new ResizeObserver(resize).observe(canvas);
  }

  sendPointer(kind, event, more) {
    const { left, top } = event.currentTarget.getBoundingClientRect();
    this.send({ Kind: kind, At: { X: event.clientX - left, Y: event.clientY - top }, Touch: event.pointerType === "touch", ...more });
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
      canvas.setPointerCapture(event.pointerId);
      if (fingers.set(event.pointerId, event).size === 1) this.sendPointer("graphPress", event);
    };
    canvas.onpointermove = (event) => {
      if (!fingers.has(event.pointerId)) return;
      const before = fingers.size > 1 && spread();
      fingers.set(event.pointerId, event);
      if (before) this.sendPointer("graphZoom", event, { Number: Math.log(spread() / before) / Math.log(zoomPerNotch) });
      if (event.isPrimary) this.sendPointer("graphMove", event);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      if (fingers.delete(event.pointerId) && event.isPrimary) this.sendPointer("graphRelease", event);
    };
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
  const go = new Go();
  // The images come first, since other threads decode them while this one unpacks the engine.
  const bitmaps = Promise.all(blocksOf("image").map((bytes) => createImageBitmap(new Blob([bytes]))));
  const [{ instance }, content, fonts] = await Promise.all([
    WebAssembly.instantiateStreaming(unzipped(blocksOf("engine", fromBase85)[0], "application/wasm"), go.importObject),
    unzip(blocksOf("content")[0]),
    Promise.all(blocksOf("font").map(unzip)),
  ]);
  go.run(instance).then(() => fail("The engine has stopped."));
  const player = startPlayer(content, fonts);
  if (player.error) throw new Error(player.error);
  // The engine has the typeface of the graph, so the page does not carry it twice.
  [400, 600].forEach((weight, i) => document.fonts.add(new FontFace("Inter", player.inter[i], { weight })));
  const textures = new Textures(await bitmaps);
  document.body.className = "ready";
  new Page(player, textures);
  byId("stage").focus({ preventScroll: true });
}

start().catch(fail);
