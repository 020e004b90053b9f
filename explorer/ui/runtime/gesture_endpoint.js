// The browser's end of gesture_endpoint.py. Posts go one at a time, each after the answer to the last. Of a
// stroke that is still waiting, only the newest position is kept.
window.bayesWire ??= { receivers: new Map(), waiting: [], strokes: 0, busy: false };
const wire = window.bayesWire;

// Hands `receive` a component's data, now and with each answer.
function connect({ data, parentElement, setTriggerValue }, receive) {
  if (!data.wire) return receive(data);
  const newVisit = data.wire.path !== wire.path;
  if (newVisit && wire.path) return receive(data); // the page is about to be reloaded
  if (newVisit) Object.assign(wire, { posts: 0, parts: {} }, data.wire);
  surviveReload("gestures", unanswered, (gestures) => gestures.forEach(post));
  const rerun = () => setTriggerValue("rerun", true);
  wire.receivers.set(data.key, { element: parentElement, receive, rerun });
  const overtaken = data.wire.posts < wire.posts && data.key in wire.parts;
  receive(overtaken ? wire.parts[data.key] : data);
}

function unanswered() {
  return wire.busy && [wire.sending, ...wire.waiting];
}

function stroke(verb, target = null) {
  wire.strokes += 1;
  return { verb, target, stroke: `${performance.timeOrigin}-${wire.strokes}` };
}

function post(gesture) {
  if (wire.waiting.at(-1)?.stroke === gesture.stroke) wire.waiting.pop();
  wire.waiting.push(gesture);
  if (!wire.busy) send();
}

// Tries until the server answers. A 404 comes from a restarted one, and a reload will follow.
async function delivered(gesture) {
  const request = { method: "POST", body: JSON.stringify(gesture) };
  for (;;) {
    const response = await fetch(wire.path, request).catch(() => null);
    const unreached = !response || response.status === 404 || response.status > 500;
    document.documentElement.toggleAttribute("data-retrying", unreached);
    // After a refusal, a rerun brings the page back into step.
    if (!unreached) return response.json().catch(() => ({ parts: {}, rerun: true }));
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

async function send() {
  wire.busy = true;
  wire.sending = wire.waiting.shift();
  const answer = await delivered(wire.sending);
  wire.busy = false;
  wire.parts = answer.parts;
  wire.posts = answer.wire?.posts ?? wire.posts;
  wire.outdated ||= answer.rerun;
  if (wire.waiting.length) send(); // the next position is on its way while we draw
  for (const [key, { element, receive }] of wire.receivers) {
    if (!element.isConnected) wire.receivers.delete(key);
    else if (key in answer.parts) receive(answer.parts[key]);
  }
  if (wire.outdated && !wire.busy) {
    wire.outdated = false;
    const [anyReceiver] = wire.receivers.values();
    anyReceiver?.rerun();
  }
}

