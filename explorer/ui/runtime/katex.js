// Defines <tex-formula>, whose text is TeX. KaTeX is fetched from this app when the first is shown.

// Without `trust`, KaTeX makes no link, fetches no picture and sets no attribute.
const KATEX_OPTIONS = { trust: false, throwOnError: false, strict: "ignore", maxSize: 10 };

export default function ({ data }) {
  if (customElements.get("tex-formula")) return;
  const streamlitScript = document.querySelector("script[type=module][src*='static/js/']");
  const address = new URL(data.module, streamlitScript.src).href;

  class Formula extends HTMLElement {
    async connectedCallback() {
      const { default: katex } = await import(address);
      if (this.querySelector(".katex, .katex-error")) return; // it was moved, or is a copy
      const displayMode = this.hasAttribute("displayed");
      katex.render(this.textContent, this, { ...KATEX_OPTIONS, displayMode });
      // Streamlit's style sheet is for an older KaTeX, whose classes have no prefix.
      for (const part of this.querySelectorAll(".katex-html [class*=katex-]")) {
        part.classList.add(...[...part.classList].map((name) => name.replace("katex-", "")));
      }
    }
  }
  customElements.define("tex-formula", Formula);
}
