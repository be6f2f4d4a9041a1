// The server writes English. These are the Chinese forms of the sentences that staff see; `{}` stands for a value.
import { language } from "./language";
import sentences from "./sentences.json";

// A sentence must get its turn before a fragment that it holds.
const longestFirst = Object.entries(sentences).sort(([left], [right]) => right.length - left.length);

const patterns = longestFirst.map(([english, chinese]) => {
  let place = 0;
  const pattern = english.replace(/[.*+?^$()|[\]\\]/g, "\\$&").replaceAll("{}", "([^`]+?)");
  return [new RegExp(pattern), chinese.replaceAll("{}", () => `$${++place}`)] as const;
});

export function translated(sentence: string) {
  if (language.value === "en") return sentence;
  return patterns.reduce((text, [pattern, chinese]) => text.replace(pattern, chinese), sentence);
}

export const explain = (error: unknown) => translated(error instanceof Error ? error.message : String(error));
