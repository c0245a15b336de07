// Starts Plotly, and WebGL if the page will need it, while Python builds the first scene.

import { loadPlotly, Plot } from "./plot.js";
import { hasWebGL } from "./space.js";

// Either would hold up Streamlit's request for that scene.
while (!document.querySelector(".stApp[data-test-connection-state=CONNECTED]")) {
  await new Promise((resume) => setTimeout(resume, 5));
}
await loadPlotly();

// A phone shows one panel at a time, and may never turn to the one in 3D.
const wanted = document.querySelector("script[data-in-3d=true]") && innerWidth >= 600;
if (wanted && !document.querySelector(".panel") && hasWebGL()) {
  const corners = { x: [0, 1, 0], y: [0, 0, 1], z: [0, 1, 1], i: [0], j: [1], k: [2] };
  const axis = { title: { text: "" }, tickvals: [0], ticktext: [""] };
  Plot.rehearse({
    data: [{ type: "mesh3d", ...corners, intensity: [0, 1, 1], showscale: false }],
    layout: { width: 200, height: 200, scene: { xaxis: axis, yaxis: axis, zaxis: axis } },
  });
}
