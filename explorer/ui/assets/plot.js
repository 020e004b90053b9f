// Draws a Plotly figure in place, in the colours of the current theme.
function plotly(address) {
  return (window.plotlyLoading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address });
    script.onload = () => resolve(window.Plotly);
    script.onerror = reject;
    document.head.append(script);
  }));
}

export default function ({ data, parentElement }) {
  const root =
    parentElement.querySelector(".plot") ?? parentElement.appendChild(document.createElement("div"));
  root.className = "plot";
  root.role = "img";
  root.ariaLabel = data.alt;
  plotly(data.library).then((Plotly) => {
    const color = getComputedStyle(root).color;
    const figure = JSON.parse(JSON.stringify(data.figure).replaceAll("currentColor", color));
    const clear = { paper_bgcolor: "transparent", plot_bgcolor: "transparent", font: { color } };
    Plotly.react(root, figure.data, { ...clear, ...figure.layout }, { displayModeBar: false });
  });
}
