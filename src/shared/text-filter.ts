import { refang } from './indicators/defang.ts';
import { fold } from './text.ts';

/** A longer text is a pasted passage. It is looked for as it stands, in one comparison. */
const MOST_WORDS = 32;
const PHRASE_OR_WORD = /["“]([^"“”]+)["”]|\S+/g;

/** What a filter box asks for: each of its words, in any order. Words in double quotes stay together. */
export function typedTerms(text: string): string[] {
  const terms = [...text.matchAll(PHRASE_OR_WORD)].map(
    // A phrase that is still being typed has only its opening quote.
    ([word, phrase]) => phrase?.trim() ?? word.replace(/^["“](?=.)|(?<=.)[,;]$/g, ''),
  );
  return terms.length > MOST_WORDS ? [text.trim()] : [...new Set(terms)].filter(Boolean);
}

/** `typedTerms`, refanged and folded, to compare with folded text. */
export function foldedTerms(text: string): string[] {
  return typedTerms(fold(refang(text)));
}

/** For a list that is filtered in memory. A term may be in any one of a row's values. */
export function textFilter(text: string): (values: readonly (string | null | undefined)[]) => boolean {
  const terms = foldedTerms(text);
  return (values) => {
    if (terms.length === 0) return true;
    const held = fold(values.join('\n'));
    return terms.every((term) => held.includes(term));
  };
}
