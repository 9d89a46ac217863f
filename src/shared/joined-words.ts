/** How a script joins articles, prepositions, particles and case endings to a word. */
interface Joining {
  letter: RegExp;
  prefixes: string[];
  suffixes: string[];
  /** Fewer letters than this are too often a part of another word. */
  shortest: number;
  /** What the word may be without the prefix and the suffix, if joining changes it. */
  restore?(stem: string, prefix: string, suffix: string): string[];
}

/** Each way to take one part, or none, from every list. */
function joined(...lists: string[]): string[] {
  return lists.reduce(
    (starts, list) => starts.flatMap((start) => ['', ...list.split(' ')].map((part) => start + part)),
    [''],
  );
}

function endings(letter: RegExp, suffixes: string, restore?: Joining['restore']): Joining {
  return { letter, prefixes: [''], suffixes: joined(suffixes), shortest: 3, restore };
}

const JOININGS: Joining[] = [
  {
    letter: /\p{sc=Arabic}/u,
    prefixes: joined('و ف', 'ب ك ل ال بال كال لل'),
    suffixes: joined('ه ها هم هما هن نا كم ا ات هاي ين ون'),
    shortest: 3,
    restore(stem, prefix, suffix) {
      // In a short word these endings are seldom a plural: البحرين is Bahrain.
      if (/^[يو]ن$/.test(suffix) && stem.replace(/^ال/, '').length < 4) return [];
      // The feminine ending turns into ت before a pronoun, and is dropped before the plural.
      const feminine = suffix === 'ات' ? `${stem}ه` : suffix ? stem.replace(/ت$/, 'ه') : stem;
      return [stem, feminine].flatMap((form) => (/(?:ال|لل)$/.test(prefix) ? [form, `ال${form}`] : [form]));
    },
  },
  {
    letter: /\p{sc=Hebrew}/u,
    prefixes: joined('ו', 'ש כש', 'ב כ ל מ ה מה'),
    suffixes: [''],
    shortest: 3,
    // These prepositions take the article's place.
    restore: (stem, prefix) => (/[בכל]$/.test(prefix) ? [stem, `ה${stem}`] : [stem]),
  },
  {
    letter: /\p{sc=Hangul}/u,
    prefixes: [''],
    suffixes: joined(
      '들',
      '이 가 을 를 에 에서 에게 께 한테 로 으로 로서 으로서 로부터 으로부터 와 과 랑 이랑 부터 까지 보다 처럼 마저 조차 나 이나 라고 이라고 이다 였다 이었다 한 했다 된 됐다 당한 당해',
      '은 는 의 도 만',
    ),
    shortest: 2,
  },
  {
    letter: /\p{sc=Ethiopic}/u,
    prefixes: joined('የ በ ለ ከ ወደ ስለ እንደ'),
    suffixes: joined('ው ዋ', 'ን', 'ም ና'),
    shortest: 3,
  },
  endings(/\p{sc=Bengali}/u, 'ে ের র কে তে য় য়ে য়ের ও টি টির গুলো গুলোর রা দের'),
  endings(/\p{sc=Devanagari}/u, 'मा को का की ले लाई बाट ने ला ची चा चे च्या मध्ये ात ाने ाला ाची ाचा ाचे ाच्या'),
  endings(/\p{sc=Gujarati}/u, 'માં નો ની નું ના ને થી ે એ'),
  endings(/\p{sc=Telugu}/u, 'లో కు కి ని ను పై తో'),
  endings(/\p{sc=Tamil}/u, 'ில் ின் ை ுக்கு வில் வின் வை வுக்கு யில் யின் யை க்கு', (stem) => [stem, `${stem}்`]),
  endings(/\p{sc=Armenian}/u, 'ը ն ի ին ից ով ում յի յին յից յում'),
  endings(/\p{sc=Georgian}/u, 'ში ზე თან ს ის მა მ დან იდან ისთვის', (stem) => [stem, `${stem}ი`]),
];

/** Latin, Greek and Cyrillic come before this in Unicode, and join nothing that is looked for here. */
const MAY_JOIN = /[\u0530-\uffff]/;
const ARTICLE = /(?:ال|لل|ה)$/;

/** Letters that Arabic and Persian keyboards, and hurried writers, use for each other. */
const SAME_LETTERS: Record<string, string> = {
  أ: 'ا',
  إ: 'ا',
  آ: 'ا',
  ٱ: 'ا',
  ى: 'ي',
  ی: 'ي',
  ة: 'ه',
  ک: 'ك',
};

/** A folded word without the vowel signs and stretching that Arabic and Hebrew may be written with. */
export function plainWord(word: string): string {
  if (!MAY_JOIN.test(word)) return word;
  return word
    .replace(/[\u0591-\u05c7\u064b-\u065f\u0670]|\u0640/g, '')
    .replace(/[أإآٱىیةک]/g, (letter) => SAME_LETTERS[letter] ?? letter);
}

/** The plain word, and each word that may remain once its prefixes and suffixes are removed. */
export function stemsOf(folded: string): string[] {
  if (!MAY_JOIN.test(folded)) return [folded];
  const word = plainWord(folded);
  const stems = new Set([word]);
  for (const { letter, prefixes, suffixes, shortest, restore } of JOININGS) {
    if (!letter.test(word)) continue;
    const ends = suffixes.filter((suffix) => word.endsWith(suffix));
    for (const prefix of prefixes.filter((start) => word.startsWith(start))) {
      for (const suffix of ends) {
        const stem = word.slice(prefix.length, word.length - suffix.length);
        if (stem.length < (ARTICLE.test(prefix) ? 2 : shortest)) continue;
        for (const form of restore?.(stem, prefix, suffix) ?? [stem]) stems.add(form);
      }
    }
  }
  return [...stems];
}
