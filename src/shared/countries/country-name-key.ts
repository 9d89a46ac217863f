import { fold } from '../text.ts';

/**
 * The form in which place names are compared. It ignores case, accents, punctuation, spaces, 'the' and 'and',
 * and reads 'Saint' as 'St'.
 */
export function countryNameKey(name: string): string {
  // A fast path, since this runs for every word of every headline.
  if (/^[a-z0-9]*$/i.test(name)) return wordKey(name.toLowerCase());
  return fold(name)
    .split(/[^\p{L}\p{N}]+/u)
    .map(wordKey)
    .join('');
}

function wordKey(word: string): string {
  if (word === 'the' || word === 'and') return '';
  return word === 'saint' ? 'st' : word;
}
