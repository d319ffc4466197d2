// The view in perspective, with WebGL.

import { Camera } from "./camera.js";
import { cellAt, floor, sideOf } from "./cells.js";
import { pieceMesh, slabMesh } from "./meshes.js";
import { shapeOf } from "./shapes.js";
import { Plan, RIM, paintNotes, paintSurface, penOf } from "./surface.js";

/** @typedef {import("./surface.js").Scene} Scene */

const PIXELS_A_CELL = 100;
/** Pieces are shown a little larger than life, to be easy to tell and to hit. */
const PIECE_SCALE = 1.2;
const COLOURS = { white: [0.96, 0.89, 0.75], black: [0.2, 0.19, 0.22], frame: [0.27, 0.17, 0.11] };

const VERTEX_SHADER = `
  attribute vec3 place, normal;
  uniform vec3 origin, eye;
  uniform mat3 axes;
  uniform vec2 lens, turn;
  varying vec3 local, facing, towardsEye;
  void main() {
    mat3 spin = mat3(turn.x, turn.y, 0, -turn.y, turn.x, 0, 0, 0, length(turn));
    local = place;
    towardsEye = eye - origin - spin * place;
    facing = spin * normal;
    vec3 seen = -towardsEye * axes;
    gl_Position = vec4(seen.xy * lens, 1.5 * seen.z - 15.0, seen.z);
  }`;

const FRAGMENT_SHADER = `
  precision mediump float;
  uniform vec3 colour, lamp;
  uniform vec2 extent;
  uniform bool isTable;
  uniform sampler2D surface;
  varying vec3 local, facing, towardsEye;
  void main() {
    vec3 n = normalize(facing), view = normalize(towardsEye);
    vec4 top = texture2D(surface, 0.5 + local.xy / extent);
    float gloss = max(dot(n, normalize(lamp + view)), 0.0);
    float rim = pow(1.0 - max(dot(n, view), 0.0), 3.0);
    vec3 lit = colour * (0.42 + 0.1 * n.z + 0.55 * max(dot(n, lamp), 0.0));
    lit += 0.42 * pow(gloss, 48.0) + 0.09 * pow(gloss, 5.0) + (isTable ? 0.0 : 0.13) * rim;
    gl_FragColor = vec4(isTable && n.z > 0.5 ? mix(colour, top.rgb, top.a) : lit, 1.0);
  }`;

export class SolidView {
  camera = new Camera();
  plan = new Plan(1, 1, false, 1);
  surface = document.createElement("canvas");
  /** @type {Map<object, {vertices: WebGLBuffer, indices: WebGLBuffer, count: number}>} */
  buffers = new Map();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {WebGLRenderingContext} gl
   */
  constructor(canvas, gl) {
    this.canvas = canvas;
    this.gl = gl;
    this.program = gl.createProgram();
    for (const [kind, source] of /** @type {const} */ ([
      [gl.VERTEX_SHADER, VERTEX_SHADER],
      [gl.FRAGMENT_SHADER, FRAGMENT_SHADER],
    ])) {
      const shader = /** @type {WebGLShader} */ (gl.createShader(kind));
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(this.program, shader);
    }
    ["place", "normal"].forEach((name, index) => {
      gl.bindAttribLocation(this.program, index, name);
      gl.enableVertexAttribArray(index);
    });
    gl.linkProgram(this.program);
    gl.useProgram(this.program);
    gl.enable(gl.DEPTH_TEST);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    for (const axis of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(gl.TEXTURE_2D, axis, gl.CLAMP_TO_EDGE);
  }

  /** @param {boolean} flipped */
  fit(flipped) {
    if (flipped !== this.plan.sign < 0) this.camera.yaw = flipped ? Math.PI : 0;
    this.surface.width = (floor.width + 2 * RIM) * PIXELS_A_CELL;
    this.surface.height = (floor.length + 2 * RIM) * PIXELS_A_CELL;
    this.plan = new Plan(this.surface.width, this.surface.height, flipped, 1);
    Object.assign(this.camera, { width: this.canvas.width, height: this.canvas.height });
  }

  /**
   * @param {import("./cells.js").Cell} cell
   * @returns {[number, number, number, number]}
   */
  locate({ x, y }) {
    const [left, top, scale] = this.camera.project([x, y, 0]);
    return [left, top, scale, scale * Math.sin(this.camera.pitch)];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {[number, number]}
   */
  ground(x, y) {
    const [across, away] = this.camera.cast(x, y, 0);
    return [across, away];
  }

  /**
   * The cell of the first piece that the ray meets, or else the one that it lands on. A square that the picked piece
   * can go to wins over a piece that hides it, unless that could be meant itself.
   * @param {number} x
   * @param {number} y
   * @param {Scene} scene
   */
  pick(x, y, { table, targets, movable }) {
    const landing = cellAt(...this.ground(x, y));
    for (let height = 116; height > 0; height -= 4) {
      const [across, away] = this.camera.cast(x, y, (PIECE_SCALE * height) / 100);
      const struck = table.pieces.find(([letter, pieceX, pieceY]) => {
        const { profile, carving = [] } = shapeOf(letter);
        const distance = (100 * Math.hypot(pieceX - across, pieceY - away)) / PIECE_SCALE;
        return [...profile, ...carving].some(([radius, z]) => Math.abs(z - height) < 3 && distance < Math.abs(radius));
      });
      const cell = struck && cellAt(struck[1], struck[2]);
      if (cell && (movable.includes(cell) || targets.includes(cell))) return cell;
      if (cell) return landing && targets.includes(landing) ? landing : cell;
    }
    return landing;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { gl, canvas } = this;
    const { eye, right, up, ahead, focal } = this.camera.pose();
    const lamp = right.map((_, axis) => -0.5 * (right[axis] ?? 0) + 0.5 * (up[axis] ?? 0) - 0.7 * (ahead[axis] ?? 0));
    this.paintTop(scene, lamp);
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    gl.uniform3fv(this.uniform("eye"), eye);
    gl.uniform3fv(this.uniform("lamp"), lamp);
    gl.uniformMatrix3fv(this.uniform("axes"), false, [...right, ...up, ...ahead]);
    gl.uniform2f(this.uniform("lens"), (2 * focal) / canvas.width, (2 * focal) / canvas.height);
    gl.uniform1i(this.uniform("isTable"), 0);
    for (const piece of [...scene.table.pieces, ...(scene.lifted ? [scene.lifted] : [])]) {
      const [letter, x, y] = piece;
      const shape = shapeOf(letter);
      // Knights look half towards the enemy.
      const angle = letter === "N" ? -0.5 : letter === "n" ? Math.PI - 0.5 : 0;
      gl.uniform2f(this.uniform("turn"), PIECE_SCALE * Math.cos(angle), PIECE_SCALE * Math.sin(angle));
      this.put(shape, () => pieceMesh(shape), [x, y, piece === scene.lifted ? 0.5 : 0], COLOURS[sideOf(letter)]);
    }
    gl.uniform1i(this.uniform("isTable"), 1);
    gl.uniform2f(this.uniform("turn"), this.plan.sign, 0);
    const [x, y] = [floor.width / 2, floor.length / 2];
    gl.uniform2f(this.uniform("extent"), 2 * (x + RIM), -2 * (y + RIM));
    this.put(floor.cells, () => slabMesh(x + RIM, y + RIM, 0.45), [x, y, 0], COLOURS.frame);
  }

  /**
   * The table's top, with the pieces' shadows on it.
   * @param {Scene} scene
   * @param {number[]} lamp
   */
  paintTop(scene, [lampX = 0, lampY = 0]) {
    const { gl, plan } = this;
    const pen = penOf(this.surface);
    paintSurface(pen, plan, scene);
    for (const [letter, x, y] of scene.table.pieces) {
      const reach = shapeOf(letter).height / 260;
      const [foot, tip] = [plan.at(x, y), plan.at(x - lampX * reach, y - lampY * reach)];
      const shadow = pen.createRadialGradient(...foot, 0.24 * plan.unit, ...tip, (0.36 + reach * 0.7) * plan.unit);
      shadow.addColorStop(0, "#00000080");
      shadow.addColorStop(0.4, "#00000026");
      shadow.addColorStop(1, "#00000000");
      pen.fillStyle = shadow;
      pen.fillRect(foot[0] - plan.unit, foot[1] - plan.unit, 2 * plan.unit, 2 * plan.unit);
    }
    paintNotes(pen, plan, scene);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, this.surface);
  }

  /** @param {string} name */
  uniform(name) {
    return this.gl.getUniformLocation(this.program, name);
  }

  /**
   * Draws a mesh, which is made when its key is first seen.
   * @param {object} key
   * @param {() => import("./meshes.js").Mesh} make
   * @param {number[]} origin
   * @param {number[]} colour
   */
  put(key, make, origin, colour) {
    const { gl } = this;
    const known = this.buffers.get(key);
    const buffers = known ?? { vertices: gl.createBuffer(), indices: gl.createBuffer(), count: 0 };
    gl.bindBuffer(gl.ARRAY_BUFFER, buffers.vertices);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffers.indices);
    if (!known) {
      const { vertices, indices } = make();
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(vertices), gl.STATIC_DRAW);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, new Uint16Array(indices), gl.STATIC_DRAW);
      buffers.count = indices.length;
      this.buffers.set(key, buffers);
    }
    [0, 1].forEach((attribute) => gl.vertexAttribPointer(attribute, 3, gl.FLOAT, false, 24, 12 * attribute));
    gl.uniform3fv(this.uniform("origin"), origin);
    gl.uniform3fv(this.uniform("colour"), colour);
    gl.drawElements(gl.TRIANGLES, buffers.count, gl.UNSIGNED_SHORT, 0);
  }
}
