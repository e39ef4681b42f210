// A panorama, shown as the background of an empty scene.
import * as THREE from "three";

export class Sphere {
  scene = new THREE.Scene();
  #wanted = null;

  async show(url) {
    this.#wanted = url;
    const texture = await new THREE.TextureLoader().loadAsync(url);
    if (this.#wanted !== url) return;
    texture.mapping = THREE.EquirectangularReflectionMapping;
    texture.colorSpace = THREE.SRGBColorSpace;
    this.scene.background?.dispose();
    this.scene.background = texture;
    // three.js puts a panorama's centre along +X, and we along -Z.
    this.scene.backgroundRotation.y = Math.PI / 2;
  }
}
