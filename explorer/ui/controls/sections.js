// Uses streamlit.js.
// Scrolls up a section that the user opens at the foot of the screen, where it would go unseen.

const TOO_LOW = 150; // pixels left under the picker
const ROOM = 350; // pixels that the section then gets
const SETTLING = 3000; // milliseconds during which the section may still arrive

export default function ({ parentElement }) {
  const picker = parentElement.closest("[class*=st-key-sections-]");
  const room = () => innerHeight - picker.getBoundingClientRect().bottom;
  picker.onclick = ({ target }) => {
    if (!target.closest("[aria-checked=false]") || room() > TOO_LOW) return;
    const reveal = () => streamlit.main().scrollBy(0, Math.max(0, ROOM - room()));
    const growth = new ResizeObserver(reveal);
    growth.observe(streamlit.mainContent());
    const stop = () => growth.disconnect();
    setTimeout(stop, SETTLING);
    for (const type of ["pointerdown", "wheel"]) addEventListener(type, stop, { once: true });
  };
}
