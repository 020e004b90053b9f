// Uses unsent.js.
// The client of gesture_endpoint.py. It sends one POST at a time. A stroke is one click, key press
// or drag; while a drag waits in the queue, only its newest position is kept.
window.bayesEndpoint ??= { receivers: new Map(), queue: [], strokes: 0, busy: false };
const endpoint = window.bayesEndpoint;

// Calls `receive` with a component's data now, and again with each reply from the endpoint.
function connect({ data, parentElement, setTriggerValue }, receive) {
  if (!data.endpoint) return receive(data);
  const newVisit = data.endpoint.path !== endpoint.path;
  if (newVisit && endpoint.path) return receive(data); // the page is about to be reloaded
  if (newVisit) Object.assign(endpoint, { posts: 0, parts: {} }, data.endpoint);
  surviveReload("gestures", unanswered, (gestures) => gestures.forEach(post));
  const rerun = () => setTriggerValue("rerun", true);
  endpoint.receivers.set(data.key, { element: parentElement, receive, rerun });
  const isStale = data.endpoint.posts < endpoint.posts && data.key in endpoint.parts;
  receive(isStale ? endpoint.parts[data.key] : data);
}

// Returns the gestures that the server has not replied to, or false if there are none.
function unanswered() {
  return endpoint.busy && [endpoint.sending, ...endpoint.queue];
}

// Starts a stroke. Every gesture that is posted during it carries the same id.
function stroke(verb, target = null) {
  endpoint.strokes += 1;
  return { verb, target, stroke: `${performance.timeOrigin}-${endpoint.strokes}` };
}

function post(gesture) {
  if (endpoint.queue.at(-1)?.stroke === gesture.stroke) endpoint.queue.pop();
  endpoint.queue.push(gesture);
  if (!endpoint.busy) sendNext();
}

// Retries until the server replies. A 404 comes from a restarted server, and a reload will follow.
async function fetchWithRetry(gesture) {
  const request = { method: "POST", body: JSON.stringify(gesture) };
  for (;;) {
    const response = await fetch(endpoint.path, request).catch(() => null);
    const isUnreachable = !response || response.status === 404 || response.status > 500;
    document.documentElement.toggleAttribute("data-retrying", isUnreachable);
    // If the server rejects the gesture, a rerun resynchronises the page.
    if (!isUnreachable) return response.json().catch(() => ({ parts: {}, rerun: true }));
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
}

async function sendNext() {
  endpoint.busy = true;
  endpoint.sending = endpoint.queue.shift();
  const reply = await fetchWithRetry(endpoint.sending);
  endpoint.busy = false;
  endpoint.parts = reply.parts;
  endpoint.posts = reply.endpoint?.posts ?? endpoint.posts;
  endpoint.needsRerun ||= reply.rerun;
  if (endpoint.queue.length) sendNext(); // so that the next request overlaps with drawing
  for (const [key, { element, receive }] of endpoint.receivers) {
    if (!element.isConnected) endpoint.receivers.delete(key);
    else if (key in reply.parts) receive(reply.parts[key]);
  }
  if (endpoint.needsRerun && !endpoint.busy) {
    endpoint.needsRerun = false;
    const [anyReceiver] = endpoint.receivers.values();
    anyReceiver?.rerun();
  }
}

