// Solve my game: asks about a position, and shows the answers beside it.
import { drawAdvice, drawLetters, drawLikeliest } from "./advice.js";
import { post } from "./api.js";
import { byId, fill, help } from "./dom.js";
import { drawHint, drawValues, drawWords } from "./hint.js";
import { withList } from "./lists.js";
import { sayIfPreparing } from "./preparing.js";

const [verdict, values, words] = ["verdict", "values", "words"].map((name) => byId(`solve-${name}`));
let wasListed;

// `onAnswer` gets the advice, or for proved play the turn, as soon as it is known.
export async function consult(asked, chosen, signal, onAnswer) {
  const [all, { listed }] = [[verdict, values, words], chosen];
  if (listed !== wasListed) for (const node of all) fill(node);
  wasListed = listed;
  for (const node of all) node.ariaBusy = true;
  const failed = (...nodes) => (error) => {
    if (!signal.aborted) for (const node of nodes) fill(node).ariaBusy = false;
    throw error;
  };
  const ask = (route) => withList((list) => post(route, { ...asked, list }, signal));
  const answer = await sayIfPreparing(ask(listed ? "hint" : "advise"), chosen, byId("solve-preparing")).catch(failed(...all));
  onAnswer(answer);
  verdict.ariaBusy = words.ariaBusy = false;
  if (listed) {
    drawHint(answer, verdict);
    drawWords(answer, words);
    if (!answer.hint) fill(values);
    else if (!values.firstChild) fill(values, help("Weighing the other letters…"));
    if (answer.hint) drawValues(await ask("letters").catch(failed(values)), values);
  } else {
    drawAdvice(answer, verdict);
    drawLetters(answer, values);
    drawLikeliest(answer, words);
  }
  values.ariaBusy = false;
}
