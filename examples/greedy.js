// The bot of greedy.py as a program: node greedy.js WORDS
const words = require("fs").readFileSync(process.argv[2], "utf8");
const known = {}; // Many games pass through the same positions.

function guess(board, missed) {
  const pattern = new RegExp(`^${board.replaceAll("_", `[^\\s${board}${missed}]`)}$`, "gm");
  const counts = {};
  for (const word of words.match(pattern))
    for (const letter of new Set(word))
      if (!board.includes(letter)) counts[letter] = (counts[letter] ?? 0) + 1;
  return Object.keys(counts).sort().reduce((a, b) => (counts[b] > counts[a] ? b : a));
}

require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { board, missed } = JSON.parse(line);
  console.log((known[`${board} ${missed}`] ??= guess(board, missed)));
});
