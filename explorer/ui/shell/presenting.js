// A list or the plane would keep the focus after a click, and take the presenter's keys for its own.
export default function () {
  const release = ({ target }) => {
    if (!target.closest("[role=option], .plane")) return;
    setTimeout(() => document.activeElement.blur(), 100);
  };
  document.addEventListener("pointerup", release, true);
  return () => document.removeEventListener("pointerup", release, true);
}
