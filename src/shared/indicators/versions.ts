import { wordSet } from '../text.ts';
import type { Place } from './reading.ts';

/* Tells `Cisco ASA 9.16.4.57` from `contacted 9.16.4.57`, by the size of the numbers and the words around them. */

const NAMES_VERSION =
  /\b(?:versions?|ver\.?|v\.|builds?|releases?|revision|rev\.?|firmware|(?:fixed|patched) in)[:\s*`(]*$/i;
const RANGE_AFTER = /^(?: (?:and|or) (?:earlier|later|older|newer|prior|below|above|higher|lower)\b)/i;
const SUFFIX = /^-(?:h|rc|beta|alpha|build|p|\d+[a-z])/i;

/** Earlier members of the same list, so that each is judged by what introduces the list. */
const LIST_MEMBER = /^(?:[\d.x]+[,;]?|and|or|to|through|-|\/)$/i;

const ADDRESS_WORD =
  /^(?:ip(?:v4)?s?|addr(?:ess(?:es)?)?|c2s?|c&c|cnc|iocs?|indicators?|dns|nameservers?|resolvers?|hosts?|hosted|src|dst|source|destination|traffic|ping|ssh|curl|wget|infrastructure|implants?|backdoors?|botnets?|calls|(?:beacon|contact|connect|communicat|resolv|block|scan|exfiltrat|originat|callback|sinkhol)\w*)$/;
const SOFTWARE_WORD =
  /^(?:versions?|releases?|builds?|firmware|software|before|prior|through|running|runs|cve-.*|(?:vulnerab|affect|patch|upgrad|updat|install|fix)\w*)$/;

/** Words for addresses that are part of a product's name, as in `Ivanti Connect Secure`. */
const IN_PRODUCT_NAME =
  /(?<=\p{Lu}\p{L}{1,30} )(?:Connect(?:or)?|Communicat(?:or|ions)|Contact|Scan(?:ner)?|Resolver?|Traffic)\b(?! (?:to|from|with)\b)/gu;
const UPPER_BOUND = /\b(?:before|prior to|through|up to|(?:earlier|older) than) $/i;

const NAMES_SECTION = /(?:\b(?:(?:sub)?sections?|clause|chapter|paragraph|requirement|control)|§)[:\s*`(]*$/i;

/** These are part of a product's name only after another capitalised word, as in `Exchange Server`. */
const MACHINES = wordSet(
  'server servers gateway router firewall proxy vpn node client victim attacker target',
);
const SENTENCE_STARTS = wordSet(
  'the from to at on via and or both then also only see use add check for with if when but',
);

/** A heading's number counts from 1 and stays small. Without Markdown's `#`, a title must follow it. */
export function looksLikeSection(parts: number[], { before, after }: Place): boolean {
  if (NAMES_SECTION.test(withoutList(before).slice(-30))) return true;
  if (parts.some((part) => part < 1 || part > 20)) return false;
  const line = before.slice(before.lastIndexOf('\n') + 1);
  return (
    /^#+[ *]+$/.test(line) ||
    (/^[ *]*$/.test(line) && parts[0] !== 10 && /^\.?\**[ \t]+\p{Lu}\p{Ll}/u.test(after))
  );
}

export function looksLikeVersion(parts: number[], { before, after }: Place): boolean {
  const [major = 0, minor = 0] = parts;
  if (/^:\d/.test(after)) return false;
  const lead = withoutList(before).replace(IN_PRODUCT_NAME, 'Product');
  if (NAMES_VERSION.test(lead.slice(-30))) return true;

  const words = lead.match(/\p{L}[\p{L}\d&+-]*/gu) ?? [];
  const isCalledAddress = ADDRESS_WORD.test(words.at(-1)?.toLowerCase() ?? '');
  // Browsers give their version as 120.0.0.0, and no host has such an address.
  if (parts[2] === 0 && parts[3] === 0) return true;
  const hasSmallNumbers = (major <= 40 && minor <= 40) || (major <= 150 && minor < 10);
  if (!hasSmallNumbers) return false;
  if (SUFFIX.test(after) || (RANGE_AFTER.test(after) && !isCalledAddress)) return true;
  // In `exploited from 10.1.2.3` the value is an address, even if the sentence names a flaw.
  const isOrigin = /\bfrom $/i.test(lead.slice(-6)) && !/upgrad|updat|version/i.test(lead.slice(-60));
  if (isCalledAddress || isOrigin) return false;
  // After `before 1.2.3.4`, the rest of the sentence is ignored: a flaw's description often mentions hosts.
  return followsProduct(lead, words) || isAboutSoftware(lead, UPPER_BOUND.test(lead.slice(-20)) ? '' : after);
}

function withoutList(before: string): string {
  const pieces = before.split(' ');
  const last = pieces.pop() ?? '';
  const kept = pieces.slice(0, pieces.findLastIndex((piece) => !LIST_MEMBER.test(piece)) + 1);
  const isList = [...pieces.slice(kept.length), last].some((piece) => /\d\.\d/.test(piece));
  return isList && /^[*`\d./-]*$/.test(last) ? `${kept.join(' ')} ` : before;
}

function followsProduct(lead: string, words: string[]): boolean {
  const [previous = '', last = ''] = ['', ...words].slice(-2);
  if (/\p{L}\/$/u.test(lead.slice(-2))) return true;
  if (
    !/\p{Lu}/u.test(last) ||
    !/^(?: \d{1,4})?[*`:]* [*`(]*$/.test(lead.slice(lead.lastIndexOf(last) + last.length))
  ) {
    return false;
  }
  const word = last.toLowerCase();
  if (MACHINES.has(word)) return /^\p{Lu}/u.test(previous) && !isOrdinary(previous.toLowerCase());
  return !isOrdinary(word);
}

function isOrdinary(word: string): boolean {
  return SENTENCE_STARTS.has(word) || ADDRESS_WORD.test(word) || word.endsWith('ed');
}

/** The nearest sentence with an address word or a software word decides. If it has both, the address word wins. */
function isAboutSoftware(lead: string, after: string): boolean {
  const restOfSentence = after.split(/[.!?]\s|\n/, 1)[0];
  for (const sentence of `${lead} ${restOfSentence}`
    .toLowerCase()
    .split(/[.!?]\s|\n/)
    .reverse()) {
    const words = sentence.match(/[a-z][a-z\d&-]*/g) ?? [];
    if (words.some((word) => ADDRESS_WORD.test(word))) return false;
    if (words.some((word) => SOFTWARE_WORD.test(word))) return true;
  }
  return false;
}
