const graphemes = new Intl.Segmenter('en', { granularity: 'grapheme' });

/** 'financial-crime' gives 'Financial Crime'. */
export function titleCase(slug: string): string {
  return slug
    .split('-')
    .map((word) => word.charAt(0).toUpperCase() + word.slice(1))
    .join(' ');
}

/** Adds '...' only when text was cut, and never cuts inside a character. */
export function cut(text: string, characters: number): string {
  if (text.length <= characters) return text;
  let count = 0;
  for (const { index } of graphemes.segment(text)) {
    if (count++ === characters) return `${text.slice(0, index)}...`;
  }
  return text;
}

/** The one form in which texts are compared: without case, and without accents. */
export function fold(text: string): string {
  if (!/\P{ASCII}/u.test(text)) return text.toLowerCase();
  return (
    text
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[\u0300-\u036f]/g, '')
      // Lower-casing picks the final sigma by position, so a part of a word would differ from the whole.
      .replaceAll('ς', 'σ')
      .replaceAll('ß', 'ss')
      .normalize('NFC')
  );
}

export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** Two people's texts for one field, in one. A line that both have stands once. */
export function combineTexts(theirs: string, mine: string): string {
  const shared = new Set(theirs.split('\n').filter(Boolean));
  const added = mine.split('\n').filter((line) => !shared.has(line));
  return [theirs, added.join('\n')].filter(Boolean).join('\n');
}
