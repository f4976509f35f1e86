import { Color, Matrix3, ShaderMaterial, Vector2, Vector3 } from "three";
import { HALF } from "./rubik_space.ts";

// One copy is one side of one cubie. The shaders place it, turn it with its layer and draw its
// sticker, so a frame of a turn uploads nothing but a matrix.

const VERTEX = `
  attribute vec4 place;
  attribute float paint;
  uniform float size, fill;
  uniform mat3 sides[6], turn;
  uniform vec3 colours[7], turnAxis;
  uniform vec2 turnLayers;
  varying vec2 vAcross;
  varying vec3 vColour, vNormal, vEye;

  void main() {
    float layer = dot(place.xyz, turnAxis);
    mat3 spin = layer >= turnLayers.x && layer <= turnLayers.y ? turn : mat3(1.0);
    mat3 side = sides[int(place.w)];
    vec3 cubies = place.xyz - 0.5 * (size - 1.0) + fill * (side * position);
    vec4 seen = modelViewMatrix * vec4(spin * cubies * float(${2 * HALF}) / size, 1.0);
    vAcross = position.xy;
    vColour = colours[int(paint)];
    // A slightly domed sticker catches the light.
    vNormal = normalMatrix * spin * side * (normal + vec3(0.3 * position.xy, 0.0));
    vEye = -seen.xyz;
    gl_Position = projectionMatrix * seen;
  }`;

const FRAGMENT = `
  uniform vec3 body;
  varying vec2 vAcross;
  varying vec3 vColour, vNormal, vEye;

  const float STICKER_HALF = 0.435, CORNER = 0.11;
  // It rides on the camera, so no face is ever too dark to tell its colour.
  const vec3 LAMP = normalize(vec3(-0.35, 0.72, 0.6));

  void main() {
    float outside = length(max(abs(vAcross) - STICKER_HALF + CORNER, 0.0)) - CORNER;
    float pixel = max(fwidth(vAcross.x), fwidth(vAcross.y));
    float sticker = clamp(0.5 - outside / pixel, 0.0, 1.0);
    vec3 facing = normalize(vNormal);
    float light = 0.66 + 0.42 * dot(facing, LAMP);
    float gloss = pow(max(dot(facing, normalize(LAMP + normalize(vEye))), 0.0), 28.0);
    gl_FragColor = vec4(mix(body, vColour, sticker) * light + 0.09 * gloss, 1.0);
    #include <colorspace_fragment>
  }`;

/** `sides` turn a side that faces +z to each face of the cube. */
export function plastic(sides: Matrix3[]) {
  const uniforms = {
    size: { value: 1 },
    /** How much of its cell a cubie takes. */
    fill: { value: 1 },
    sides: { value: sides },
    /** The six colours, and that of a side with no sticker. */
    colours: { value: Array.from({ length: 7 }, () => new Color()) },
    body: { value: new Color() },
    turn: { value: new Matrix3() },
    turnAxis: { value: new Vector3() },
    turnLayers: { value: new Vector2() },
  };
  const material = new ShaderMaterial({ uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT });
  return { material, uniforms };
}

/** A soft shadow, on a square two units wide. */
export function shade(): ShaderMaterial {
  return new ShaderMaterial({
    transparent: true,
    depthWrite: false,
    vertexShader: `
      varying vec2 vAcross;
      void main() {
        vAcross = position.xy;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: `
      varying vec2 vAcross;
      void main() {
        float away = length(max(abs(vAcross) - 0.25, 0.0)) / 0.75;
        gl_FragColor = vec4(0.0, 0.0, 0.0, 0.42 * pow(1.0 - smoothstep(0.0, 1.0, away), 2.0));
      }`,
  });
}
