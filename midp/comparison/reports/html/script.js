"use strict";
const byId = (id) => document.getElementById(id);
const { frames, pictures, marks, opening } = JSON.parse(byId("data").textContent);
const scrubber = byId("scrubber");
const plots = [...document.querySelectorAll("svg[data-axis]")].map((svg) => {
  const [low, high, start, end] = svg.dataset.axis.split(" ").map(Number);
  return { svg, low, start, perFrame: (end - start) / (high - low) };
});
const SNAP_PIXELS = 12;
let timer = null;

// `index` is a position in `frames`, not a frame number: the page may hold only a sample.
function show(index) {
  scrubber.value = index;
  const frame = frames[scrubber.valueAsNumber];
  byId("number").textContent = `frame ${frame.number}`;
  scrubber.setAttribute("aria-valuetext", `frame ${frame.number}`);
  byId("pixels").textContent =
    frame.pixels === 1 ? "1 pixel differs" : `${frame.pixels || "no"} pixels differ`;
  document.querySelectorAll(".screens img").forEach((image, column) => {
    image.src = `data:image/png;base64,${pictures[frame.pictures[column]]}`;
  });
  showValues(frame);
  for (const { svg, low, start, perFrame } of plots) {
    const x = start + (frame.number - low) * perFrame;
    svg.querySelector(".cursor").setAttribute("transform", `translate(${x} 0)`);
  }
}

function showValues(frame) {
  byId("values").replaceChildren();
  for (const { cells, outcome, raw = [] } of frame.values) {
    const row = byId("values").insertRow();
    row.classList.toggle("outcome", Boolean(outcome));
    for (const text of cells) row.insertCell().textContent = text;
    raw.forEach((integer, side) => {
      if (!integer) return;
      const small = row.cells[side + 1].appendChild(document.createElement("small"));
      small.textContent = `raw ${integer}`;
    });
  }
  byId("more").textContent = frame.more ? `and ${frame.more} more, which a .csv report has` : "";
}

// The frame that a click on a plot means: that of a label, of a mark nearby, or else its own.
function clickedFrame({ svg, low, start, perFrame }, event) {
  if (event.target.dataset.frame) return Number(event.target.dataset.frame);
  const toScreen = svg.getScreenCTM();
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toScreen.inverse());
  const lines = [...svg.querySelectorAll("[data-mark]")];
  const gaps = lines.map((line) => Math.abs(line.getBBox().x - x) * toScreen.a);
  const gap = Math.min(...gaps);
  if (gap <= SNAP_PIXELS) return Number(lines[gaps.indexOf(gap)].dataset.mark);
  return low + (x - start) / perFrame;
}

// The index of the kept frame whose number is closest.
function nearest(number) {
  const gaps = frames.map((frame) => Math.abs(frame.number - number));
  return gaps.indexOf(Math.min(...gaps));
}

function pause() {
  clearInterval(timer);
  timer = null;
  byId("play").textContent = "Play";
}

function play() {
  byId("play").textContent = "Pause";
  timer = setInterval(() => show((scrubber.valueAsNumber + 1) % frames.length), 150);
}

function step(by) {
  pause();
  show(scrubber.valueAsNumber + by);
}

function jump(number) {
  pause();
  show(nearest(number));
  byId("frames").scrollIntoView({ block: "nearest" });
}

if (frames.length) {
  byId("frames").hidden = false;
  scrubber.max = frames.length - 1;
  scrubber.oninput = () => step(0);
  byId("previous").onclick = () => step(-1);
  byId("next").onclick = () => step(1);
  byId("play").onclick = () => (timer ? pause() : play());
  document.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && event.target !== scrubber && !event.altKey && !event.metaKey) step(by);
  };
  for (const button of document.querySelectorAll("button[data-frame]")) {
    button.onclick = () => jump(Number(button.dataset.frame));
  }
  for (const plot of plots) plot.svg.onclick = (event) => jump(clickedFrame(plot, event));
  for (const { frame, label } of marks) {
    const tick = scrubber.parentNode.appendChild(document.createElement("b"));
    tick.title = label;
    tick.style.left = `calc(7px + (100% - 16px) * ${nearest(frame) / (frames.length - 1 || 1)})`;
    tick.onclick = () => jump(frame);
  }
  show(nearest(opening));
}
