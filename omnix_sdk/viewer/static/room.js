// A scene to walk through, with a lamp to drag and balls to drop.
import * as THREE from "three";
import { GLTFLoader } from "./three/examples/jsm/loaders/GLTFLoader.js";

const BODY = 0.2; // metres that the camera keeps from a surface
const RADIUS = 0.08;
const GRAVITY = 9.81;
const BOUNCE = 0.6;
const FRICTION = 0.85;
const MAX_BALLS = 8;
const DOWN = new THREE.Vector3(0, -1, 0);
const BALL = new THREE.SphereGeometry(RADIUS, 24, 16);
const RUBBER = new THREE.MeshStandardMaterial({ color: 0xe8402a, roughness: 0.4 });

export class Room {
  scene = new THREE.Scene();
  balls = [];
  lamp = new THREE.Mesh(BALL, new THREE.MeshBasicMaterial({ color: 0xffe680 }));
  #light = new THREE.PointLight(0xffffff, 1, 0, 1);
  #model = new THREE.Group();
  #solids = [];

  constructor() {
    this.lamp.add(this.#light);
    this.scene.add(this.lamp, new THREE.AmbientLight(0xffffff, 1.2));
  }

  async load(url) {
    const { scene: model } = await new GLTFLoader().loadAsync(url);
    // Our lamp replaces the file's, but a sun stays.
    const own = model.getObjectByName("light");
    own.visible = Boolean(own.isDirectionalLight);
    this.#light.intensity = 3.5;
    for (const { geometry, material } of this.#model.children.filter((part) => part.isMesh)) {
      const textures = Object.values(material).filter((value) => value?.isTexture);
      for (const used of [geometry, material, ...textures]) used.dispose();
    }
    this.scene.remove(this.#model).add(model);
    this.#model = model;
    this.#solids = model.children.filter((part) => part.name.endsWith("surface"));
  }

  markGuesses(on) {
    for (const part of this.#solids.filter((solid) => solid.userData.guessed)) {
      part.material.color.set(on ? 0xff60ff : 0xffffff);
    }
  }

  // As much of `stride` as leaves `margin` to whatever is in its way.
  clear(from, stride, margin = BODY) {
    const hit = this.#cast(from, stride, stride.length() + margin);
    return hit ? stride.clone().setLength(Math.max(0, hit.distance - margin)) : stride;
  }

  // If `ray` points at the lamp, a function that makes it follow later rays.
  grabLamp(ray) {
    const reach = ray.origin.distanceTo(this.lamp.position);
    if (ray.distanceToPoint(this.lamp.position) > RADIUS + 0.03 * reach) return null;
    return ({ origin, direction }) => {
      const offset = this.clear(origin, direction.clone().setLength(reach));
      this.lamp.position.addVectors(origin, offset);
    };
  }

  drop(position) {
    if (this.balls.length === MAX_BALLS) this.scene.remove(this.balls.shift());
    const ball = new THREE.Mesh(BALL, RUBBER);
    ball.position.copy(position);
    ball.userData.velocity = new THREE.Vector3();
    this.balls.push(ball);
    this.scene.add(ball);
  }

  // Returns whether anything moved.
  advance(seconds) {
    const moving = this.balls.filter((ball) => ball.userData.velocity);
    for (const ball of moving) this.#fall(ball, seconds);
    return moving.length > 0;
  }

  #fall({ position, userData }, seconds) {
    const velocity = userData.velocity.addScaledVector(DOWN, GRAVITY * seconds);
    const hit = this.#cast(position, velocity, velocity.length() * seconds + RADIUS);
    if (hit) position.copy(hit.point).addScaledVector(hit.face.normal, RADIUS);
    else position.addScaledVector(velocity, seconds);
    // The floor goes on where nobody saw it.
    const normal = hit?.face.normal ?? (position.y <= RADIUS ? DOWN.clone().negate() : null);
    if (!normal) return;
    position.y = Math.max(position.y, RADIUS);
    const closing = velocity.dot(normal);
    velocity.projectOnPlane(normal).multiplyScalar(FRICTION);
    velocity.addScaledVector(normal, -BOUNCE * closing);
    if (velocity.length() < GRAVITY * seconds + 0.1 && normal.y > 0.9) userData.velocity = null;
  }

  #cast(from, towards, reach) {
    const caster = new THREE.Raycaster(from, towards.clone().normalize(), 0, reach);
    return caster.intersectObjects(this.#solids, false)[0];
  }
}
