// Makes triangles of the shapes. A vertex is x, y and z in cells, and then its normal. Z points up.

/** @typedef {import("./shapes.js").Point} Point */

const SEGMENTS = 48;
const CARVING_STEP = 1.5;

/** @typedef {{vertices: number[], indices: number[]}} Mesh */

/**
 * Adds a sheet of vertices to a mesh.
 * @param {Mesh} mesh
 * @param {number} columns
 * @param {number} rows
 * @param {(column: number, row: number) => {vertex: number[], isOutside?: boolean}} make
 */
function weave(mesh, columns, rows, make) {
  const first = mesh.vertices.length / 6;
  const made = Array.from({ length: columns * rows }, (_, index) => make(index % columns, Math.floor(index / columns)));
  made.forEach(({ vertex }, a) => {
    mesh.vertices.push(...vertex.map((value, place) => (place < 3 ? value / 100 : value)));
    const corners = [a, a + 1, a + columns, a + 1, a + columns + 1, a + columns];
    const isQuad = a % columns < columns - 1 && a + columns < made.length;
    if (isQuad && corners.some((corner) => !made[corner]?.isOutside)) {
      mesh.indices.push(...corners.map((corner) => first + corner));
    }
  });
}

/**
 * The nearest point of a closed outline, how far it is, and on which side.
 * @param {Point[]} outline
 * @param {number} x
 * @param {number} y
 */
function nearest(outline, x, y) {
  let best = { edgeX: x, edgeY: y, distance: Infinity };
  let isOutside = true;
  outline.reduce(([x1, y1], [x2, y2]) => {
    const [dx, dy] = [x2 - x1, y2 - y1];
    const along = Math.min(Math.max(((x - x1) * dx + (y - y1) * dy) / (dx * dx + dy * dy), 0), 1);
    const [edgeX, edgeY] = [x1 + along * dx, y1 + along * dy];
    const distance = Math.hypot(edgeX - x, edgeY - y);
    if (distance < best.distance) best = { edgeX, edgeY, distance };
    if (y1 > y !== y2 > y && x < x1 + ((y - y1) / dy) * dx) isOutside = !isOutside;
    return [x2, y2];
  });
  return { ...best, isOutside };
}

/**
 * Puffs an outline up like a cushion, to both sides.
 * @param {Mesh} mesh
 * @param {Point[]} outline
 * @param {number} depth
 */
function carve(mesh, outline, depth) {
  const [xs, ys] = [outline.map(([x]) => x), outline.map(([, y]) => y)];
  const [left, low] = [Math.min(...xs) - 0.7, Math.min(...ys) - 0.7];
  const count = (/** @type {number} */ span) => Math.ceil(span / CARVING_STEP) + 2;
  for (const side of [-1, 1]) {
    weave(mesh, count(Math.max(...xs) - left), count(Math.max(...ys) - low), (column, row) => {
      const [x, y] = [left + column * CARVING_STEP, low + row * CARVING_STEP];
      const { edgeX, edgeY, distance, isOutside } = nearest(outline, x, y);
      const slope = isOutside ? 1 : Math.max(1 - distance / depth, 0) ** 1.5;
      const [rise, outwards] = [side * Math.sqrt(1 - slope * slope), ((isOutside ? -1 : 1) * slope) / (distance || 1)];
      const place = isOutside ? [edgeX, 0, edgeY] : [x, depth * rise, y];
      return { vertex: [...place, (edgeX - x) * outwards, rise, (edgeY - y) * outwards], isOutside };
    });
  }
}

/** @param {import("./shapes.js").Shape} shape */
export function pieceMesh({ profile, carving, depth = 0, notch }) {
  /** @type {Mesh} */
  const mesh = { vertices: [], indices: [] };
  const at = (/** @type {number} */ row) => profile[Math.min(Math.max(row, 0), profile.length - 1)] ?? [0, 0];
  weave(mesh, SEGMENTS + 1, profile.length, (segment, row) => {
    const angle = (2 * Math.PI * segment) / SEGMENTS;
    const [[radius, y], before, after] = [at(row), at(row - 1), at(row + 1)];
    const height = notch?.([radius, y], angle) ?? y;
    const [outwards, upwards] = [after[1] - before[1], before[0] - after[0]];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return { vertex: [radius * cos, radius * sin, height, outwards * cos, outwards * sin, upwards] };
  });
  if (carving) carve(mesh, carving, depth);
  return mesh;
}

/**
 * A slab whose top is at height 0, about the origin. Its sizes are halves.
 * @param {number} width
 * @param {number} length
 * @param {number} thickness
 */
export function slabMesh(width, length, thickness) {
  /** @type {Mesh} */
  const mesh = { vertices: [], indices: [] };
  const [x, y, z] = [100 * width, 100 * length, -100 * thickness];
  weave(mesh, 2, 2, (a, b) => ({ vertex: [a ? x : -x, b ? y : -y, 0, 0, 0, 1] }));
  for (const sign of [-1, 1]) {
    weave(mesh, 2, 2, (a, b) => ({ vertex: [a ? x : -x, sign * y, b * z, 0, sign, 0] }));
    weave(mesh, 2, 2, (a, b) => ({ vertex: [sign * x, a ? y : -y, b * z, sign, 0, 0] }));
  }
  return mesh;
}
