// Explains the wait for a language's first advice. The static site has them all prepared.
import { current } from "./lists.js";

const SLOW_MS = 1000;
const TEXT = "The language is being prepared. That happens once, and takes about 10 seconds.";
const answered = new Set();

export async function sayIfPreparing(request, { language, listed }, node) {
  const key = language || current.list.id;
  const isFirst = !listed && !globalThis.backend && !answered.has(key);
  const timer = isFirst && setTimeout(() => (node.textContent ||= TEXT), SLOW_MS);
  if (!isFirst) node.textContent = "";
  try {
    const answer = await request;
    if (isFirst) answered.add(key);
    node.textContent = "";
    return answer;
  } catch (error) {
    // The request that replaces one called off waits for the same work, so the text stays.
    if (error.name !== "AbortError") node.textContent = "";
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
