// Uses streamlit.js.
// In the tour or a course, the browser's Back and Forward go from step to step.
//
// Streamlit adds an entry or two for each change of page, and none for a step on the same page.
// So in a course its entries are not added, and each place gets one of ours.

class Trail {
  place = null; // a course, a step and a route
  awaited = null; // the travel that the server has yet to follow
  travels = 0;

  constructor(travel) {
    this.travel = travel;
    this.push = history.pushState.bind(history);
    history.pushState = (state, title, address) => {
      if (this.place || this.awaited) history.replaceState(history.state, title, address);
      else this.push(state, title, address);
    };
    addEventListener("popstate", ({ state }) => {
      if (!state?.place && !this.place && !this.awaited) return;
      const route = location.pathname.split("/").pop();
      this.awaited = { ...state?.place, route, number: ++this.travels };
      travel(this.awaited);
    });
  }

  follow({ place, travels }, address) {
    // Streamlit goes to the entry's page by itself, and drops what was sent from the last one.
    if (travels < this.awaited?.number) return this.travel(this.awaited);
    const hasMoved = JSON.stringify(place) !== JSON.stringify(this.place);
    if (this.awaited || !this.address) {
      history.replaceState({ place }, "", address);
    } else if (hasMoved) {
      history.replaceState({ place: this.place }, "", this.address);
      this.push({ place }, "", address);
    }
    if (hasMoved) streamlit.main().scrollTo(0, 0);
    Object.assign(this, { place, address, awaited: null });
  }
}
