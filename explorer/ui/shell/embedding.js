// Uses unsent.js.
// An embedded view has no autosave, so after a server restart it reloads its original link.
export default function ({ data: { visit, language } }) {
  document.documentElement.lang = language;
  if (isAnotherVisit(visit)) location.replace(performance.getEntriesByType("navigation")[0].name);
}
