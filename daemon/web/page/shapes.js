// The pieces, drawn once for both views. Units are hundredths of a cell, and y points up.

/**
 * @typedef {[x: number, y: number]} Point
 * @typedef {object} Shape
 * @property {Point[]} profile What is turned on the lathe, from the middle of the foot to the top.
 * @property {Point[]} [carving] The outline of a part that is not round.
 * @property {number} [depth] Half the carving's thickness.
 * @property {(point: Point, angle: number) => number} [notch] A point's height, once the crown has been cut.
 * @property {Point[]} [crown] That crown as it is seen from the side.
 * @property {string} lines What the flat view draws on top.
 * @property {number} height
 */

const FOOT = "M0 0H25V4Q25 7 22 8Q25 12 20 15Q16 17 15 20";
const FOOT_LINES = "M-21 8H21M-15 19H15";

/**
 * Points along an SVG path, about 1.5 units apart.
 * @param {string} data
 * @returns {Point[]}
 */
function trace(data) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", data);
  const length = path.getTotalLength();
  const steps = Math.ceil(length / 1.5);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const { x, y } = path.getPointAtLength((length * step) / steps);
    return [x, y];
  });
}

/** @type {Shape} */
const PAWN = {
  profile: trace(`${FOOT}Q9 29 8 38H13Q16 40.5 13 43H7A12.5 12.5 0 0 1 0 66`),
  lines: "M-8 38H8M-7 43H7",
  height: 66,
};

/** @type {Record<string, Shape>} */
const SHAPES = {
  p: PAWN,
  r: {
    profile: trace(`${FOOT}Q12.5 36 13 52L19 58V76H12V68H0`),
    notch: ([, y], angle) => (Math.sin(6 * angle + 0.4) > 0.3 ? Math.min(y, 68) : y),
    crown: trace("M-4.5 66H4.5V76H-4.5Z"),
    lines: "M-13 52H13M-19 58H19",
    height: 76,
  },
  n: {
    profile: trace(`${FOOT}V22H0`),
    carving: trace(
      "M-14 19C-17 32-4 40-3 52C-8 50-13 48-17 43C-21 41-27 46-25 51C-21 59-16 66-11 72L-10 83L-2 76C16 76 25 56 15 19Z",
    ),
    depth: 8,
    lines: "M-11 63l1.5 1.5M-22 50l1 1M2 69Q15 60 11 28",
    height: 83,
  },
  b: {
    profile: trace(`${FOOT}Q8 33 7 47H14Q17 49.5 14 52H8C20 61 13 74 3 83A4.2 4.2 0 0 1 0 91`),
    lines: "M-7 47H7M-8 52H8M7 76L0 66",
    height: 91,
  },
  q: {
    profile: trace(`${FOOT}Q8 40 7 59H15Q18 61.5 15 64H9Q10 78 20 92L12 86Q8 93 3 94A4.6 4.6 0 0 1 0 103`),
    notch: ([x, y], angle) => (x > 12 && y > 82 ? y - (y - 82) * 0.4 * (1 + Math.cos(8 * angle)) : y),
    lines: "M-7 59H7M-9 64H9M-12 86Q0 81 12 86",
    height: 103,
  },
  k: {
    profile: trace(`${FOOT}Q9 42 8 61H16Q19 63.5 16 66H10Q11 78 18 88Q10 94 0 94`),
    carving: trace("M-3.5 92H3.5V101H10V108H3.5V115H-3.5V108H-10V101H-3.5Z"),
    depth: 3,
    lines: "M-8 61H8M-10 66H10M-16 86H16",
    height: 115,
  },
};

/**
 * A piece that is not known is shown as a pawn.
 * @param {string} letter
 */
export function shapeOf(letter) {
  return SHAPES[letter.toLowerCase()] ?? PAWN;
}

/** @param {Shape} shape */
export function linesOf(shape) {
  return new Path2D(FOOT_LINES + shape.lines);
}
