// A camera that orbits the table's centre. Lengths are in cells, and z points up.

import { floor } from "./cells.js";

/** @typedef {[x: number, y: number, z: number]} Vector */

const DISTANCE = 19;

/**
 * @param {Vector} a
 * @param {Vector} b
 */
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/**
 * `a` plus so many times `b`.
 * @param {Vector} a
 * @param {number} times
 * @param {Vector} b
 * @returns {Vector}
 */
export const along = (a, times, b) => [a[0] + times * b[0], a[1] + times * b[1], a[2] + times * b[2]];

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export class Camera {
  yaw = 0;
  /** From here the king does not hide the middle of the square behind it. */
  pitch = 1.05;
  zoom = 1;
  width = 1;
  height = 1;

  /**
   * @param {number} yaw
   * @param {number} pitch
   * @param {number} zoom A factor.
   */
  orbit(yaw, pitch, zoom) {
    this.yaw += yaw;
    this.pitch = clamp(this.pitch + pitch, 0.25, 1.55);
    this.zoom = clamp(this.zoom * zoom, 0.7, 2.5);
  }

  /** Where it is, its axes, and its focal length in pixels. */
  pose() {
    const [sin, cos, rise, run] = [Math.sin(this.yaw), Math.cos(this.yaw), Math.sin(this.pitch), Math.cos(this.pitch)];
    /** @type {[Vector, Vector, Vector]} */
    const [right, up, ahead] = [
      [cos, sin, 0],
      [-sin * rise, cos * rise, run],
      [-sin * run, cos * run, -rise],
    ];
    // On a squarish canvas the table's near corners are given up for larger squares.
    const span = Math.max(floor.width + (this.width < 1.25 * this.height ? 1 : 3.2), 12.5);
    const focal = this.zoom * DISTANCE * Math.min(this.width / span, this.height / (floor.length + 1));
    return { eye: along([floor.width / 2, floor.length / 2 - 0.1, -0.25], -DISTANCE, ahead), right, up, ahead, focal };
  }

  /**
   * A point's place on the canvas, and the pixels that a cell's length takes there.
   * @param {Vector} point
   * @returns {[number, number, number]}
   */
  project(point) {
    const { eye, right, up, ahead, focal } = this.pose();
    const offset = along(point, -1, eye);
    const scale = focal / dot(offset, ahead);
    return [this.width / 2 + scale * dot(offset, right), this.height / 2 - scale * dot(offset, up), scale];
  }

  /**
   * Where the ray through a point of the canvas comes down to a height.
   * @param {number} x
   * @param {number} y
   * @param {number} height
   */
  cast(x, y, height) {
    const { eye, right, up, ahead, focal } = this.pose();
    const ray = along(along(ahead, (x - this.width / 2) / focal, right), (this.height / 2 - y) / focal, up);
    return along(eye, (height - eye[2]) / Math.min(ray[2], -1e-6), ray);
  }
}
