// The slider under the chart of pass rates.

function setUpThresholds({ steps, start, rates }) {
  const slider = byId("threshold-slider");
  const rows = [...byId("threshold-rates").tBodies[0].rows];
  const lines = [...byId("threshold-lines").children].reverse();
  slider.addEventListener("input", () => change(slider, { threshold: String(steps[slider.value]) }));
  drawnFrom(["threshold"], (view) => {
    const asked = steps.indexOf(parseFloat(view.get("threshold")));
    const step = (slider.value = asked < 0 ? start : asked);
    byId("threshold-value").textContent = slider.ariaValueText = steps[step];
    for (const end of ["x1", "x2"]) byId("threshold-line").setAttribute(end, `${100 * steps[step]}%`);
    rows.forEach((row, run) => (row.cells[1].textContent = rates[run][step]));
  });
  const singlesOut = { pointerenter: true, focusin: true, pointerleave: false, focusout: false };
  rows.forEach((row, run) => {
    for (const [event, isOn] of Object.entries(singlesOut)) {
      row.addEventListener(event, () => lines[run].classList.toggle("chosen", isOn));
    }
  });
}

if (data.thresholds) setUpThresholds(data.thresholds);
