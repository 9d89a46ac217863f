import { fold, wordSet } from '#shared/text.ts';
import { wordsOf } from '#shared/words.ts';

const HARDWARE = wordSet(
  `appliance device router switch switches firewall camera phone chipset firmware nas nvr cpe ip wireless
   appliances devices routers firewalls cameras phones chipsets`,
);

const KINDS = wordSet(
  'server servers software system platform suite application app framework core os client',
);

/** After a name, these say which edition, build or package of it is meant. */
const DETAILS = wordSet(
  `series model product products multiple
   edition editions enterprise professional pro plus proplus premium ultimate standard std basic home business education student
   personal community developer express essentials datacenter advanced free workstation workstations iot embedded max
   ce ee se ent esr lts ltsc ltsb dc mui oss ose msp subscription retail volume oem evaluation trial classic continuous
   onprem onpremise onpremises selfhosted selfmanaged virtual vm ve vpx mpx browser runtime activex npapi ppapi
   version ver v build release update patch hotfix servicepack sp cu su cumulative kb rtm rev stable beta preview latest
   x86 x64 amd64 arm64 aarch64 i386 i686 armhf noarch all bit win32 win64
   jar war exe msi dll rpm deb dmg tar gz tgz bin lib libs common base daemon headless generic java
   xp vista sierra mojave catalina monterey ventura sonoma sequoia tahoe bionic focal jammy noble bullseye bookworm
   english german deutsch french francais spanish espanol italian dutch portuguese japanese chinese multilingual`,
);

/** After a product's name, these make it another product: one that manages it, plugs into it or is hosted by its vendor. */
const ADD_ONS = wordSet(
  `sdk kit toolkit plugin plugins addin addon extension connector driver drivers exporter viewer assistant helper updater
   installer setup studio center tools pack proofing compatibility redistributable native odbc jdbc writer terminal subsystem
   online cloud docs documentation runner remote health`,
);

/** In the catalogue, a name that ends in one of these is a part of the product that it starts with. */
const PARTS = wordSet(
  'ui interface api utility engine kernel driver library component module frontend vpn webkit webmail portal agent agents',
);

const JOINING = wordSet('and for the of by');
const MARKS = /[®™©]|\((?:r|tm|c)\)|['’]s\b/giu;
/** A version takes with it whatever is attached: `1.1.1k-7.el8.x86_64`. */
const VERSION = /(?:\bv|(?<!\d))\d+(?:[.:]\d+)+\S*/g;
const LANGUAGE = /(?<![\w-])(?:en|de|fr|es|it|nl|pt|pl|sv|da|nb|fi|cs|tr|ru|ja|ko|zh)[-_][a-z]{2}(?![\w-])/g;
const PLATFORM = /(?<=\S) (?:for|on) (?:windows|mac|macos|linux|unix|android|ios|desktop)(?= ?$| \d| x\d)/g;
const EDITION = /(?<=\S) \S+ edition\b/g;
const TWO_WORD_DETAILS =
  /\b(data|service|on|self|add|plug)[ -](center|pack|prem|premises?|hosted|managed|in|on)\b/g;

/** The words of a product's name. A number that is run into a word stands apart, so that SMA100 is SMA 100. */
export function productWords(text: string): string[] {
  const plain = fold(text.replace(MARKS, ' '))
    // With no number behind it, this is the program that does the updating.
    .replace(/ update$/, ' updater')
    .replace(VERSION, ' ')
    .replace(LANGUAGE, ' ')
    .replace(/\s+/g, ' ')
    .replace(PLATFORM, ' ')
    .replace(TWO_WORD_DETAILS, '$1$2')
    .replace(EDITION, ' ');
  return wordsOf(plain.replaceAll('_', ' ')).flatMap((word) => {
    if (JOINING.has(word)) return [];
    if (DETAILS.has(word) || !/\d/.test(word)) return [word];
    const [, letters, number] =
      /^([a-z]{2,}|[a-z](?=\d{4}))(\d{2,}.*)$/.exec(word) ?? /^([a-z].*[a-z])(\d+)$/.exec(word) ?? [];
    return letters && number ? [letters, number] : [word];
  });
}

/** 2019, 22H2, R2 and 60F, but not 1Password. */
function isNumber(word = ''): boolean {
  return /^[a-z]?\d+(?!\d|[a-z]{4})/.test(word);
}

/** A number that tells one model from another, such as the 859 of DIR-859. A version, such as Struts 2, does not. */
export function isModelAt(words: readonly string[], at: number): boolean {
  const word = words[at] ?? '';
  if (!isNumber(word) || DETAILS.has(word) || /^(?:199|20[0-3])\d$/.test(word)) return false;
  return /\d{3}|^[a-z]\d+[a-z]/.test(word) || /^[a-z]{1,3}$/.test(words[at - 1] ?? '');
}

export function isHardware(word: string): boolean {
  return HARDWARE.has(word);
}

export function isDetail(word: string): boolean {
  return DETAILS.has(word) || KINDS.has(word) || HARDWARE.has(word) || isNumber(word) || /^[a-z]$/.test(word);
}

/** Straight after a vendor's name, these details are a product's name, as in VMware Workstation. */
export function canBeName(word = ''): boolean {
  return (
    HARDWARE.has(word) || /^(?:workstation|application|business|express|home|browser|virtual|vm)$/.test(word)
  );
}

export function isAddOn(word: string): boolean {
  return ADD_ONS.has(word);
}

export function isPart(word = ''): boolean {
  return PARTS.has(word);
}

export type Side = 'server' | 'client';

/** Where a server and its client share a name, the client is often sold as Professional or Home. */
export function sideOf(words: readonly string[]): Side | undefined {
  if (words.includes('server')) return 'server';
  return words.some((word) => /^(?:client|professional|pro|home|personal)$/.test(word))
    ? 'client'
    : undefined;
}

/** How many of the words are the name itself, without the details after it. The first word always is. */
export function nameLength(words: readonly string[]): number {
  return Math.min(words.length, Math.max(1, words.findLastIndex((word) => !isDetail(word)) + 1));
}

/** The name as it must stand in a text that doesn't name its vendor: "Exchange Server", and "DIR-859" with its number. */
export function standaloneKey(words: readonly string[]): string {
  const length = nameLength(words);
  const name = words.slice(0, length).join('');
  const next = words[length] ?? '';
  return KINDS.has(next) || (name.length <= 3 && isNumber(next)) ? name + next : name;
}

/** The name with none, some and all of its details. */
export function nameKeys(words: readonly string[]): string[] {
  const length = nameLength(words);
  return runsFrom(words, 0).flatMap(({ key, end }) => (end >= length ? key : []));
}

export function hasModel(words: readonly string[]): boolean {
  return words.some((_, at) => isModelAt(words, at));
}

export interface Run {
  /** The words run together, since people space and hyphenate a name as they please. */
  key: string;
  start: number;
  end: number;
}

const LONGEST_RUN = 8;

/** The runs of words that begin at `start`, the longest first. */
export function runsFrom(words: readonly string[], start: number): Run[] {
  const runs: Run[] = [];
  let key = '';
  for (const word of words.slice(start, start + LONGEST_RUN)) {
    key += word;
    runs.push({ key, start, end: start + runs.length + 1 });
  }
  return runs.reverse();
}

export function runsOf(words: readonly string[]): Run[] {
  return words.flatMap((_, start) => runsFrom(words, start));
}

const BRACKETS = /[([]([^()[\]]*)[)\]]/g;

/**
 * The names in "Agile Product Lifecycle Management (PLM)": the text without its brackets, the text with an abbreviation
 * in place of the words that it stands for, and a former name. `asides` is what any other brackets hold.
 */
export function readBrackets(text: string): { names: string[]; asides: string[] } {
  const without = (part: string): string => part.replace(BRACKETS, ' ');
  const names = [without(text)];
  const asides: string[] = [];
  for (const { 0: whole, 1: inside = '', index } of text.matchAll(BRACKETS)) {
    const before = without(text.slice(0, index))
      .trim()
      .split(/[\s-]+/);
    const initials = before.slice(-inside.length).map((word) => word.charAt(0));
    const former = /\b(?:formerly|previously|aka)(?: known as)? (.+)/i.exec(inside)?.[1];
    if (former) names.push(former);
    else if (inside.length < 2 || fold(initials.join('')) !== fold(inside)) asides.push(inside);
    else
      names.push(
        [...before.slice(0, -inside.length), inside, without(text.slice(index + whole.length))].join(' '),
      );
  }
  return { names, asides };
}

/** The words that are spelled as no everyday word is, like WinRAR and Log4j. Such a name needs no vendor beside it. */
export function coinedKeys(text: string): string[] {
  const words = text.match(/[\w-]+/g) ?? [];
  return words
    .filter((word) => word.length > 3 && /[a-z][A-Z\d]|[A-Z]{2}[a-z]{2}|[A-Z]-[A-Z]{2}/.test(word))
    .map((word) => productWords(word))
    .flatMap((parts) => (hasModel(parts) ? parts.join('') : nameKeys(parts)));
}
