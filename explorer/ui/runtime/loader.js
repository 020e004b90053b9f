// Stands in for every component's script. assets.py fills in the two paths.
export default async function (component) {
  window.bayesStyles ??= new Promise((resolve) => {
    const link = document.createElement("link");
    Object.assign(link, { rel: "stylesheet", href: "STYLES_PATH" });
    link.onload = link.onerror = resolve;
    // After Streamlit's own styles, and before those of presenting, so that ties go to the later.
    document.body.prepend(link);
  });
  const script = await import(new URL("SCRIPT_PATH", document.baseURI));
  // A script may measure what it draws.
  await window.bayesStyles;
  return script.default(component);
}
