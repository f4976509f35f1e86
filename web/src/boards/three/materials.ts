import {
  BackSide,
  DoubleSide,
  type Material,
  MeshBasicMaterial,
  type MeshBasicMaterialParameters,
  MeshPhongMaterial,
  type MeshPhongMaterialParameters,
} from "three";

/** The attribute of a batch that holds each copy's opacity, which three.js has no place for. */
export const OPACITY = "copyOpacity";

/** An outline's width as an angle, in radians, so that it does not swell as the camera nears. */
const OUTLINE_RAD = 0.00095;

function withCopyOpacity<Kind extends Material>(material: Kind): Kind {
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = `attribute float ${OPACITY};\nvarying float vOpacity;\n${shader.vertexShader.replace(
      "#include <color_vertex>",
      `$&\nvOpacity = ${OPACITY};`,
    )}`;
    shader.fragmentShader = `varying float vOpacity;\n${shader.fragmentShader.replace(
      "#include <color_fragment>",
      "$&\ndiffuseColor.a *= vOpacity;",
    )}`;
  };
  return material;
}

export function lit(look: MeshPhongMaterialParameters = {}): MeshPhongMaterial {
  return new MeshPhongMaterial({ shininess: 55, specular: 0x555555, ...look });
}

/** Lit, and as transparent as each copy asks. */
export function ghostly(look: MeshPhongMaterialParameters = {}): Material {
  return withCopyOpacity(lit({ transparent: true, depthWrite: false, ...look }));
}

/** Unlit, and as transparent as each copy asks. */
export function tint(look: MeshBasicMaterialParameters = {}): Material {
  const common = { transparent: true, depthWrite: false, fog: false };
  // Without forceSinglePass, a transparent thing with two sides costs two calls.
  const sides = { side: DoubleSide, forceSinglePass: true };
  return withCopyOpacity(new MeshBasicMaterial({ ...common, ...sides, ...look }));
}

/** Draws the far side of a slightly swollen shape, which shows as a line around it. */
export function outline(): Material {
  const material = new MeshBasicMaterial({ side: BackSide });
  material.onBeforeCompile = (shader) => {
    shader.vertexShader = shader.vertexShader.replace(
      "#include <project_vertex>",
      `$&
      mat3 copy = mat3(instanceMatrix);
      vec3 stretch = vec3(dot(copy[0], copy[0]), dot(copy[1], copy[1]), dot(copy[2], copy[2]));
      vec3 outward = normalize(normalMatrix * copy * (normal / stretch));
      mvPosition.xyz -= outward * mvPosition.z * ${OUTLINE_RAD};
      gl_Position = projectionMatrix * mvPosition;`,
    );
  };
  return material;
}
