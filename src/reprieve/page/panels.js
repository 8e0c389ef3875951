// Help my game: asks about a position, and shows the answers beside it.
import { post } from "./api.js";
import { byId, counted, el, fill, help } from "./dom.js";
import { showAll } from "./found.js";
import { withList } from "./lists.js";
import { sayIfPreparing } from "./preparing.js";

const [verdict, values, words] = ["verdict", "values", "words"].map((name) => byId(`solve-${name}`));
let lastGuesser;

// `onTurn` gets the turn as soon as it is known.
export async function consult(asked, options, signal, onTurn) {
  const { guesser, values: chosen } = options;
  const all = [verdict, values, words];
  if (guesser !== lastGuesser) for (const node of all) fill(node);
  lastGuesser = guesser;
  for (const node of all) node.ariaBusy = true;
  const failed = (...nodes) => (error) => {
    if (!signal.aborted) for (const node of nodes) fill(node).ariaBusy = false;
    throw error;
  };
  const ask = (route) => withList((list) => post(route, { ...asked, list }, signal));
  const turn = await sayIfPreparing(options.blaming(guesser.turn(ask)), chosen, byId("solve-preparing")).catch(failed(...all));
  onTurn(turn);
  verdict.ariaBusy = words.ariaBusy = false;
  guesser.drawVerdict(turn, verdict);
  guesser.drawWords(turn, words);
  const onclick = () => showAll({ ...asked, listed: chosen.listed });
  if (words.firstChild) words.append(help(el("button", { id: "solve-all", class: "link", onclick }, "Show all")));
  const fits = (turn.hint ?? turn.advice)?.partial_fits;
  byId("solve-partial-fits").hidden = !fits;
  if (fits) byId("solve-partial-fits").firstChild.textContent = `${counted(fits, "word")} would fit if a shown letter may be in a blank too.`;
  await guesser.drawValues(turn, values, (route) => ask(route).catch(failed(values)));
  values.ariaBusy = false;
}
