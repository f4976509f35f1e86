import { InstancedMesh, Light, LineSegments, Mesh, type Object3D } from "three";

/** Takes an object out of its scene, and frees what it and its children hold on the GPU. */
export function discard(root: Object3D): void {
  root.removeFromParent();
  root.traverse((object) => {
    if (object instanceof InstancedMesh || object instanceof Light) object.dispose();
    if (object instanceof Mesh || object instanceof LineSegments) {
      object.geometry.dispose();
      object.material.dispose();
    }
  });
}
