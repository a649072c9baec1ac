// Boxes on a face, in points: where they show, what a point hits, and what a drag makes of them.
// A box is [x, y, width, height] before any rotation. `outer` is how its containers turn it.

export const MM = 72 / 25.4;
const STEP = 0.5 * MM;

const centreOf = ([x, y, width, height]) => [x + width / 2, y + height / 2];
const turning = (degrees, [x, y]) => new DOMMatrix().translate(x, y).rotate(degrees).translate(-x, -y);
const stepped = (length) => Math.round(length / STEP) * STEP;

function mapped(matrix, [x, y]) {
  const point = matrix.transformPoint({ x, y });
  return [point.x, point.y];
}

/** Returns the transform from an element's box to the face. */
export const matrixOf = ({ box, outer, rotate }) =>
  new DOMMatrix(outer).multiply(turning(rotate, centreOf(box)));

/** Returns the upright box round an element as it shows. */
export function boundsOf(placed) {
  const [x, y, width, height] = placed.box;
  const corners = [x, x + width].flatMap((across) =>
    [y, y + height].map((down) => mapped(matrixOf(placed), [across, down])),
  );
  const [xs, ys] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

/** Returns how far inside an element's box a point on the face lies. It is negative outside. */
export function depthIn(placed, point) {
  const [x, y] = mapped(matrixOf(placed).inverse(), point);
  const [left, top, width, height] = placed.box;
  return Math.min(x - left, y - top, left + width - x, top + height - y);
}

/** Returns a movement on the face as it is seen under a transform. */
function along(matrix, delta) {
  const inverse = matrix.inverse();
  const origin = mapped(inverse, [0, 0]);
  return mapped(inverse, delta).map((length, axis) => length - origin[axis]);
}

/** Returns the start, middle and end of a box on one axis. */
export const linesOf = (box, axis) => [0, 0.5, 1].map((share) => box[axis] + share * box[axis + 2]);

/** Returns the movement that puts one of `edges` on a line within `reach`, or else a round one. */
function snapped(edges, by, lines, reach) {
  const moves = edges.flatMap((edge) => lines.map((line) => line - edge));
  const [nearest] = moves.sort((a, b) => Math.abs(a - by) - Math.abs(b - by));
  return Math.abs(nearest - by) <= reach ? nearest : stepped(by);
}

/** Returns the box of an element that is moved by `delta` on the face. `snap` holds `lines` for each axis. */
export function moved(placed, delta, snap) {
  const bounds = boundsOf(placed);
  const onFace = delta.map((by, axis) =>
    snap && by ? snapped(linesOf(bounds, axis), by, snap.lines[axis], snap.reach) : by,
  );
  const [across, down] = along(new DOMMatrix(placed.outer), onFace);
  const [x, y, width, height] = placed.box;
  return [x + across, y + down, width, height];
}

/** Returns the angle, in steps of so many degrees, at which the top of an element faces a point. */
export function turned({ box, outer }, point, step) {
  const [x, y] = mapped(new DOMMatrix(outer).inverse(), point).map((at, axis) => at - centreOf(box)[axis]);
  return Math.round((Math.atan2(x, -y) * 180) / Math.PI / step) * step;
}

/** Returns the box of an element whose `handle` is dragged. That is -1, 0 or 1 on each axis. */
export function resized(placed, handle, delta, snap, keepsShape) {
  const { box, rotate } = placed;
  const matrix = matrixOf(placed);
  const sizes = along(matrix, delta).map((by, axis) => {
    const edge = box[axis] + (handle[axis] > 0 ? box[axis + 2] : 0);
    const lines = matrix.isIdentity ? snap?.lines[axis] : [];
    const move = snap ? snapped([edge], by, lines, snap.reach) : by;
    return handle[axis] ? Math.max(box[axis + 2] + handle[axis] * move, STEP) : box[axis + 2];
  });
  if (keepsShape && handle[0] && handle[1] && box[2] && box[3]) sizes[1] = (sizes[0] * box[3]) / box[2];
  // The far side stays where it shows, so the centre moves along the element's own axes.
  const shift = mapped(
    new DOMMatrix().rotate(rotate),
    sizes.map((size, axis) => (handle[axis] * (size - box[axis + 2])) / 2),
  );
  const corner = centreOf(box).map((middle, axis) => middle + shift[axis] - sizes[axis] / 2);
  return [...corner, ...sizes];
}
