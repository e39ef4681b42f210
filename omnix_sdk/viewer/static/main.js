// Ties the buttons, the two views and the server's jobs together.
import * as THREE from "three";
import { Controls } from "./controls.js";
import { Room } from "./room.js";
import { Sphere } from "./sphere.js";

const HINTS = {
  panorama: "Drag to look, scroll to zoom",
  scene: "Drag to look or to move the lamp; W A S D to walk, Q and E for down and up",
};
const element = (id) => document.getElementById(id);
const renderer = new THREE.WebGLRenderer({ canvas: element("view"), antialias: true });
const sphere = new Sphere();
export const camera = new THREE.PerspectiveCamera(75, 1, 0.03, 2000);
export const room = new Room();

let state = null;
let mode = "panorama";
let stale = true;
const redraw = () => (stale = true);
const grab = (ray) => mode === "scene" && room.grabLamp(ray);
const controls = new Controls(camera, element("view"), grab, redraw);

function say(text, isError = false) {
  element("status").textContent = text;
  element("status").className = isError ? "error" : "";
}

async function request(path, body) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(path, body && { method: "POST", headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

function setMode(next) {
  mode = document.body.dataset.mode = next;
  element("maps").hidden = mode !== "panorama";
  element("tools").hidden = mode !== "scene";
  element("hint").textContent = HINTS[mode];
  for (const name in HINTS) element(`show-${name}`).ariaPressed = name === mode;
  redraw();
}

async function showMap(name) {
  await sphere.show(`maps/${name}?${state.revision}`);
  for (const button of element("maps").children) button.ariaPressed = button.textContent === name;
  redraw();
}

// A point in front of the camera, short of whatever is there.
function ahead(up, metres) {
  const stride = new THREE.Vector3(0, up, -metres).applyQuaternion(camera.quaternion);
  return room.clear(camera.position, stride).add(camera.position);
}

async function show(next) {
  const isFirstScene = next.origin && !state?.origin;
  state = next;
  document.title = element("name").textContent = state.name;
  element("download").download = `${state.name}.glb`;
  const buttons = state.maps.map((name) =>
    Object.assign(document.createElement("button"), { textContent: name, onclick: () => showMap(name) }),
  );
  element("maps").replaceChildren(...buttons);
  await showMap("rgb");
  if (state.origin) await room.load(`scene.glb?${state.revision}`);
  if (isFirstScene) {
    camera.position.fromArray(state.origin);
    room.lamp.position.copy(ahead(0.3, 1.2));
  }
  room.markGuesses(element("guesses").ariaPressed === "true");
  setMode(state.origin ? "scene" : "panorama");
}

// Wait for the server's job, if there is one, and show what it made.
async function follow() {
  const setBusy = (busy) => {
    element("progress").hidden = !busy;
    element("fill").disabled = element("show-scene").disabled = busy;
  };
  try {
    let next;
    while ((next = await request("state")).job.running) {
      setBusy(true);
      if (next.job.task) element("progress").value = next.job.share;
      else element("progress").removeAttribute("value");
      say(next.job.task ?? "Starting");
      await new Promise((resume) => setTimeout(resume, 150));
    }
    if (next.revision !== state?.revision) await show(next);
    say(next.job.error ?? next.summary, Boolean(next.job.error));
    document.body.dataset.revision = next.revision;
  } finally {
    setBusy(false);
  }
}

const run = (action, body) => request(action, body).then(follow);
addEventListener("unhandledrejection", ({ reason }) => say(reason.message ?? "A file did not load.", true));
addEventListener("resize", redraw);
element("show-panorama").onclick = () => setMode("panorama");
element("show-scene").onclick = () => (state.origin ? setMode("scene") : run("reconstruct", {}));
element("fill").onclick = () => run("explore", { position: camera.position.toArray() });
element("drop").onclick = () => room.drop(ahead(0, 2.2));
element("guesses").onclick = ({ target }) => {
  target.ariaPressed = target.ariaPressed !== "true";
  room.markGuesses(target.ariaPressed === "true");
  redraw();
};

let before = 0;
renderer.setAnimationLoop((now) => {
  const seconds = Math.min((now - before) / 1000, 0.05);
  before = now;
  if (mode === "scene") {
    const stride = controls.stride(seconds);
    if (stride.length()) camera.position.add(room.clear(camera.position, stride));
    if (room.advance(seconds) || stride.length()) redraw();
  }
  if (!stale) return;
  stale = false;
  const size = renderer.getSize(new THREE.Vector2());
  if (size.x !== innerWidth || size.y !== innerHeight) {
    renderer.setDrawingBufferSize(innerWidth, innerHeight, devicePixelRatio);
  }
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
  renderer.render(mode === "scene" ? room.scene : sphere.scene, camera);
});
follow();
