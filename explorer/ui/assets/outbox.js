// Gestures go to the server one at a time, each after the answer to the last. Of a stroke that is
// still waiting, only the newest position is kept. Shared by plane and sliders.
const outbox = (window.bayesGestures ??= { waiting: [], count: 0, strokes: 0, sent: null });

function post(sender, gesture) {
  const last = outbox.waiting.at(-1);
  if (last?.gesture.stroke === gesture.stroke) last.gesture = gesture;
  else outbox.waiting.push({ sender, gesture });
  flush();
}

function flush() {
  if (outbox.sent || !outbox.waiting.length) return;
  const { sender, gesture } = outbox.waiting.shift();
  const giveUp = setTimeout(() => ((outbox.sent = null), flush()), 3000);
  outbox.sent = { number: ++outbox.count, giveUp };
  sender.report({ ...gesture, number: outbox.count });
}

function confirm(done) {
  outbox.count = Math.max(outbox.count, done);
  if (!outbox.sent || done < outbox.sent.number) return;
  clearTimeout(outbox.sent.giveUp);
  outbox.sent = null;
  flush();
}

function stroke(verb, target = null) {
  return { verb, target, stroke: `${performance.timeOrigin}-${++outbox.strokes}` };
}

