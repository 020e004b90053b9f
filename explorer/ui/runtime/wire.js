// The browser's end of wire.py. Posts go one at a time, each after the answer to the last. Of a
// stroke that is still waiting, only the newest position is kept.
const wire = (window.bayesWire ??= { receivers: new Map(), waiting: [], strokes: 0, busy: false });

// Hands `receive` a component's data, now and with each answer.
function connect({ data, parentElement, setTriggerValue }, receive) {
  if (!data.wire) return receive(data);
  if (data.wire.path !== wire.path) Object.assign(wire, { posts: 0, parts: {} }, data.wire);
  const rerun = () => setTriggerValue("rerun", true);
  wire.receivers.set(data.key, { element: parentElement, receive, rerun });
  receive(data.wire.posts < wire.posts ? (wire.parts[data.key] ?? data) : data);
}

function stroke(verb, target = null) {
  return { verb, target, stroke: `${performance.timeOrigin}-${++wire.strokes}` };
}

function post(gesture) {
  if (wire.waiting.at(-1)?.stroke === gesture.stroke) wire.waiting.pop();
  wire.waiting.push(gesture);
  if (!wire.busy) send();
}

async function send() {
  wire.busy = true;
  const request = { method: "POST", body: JSON.stringify(wire.waiting.shift()) };
  // After a failure, a rerun brings the page back into step, or says what went wrong.
  const answer = await fetch(wire.path, request)
    .then((response) => response.json())
    .catch(() => ({ parts: {}, rerun: true }));
  Object.assign(wire, answer.wire, { parts: answer.parts, busy: false });
  wire.outdated ||= answer.rerun;
  if (wire.waiting.length) send(); // the next position is on its way while we draw
  const present = [...wire.receivers].filter(([, { element }]) => element.isConnected);
  wire.receivers = new Map(present);
  for (const [key, { receive }] of present) if (key in answer.parts) receive(answer.parts[key]);
  if (wire.outdated && !wire.busy) {
    wire.outdated = false;
    present[0]?.[1].rerun();
  }
}

