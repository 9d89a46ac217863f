import { createPhraseIndex } from '../phrase-index.ts';
import { type Span, wordsOf } from '../words.ts';
import { inLatin, isLatin, soundOf } from './spellings.ts';

/* Abbreviations are written without their dots, and "and" is left out, as in the names that they are sought in. */

/** These follow the name. */
const BEHIND = `inc, incorporated, corp, corporation, co, company, cos, ltd, limited, llp, lllp, lp, plc, pllc, pc, ulc,
  pty, pte, pvt, dac, ltee, limitee, private limited, pvt limited, proprietary limited, public limited, public company limited, pcl,
  gmbh, mbh, ggmbh, gesmbh, ges mbh, partgmbb, mbb, ag, kg, kgaa, ohg, ug, ug haftungsbeschränkt, gbr, ev, eg, ek, se,
  sca, snc, scs, cie, compagnie, cia, srl, srls, spa, sl, slu, sau, sab, sapi, sac, saa, de cv, s de rl, ltda, limitada,
  eireli, lda, unipessoal, bvba, sprl, cvba, vof, asa, aps, hf, ehf, publ, oyj, oü, sdn, bhd, berhad, sendirian berhad, tbk,
  sro, spol, spol s ro, sp zoo, sp z oo, spzoo, sp k, sp j, spk, doo, dd, kft, zrt, nyrt, bt, şti, aş,
  san tic, sanayi ticaret, wll, fze, fzco, fzc, fz, dmcc, saog, psc, ae, epe, ike, oe, abee, avee, ad, ead,
  בע מ, בעמ, ذمم, شمم, شمع, شمك, المحدودة, จำกัด, มหาชน, 有限公司, 股份有限公司, 有限责任公司, 有限責任公司, 公司`;

/** These stand in front in some countries. They are also initials, as in SAS Institute. */
const SOMETIMES_IN_FRONT = 'ab, as, oy, sa, sas, nv, bv, cv, kk, sia, ao, tov, pat, too';
const ONLY_SOMETIMES_IN_FRONT = 'pt, sc, ип, чп, ат, пп, ад, нпо, нпп';

/** These are legal forms at either end. */
const EITHER_END = `llc, jsc, pjsc, ojsc, cjsc, uab, sarl, sasu, eurl, ооо, оао, зао, пао, фгуп, прат, тзов, оод, еоод, доо,
  limited liability company, limited liability partnership, limited partnership, public limited company,
  joint stock company, public joint stock company, open joint stock company, closed joint stock company,
  private joint stock company, societas europaea,
  gesellschaft mit beschränkter haftung, aktiengesellschaft, kommanditgesellschaft, kommanditgesellschaft auf aktien,
  offene handelsgesellschaft, unternehmergesellschaft, eingetragener verein, eingetragene genossenschaft,
  société anonyme, société à responsabilité limitée, société par actions simplifiée, société en nom collectif,
  société par actions simplifiée unipersonnelle, société européenne,
  società per azioni, società a responsabilità limitata, società in nome collettivo, società cooperativa,
  sociedad anónima, sociedad limitada, sociedad de responsabilidad limitada, sociedad por acciones,
  sociedad por acciones simplificada, sociedad anónima cerrada, sociedad anónima de capital variable,
  sociedade anônima, sociedade limitada, sociedade por quotas,
  besloten vennootschap, naamloze vennootschap, aktiebolag, aktiebolaget, aktieselskab, aktieselskabet, anpartsselskab,
  aksjeselskap, allmennaksjeselskap, osakeyhtiö, julkinen osakeyhtiö, osaühing, aktsiaselts,
  uždaroji akcinė bendrovė, akcinė bendrovė, sabiedrība ar ierobežotu atbildību, akciju sabiedrība,
  spółka akcyjna, spółka z ograniczoną odpowiedzialnością, spółka z oo, spółka komandytowa, spółka jawna,
  przedsiębiorstwo, przedsiębiorstwo handlowo usługowe, przedsiębiorstwo produkcyjno handlowo usługowe, pphu, ppuh,
  akciová společnost, společnost s ručením omezeným, akciová spoločnosť, spoločnosť s ručením obmedzeným,
  korlátolt felelősségű társaság, részvénytársaság, zártkörűen működő részvénytársaság,
  societate pe acțiuni, societate cu răspundere limitată, društvo s ograničenom odgovornošću, dioničko društvo,
  anonim şirketi, limited şirketi, perseroan terbatas, công ty tnhh, công ty cổ phần, công ty cp,
  общество с ограниченной ответственностью, акционерное общество, публичное акционерное общество,
  открытое акционерное общество, закрытое акционерное общество, индивидуальный предприниматель,
  товарищество с ограниченной ответственностью, товариство з обмеженою відповідальністю, акціонерне товариство,
  публічне акціонерне товариство, приватне акціонерне товариство, дружество с ограничена отговорност, акционерно дружество,
  ανώνυμη εταιρεία, ανώνυμος εταιρεία, εταιρεία περιορισμένης ευθύνης, ιδιωτική κεφαλαιουχική εταιρεία, μονοπρόσωπη,
  شركة, شرکت, ذات مسؤولية محدودة, บริษัท, შპს, սպը, փբը,
  株式会社, 有限会社, 合同会社, kabushiki kaisha, kabushiki gaisha, 주식회사, 유한회사`;

type Place = 'behind' | 'in front' | 'maybe in front';

/** A long word may have been transliterated in any way. A short one would then sound like too many other words. */
function keyOf(word: string): string {
  const latin = inLatin(word);
  return latin.length > 6 ? soundOf(latin) : latin;
}

const FORMS = createPhraseIndex<Place[]>();
for (const [table, places] of [
  [BEHIND, ['behind']],
  [SOMETIMES_IN_FRONT, ['behind', 'maybe in front']],
  [ONLY_SOMETIMES_IN_FRONT, ['maybe in front']],
  [EITHER_END, ['behind', 'in front']],
] satisfies [string, Place[]][]) {
  for (const form of table.split(',')) FORMS.add(wordsOf(form).map(keyOf), places);
}

export function isLegalForm(words: string[]): boolean {
  return FORMS.spansIn(words.map(keyOf)).some(({ start, end }) => end - start === words.length);
}

/** The words that are left without a leading "The" and legal forms. At least one always is. */
export interface Core extends Span {
  /** Its first word may be a legal form too, as in AB Volvo. */
  mayStartWithForm: boolean;
}

export function coreOf(words: string[]): Core {
  const forms = FORMS.spansIn(words.map(keyOf));
  let start = words[0] === 'the' && words.length > 1 ? 1 : 0;
  let end = words.length;

  const inFront = (place: Place): Span | undefined =>
    forms.findLast((form) => form.start === start && form.end < end && form.value.includes(place));
  const behind = (): Span | undefined =>
    forms.find((form) => form.end === end && form.start > start && form.value.includes('behind'));

  for (let form = behind(); form; form = behind()) end = form.start;
  // In other scripts, a short form in front, such as АО or ТОВ, is always a legal form and never initials.
  start =
    (inFront('in front') ?? (isLatin(words[start] ?? '') ? undefined : inFront('maybe in front')))?.end ??
    start;
  return { start, end, mayStartWithForm: inFront('maybe in front') !== undefined };
}
