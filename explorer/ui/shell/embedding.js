// Uses unsent.js.
// An embedded view keeps nothing, so after the server has restarted it begins again from its link.
export default function ({ data: { visit, language } }) {
  document.documentElement.lang = language;
  if (isAnotherVisit(visit)) location.replace(performance.getEntriesByType("navigation")[0].name);
}
