// Solve my game: asks about a position, and shows the answers beside it.
import { drawAdvice, drawLetters, drawLikeliest } from "./advice.js";
import { post } from "./api.js";
import { byId, el, fill } from "./dom.js";
import { drawHint, drawValues } from "./hint.js";
import { forAdvisor } from "./options.js";
import { sayIfPreparing } from "./preparing.js";

const [verdict, values, words] = ["verdict", "values", "words"].map((name) => byId(`solve-${name}`));
let wasListed;

// `onAnswer` gets the advice, or for proved play the turn, as soon as it is known.
export async function consult(asked, chosen, signal, onAnswer) {
  const all = [verdict, values, words];
  if (chosen.listed !== wasListed) for (const node of all) fill(node);
  wasListed = chosen.listed;
  for (const node of all) node.ariaBusy = true;
  const failed = (...nodes) => (error) => {
    if (!signal.aborted) for (const node of nodes) fill(node).ariaBusy = false;
    throw error;
  };
  const request = post(chosen.listed ? "hint" : "advise", { ...asked, ...forAdvisor(chosen) }, signal);
  const answer = await sayIfPreparing(request, chosen, byId("solve-preparing")).catch(failed(...all));
  onAnswer(answer);
  verdict.ariaBusy = words.ariaBusy = false;
  if (chosen.listed) {
    drawHint(answer, verdict, words);
    if (!answer.hint) fill(values);
    else if (!values.firstChild) fill(values, el("p", { class: "help" }, "Weighing the other letters…"));
    if (answer.hint) drawValues(await post("letters", asked, signal).catch(failed(values)), values);
  } else {
    drawAdvice(answer, verdict);
    drawLetters(answer, values);
    drawLikeliest(answer, words);
  }
  values.ariaBusy = false;
}
