import { isOrdinaryWord } from '../../knowledge/index.ts';

const FILLER = new Set(
  `a about affect affected affecting after again against all also am an and any anybody anyone anything are around as
  at be because been before being brief but by can could cover covered current currently d did do does doing done
  during else ever find for from get give go going got had happen happened happening has have he hello here hi his
  hit how hows i if in info information into is it its just know known last lately latest like list ll look m many
  may me mention mentioned might more most much must my near need new news next no not now of off ok okay on one or
  our ours out over past please re recent recently right s say said see seen she should show shown since so some
  something still summarise summarize summary t tell than thanks that the their them then there theres these they this
  those to up us use used ve want was we week were what whats when where wheres which who whom whos whose why will with would
  worried worry write written wrote you your
  asap impacted issue issues newest pls plz problem problems quick quickly situation sitrep status thing things
  thx tmrw tomorrow tonight top update updates`.split(/\s+/),
);

/** Words of the trade that a dictionary lacks. */
const JARGON = new Set(
  `botnet cisa cves cvss cyber ddos epss geopolitical geopolitics infostealer intel iocs malware ttps vuln vulns
  watchlist`.split(/\s+/),
);

/** A word that shapes a question, and says nothing of its subject. */
export function isFiller(word: string): boolean {
  return FILLER.has(word);
}

/** A company, product, place or indicator, or else a slip of the finger. */
export function isName(term: string): boolean {
  return !isOrdinaryWord(term) && !JARGON.has(term);
}
