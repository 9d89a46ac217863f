import type { Warning } from '#shared/api/advice.ts';

/** How much of a note is read, and how much of its warnings is kept. */
const LONGEST = { note: 50_000, places: 1000, list: 200 };

/** The governments' words for each level. The UK leaves "against" out of a second warning in one sentence. */
const LEVELS: readonly [level: number, words: string][] = [
  [3, '(?:against )?all but essential travel|(?:against|avoid) (?:all )?non-?essential travel'],
  [
    3,
    'reconsider (?:your need to )?travel|level 3(?:: reconsider travel)?|regional advisory|advisory(?= for)',
  ],
  [
    4,
    "(?:against|avoid) (?:all|any) travel|all travel(?= to)|(?:do not|don['’]t) travel|level 4(?:: do not travel)?",
  ],
  [3, '(?:against|avoid) travel(?:l?ing)?|(?:should )?not (?:to )?travel(?= to)'],
  [2, 'exercise (?:a high degree of |increased )?caution|normal (?:\\w+ )?precautions|level [12]'],
  // "... and now also to Tabasco" has the level of the warning before it.
  [0, 'now (?:also )?(?:to|in|for)'],
];
const LEVEL = new RegExp(`\\b(?:${LEVELS.map(([, words]) => `(${words})`).join('|')})\\b`, 'gi');

const LIFTED =
  "no longer|(?:does|do) not advise|doesn['’]t advise|remov\\w+|lift\\w*|eas(?:ed|es|ing)|lower(?:ed|ing|s)|withdr\\w+|relax\\w+|downgrad\\w+|reduc\\w+|rescind\\w+|ended|previously|from(?= advi)|instead of";
const STANDING = 'continu(?:es?|ed|ing) (?:to|advi\\w+)|still|remains?|unchanged|no changes?|reiterat\\w+';
const NEW =
  'now|new|add(?:ed|ing|ition|s)|rais(?:ed|ing|es)|exten\\w+|expan\\w+|introduc\\w+|upgrad\\w+|reinstat\\w+';
const STANCE = new RegExp(`\\b(?:(${LIFTED})|(${STANDING})|${NEW})\\b`, 'gi');
/** "The advice against travel to Sofala has been lifted." */
const STANCE_AFTER = new RegExp(
  `\\b(?:(?:(?:has|have|is|are|was|were) (?:now |also )?(?:been )?(${LIFTED})|(?<!-)(lifted|removed|no longer appl\\w+))|remains?|is unchanged|still appl\\w+)(?= (?:in place|in force|unchanged|for|from|due|following|after|and|but)\\b|\\s*(?:[.,(]|$))`,
  'i',
);

const REASONS =
  'due to|because|owing to|as a result|following(?! (?:areas|places|states|provinces|regions))|after|in (?:light|view) of';
/** What follows the places: a reason, another statement, or the page that was changed. */
const END_OF_PLACES = new RegExp(
  `\\b(?:${REASONS}|${LIFTED}|while|whereas|although|however|information|updat\\w+|editorial|continues? to|see)\\b|\\(['‘"“]`,
  'i',
);
const JOINT = '(?:,|\\b(?:and|but|so|as|since|if|unless|until|when)|\\s[-–—])';
const SUBJECT = `(?:(?!${JOINT} |(?:that|which|who|where) )[\\p{L}\\d'’-]+ ){1,8}`;
/** "... and flights from Nairobi are full", "... but Nairobi remains open", "... so leave through Nairobi". */
const NEXT_STATEMENT = new RegExp(
  `${JOINT} (?:${[
    `(?=\\p{Ll})${SUBJECT}(?:is|are|was|were|has|have|will|should|must|can|may|remains?)`,
    `${SUBJECT}(?:is|are|remains?) (?:open|safe|calm|unaffected|not affected)`,
    '(?:you|recommends?|urges?|check|consider|contact|fly|leave|stay|use)',
  ].join('|')})(?![\\p{L}-])`,
  'u',
);
/** In "The advice against travel to Lamu and the coast has changed", the verb after the places belongs to the warning. */
const VERB_FIRST = /\badvis(?:es?|ing)\b|^(?:do not|don['’]t|avoid|reconsider)\b/i;
const PASSIVE =
  /(?<=^|[,:] |\b(?:and|but|that) )((?:all but essential |(?:all )?non-?essential |all |any )?travel to (?:(?!travel to | is ).){1,300}?),? (?:is|should|(remains|continues to be)) ((?:now |also |still |no longer ){0,2})(?:advised against|not advised|not recommended|(?:strongly )?discouraged|be avoided)/gi;
const EXCEPTION =
  /\b(?:except|excluding|apart from|other than|but not|not including|with the exception of)\b/i;
const EXCEPTION_IN_BRACKETS = new RegExp(`\\([^()]{0,40}?${EXCEPTION.source}([^()]*)\\)`, 'gi');
const LATER_EXCEPTION = /^(?:this|it|the advice)\b.{0,30}?\b(?:does not (?:include|apply)|excludes)\b(.*)/i;
const CLAUSE_END = /(;|(?<!\b(?:St|Mt|[A-Z]))\.(?=\s*[A-Z]))/;
const NAME = /(?<!\p{L})(?!FC?D?O\b|We\b|Level\b)\p{Lu}/u;

/** The warnings against travel in a government's note, including those that it lifts. */
export function warningsIn(note: string): Warning[] {
  const found: Warning[] = [];
  const pieces = note.slice(0, LONGEST.note).split(CLAUSE_END);
  let list: Warning | undefined;
  for (let at = 0; at < pieces.length; at += 2) {
    const clause = pieces[at]?.trim().replace(/\.$/, '') ?? '';
    const stated = warningsOfClause(inActiveVoice(clause), pieces[at - 2] ?? '');
    const last = found.at(-1);
    if (stated.length > 0) {
      found.push(...stated);
      list = stated.findLast(({ opensList }) => opensList);
    } else if (list && (pieces[at - 1] === ';' || /^.{1,300} due to /.test(clause))) {
      found.push({ ...list, ...placesIn(clause) });
    } else {
      list = undefined;
      if (last) last.except += LATER_EXCEPTION.exec(clause)?.[1]?.slice(0, LONGEST.places) ?? '';
    }
  }
  return found
    .filter(({ level, places }) => level >= 3 && NAME.test(places))
    .slice(0, LONGEST.list)
    .map(({ level, stance, places, except }) => ({ level, stance, places, except }));
}

/** "Travel to Chiapas is now advised against" becomes "now advises against Travel to Chiapas". */
function inActiveVoice(clause: string): string {
  return clause.replace(
    PASSIVE,
    (_, travel: string, standing: string | undefined, adverbs: string) =>
      `${standing ? 'continues to advise' : `${adverbs}advises`} against ${travel}`,
  );
}

function warningsOfClause(clause: string, clauseBefore: string): (Warning & { opensList: boolean })[] {
  const cues = [...clause.matchAll(LEVEL)];
  const isVerbFirst = VERB_FIRST.test(clause);
  let earlier: Pick<Warning, 'level' | 'stance'> = { level: 0, stance: 'stated' };
  let readTo = 0;
  return cues.map((cue, index) => {
    const before = clause.slice(readTo, cue.index);
    readTo = cue.index + cue[0].length;
    const rest = clause.slice(readTo, cues[index + 1]?.index);
    const after = isVerbFirst ? rest.slice(0, NEXT_STATEMENT.exec(rest)?.index) : rest;
    const ownLevel = LEVELS[cue.slice(1).findIndex(Boolean)]?.[0];
    const trailing = STANCE_AFTER.exec(after);
    const stance = trailing ? (trailing[1] || trailing[2] ? 'lifted' : 'standing') : lastStanceIn(before);
    earlier = { level: ownLevel || earlier.level, stance: ownLevel ? (stance ?? earlier.stance) : 'new' };

    const following = placesIn(after.slice(0, trailing?.index));
    if (trailing) readTo += trailing.index + trailing[0].length;
    // "Sofala raised to Level 4", or "Fighting in Sofala. We now advise against travel to the area".
    const pointsBack =
      /\b(there|(this|these|the) (area|city|district|island|province|region|state|town)s?)\b/.test(
        following.places,
      );
    const named =
      index > 0 || NAME.test(following.places)
        ? following.places
        : `${pointsBack ? clauseBefore : ''} ${before}`;
    return {
      ...earlier,
      ...following,
      places: named.trim().slice(-LONGEST.places),
      opensList: /^[^:]{0,40}:/.test(after),
    };
  });
}

/** Undefined where a warning only continues the one before it. */
function lastStanceIn(before: string): Warning['stance'] | undefined {
  // In "After the truce ended, FCDO advises against", "ended" belongs to another clause, and does not lift the warning.
  const hasOwnVerb = /\badvis(es?|ing)\s*$/.test(before.slice(-20));
  const text = hasOwnVerb ? (before.split(/, | and | but /).at(-1) ?? '') : before;
  // "New" and "Still" may begin a name. In "now no longer" and "has now been lifted", the last word decides.
  const word = [...text.matchAll(STANCE)].findLast(
    ({ 0: written, index }) => index === 0 || !/^(New|Still)$/.test(written),
  );
  if (!word) return hasOwnVerb ? 'stated' : undefined;
  if (word[1]) return 'lifted';
  return word[2] ? 'standing' : 'new';
}

function placesIn(text: string): Pick<Warning, 'places' | 'except'> {
  const start = text.slice(0, 2 * LONGEST.places);
  const bracketed = [...start.matchAll(EXCEPTION_IN_BRACKETS)].map(([, places]) => places);
  const [list = ''] = start.replace(EXCEPTION_IN_BRACKETS, '').split(END_OF_PLACES);
  const [places = '', ...exceptions] = list.split(EXCEPTION);
  return {
    places: places
      .slice(0, LONGEST.places)
      .replace(/^[\s:,]*((to|for|in)\b[\s:]*)?/i, '')
      .replace(/(?:\b(?:and|but|has|have|we|FCD?O|now|also|advises?)\b|[\s,.]){1,30}$/, ''),
    except: [...bracketed, ...exceptions].join(', ').trim(),
  };
}
