import { fold } from '../text.ts';

/** Sets aside case, accents, punctuation, spaces, 'the' and 'and', and reads 'Saint' as 'St'. */
export function countryNameKey(name: string): string {
  return fold(name)
    .split(/[^\p{L}\p{N}]+/u)
    .filter((word) => word !== 'the' && word !== 'and')
    .map((word) => (word === 'saint' ? 'st' : word))
    .join('');
}
