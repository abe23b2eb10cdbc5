// The slider under the chart of pass rates.

function setUpThresholds({ steps, rates }) {
  const slider = byId("threshold-slider");
  const rows = [...byId("threshold-rates").tBodies[0].rows];
  const lines = [...byId("threshold-lines").children].reverse();
  function update() {
    const threshold = steps[slider.value];
    byId("threshold-value").textContent = slider.ariaValueText = threshold;
    for (const end of ["x1", "x2"]) byId("threshold-line").setAttribute(end, `${100 * threshold}%`);
    rows.forEach((row, run) => (row.cells[1].textContent = rates[run][slider.value]));
  }
  slider.addEventListener("input", update);
  update();
  const singlesOut = { pointerenter: true, focusin: true, pointerleave: false, focusout: false };
  rows.forEach((row, run) => {
    for (const [event, isOn] of Object.entries(singlesOut)) {
      row.addEventListener(event, () => lines[run].classList.toggle("chosen", isOn));
    }
  });
}

if (data.thresholds) setUpThresholds(data.thresholds);
