// Boxes in columns, with every arrow running from left to right and none behind a box.
// A box is { width }, and an arrow is { from, to }. The arrows must not form a cycle.

const PORT = 19; // between arrows at the side of a box
const ROW_GAP = 20;
const SWEEPS = 12;
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

// Give each box x, y and height, and each arrow the points that it passes through.
function layOut(boxes, arrows, { width, keepOrder }) {
  const columns = intoColumns(boxes, arrows);
  columns.forEach(stack);
  for (let sweep = 0; sweep < (keepOrder ? 0 : SWEEPS); sweep++) {
    for (const column of sweep % 2 ? columns : columns.toReversed()) {
      for (const box of column) box.y = mean([...box.before, ...box.after].map((other) => other.y));
      stack(column.sort((a, b) => a.y - b.y));
    }
  }
  const widths = columns.map((column) => Math.max(...column.map((box) => box.width)));
  const spare = width - mean(widths) * widths.length;
  const gap = Math.min(260, Math.max(100, spare / (columns.length - 1)));
  let left = 0;
  columns.forEach((column, index) => {
    for (const box of column) Object.assign(box, { x: left + widths[index] / 2, width: widths[index] });
    left += widths[index] + gap;
  });
  for (const arrow of arrows) arrow.points = pointsAlong(arrow.stops);
}

// Final effects are on the right. An arrow keeps a slot free in each column that it crosses.
function intoColumns(boxes, arrows) {
  const rank = (box) =>
    (box.rank ??= Math.max(0, ...arrows.filter(({ from }) => from === box).map(({ to }) => rank(to) + 1)));
  const columns = [];
  const add = (box) => {
    (columns[rank(box)] ??= []).push(Object.assign(box, { before: [], after: [], y: 0 }));
    return box;
  };
  boxes.forEach(add);
  for (const arrow of arrows) {
    const { from, to } = arrow;
    const slot = (_, step) => add({ rank: from.rank - step - 1, width: 0 });
    arrow.stops = [from, ...Array.from({ length: from.rank - to.rank - 1 }, slot), to];
    arrow.stops.slice(1).forEach((stop, index) => {
      stop.before.push(arrow.stops[index]);
      arrow.stops[index].after.push(stop);
    });
  }
  for (const box of columns.flat()) {
    const ports = Math.max(box.before.length, box.after.length);
    box.height = box.width ? Math.max(32, ports * PORT + 10) : 2;
  }
  return columns.reverse();
}

// Push a column's boxes apart, leaving its middle where it was.
function stack(column) {
  const middle = mean(column.map((box) => box.y));
  column.slice(1).forEach((box, index) => {
    const above = column[index];
    box.y = Math.max(box.y, above.y + (above.height + box.height) / 2 + ROW_GAP);
  });
  const drift = mean(column.map((box) => box.y)) - middle;
  for (const box of column) box.y -= drift;
}

// Where an arrow leaves each box or slot, and where it enters the next.
function pointsAlong(stops) {
  const port = (box, side, others, other) => {
    const place = others.toSorted((a, b) => a.y - b.y).indexOf(other) - (others.length - 1) / 2;
    return { x: box.x + (side * box.width) / 2, y: box.y + place * PORT };
  };
  return stops.slice(1).flatMap((to, index) => {
    const from = stops[index];
    return [port(from, 1, from.after, to), port(to, -1, to.before, from)];
  });
}
