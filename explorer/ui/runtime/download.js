// Starts the download of a file from download_stream.py, once for each path.
export default function ({ data }) {
  if (window.bayesDownloaded === data.path) return;
  window.bayesDownloaded = data.path;
  const link = document.createElement("a");
  link.href = data.path;
  link.download = data.name;
  link.click();
}
