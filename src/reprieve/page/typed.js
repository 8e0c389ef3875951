// Boards as they are typed into a field.
import { post } from "./api.js";
import { BLANK, blanked } from "./board.js";
import { withList } from "./lists.js";

export const SHAPE_HELP = "Give the number of letters, such as 6, or 4 3 for a phrase, or the board: _a_'_";
const MOST_PLACES = 200;

// "4 3" is a phrase of two words, and "4-3" has a hyphen. Numbers count at once, even while the
// engine loads. Any other text goes to its reader of boards.
export function boardOfLengths(shape) {
  const sizes = shape.trim().replace(/[\s,]+/g, " ");
  const board = /^[1-9]\d?([ -][1-9]\d?)*$/.test(sizes) && sizes.replace(/\d+/g, (n) => BLANK.repeat(n));
  return board && board.length <= MOST_PLACES ? board : null;
}

// Null for text that is no board.
export const readBoard = (text, signal) =>
  withList((list) => post("boards", { text, list }, signal)).then(
    ({ board }) => (board.length <= MOST_PLACES ? board : null),
    (error) => ([400, 422].includes(error.status) ? null : Promise.reject(error)),
  );

export const readShape = (text, signal) => readBoard(text, signal).then((board) => (board?.includes(BLANK) ? board : null));

export function shapeOf(board) {
  const blank = blanked(board);
  return /^_+([ -]_+)*$/.test(blank) ? blank.replace(/_+/g, (run) => run.length) : blank;
}
