// Every part has said what it is drawn from, so the page can now follow its address.

addEventListener("popstate", (event) => {
  // The theme is the reader's choice, and no step to go back over.
  const { place, view } = parseAddress(location.hash);
  const theme = document.documentElement.dataset.theme ?? "";
  if (event.state && theme !== (view.get("theme") ?? "")) {
    history.replaceState(event.state, "", spelled({ place, view: edited(view, { theme }) }));
  }
  arrive();
});
arrive();
