// The pictures that show the lives left.
import { svg } from "./dom.js";

const LIMBS = [
  "M140 48a20 20 0 1 0 .01 0",
  "M140 88v52",
  "M140 102l-26 24",
  "M140 102l26 24",
  "M140 140l-22 38",
  "M140 140l22 38",
];
const FACES = {
  lost: "M129 61l7 7m0-7l-7 7M144 61l7 7m0-7l-7 7M133 79q7-5 14 0",
  worried: "M133 64v2M147 64v2M134 78h12",
};

function gallows(missed, lives) {
  const drawn = missed >= lives ? 6 : Math.min(Math.ceil((6 * missed) / lives), 5);
  return [
    svg("path", { class: "rope", d: "M140 16v32" }),
    svg("path", { class: "frame", d: "M14 204h120M46 204V14h104M46 52l38-38M46 178l-22 26M46 178l22 26" }),
    LIMBS.map((d, limb) => svg("path", { class: limb < drawn ? "limb" : "ghost", d })),
    drawn > 0 && svg("path", { class: "face", d: drawn === 6 ? FACES.lost : FACES.worried }),
  ];
}

// It has a petal for each life.
function flower(missed, lives) {
  const petal = (_, at) =>
    svg("ellipse", { class: at < missed ? "ghost" : "petal", cx: 100, cy: 36, rx: Math.min(22, 130 / lives), ry: 30, transform: `rotate(${(360 * at) / lives} 100 84)` });
  return [
    svg("path", { class: "stem", d: "M100 100v108M100 196q8-30 42-30q-6 30-42 30M100 204q-8-26-38-26q6 26 38 26" }),
    Array.from({ length: lives }, petal),
    svg("circle", { class: "heart", cx: 100, cy: 84, r: 23 }),
    svg("path", { class: "face", d: `M92 78v3M108 78v3${missed < lives ? "M90 91q10 9 20 0" : "M92 94h16"}` }),
  ];
}

export const picture = (kind, missed, lives, label = `${missed} of ${lives} lives lost`) =>
  svg("svg", { class: `picture ${kind}`, viewBox: "0 0 200 215", role: "img", "aria-label": label }, (kind === "gallows" ? gallows : flower)(missed, lives));
