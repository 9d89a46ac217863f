import { withPlainDots } from './defanged-dot.ts';

/** Ends at white space, at Markdown's table and code signs, and at other scripts' punctuation. */
export const URL_PATTERN: RegExp =
  /(?:https?|ftps?):\/\/[^\s\p{Cc}<>"`|“”‘’«»…—،؛\u3000-\u303f\uff00-\uff65]+/giu;

const MAX_URL_LENGTH = 8192;
const SENTENCE_MARKS = ".,;:!?'*_~\\";

/** Sets apart addresses that touch: a Markdown link's text and target, or a list without spaces. */
export function separateUrls(text: string): string {
  return text.replaceAll('](', '] (').replace(/[,;](?=https?:\/\/)/gi, ' ');
}

/** With scheme and host in lower case, and the rest as written. */
export function urlIn(written: string): string | null {
  const address = withoutSentenceMarks(upToUnopenedBracket(withPlainDots(written)));
  if (address.length > MAX_URL_LENGTH || !URL.canParse(address)) return null;
  if (!/[^.][.:]./.test(new URL(address).hostname)) return null;
  return address.replace(
    /^(\w+:\/\/)([^/?#@]*@)?([^/?#]*)/,
    (_all, scheme: string, user: string | undefined, host: string) =>
      `${scheme.toLowerCase()}${user ?? ''}${host.toLowerCase()}`,
  );
}

function upToUnopenedBracket(address: string): string {
  let open = 0;
  for (const { 0: bracket, index } of address.matchAll(/[()[\]]/g)) {
    open += '(['.includes(bracket) ? 1 : -1;
    if (open < 0) return address.slice(0, index);
  }
  return address;
}

function withoutSentenceMarks(address: string): string {
  let end = address.length;
  while (end > 0 && SENTENCE_MARKS.includes(address.charAt(end - 1))) end--;
  return address.slice(0, end);
}
