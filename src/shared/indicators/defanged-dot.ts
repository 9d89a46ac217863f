/** Stands for a defanged dot during extraction: whoever defangs a doubtful value has said that it is an indicator. */
export const DEFANGED_DOT = '\u2024';

export function withPlainDots(text: string): string {
  return text.replaceAll(DEFANGED_DOT, '.');
}
