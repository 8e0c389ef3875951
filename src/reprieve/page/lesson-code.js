// Reads a lesson's code, and writes a pupil's. docs/lessons.md has the form of both.

const DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const GROUP_BITS = 25;

export async function readLesson(code) {
  const [, packed] = code.match(/^L1-([\w-]+)/);
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt());
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let chunk; !(chunk = await reader.read()).done; ) text += chunk.value;
  return JSON.parse(text);
}

export function resultCode(id, name, outcomes) {
  const named = new TextEncoder().encode(name);
  const body = [...id.match(/../g).map((pair) => parseInt(pair, 16)), named.length, ...named];
  for (let at = 0; at < outcomes.length; at += 3) body.push(outcomes.slice(at, at + 3).reduceRight((byte, one) => 5 * byte + one));
  const size = GROUP_BITS * Math.ceil((8 * (body.length + 2)) / GROUP_BITS);
  while (8 * (body.length + 3) <= size) body.push(0);
  const check = body.reduce((total, byte) => (257 * total + byte) % 65521, 1);
  const bits = [check >> 8, check & 255, ...body].map((byte) => byte.toString(2).padStart(8, "0")).join("").padEnd(size, "0");
  return `R1-${bits.replace(/.{5}/g, (five) => DIGITS[parseInt(five, 2)]).match(/.{5}/g).join("-")}`;
}
