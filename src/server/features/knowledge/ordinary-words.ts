import { isEnglishWord } from '#server/platform/english-words.ts';
import { findCountry } from '#shared/countries/countries.ts';

/** Companies, products, people and jargon that an actor or a ransomware family has also been called. */
const PROPER_NAMES = new Set(
  `0day adobe alibaba android apollo armageddon cylance facebook fargo gazprom google hermes
  java jupiter linux mailto mcafee mercury microsoft netflix orion paypal phishing polaris putin ransomware reynolds
  saturn tesla trojan venus wallstreet whatsapp windows10 wordpress`.split(/\s+/),
);

/** Whether a folded word may well mean something other than an actor. */
export function isOrdinaryWord(word: string): boolean {
  return (
    /^(?:\d+|\p{sc=Latin}{1,3})$/u.test(word) ||
    isEnglishWord(word) ||
    PROPER_NAMES.has(word) ||
    findCountry(word) !== null
  );
}
