const SYLLABLES =
  'bra cor del fen gal hov jun kel lum mar nor pel quo ris sol tav urb ven wex yor zan ith ost'.split(' ');
const TRADES = ['Logistics', 'Foods', 'Systems', 'Steel', 'Medical', 'Energy', 'Packaging'];
const VOCABULARY = 12_000;

/** The same numbers on every run: the Park–Miller generator. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function inventedWord(number: number, syllables = 4): string {
  const digits = [...number.toString(SYLLABLES.length).padStart(syllables, '0')];
  return digits.map((digit) => SYLLABLES[Number.parseInt(digit, SYLLABLES.length)]).join('');
}

export function inventedCompany(number: number): string {
  return `${inventedWord(number)} ${TRADES[number % TRADES.length]} Ltd`;
}

/** As in real prose, a word's frequency falls with its rank. */
export function inventedProse(random: () => number, characters: number): string {
  let text = '';
  while (text.length < characters) text += `${inventedWord(Math.floor(VOCABULARY ** random()), 2)} `;
  return text.trim();
}
