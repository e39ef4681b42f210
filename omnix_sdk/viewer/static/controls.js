// Dragging looks around, the wheel zooms, and keys walk.
import { MathUtils, Raycaster, Vector2, Vector3 } from "three";

const SPEED = 1.5; // metres a second
const UP = new Vector3(0, 1, 0);
const KEYS = {
  KeyW: [0, 0, -1],
  KeyS: [0, 0, 1],
  KeyA: [-1, 0, 0],
  KeyD: [1, 0, 0],
  KeyE: [0, 1, 0],
  KeyQ: [0, -1, 0],
  ArrowUp: [0, 0, -1],
  ArrowDown: [0, 0, 1],
  ArrowLeft: [-1, 0, 0],
  ArrowRight: [1, 0, 0],
};

export class Controls {
  #held = new Set();

  // `grab` gets the pointer's ray, and may return a function that takes over the drag.
  constructor(camera, canvas, grab, changed) {
    this.camera = camera;
    camera.rotation.order = "YXZ";
    const rayOf = ({ clientX, clientY }) => {
      const caster = new Raycaster();
      const x = (2 * clientX) / canvas.clientWidth - 1;
      caster.setFromCamera(new Vector2(x, 1 - (2 * clientY) / canvas.clientHeight), camera);
      return caster.ray;
    };
    canvas.onpointerdown = (start) => {
      const drag = grab(rayOf(start));
      const { x: pitch, y: yaw } = camera.rotation;
      canvas.setPointerCapture(start.pointerId);
      canvas.onpointermove = (event) => {
        const perPixel = MathUtils.degToRad(camera.fov) / canvas.clientHeight;
        if (drag) {
          drag(rayOf(event));
        } else {
          const tilt = pitch + (event.clientY - start.clientY) * perPixel;
          camera.rotation.x = MathUtils.clamp(tilt, -Math.PI / 2, Math.PI / 2);
          camera.rotation.y = yaw + (event.clientX - start.clientX) * perPixel;
        }
        changed();
      };
    };
    canvas.onlostpointercapture = () => (canvas.onpointermove = null);
    canvas.onwheel = (event) => {
      event.preventDefault();
      camera.fov = MathUtils.clamp(camera.fov + event.deltaY / 30, 20, 110);
      changed();
    };
    addEventListener("keydown", (event) => {
      if (event.code in KEYS && !event.ctrlKey && !event.metaKey) this.#held.add(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
  }

  // Where the held keys would take the camera in that time, relative to where it is.
  stride(seconds) {
    const stride = new Vector3();
    for (const code of this.#held) stride.add(new Vector3(...KEYS[code]));
    return stride.setLength(SPEED * seconds).applyAxisAngle(UP, this.camera.rotation.y);
  }
}
