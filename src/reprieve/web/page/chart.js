// Best play beside greedy play, by word length.
import { capitals, el, fill, number, percent, svg, table } from "./dom.js";

const MEASURES = {
  wins: { title: "Words won", write: percent },
  misses: { title: "Misses a word", write: (value) => value.toFixed(3) },
  "worst-case": { title: "Most misses on any word", write: String },
};
const [HEIGHT, LEFT, BOTTOM, TOP] = [300, 42, 42, 10];

function plot(results, objective, width) {
  const { title, write } = MEASURES[objective];
  const top = objective === "wins" ? 1 : 4 * Math.ceil(Math.max(1, ...results.map((one) => one.greedy)) / 4);
  const [first, last] = [results[0].length, results.at(-1).length];
  const step = (width - LEFT) / (last - first + 1);
  const x = (length) => LEFT + step * (length - first + 0.5);
  const y = (value) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - value / top);
  const gridline = (value) => [
    svg("line", { class: "grid", x1: LEFT, x2: width, y1: y(value), y2: y(value) }),
    svg("text", { x: LEFT - 6, y: y(value) + 4, "text-anchor": "end" }, objective === "wins" ? `${100 * value}%` : value),
  ];
  const line = (kind, field) =>
    svg("polyline", { class: kind, points: results.map((one) => `${x(one.length)},${y(one[field])}`).join(" ") });
  const size = step < 20 ? 3 : 4.5;
  const marks = ({ length, score, bound, greedy, proved }) =>
    svg(
      "g",
      {},
      svg("title", {}, `${length} letters: ${write(score)}, and greedy ${write(greedy)}`),
      !proved && svg("path", { class: "bound", d: `M${x(length)} ${y(score)}V${y(bound)}m-4 0h8` }),
      svg("rect", { class: "greedy", x: x(length) - size, y: y(greedy) - size, width: 2 * size, height: 2 * size }),
      svg("circle", { class: "best", cx: x(length), cy: y(score), r: size - 0.5 }),
      length % Math.ceil(22 / step) === 0 && svg("text", { x: x(length), y: HEIGHT - 24, "text-anchor": "middle" }, length),
    );
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": `${title}. The table below has the figures.` },
    [0, 1, 2, 3, 4].map((quarter) => gridline((top * quarter) / 4)),
    line("greedy", "greedy"),
    line("best", "score"),
    results.map(marks),
    svg("text", { x: (LEFT + width) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, "letters in the word"),
  );
}

export function drawChart(node, results, objective) {
  const { title, write } = MEASURES[objective];
  const isProved = results.every((result) => result.proved);
  const row = (one) => {
    const proof = one.proved ? "✓ yes" : `no: at best ${write(one.bound)}`;
    const cells = [one.length, number(one.words), capitals(one.first), write(one.score), write(one.greedy), proof];
    return el("tr", {}, cells.map((cell) => el("td", {}, cell)));
  };
  const legend = [el("b", {}, "●"), isProved ? " Optimal " : " Best found ", el("b", {}, "□"), " Greedy"];
  fill(
    node,
    el("h2", {}, title, el("span", { class: "aside legend" }, legend)),
    plot(results, objective, Math.max(node.clientWidth - 36, 200)),
    !isProved && el("p", { class: "help" }, "Where a length is not proved, a whisker runs to what no strategy can beat."),
    el(
      "details",
      { class: "more", open: node.querySelector("details")?.open ?? false },
      el("summary", {}, "The figures"),
      table(["Length", "Words", "First guess", "Best found", "Greedy", "Proved"], results.map(row)),
    ),
  );
}
