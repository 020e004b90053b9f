// Hands the browser a file, once.
export default function ({ data }) {
  if (window.bayesDownloaded === data.id) return;
  window.bayesDownloaded = data.id;
  const href = URL.createObjectURL(new Blob([data.text]));
  Object.assign(document.createElement("a"), { href, download: data.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
