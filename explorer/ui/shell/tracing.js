// Uses streamlit.js.
// Converts a part of the page to a standalone SVG file. Slide programs read neither our style
// sheets nor HTML, so styles become attributes, and HTML text and boxes become SVG elements.

const SVG = "http://www.w3.org/2000/svg";
const SLIDE = [1280, 720]; // which the picture is scaled to fill
const MARGIN = 12;
const LEGEND_GAP = 16;
const FONTS =
  "Arial, Helvetica, 'Liberation Sans', 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', sans-serif";
const FONT_SCALE = 0.9; // makes Arial as wide as the page's font, which a slide lacks
const INTERACTIVE_ONLY = ".hit, .edge.off, .handle, .zooms, .cursor, .hoverlayer, .draglayer, title";
const SHAPES = "path, polygon, polyline, line, rect, circle, ellipse, text, tspan";
const DROPPED_ATTRIBUTES = /^(class|style|role|tabindex|pointer-events|aria-.*|data-.*)$/;

function svgElement(tag, attributes = {}, ...children) {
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

// Returns the attributes for a fill or stroke. A computed colour is written rgb(255, 0, 0), or
// color(srgb 1 0 0 / 0.5) if it was mixed.
function paint(name, colour, opacity = 1) {
  if (!/^(rgb|color)/.test(colour)) return { [name]: colour };
  const [red, green, blue, alpha = 1] = colour.match(/[\d.]+(e-\d+)?/g).map(Number);
  if (!alpha) return { [name]: "none" };
  const full = colour.startsWith("color") ? 255 : 1;
  const solid = `rgb(${[red, green, blue].map((part) => Math.round(part * full))})`;
  return { [name]: solid, [`${name}-opacity`]: alpha * opacity };
}

function fontAttributes({ fontSize, fontWeight, fontStyle }) {
  const weight = fontWeight > 500 ? "bold" : "normal";
  const size = parseFloat(fontSize) * FONT_SCALE;
  return { "font-size": size, "font-weight": weight, "font-style": fontStyle };
}

function isLeftOut(element, style) {
  return element.matches(INTERACTIVE_ONLY) || style.display === "none" || style.visibility === "hidden";
}

// Copies an SVG node, with its computed styles as attributes. Returns a list of nodes.
function copySvg(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return [node.cloneNode()];
  const style = getComputedStyle(node);
  if (isLeftOut(node, style)) return [];
  const copy = node.cloneNode();
  for (const name of copy.getAttributeNames()) if (DROPPED_ATTRIBUTES.test(name)) copy.removeAttribute(name);
  if (style.opacity !== "1") set(copy, { opacity: style.opacity });
  // Plotly clips its legend to the width of its words, which another font may exceed.
  if (node.matches("[id^=legend] > rect")) set(copy, { width: node.width.baseVal.value * 1.2 });
  if (node.matches(SHAPES)) set(copy, paintAttributes(style));
  copy.append(...[...node.childNodes].flatMap(copySvg));
  if (!node.matches("text, tspan")) return [copy];
  set(copy, { ...fontAttributes(style), "text-anchor": style.textAnchor });
  // Slide programs support neither dominant-baseline nor paint-order, so emulate both.
  if (node.matches("text") && ["central", "middle"].includes(style.dominantBaseline)) {
    copy.removeAttribute("dominant-baseline");
    set(copy, { dy: 0.35 * parseFloat(style.fontSize) * FONT_SCALE });
  }
  if (!style.paintOrder.startsWith("stroke")) return [copy];
  const halo = copy.cloneNode(true);
  set(copy, { stroke: "none" });
  return [halo, copy];
}

function paintAttributes(style) {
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

// Scales a drawing by moving its points, since a stretched viewBox would distort its line widths.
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
  const [copy] = copySvg(svg);
  if (svg.getAttribute("preserveAspectRatio") === "none") {
    stretch(copy, width / svg.viewBox.baseVal.width, height / svg.viewBox.baseVal.height);
  }
  set(copy, { x, y, width, height, overflow: style.overflowX });
  return copy;
}

// Returns SVG shapes for the background and borders of an HTML box.
function box({ x, y, width, height }, style) {
  const rx = parseFloat(style.borderTopLeftRadius);
  const parts = [];
  const fill = paint("fill", style.backgroundColor);
  if (fill.fill !== "none") parts.push(svgElement("rect", { x, y, width, height, rx, ...fill }));
  // A selected item has a ring, which the style sheets draw as a shadow with no blur.
  const [, colour, ring] = style.boxShadow.match(/^(.*\)) 0px 0px 0px ([\d.]+)px$/) ?? [];
  if (ring) {
    const ink = { fill: "none", ...paint("stroke", colour), "stroke-width": ring };
    parts.push(svgElement("rect", { x, y, width, height, rx, ...ink }));
  }
  const borderStroke = (side) => ({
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
  }).filter(([side]) => borderStroke(side)["stroke-width"]);
  const outline = svgElement("rect", { x, y, width, height, rx, fill: "none", ...borderStroke("Top") });
  const rules = sides.map(([side, d]) => svgElement("path", { d, ...borderStroke(side) }));
  return parts.concat(sides.length === 4 ? outline : rules);
}

// Returns SVG shapes for the ::before swatch of a legend entry.
function mark(element) {
  const style = getComputedStyle(element, "::before");
  if (style.content !== '""') return [];
  const [width, height] = [style.width, style.height].map((size) => parseFloat(size) || 0);
  const line = element.getBoundingClientRect();
  const isRule = parseFloat(style.borderTopWidth) && !parseFloat(style.borderBottomWidth);
  const y = line.y + (line.height - (isRule ? 0 : height)) / 2;
  return box({ x: line.x, y, width, height }, style);
}

// Returns an SVG text for each line of an HTML text node, truncated where the page truncates it.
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
  const look = { ...fontAttributes(style), ...paint("fill", style.color) };
  if (node.parentElement.matches(".chip > span")) look["font-family"] = style.fontFamily; // a shape
  return found.map(({ at, text }) => {
    const baseline = at.top + at.height / 2 + 0.35 * look["font-size"];
    return svgElement("text", { x: at.left, y: baseline, ...look }, text);
  });
}

// Converts any node to SVG elements, in viewport coordinates.
function shapes(node) {
  if (node.nodeType === Node.TEXT_NODE) return lines(node);
  if (node.nodeType !== Node.ELEMENT_NODE) return [];
  const style = getComputedStyle(node);
  if (isLeftOut(node, style)) return [];
  if (node.matches("svg")) return [drawing(node, style)];
  const inside = [...node.childNodes].flatMap(shapes);
  return [...box(node.getBoundingClientRect(), style), ...mark(node), ...inside];
}

// Returns a 3-D view as a bitmap, since it is drawn with WebGL.
async function snapshot(plot) {
  const { x, y, width, height } = plot.getBoundingClientRect();
  const pixels = await Plotly.toImage(plot, { format: "png", width, height, scale: 3 });
  const image = svgElement("image", { x, y, width, height });
  image.setAttributeNS("http://www.w3.org/1999/xlink", "xlink:href", pixels);
  return [image];
}

// Returns the frame's bounding box, including overflow such as a loop's label or a scrolling table.
function extent(frame) {
  const spilling = frame.querySelectorAll(frame.matches("svg") ? "text, circle, path" : "table");
  const boxes = [frame, ...spilling].map((part) => part.getBoundingClientRect());
  const edges = (side) => boxes.filter(({ width }) => width).map((part) => part[side]);
  const [left, top] = ["left", "top"].map((side) => Math.min(...edges(side)));
  const [right, bottom] = ["right", "bottom"].map((side) => Math.max(...edges(side)));
  return new DOMRect(left, top, right - left, bottom - top);
}

// Lays out the legend's entries in centred rows below `area`, and enlarges `area` to hold them.
function legend(keys, area) {
  const rows = [];
  for (const key of keys) {
    const bounds = key.getBoundingClientRect();
    const hasRoom = rows.length && rows.at(-1).width + LEGEND_GAP + bounds.width <= area.width;
    if (!hasRoom) rows.push({ keys: [], width: -LEGEND_GAP });
    const row = rows.at(-1);
    row.keys.push({ key, bounds, offset: row.width + LEGEND_GAP });
    row.width += LEGEND_GAP + bounds.width;
  }
  return rows.flatMap((row) => {
    const [left, top] = [area.left + (area.width - row.width) / 2, area.bottom + MARGIN / 2];
    area.height += MARGIN / 2 + Math.max(...row.keys.map(({ bounds }) => bounds.height));
    return row.keys.map(({ key, bounds, offset }) => {
      const transform = `translate(${left + offset - bounds.left} ${top - bounds.top})`;
      return svgElement("g", { transform }, ...shapes(key));
    });
  });
}

// Returns the SVG file's text. It has the page's background, so it is legible on any slide.
async function toSvgFile(frame, keys, title) {
  const area = extent(frame);
  const entries = legend(keys, area);
  const picture = frame.querySelector("canvas") ? await snapshot(frame) : shapes(frame);
  const [width, height] = [area.width + 2 * MARGIN, area.height + 2 * MARGIN].map(Math.ceil);
  const scale = Math.max(1, Math.min(SLIDE[0] / width, SLIDE[1] / height));
  const size = { width: Math.round(width * scale), height: Math.round(height * scale) };
  const background = paint("fill", getComputedStyle(streamlit.app()).backgroundColor);
  const svg = svgElement(
    "svg",
    { ...size, viewBox: `0 0 ${width} ${height}`, "font-family": FONTS },
    svgElement("title", {}, title),
    svgElement("rect", { x: -1, y: -1, width: width + 2, height: height + 2, ...background }),
    svgElement("g", { transform: `translate(${MARGIN - area.left} ${MARGIN - area.top})` }, ...picture, ...entries),
  );
  svg.setAttribute("xml:lang", document.documentElement.lang);
  // XML has no place for control characters, which a table's cells may hold.
  const text = new XMLSerializer().serializeToString(svg).replace(/[\0-\b\v\f\x0e-\x1f]/g, "");
  return `<?xml version="1.0" encoding="UTF-8"?>\n${text}`;
}
