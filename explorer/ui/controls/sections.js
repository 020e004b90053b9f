// Uses streamlit.js.
// Scrolls up a section that the user opens at the foot of the screen, where it would go unseen.

const TOO_LOW = 150; // pixels left under the picker
const ROOM = 350; // pixels that the section then gets
const SETTLING = 300; // milliseconds after the rerun, in which a table above may shrink to make room

export default function ({ parentElement }) {
  const picker = parentElement.closest("[class*=st-key-sections-]");
  const reveal = () => {
    const room = innerHeight - picker.getBoundingClientRect().bottom;
    if (picker.isConnected && room <= TOO_LOW) streamlit.main().scrollBy(0, ROOM - room);
  };
  picker.onclick = ({ target }) => {
    if (!target.closest("[aria-checked=false]")) return;
    const rerun = streamlit.onRunChange(() => {
      if (!streamlit.isIdle()) return;
      rerun.disconnect();
      setTimeout(reveal, SETTLING);
    });
  };
}
