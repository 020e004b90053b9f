// In the tour or a course, the browser's Back and Forward go from step to step.
//
// Streamlit adds an entry or two for each change of page, and none for a step on the same page.
// So in a course its entries are not added, and each place gets one of ours.

class Trail {
  place = null; // a course, a step and a route
  awaited = 0; // the number of a travel that the server has yet to follow
  travels = 0;

  constructor(travel) {
    this.push = history.pushState.bind(history);
    history.pushState = (state, title, address) => {
      if (this.place || this.awaited) history.replaceState(history.state, title, address);
      else this.push(state, title, address);
    };
    const arrive = (event) => {
      const place = event.state?.place;
      if (!place && !this.place) return;
      event.stopImmediatePropagation(); // or Streamlit would show that page under this step's text
      this.awaited = ++this.travels;
      travel({ ...place, route: location.pathname.split("/").pop(), number: this.awaited });
    };
    addEventListener("popstate", arrive, true);
  }

  follow({ place, travels }, address) {
    const hasMoved = JSON.stringify(place) !== JSON.stringify(this.place);
    if (this.awaited || !this.address) {
      if (hasMoved || travels >= this.awaited) history.replaceState({ place }, "", address);
    } else if (hasMoved) {
      history.replaceState({ place: this.place }, "", this.address);
      this.push({ place }, "", address);
    }
    if (travels >= this.awaited) this.awaited = 0;
    if (hasMoved) document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
    Object.assign(this, { place, address });
  }
}
