// Uses streamlit.js.
// Makes the browser's Back and Forward go from step to step in the tour or a course.
//
// Streamlit pushes one or two history entries for a page switch, and none for a step on the same
// page. So in a course its pushes become replacements, and we push one entry for each step.

class Trail {
  place = null; // a course, a step and a route
  awaited = null; // the Back or Forward move that the server has not yet confirmed
  travels = 0; // how many such moves there have been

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
    // Resend an unconfirmed move: Streamlit switches page by itself, and drops the old page's
    // events.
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
