import type { SavedArticle } from '#server/platform/portal.ts';
import { viewAddress } from '#shared/articles/addresses.ts';
import { ARTICLE_KINDS } from '#shared/articles/kinds.ts';
import { plainText } from '#shared/articles/plain-text.ts';
import { textAt } from '#shared/fields.ts';
import { refang } from '#shared/indicators/defang.ts';
import { cut } from '#shared/text.ts';
import { DEFAULT_TLP } from '#shared/tlp.ts';
import { holdsPhrase, wordsOf } from '#shared/words.ts';
import { type Fact, shortTitle } from './facts.ts';

export type FoundArticle = Omit<SavedArticle, 'seq'>;

const SUMMARIES = ['overview', 'executiveSummary', 'context'];
const PASSAGE_LENGTH = 320;

/** Drops an ending, so that "licences" finds "licence". The stem is a prefix of the word, so the index can find it. */
export function stemOf(word: string): string {
  return word.replace(/(?<=^\p{L}{4,})(?:ing|ed|es|e|s)$|(?<=^\p{L}{3})s$/u, '');
}

/** Only whole words count, so "bear" is not in "bearings", nor 192.0.2.1 in 192.0.2.17. */
export function termsIn(text: string, terms: string[]): string[] {
  const stems = wordsOf(refang(text)).map(stemOf);
  return terms.filter((term) => holdsPhrase(stems, wordsOf(term).map(stemOf)));
}

/** Starts at the sentence with the most terms, so that shortening the text doesn't drop them. */
function passageOf(text: string, terms: string[]): string {
  if (text.length <= PASSAGE_LENGTH) return text;
  const sentences = text.split(/(?<=[.!?])\s+|\n+/);
  const counts = sentences.map((sentence) => termsIn(sentence, terms).length);
  const best = counts.indexOf(counts.reduce((most, count) => Math.max(most, count)));
  return (best > 0 ? '...' : '') + cut(sentences.slice(best).join(' '), PASSAGE_LENGTH);
}

/** Quotes the fields that hold the most terms in their text or label, and failing that the summary. */
export function articleFact({ collection, article }: FoundArticle, terms: string[], fieldCount = 1): Fact {
  const kind = ARTICLE_KINDS[collection];
  const title = shortTitle(textAt(article, 'title'));
  const inTitle = termsIn(title, terms);
  const sought = terms.filter((term) => !inTitle.includes(term));
  const quotes = kind.fields
    .map(({ path, label, input }) => {
      const text = textAt(article, path);
      return { path, label, text: input === 'text' ? plainText(text) : text.trim() };
    })
    .filter(({ path, text }) => path !== 'title' && text)
    .map((field) => {
      const standing = SUMMARIES.includes(field.path) ? 0.5 : Number(field.path === 'threatAssessment') / 4;
      return { ...field, score: termsIn(`${field.label} ${field.text}`, sought).length + standing };
    })
    .sort((one, other) => other.score - one.score)
    .slice(0, fieldCount)
    .map(({ label, text }) => `${label}: “${passageOf(text, sought)}”`);

  const marks = `${article.draft ? 'draft, ' : ''}TLP:${article.tlp ?? DEFAULT_TLP}`;
  return {
    text: [`${title} (${marks}).`, ...quotes].join(' '),
    citation: {
      collection,
      id: article.id,
      title,
      address: viewAddress(kind, article.id, article.subSection),
    },
  };
}
