"use strict";
const byId = (id) => document.getElementById(id);
const { frames, pictures, firsts } = JSON.parse(byId("data").textContent);
const scrubber = byId("scrubber");
const plots = [...document.querySelectorAll("svg[data-axis]")].map((svg) => {
  const [low, high, start, end] = svg.dataset.axis.split(" ").map(Number);
  return { svg, low, start, perFrame: (end - start) / (high - low) };
});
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
  byId("values").replaceChildren();
  for (const texts of frame.values) {
    const row = byId("values").insertRow();
    for (const text of texts) Object.assign(row.insertCell(), { textContent: text, title: text });
  }
  for (const { svg, low, start, perFrame } of plots) {
    const x = start + (frame.number - low) * perFrame;
    svg.querySelector(".cursor").setAttribute("transform", `translate(${x} 0)`);
  }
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
  for (const button of document.querySelectorAll("[data-frame]")) {
    button.onclick = () => jump(Number(button.dataset.frame));
  }
  for (const { svg, low, start, perFrame } of plots) {
    svg.onclick = (event) => {
      const point = new DOMPoint(event.clientX, event.clientY);
      jump(low + (point.matrixTransform(svg.getScreenCTM().inverse()).x - start) / perFrame);
    };
  }
  for (const [kind, number] of Object.entries(firsts)) {
    const mark = scrubber.parentNode.appendChild(document.createElement("b"));
    mark.title = `first differing ${kind}`;
    mark.style.left = `calc(7px + (100% - 16px) * ${nearest(number) / (frames.length - 1 || 1)})`;
  }
  show(nearest(firsts.outcome ?? firsts.collision ?? firsts.pixel ?? firsts.value ?? 0));
}
