// The browser's end of wire.py. Posts go one at a time, each after the answer to the last. Of a
// stroke that is still waiting, only the newest position is kept.
window.bayesWire ??= { receivers: new Map(), waiting: [], strokes: 0, busy: false };
const wire = window.bayesWire;

// Hands `receive` a component's data, now and with each answer.
function connect({ data, parentElement, setTriggerValue }, receive) {
  if (!data.wire) return receive(data);
  const newVisit = data.wire.path !== wire.path;
  if (newVisit) Object.assign(wire, { posts: 0, parts: {} }, data.wire);
  const rerun = () => setTriggerValue("rerun", true);
  wire.receivers.set(data.key, { element: parentElement, receive, rerun });
  const overtaken = data.wire.posts < wire.posts && data.key in wire.parts;
  receive(overtaken ? wire.parts[data.key] : data);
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

async function send() {
  wire.busy = true;
  const gesture = wire.waiting.shift();
  const request = { method: "POST", body: JSON.stringify(gesture) };
  // After a failure, a rerun brings the page back into step, or says what went wrong.
  const answer = await fetch(wire.path, request)
    .then((response) => response.json())
    .catch(() => ({ parts: {}, rerun: true }));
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

