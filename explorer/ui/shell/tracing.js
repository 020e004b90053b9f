// Uses streamlit.js.
// Copies a part of the page into an SVG file of its own. Slide programs read neither our style
// sheets nor HTML, so every colour is written out, and HTML's text and boxes become SVG's.

const SVG = "http://www.w3.org/2000/svg";
const SLIDE = [1280, 720]; // which the picture is scaled to fill
const MARGIN = 12;
const KEY_GAP = 16;
const FONTS =
  "Arial, Helvetica, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";
const NARROWING = 0.9; // at which Arial takes the room of the page's own font, which a slide lacks
const ONLY_FOR_USE = ".hit, .edge.off, .handle, .zooms, .cursor, .hoverlayer, .draglayer, title";
const SHAPES = "path, polygon, polyline, line, rect, circle, ellipse, text, tspan";
const OURS = /^(class|style|role|tabindex|pointer-events|aria-.*|data-.*)$/;

function made(tag, attributes = {}, ...children) {
  const element = document.createElementNS(SVG, tag);
  set(element, attributes);
  element.append(...children);
  return element;
}

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, typeof value === "number" ? Number(value.toFixed(3)) : value);
  }
}

// A computed colour is rgb(255, 0, 0), or color(srgb 1 0 0 / 0.5) if it was mixed.
function paint(name, colour, opacity = 1) {
  if (!/^(rgb|color)/.test(colour)) return { [name]: colour };
  const [red, green, blue, alpha = 1] = colour.match(/[\d.]+(e-\d+)?/g).map(Number);
  if (!alpha) return { [name]: "none" };
  const full = colour.startsWith("color") ? 255 : 1;
  const solid = `rgb(${[red, green, blue].map((part) => Math.round(part * full))})`;
  return { [name]: solid, [`${name}-opacity`]: alpha * opacity };
}

function lettering({ fontSize, fontWeight, fontStyle }) {
  const weight = fontWeight > 500 ? "bold" : "normal";
  const size = parseFloat(fontSize) * NARROWING;
  return { "font-size": size, "font-weight": weight, "font-style": fontStyle };
}

function isLeftOut(element, style) {
  return element.matches(ONLY_FOR_USE) || style.display === "none" || style.visibility === "hidden";
}

// SVG, with its styles as attributes.
function copied(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return [node.cloneNode()];
  const style = getComputedStyle(node);
  if (isLeftOut(node, style)) return [];
  const copy = node.cloneNode();
  for (const name of copy.getAttributeNames()) if (OURS.test(name)) copy.removeAttribute(name);
  if (style.opacity !== "1") set(copy, { opacity: style.opacity });
  // Plotly clips its legend to the width of its words, which another font may exceed.
  if (node.matches("[id^=legend] > rect")) set(copy, { width: node.width.baseVal.value * 1.2 });
  if (node.matches(SHAPES)) set(copy, inks(style));
  copy.append(...[...node.childNodes].flatMap(copied));
  if (!node.matches("text, tspan")) return [copy];
  set(copy, { ...lettering(style), "text-anchor": style.textAnchor });
  // Slide programs know neither of these two properties.
  if (node.matches("text") && ["central", "middle"].includes(style.dominantBaseline)) {
    copy.removeAttribute("dominant-baseline");
    set(copy, { dy: 0.35 * parseFloat(style.fontSize) * NARROWING });
  }
  if (!style.paintOrder.startsWith("stroke")) return [copy];
  const halo = copy.cloneNode(true);
  set(copy, { stroke: "none" });
  return [halo, copy];
}

function inks(style) {
  const fill = { ...paint("fill", style.fill, style.fillOpacity), "fill-rule": style.fillRule };
  if (style.stroke === "none") return { ...fill, stroke: "none" };
  return {
    ...fill,
    ...paint("stroke", style.stroke, style.strokeOpacity),
    "stroke-width": parseFloat(style.strokeWidth),
    "stroke-dasharray": style.strokeDasharray.replaceAll("px", ""),
    "stroke-linecap": style.strokeLinecap,
    "stroke-linejoin": style.strokeLinejoin,
  };
}

// Small curves are stretched to their box. Their points are moved instead, so that lines stay even.
function stretch(copy, across, down) {
  for (const shape of copy.querySelectorAll(SHAPES)) {
    for (const { name, value } of [...shape.attributes]) {
      if (/^(x\d?|width)$/.test(name)) set(shape, { [name]: value * across });
      if (/^(y\d?|height)$/.test(name)) set(shape, { [name]: value * down });
    }
    for (const point of shape.points ?? []) {
      Object.assign(point, { x: point.x * across, y: point.y * down });
    }
  }
  copy.removeAttribute("viewBox");
}

function drawing(svg, style) {
  const { x, y, width, height } = svg.getBoundingClientRect();
  const [copy] = copied(svg);
  if (svg.getAttribute("preserveAspectRatio") === "none") {
    stretch(copy, width / svg.viewBox.baseVal.width, height / svg.viewBox.baseVal.height);
  }
  set(copy, { x, y, width, height, overflow: style.overflowX });
  return copy;
}

// The background and borders of a box of HTML.
function box({ x, y, width, height }, style) {
  const rx = parseFloat(style.borderTopLeftRadius);
  const parts = [];
  const fill = paint("fill", style.backgroundColor);
  if (fill.fill !== "none") parts.push(made("rect", { x, y, width, height, rx, ...fill }));
  // What is chosen has a ring, which the style sheets draw as a shadow with no blur.
  const [, colour, ring] = style.boxShadow.match(/^(.*\)) 0px 0px 0px ([\d.]+)px$/) ?? [];
  if (ring) {
    const ink = { fill: "none", ...paint("stroke", colour), "stroke-width": ring };
    parts.push(made("rect", { x, y, width, height, rx, ...ink }));
  }
  const pen = (side) => ({
    ...paint("stroke", style[`border${side}Color`]),
    "stroke-width": parseFloat(style[`border${side}Width`]),
    "stroke-dasharray": { dashed: "5 3", dotted: "2 2" }[style[`border${side}Style`]] ?? "none",
  });
  const [right, bottom] = [x + width, y + height];
  const sides = Object.entries({
    Top: `M${x} ${y}H${right}`,
    Bottom: `M${x} ${bottom}H${right}`,
    Left: `M${x} ${y}V${bottom}`,
    Right: `M${right} ${y}V${bottom}`,
  }).filter(([side]) => pen(side)["stroke-width"]);
  const outline = made("rect", { x, y, width, height, rx, fill: "none", ...pen("Top") });
  const rules = sides.map(([side, d]) => made("path", { d, ...pen(side) }));
  return parts.concat(sides.length === 4 ? outline : rules);
}

// The mark that a style sheet puts before an entry of a legend.
function mark(element) {
  const style = getComputedStyle(element, "::before");
  if (style.content !== '""') return [];
  const [width, height] = [style.width, style.height].map((size) => parseFloat(size) || 0);
  const line = element.getBoundingClientRect();
  const isRule = parseFloat(style.borderTopWidth) && !parseFloat(style.borderBottomWidth);
  const y = line.y + (line.height - (isRule ? 0 : height)) / 2;
  return box({ x: line.x, y, width, height }, style);
}

// A text of HTML, line by line, and cut short where the page cuts it.
function lines(node) {
  const style = getComputedStyle(node.parentElement);
  const isCut = style.textOverflow === "ellipsis";
  const end = isCut ? node.parentElement.getBoundingClientRect().right + 1 : Infinity;
  const range = new Range();
  const found = [];
  for (const { 0: letter, index } of node.data.matchAll(/./gsu)) {
    range.setStart(node, index);
    range.setEnd(node, index + letter.length);
    const at = range.getBoundingClientRect();
    const line = found.at(-1);
    if (line && at.top < line.at.top + line.at.height / 2) {
      line.text = at.right > end ? line.text.replace(/.$/u, "…") : line.text + letter;
    } else if (letter.trim()) found.push({ at, text: letter });
  }
  const look = { ...lettering(style), ...paint("fill", style.color) };
  if (node.parentElement.matches(".chip > span")) look["font-family"] = style.fontFamily; // a shape
  return found.map(({ at, text }) => {
    const baseline = at.top + at.height / 2 + 0.35 * look["font-size"];
    return made("text", { x: at.left, y: baseline, ...look }, text);
  });
}

// Anything on the page, in the window's coordinates.
function shapes(node) {
  if (node.nodeType === Node.TEXT_NODE) return lines(node);
  if (node.nodeType !== Node.ELEMENT_NODE) return [];
  const style = getComputedStyle(node);
  if (isLeftOut(node, style)) return [];
  if (node.matches("svg")) return [drawing(node, style)];
  const inside = [...node.childNodes].flatMap(shapes);
  return [...box(node.getBoundingClientRect(), style), ...mark(node), ...inside];
}

// A 3-D view is drawn in pixels, and only Plotly can read them.
async function snapshot(plot) {
  const { x, y, width, height } = plot.getBoundingClientRect();
  const pixels = await Plotly.toImage(plot, { format: "png", width, height, scale: 3 });
  const image = made("image", { x, y, width, height });
  image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", pixels);
  return [image];
}

// The frame's box, widened to what spills out of it, such as a loop's label or a table that scrolls.
function extent(frame) {
  const spilling = frame.querySelectorAll(frame.matches("svg") ? "text, circle, path" : "table");
  const boxes = [frame, ...spilling].map((part) => part.getBoundingClientRect());
  const edges = (side) => boxes.filter(({ width }) => width).map((part) => part[side]);
  const [left, top] = ["left", "top"].map((side) => Math.min(...edges(side)));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...edges(side)));
  return new DOMRect(left, top, right - left, bottom - top);
}

// Sets the entries in centred rows below the area, which grows to hold them.
function legend(keys, area) {
  const rows = [];
  for (const key of keys) {
    const own = key.getBoundingClientRect();
    const hasRoom = rows.length && rows.at(-1).width + KEY_GAP + own.width <= area.width;
    if (!hasRoom) rows.push({ keys: [], width: -KEY_GAP });
    const row = rows.at(-1);
    row.keys.push({ key, own, offset: row.width + KEY_GAP });
    row.width += KEY_GAP + own.width;
  }
  return rows.flatMap((row) => {
    const [left, top] = [area.left + (area.width - row.width) / 2, area.bottom + MARGIN / 2];
    area.height += MARGIN / 2 + Math.max(...row.keys.map(({ own }) => own.height));
    return row.keys.map(({ key, own, offset }) => {
      const transform = `translate(${left + offset - own.left} ${top - own.top})`;
      return made("g", { transform }, ...shapes(key));
    });
  });
}

// The picture has the page's own background, so it can be read on a slide of any colour.
async function traced(frame, keys, title) {
  const area = extent(frame);
  const entries = legend(keys, area);
  const picture = frame.querySelector("canvas") ? await snapshot(frame) : shapes(frame);
  const [width, height] = [area.width + 2 * MARGIN, area.height + 2 * MARGIN].map(Math.ceil);
  const scale = Math.max(1, Math.min(SLIDE[0] / width, SLIDE[1] / height));
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const paper = paint("fill", getComputedStyle(streamlit.app()).backgroundColor);
  const svg = made(
    "svg",
    { ...size, viewBox: `0 0 ${width} ${height}`, "font-family": FONTS },
    made("title", {}, title),
    made("rect", { x: -1, y: -1, width: width + 2, height: height + 2, ...paper }),
    made("g", { transform: `translate(${MARGIN - area.left} ${MARGIN - area.top})` }, ...picture, ...entries),
  );
  svg.setAttribute("xml:lang", document.documentElement.lang);
  // XML has no place for control characters, which a table's cells may hold.
  const text = new XMLSerializer().serializeToString(svg).replace(/[\0-\b\v\f\x0e-\x1f]/g, "");
  return `<?xml version="1.0" encoding="UTF-8"?>\n${text}`;
}
