// Hands the browser a file, once.
export default function ({ data }) {
  if (window.bayesDownloaded === data.id) return;
  window.bayesDownloaded = data.id;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data.text]));
  link.download = data.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
