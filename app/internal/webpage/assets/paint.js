
// This file paints the lists of numbers that canvas/scene's Stream writes. Everything that it is told is already laid out.

function newContext(width = 1, height = 1) {
  return Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
}

// resized returns a context that is blank, in its first state, and of a size.
function resized(context, width, height) {
  return Object.assign(context.canvas, { width, height }).getContext("2d");
}

// Textures keeps the page's images at the sizes and in the tints that were drawn lately.
class Textures {
  static maxSparePixels = 16 << 20;

  constructor(bitmaps) {
    this.bitmaps = bitmaps;
    this.kept = new Map();
    this.pixels = 0;
    this.frame = 0;
  }

  // keep returns what make did for a key. The map is in order of use, so that the first entries are the ones to let go.
  keep(key, make) {
    let entry = this.kept.get(key);
    if (!entry) {
      entry = { canvas: make() };
      this.pixels += entry.canvas.width * entry.canvas.height;
    }
    entry.frame = this.frame;
    this.kept.delete(key);
    this.kept.set(key, entry);
    return entry.canvas;
  }

  endFrame() {
    for (const [key, { canvas, frame }] of this.kept) {
      if (frame === this.frame || (this.pixels <= Textures.maxSparePixels && this.kept.size <= 500)) break;
      this.pixels -= canvas.width * canvas.height;
      this.kept.delete(key);
      canvas.width = 0; // a phone's browser is slow to free a canvas by itself
    }
    this.frame++;
  }

  // shrunk halves an image until it has a size, so that every pixel counts.
  shrunk(image, width, height) {
    const bitmap = this.bitmaps[image];
    if (width >= bitmap.width && height >= bitmap.height) return bitmap;
    return this.keep(`${image} ${width} ${height}`, () => {
      const toward = (length, wanted) => Math.max(Math.min(length, wanted), (length + 1) >> 1);
      let source = bitmap;
      while (source.width > width || source.height > height) {
        const half = newContext(toward(source.width, width), toward(source.height, height));
        half.drawImage(source, 0, 0, half.canvas.width, half.canvas.height);
        source = half.canvas;
      }
      return source;
    });
  }

  // opaque returns an image's colours without their alpha, since blend modes are only exact between opaque pixels.
  opaque(key, source) {
    return this.keep(`${key} opaque`, () => {
      const context = newContext(source.width, source.height);
      context.drawImage(source, 0, 0);
      const pixels = context.getImageData(0, 0, source.width, source.height);
      for (let i = 3; i < pixels.data.length; i += 4) pixels.data[i] = 255;
      const result = newContext(source.width, source.height);
      result.putImageData(pixels, 0, 0);
      return result.canvas;
    });
  }

  // tinted multiplies an image in linear light. In sRGB that is a gain and an offset, which the canvas's blend modes can apply.
  tinted(image, width, height, tint) {
    const source = this.shrunk(image, width, height);
    const gains = tint.map((linear) => Math.round(255 * Math.max(0, linear) ** (1 / 2.4)) / 255);
    if (gains.every((gain) => gain === 1)) return source;
    const key = `${image} ${width} ${height}`;
    return this.keep(`${key} ${gains}`, () => {
      const context = newContext(source.width, source.height);
      const blend = (mode, neutral, levelOf) => {
        const levels = gains.map((gain) => levelOf(gain, 0.055 * (gain - 1)));
        if (levels.every((level) => level === neutral)) return;
        context.globalCompositeOperation = mode;
        context.fillStyle = `rgb(${levels.map((level) => Math.round(255 * level))})`;
        context.fillRect(0, 0, source.width, source.height);
      };
      context.drawImage(this.opaque(key, source), 0, 0);
      blend("multiply", 1, (gain, offset) => (gain < 1 ? gain / (1 - offset) : 1));
      blend("color-burn", 1, (gain, offset) => (gain < 1 ? 1 / (1 - offset) : 1));
      blend("color-dodge", 0, (gain) => (gain > 1 ? 1 - 1 / gain : 0));
      blend("lighter", 0, (gain, offset) => Math.max(0, offset));
      context.globalCompositeOperation = "destination-in";
      context.drawImage(source, 0, 0);
      return context.canvas;
    });
  }
}

// piecesOf divides one axis of a rectangle into the margins, and the middle or its tiles. from and to are fractions of the image.
function piecesOf(axis, extent) {
  const maxTiles = 2000;
  const from = axis.before, to = 1 - axis.after, tile = (to - from) * axis.length;
  const pieces = [{ start: 0, end: axis.middleStart, from: 0, to: from }];
  if (axis.tiled && tile > 0 && (axis.middleEnd - axis.middleStart) / tile < maxTiles) {
    for (let start = axis.middleStart; start < axis.middleEnd; start += tile) {
      const end = Math.min(start + tile, axis.middleEnd);
      pieces.push({ start, end, from, to: from + (end - start) / axis.length, isMiddle: true });
    }
  } else {
    pieces.push({ start: axis.middleStart, end: axis.middleEnd, from, to: Math.max(to, from + 1e-4), isMiddle: true });
  }
  pieces.push({ start: axis.middleEnd, end: extent, from: to, to: 1 });
  return pieces.filter((piece) => piece.end > piece.start);
}

// placePieces moves pieces to pixels. Where two meet, the edge is rounded, or the background would show through it.
function placePieces(pieces, origin, scale) {
  const first = origin + pieces[0].start * scale, last = origin + pieces.at(-1).end * scale;
  const round = (at) => Math.max(first, Math.min(Math.round(origin + at * scale), last));
  return pieces.map((piece, i) => ({
    ...piece, start: i === 0 ? first : round(piece.start), end: i === pieces.length - 1 ? last : round(piece.end),
  }));
}

function drawPieces(context, texture, columns, rows, hollow) {
  const { width, height } = texture;
  for (const row of rows) {
    for (const column of columns) {
      if (hollow && row.isMiddle && column.isMiddle) continue;
      context.drawImage(texture, column.from * width, row.from * height, (column.to - column.from) * width, (row.to - row.from) * height,
        column.start, row.start, column.end - column.start, row.end - row.start);
    }
  }
}

class Painter {
  constructor(canvas, background, textures) {
    this.context = canvas.getContext("2d", { alpha: false });
    this.background = background;
    this.textures = textures;
    this.scratch = [newContext(), newContext()];
    // These are in the order of the operations in stream.go.
    this.operations = [
      this.transform, this.clip, this.box, this.line, this.polygon, this.dots, this.image, this.blur, this.text,
      this.defineGlyph, this.defineLine, this.forget,
    ];
  }

  paint(bytes) {
    const context = this.context;
    this.list = new Float32Array(bytes.buffer);
    this.at = 0;
    context.fillStyle = this.background;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    context.save();
    while (this.at < this.list.length) this.operations[this.number()].call(this);
    context.restore();
    this.textures?.endFrame();
  }

  number() {
    return this.list[this.at++];
  }

  numbers(count) {
    const numbers = [];
    while (numbers.length < count) numbers.push(this.number());
    return numbers;
  }

  // color returns "" for one that is transparent.
  color() {
    const rgb = this.number(), alpha = this.number();
    return alpha ? "#" + (rgb * 256 + alpha).toString(16).padStart(8, "0") : "";
  }

  // trace adds a list of points to a path.
  trace(path) {
    for (let i = 0, count = this.number(); i < count; i++) {
      if (i === 0) path.moveTo(this.number(), this.number());
      else path.lineTo(this.number(), this.number());
    }
  }

  fill(color, rule = "nonzero") {
    if (!color) return;
    this.context.fillStyle = color;
    this.context.fill(rule);
  }

  // addRounded adds a rectangle with round corners to the path, moved inwards by a distance.
  addRounded([x, y, width, height], radii, inset = 0) {
    const half = Math.min(width, height) / 2;
    if (inset >= half) return;
    const inner = radii.map((radius) => Math.max(0, Math.min(radius, half) - inset));
    this.context.roundRect(x + inset, y + inset, width - 2 * inset, height - 2 * inset, inner);
  }

  clipToRounded(rect, radii) {
    this.context.beginPath();
    this.addRounded(rect, radii);
    this.context.clip();
  }

  transform() {
    this.context.setTransform(...this.numbers(6));
  }

  clip() {
    const context = this.context;
    context.restore();
    context.save();
    for (let count = this.number(); count > 0; count--) {
      this.transform();
      context.beginPath();
      context.rect(...this.numbers(4));
      context.clip();
    }
    context.resetTransform();
  }

  box() {
    const rect = this.numbers(4), radii = this.numbers(4), fill = this.color(), outline = this.color();
    const width = this.number(), replacesFill = this.number();
    this.context.beginPath();
    // Under an opaque outline, the fill reaches half way, so that no background shows between the two.
    this.addRounded(rect, radii, !replacesFill ? 0 : outline.endsWith("ff") ? width / 2 : width);
    this.fill(fill);
    if (outline && width > 0) {
      this.context.beginPath();
      this.addRounded(rect, radii);
      this.addRounded(rect, radii, width);
      this.fill(outline, "evenodd");
    }
  }

  line() {
    const context = this.context, color = this.color(), width = this.number(), dash = this.number();
    context.beginPath();
    this.trace(context);
    if (!color) return;
    Object.assign(context, { strokeStyle: color, lineWidth: width, lineJoin: "round" });
    context.setLineDash(dash > 0 ? [dash, 0.8 * dash] : []);
    context.stroke();
  }

  polygon() {
    const color = this.color();
    this.context.beginPath();
    this.trace(this.context);
    this.fill(color);
  }

  dots() {
    const context = this.context, color = this.color(), matrix = context.getTransform(), step = this.number() * matrix.a;
    const size = Math.max(1, Math.round(1.4 * Math.min(matrix.a, 2)));
    context.resetTransform();
    context.fillStyle = color;
    for (let y = matrix.f % step; y < context.canvas.height; y += step) {
      for (let x = matrix.e % step; x < context.canvas.width; x += step) context.fillRect(x | 0, y | 0, size, size);
    }
    context.setTransform(matrix);
  }

  axis() {
    const [texels, length, before, after, middleStart, middleEnd, tiled, mirrored] = this.numbers(8);
    return { texels, length, before, after, middleStart, middleEnd, tiled, mirrored, hasMargins: before > 0 || after > 0 };
  }

  image() {
    const context = this.context, image = this.number(), rect = this.numbers(4), radii = this.numbers(4), tint = this.numbers(3);
    const opacity = this.number(), hollow = this.number(), across = this.axis(), down = this.axis();
    const texture = this.textures.tinted(image, across.texels, down.texels, tint), [x, y, width, height] = rect;
    context.save();
    context.globalAlpha = opacity;
    if (radii.some((radius) => radius > 0)) this.clipToRounded(rect, radii);
    context.translate(x, y);
    if (across.hasMargins || down.hasMargins || hollow) {
      this.slices(texture, piecesOf(across, width), piecesOf(down, height), width, height, hollow);
    } else if (across.tiled || down.tiled) {
      const scale = (axis, extent, texels) => ((axis.mirrored ? -1 : 1) * (axis.tiled ? axis.length : extent)) / texels;
      const pattern = context.createPattern(texture, "repeat");
      pattern.setTransform({ a: scale(across, width, texture.width), d: scale(down, height, texture.height) });
      context.fillStyle = pattern;
      context.fillRect(0, 0, width, height);
    } else {
      context.transform(across.mirrored ? -1 : 1, 0, 0, down.mirrored ? -1 : 1, across.mirrored * width, down.mirrored * height);
      context.drawImage(texture, 0, 0, width, height);
    }
    context.restore();
  }

  // slices draws a nine-slice. One that is turned or flipped is put together upright first.
  slices(texture, columns, rows, width, height, hollow) {
    const maxSide = 4096, context = this.context, { a, b, c, d, e, f } = context.getTransform();
    if (columns.length === 0 || rows.length === 0) return;
    if (b === 0 && c === 0 && a > 0 && d > 0) {
      context.resetTransform();
      drawPieces(context, texture, placePieces(columns, e, a), placePieces(rows, f, d), hollow);
      return;
    }
    const [across, down] = [width * Math.hypot(a, b), height * Math.hypot(c, d)].map((side) => Math.min(Math.ceil(side), maxSide));
    const upright = resized(this.scratch[0], across, down);
    drawPieces(upright, texture, placePieces(columns, 0, across / width), placePieces(rows, 0, down / height), hollow);
    if (across > 0 && down > 0) context.drawImage(upright.canvas, 0, 0, width, height);
  }

  // blur blurs a reduced copy and enlarges it again. It does without the canvas's own filter, which Safari lacks.
  blur() {
    const context = this.context, rect = this.numbers(4), radii = this.numbers(4), matrix = context.getTransform();
    let deviation = Math.min(this.number() * Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c)), 255);
    const [x, y, width, height] = rect;
    const corners = [[x, y], [x + width, y], [x, y + height], [x + width, y + height]].map(([x, y]) => matrix.transformPoint({ x, y }));
    const range = (axis, limit) => {
      const places = corners.map((corner) => corner[axis]), start = Math.max(0, Math.floor(Math.min(...places)));
      return [start, Math.min(limit, Math.ceil(Math.max(...places))) - start];
    };
    const [left, across] = range("x", context.canvas.width), [top, down] = range("y", context.canvas.height);
    if (!(deviation > 0.2 && across > 0 && down > 0)) return;

    let copy = resized(this.scratch[0], across, down), spare = this.scratch[1];
    copy.drawImage(context.canvas, -left, -top);
    for (; deviation >= 3; deviation /= 2) {
      const half = resized(spare, (copy.canvas.width + 1) >> 1, (copy.canvas.height + 1) >> 1);
      half.drawImage(copy.canvas, 0, 0, half.canvas.width, half.canvas.height);
      [copy, spare] = [half, copy];
    }
    for (const [dx, dy] of [[1, 0], [0, 1]]) {
      // Laying each shifted copy over the others with its share of the weights so far gives their weighted mean. The heaviest
      // come last, since they hide the rounding errors of those before.
      const sum = resized(spare, copy.canvas.width, copy.canvas.height);
      sum.drawImage(copy.canvas, 0, 0);
      for (let i = 2 * Math.ceil(2.5 * deviation), total = 0; i >= 0; i--) {
        const shift = i % 2 ? (i + 1) / 2 : -i / 2, weight = Math.exp(-((shift / deviation) ** 2) / 2);
        sum.globalAlpha = weight / (total += weight);
        sum.drawImage(copy.canvas, shift * dx, shift * dy);
      }
      [copy, spare] = [sum, copy];
    }
    context.save();
    this.clipToRounded(rect, radii);
    context.resetTransform();
    context.drawImage(copy.canvas, left, top, across, down);
    context.restore();
  }

  text() {
    const context = this.context, line = this.lines[this.number()];
    this.transform();
    context.fillStyle = this.color();
    context.fill(line.path);
    if (line.letters.length === 0) return;
    // Browsers have a smallest font size, so letters cannot be drawn one unit high.
    const size = 100;
    context.save();
    context.scale(1 / size, 1 / size);
    Object.assign(context, {
      font: `${line.weight} ${size}px sans-serif`, strokeStyle: context.fillStyle, lineWidth: 2 * size * line.growth, lineJoin: "round",
    });
    for (const { text, x, y } of line.letters) {
      if (line.growth > 0) context.strokeText(text, size * x, size * y);
      context.fillText(text, size * x, size * y);
    }
    context.restore();
  }

  defineGlyph() {
    const path = new Path2D();
    for (let count = this.number(); count > 0; count--) {
      this.trace(path);
      path.closePath();
    }
    this.glyphs.push(path);
  }

  defineLine() {
    const line = { weight: this.number(), growth: this.number(), path: new Path2D(), letters: [] };
    for (let count = this.number(); count > 0; count--) {
      line.path.addPath(this.glyphs[this.number()], { e: this.number(), f: this.number() });
    }
    for (let count = this.number(); count > 0; count--) {
      line.letters.push({ text: String.fromCodePoint(...this.numbers(this.number())), x: this.number(), y: this.number() });
    }
    this.lines.push(line);
  }

  forget() {
    this.glyphs = [];
    this.lines = [];
  }
}
