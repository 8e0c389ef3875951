// Best play beside greedy play, by word length.
import { aside, capitals, el, fill, help, number, percent, svg, table } from "./dom.js";
import { bar } from "./widgets.js";

const MEASURES = {
  wins: { title: "Words won", weighted: "Weighted share of games won", write: percent },
  misses: { title: "Misses a word", weighted: "Weighted misses a word", write: (value) => value.toFixed(3) },
  "worst-case": { title: "Most misses on any word", write: String },
};
const [HEIGHT, LEFT, BOTTOM, TOP] = [300, 42, 42, 22];

// Long words all come out the same, and would crowd out the lengths that differ.
function withoutTail(results) {
  const last = results.at(-1);
  const end = results.findLastIndex((one) => one.score !== last.score || one.greedy !== last.greedy) + 2;
  return results.slice(0, end).map((one, at) => ({ ...one, label: one.length + (at === end - 1 && end < results.length ? "+" : "") }));
}

function plot(results, objective, title, width) {
  const { write } = MEASURES[objective];
  const top = objective === "wins" ? 1 : 4 * Math.ceil(Math.max(1, ...results.map((one) => one.greedy)) / 4);
  const shown = withoutTail(results);
  const step = (width - LEFT) / shown.length;
  const wide = Math.min(0.4 * step, 48);
  const y = (value) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - value / top);
  const text = (x, y, content, anchor = "middle") => svg("text", { x, y, "text-anchor": anchor }, content);
  const gridline = (value) => [
    svg("line", { class: "grid", x1: LEFT, x2: width, y1: y(value), y2: y(value) }),
    text(LEFT - 6, y(value) + 4, objective === "wins" ? `${100 * value}%` : value, "end"),
  ];
  const column = (kind, x, value) => [
    svg("rect", { class: kind, x, y: y(value), width: wide - 2, height: y(0) - y(value), rx: 2 }),
    wide > 32 && text(x + wide / 2 - 1, y(value) - 5, write(value).replace("%", "")),
  ];
  const pair = ({ label, score, bound, greedy, proved }, at) => {
    const middle = LEFT + step * (at + 0.5);
    return svg(
      "g",
      {},
      svg("title", {}, `${label} letters: ${write(score)}, and greedy ${write(greedy)}`),
      column("best", middle - wide + 1, score),
      column("greedy", middle + 1, greedy),
      !proved && svg("path", { class: "bound", d: `M${middle - wide + 4} ${y(score)}V${y(bound)}m-3 0h6` }),
      (shown.length - 1 - at) % Math.ceil(22 / step) === 0 && text(middle, HEIGHT - 24, label),
    );
  };
  const hatch = { id: "hatch", width: 5, height: 5, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)" };
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": `${title}. The table below has the figures.` },
    svg("pattern", hatch, svg("rect", { width: 2, height: 5 })),
    [0, 1, 2, 3, 4].map((quarter) => gridline((top * quarter) / 4)),
    shown.map(pair),
    text((LEFT + width) / 2, HEIGHT - 4, "letters in the word"),
  );
}

export function drawChart(node, results, { rules: { objective }, weighted }, about) {
  const { write, [weighted ? "weighted" : "title"]: title } = MEASURES[objective];
  const isProved = results.every((result) => result.proved);
  const row = (one) => {
    const proof = one.proved ? "✓ yes" : `no: at best ${write(one.bound)}`;
    const cells = [one.length, number(one.words), capitals(one.first), write(one.score), write(one.greedy), proof];
    return el("tr", {}, cells.map((cell) => el("td", {}, cell)));
  };
  const legend = [bar(1), isProved ? "Optimal" : "Best found", bar(0, 1), "Greedy"];
  fill(
    node,
    el("h2", {}, title, aside(about)),
    el("p", { class: "help legend" }, legend),
    plot(results, objective, title, Math.max(node.parentNode.clientWidth - 38, 200)),
    !isProved && help("Where a length is not proved, a whisker runs to what no strategy can beat."),
    el(
      "details",
      { class: "more", open: node.querySelector("details")?.open ?? false },
      el("summary", {}, "The figures"),
      table(["Length", "Words", "First guess", "Best found", "Greedy", "Proved"], results.map(row)),
    ),
  );
}
