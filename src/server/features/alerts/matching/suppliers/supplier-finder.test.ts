import { describe, expect, test } from 'vitest';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { checkWatch } from '../../../watchlist/index.ts';
import { createSupplierFinder } from './supplier-finder.ts';
import { confidenceOf } from './supplier-signs.ts';

function verdict({ name, domain, otherNames }, title) {
  const { add, find } = createSupplierFinder();
  add(checkWatch('suppliers', { id: 'a', name, domain, otherNames }));
  const [surest] = find(title);
  return surest ? confidenceOf(surest) : 'none';
}

test.each([
  ['Brindle & Voss GmbH & Co. KG', null, 'BRINDLE AND VOSS', 'strong'],
  ['Brindle & Voss LLP', null, 'www.brindleandvoss.example', 'possible'],
  ['Brindle & Voss LLP', null, 'brindle-voss.example', 'possible'],
  ['Nørrevik Søfart A/S', null, 'The Norrevik Sofart', 'strong'],
  ['Aceros Quintal, S.A. de C.V.', null, 'Aceros Quintal', 'strong'],
  ['Korwex Sp. z o.o.', null, 'KORWEX Co.Ltd', 'strong'],
  ["O'Harrow's", null, 'OHarrows Pty. Ltd.', 'strong'],
  ['Quillon', null, 'Quillon Zoo', 'possible'],
  ['Quillon Co', null, 'quillon.co', 'possible'],
  ['Quillon', null, 'Quillonware, Aquillon', 'none'],
  ['Net Ltd', null, 'tarn.net', 'none'],
  ['Tarn Freight', 'https://www.tarn.co.uk/about', 'Files of shop.TARN[.]co[.]uk.Published', 'strong'],
  ['Tarn Freight', 'tarn.co.uk', 'tarn.co.uk-full-leak', 'strong'],
  ['Tarn Freight', 'tarn.com', 'tarn.com.br', 'possible'],
  ['Tarn Freight', 'tarn.com', 'go-tarn.com', 'possible'],
  ['Tarn Freight', 'tarn.com', 'tarnish.com', 'none'],
  ['Tarn Freight', 'one.github.io', 'two.github.io', 'none'],
  ['The Company', null, 'Tarn Company', 'none'],
])('%s (%s) and "%s": %s', (name, domain, title, expected) => {
  expect(verdict({ name, domain }, title)).toBe(expected);
});

const sameCompany = [
  ['Brückwald Kältebau GmbH', 'Brueckwald Kaeltebau'],
  ['Brückwald Kältebau GmbH', 'BRUCKWALD KALTEBAU'],
  ['Brückwald Kältebau GmbH', 'BrÃ¼ckwald KÃ¤ltebau'],
  ['Weißlinger & Söhne KG', 'Weisslinger und Soehne'],
  ['Nørrevik Håndværk ApS', 'Noerrevik Haandvaerk'],
  ['Þórsvík Fiskiðjan ehf.', 'Thorsvik Fiskidjan'],
  ['Żółtex Łańcuchy S.A.', 'Zoltex Lancuchy Spółka Akcyjna'],
  ['Işıkdağ Çelik Sanayi ve Ticaret A.Ş.', 'ISIKDAG CELIK'],
  ['Đurovac Prevoz d.o.o.', 'Djurovac Prevoz'],
  ['Šumvald Čerpadla, spol. s r.o.', 'Shumvald Cherpadla'],
  ['ООО «Южхимтранс»', 'Yuzhkhimtrans LLC'],
  ['ООО «Южхимтранс»', 'Juzhimtrans'],
  ['АО Ельцовский Щебень', 'JSC Yeltsovskiy Shcheben'],
  ['АО Ельцовский Щебень', "El'covskij Ščeben'"],
  ['Общество с ограниченной ответственностью "Вектрал"', 'OOO Vectral'],
  ['Obshchestvo s ogranichennoy otvetstvennostyu Vektral', 'Вектрал'],
  ['ТОВ Гірничий Привід', 'Hirnychyi Pryvid'],
  ['Пещерска Мелница ЕООД', 'Peshterska Melnitsa Ltd'],
  ['Χαλκουργία Ευρώτα Α.Ε.', 'Chalkourgia Evrota S.A.'],
  ['ΝΑΥΠΗΓΕΙΑ ΜΠΑΛΤΑΣ ΕΠΕ', 'Nafpigeia Mpaltas'],
  ['Μπαλτάς Ανώνυμη Εταιρεία', 'Baltas'],
  ['Korwex Gesellschaft mit beschränkter Haftung & Co. KG', 'Korwex GmbH'],
  ['Korwex Gesellschaft mit beschraenkter Haftung', 'Korwex'],
  ['Société Anonyme Korwex', 'Korwex S.A.'],
  ['Korwex Limited Liability Company', 'Korwex, L.L.C.'],
  ['Korwex spółka z ograniczoną odpowiedzialnością sp.k.', 'Korwex'],
  ['AB Korwex', 'Korwex AB'],
  ['Przedsiębiorstwo Handlowo-Usługowe Korwex', 'P.P.H.U. Korwex sp. z o.o.'],
  ['PT Korwex Nusantara Tbk', 'Korwex Nusantara'],
  ['UAB „Korwex“', 'Korwex'],
  ['株式会社青葉精機', '青葉精機(株)'],
  ['㈜한울정밀', '한울정밀주식회사'],
  ['شركة الواحة للنقل ذ.م.م', 'الواحة للنقل'],
  ['גלעד מתכות בע"מ', 'גלעד מתכות'],
  ['Korwex™ Inc', 'Korw\u0435x'],
];

test.each(sameCompany)('%s is %s, whichever of them is the supplier', (one, other) => {
  expect(verdict({ name: one }, other)).toBe('strong');
  expect(verdict({ name: other }, one)).toBe('strong');
});

test.each([
  ['Brückwald Kältebau GmbH', 'brueckwald-kaeltebau.example', 'possible'],
  ['Brückwald Kältebau GmbH', 'Leak: Brueckwald Kaeltebau, part 2', 'possible'],
  ['Brueckwald Kaeltebau', 'Bruckwald Kaltebau', 'possible'],
  ['ООО Вектрал', 'vektral.example', 'possible'],
  ['ミナモト株式会社', 'Minamoto Co., Ltd.', 'possible'],
  ['한울정밀', '한울정밀이 해킹당했다', 'possible'],
  ['AS Korwex', 'Korwex Ltd', 'possible'],
  ['Baur', 'Bauer', 'none'],
  ['Korwex', 'Korvex Dental', 'none'],
  ['Prime Filing', 'Prime Filling', 'none'],
  ['ООО Мост', 'Most Wanted Shoes', 'none'],
  ['华为', '华伟', 'none'],
  ['SAS Harbour', 'Harbour Dental', 'none'],
  ['SAS AB', 'Korwex SAS', 'none'],
  ['SAS AB', 'Korwex SAS leaked', 'none'],
])('%s and "%s": %s', (name, title, expected) => {
  expect(verdict({ name }, title)).toBe(expected);
});

test.each([
  ['Sorrel Electric', 'se.com', 'Nordex SE', 'none'],
  ['Sorrel Electric', 'se.com', 'SE Dental', 'none'],
  ['Sorrel Electric', 'se.com', 'se.com', 'strong'],
  ['Sorrel Electric', 'energy.example', 'Korwex Energy', 'none'],
  ['Sorrel Electric', 'gmbh.example', 'Korwex GmbH leaked', 'none'],
  ['Sorrel Electric', 'le-inc.example', 'Le Volcan', 'none'],
  ['Sorrel Electric', 'sorrel.example', 'Sorrel Italia', 'possible'],
  ['Quill Box Makers', 'qbm.example', 'QBM Italia', 'possible'],
  ['Some Caterer', 'facebook.com/some-caterer', 'Facebook', 'none'],
  ['Some Caterer', 'https://m.facebook.com/some-caterer', 'facebook.com', 'none'],
  ['Some Caterer', 'sites.google.com/view/caterer', 'google.com', 'none'],
  ['Some Caterer', 'orders@gmail.com', 'gmail.com', 'none'],
  ['Some Caterer', 'tasty.weebly.com', 'other.weebly.com', 'none'],
  ['Some Caterer', 'tasty.weebly.com', 'www.tasty.weebly.com', 'strong'],
  ['Meta Platforms, Inc.', 'facebook.com', 'facebook.com', 'strong'],
])('%s, with the website %s, and "%s": %s', (name, domain, title, expected) => {
  expect(verdict({ name, domain }, title)).toBe(expected);
});

test.each([
  ['Continental AG', 'Continental shelf talks stall', true],
  ['Continental AG', 'Ransomware hits Continental shelf survey', true],
  ['Target Corp', 'Hackers Target Ransomware Gangs', true],
  ['Shell plc', 'New web shell hit list', true],
  ['Best Buy', 'The best buy of the year', true],
  ['Claro', 'El ministro lo deja claro', true],
  ['Continental AG', 'Continental AG closes a plant', false],
  ['Continental AG', 'Continental confirms a breach', false],
  ['Continental AG', 'Ransomware hits Continental', false],
  ['SAP SE', 'Flaw in SAP software', false],
  ['Best Buy', 'Layoffs at Best Buy', false],
  ['Korwex', 'Korwex shelf collapses', false],
])('%s may be everyday words in "%s": %s', (name, headline, expected) => {
  const { add, find } = createSupplierFinder();
  add(checkWatch('suppliers', { id: 'a', name }));
  expect(find(headline)[0].isEveryday).toBe(expected);
});

test('another name counts as the name does', () => {
  expect(verdict({ name: 'Tarn Freight', otherNames: ['Mere Logistics'] }, 'Mere Logistics Inc.')).toBe(
    'strong',
  );
});

describe.skipIf(capturesAreMissing())('model-labelled cases from the real victim list', () => {
  const ALLOWED = {
    strong: ['strong'],
    raised: ['strong', 'possible'],
    notStrong: ['possible', 'none'],
    never: ['none'],
  };

  test('all hold', () => {
    const { suppliers } = JSON.parse(readCapture('supplier-matches.json'));
    const cases = suppliers.flatMap((supplier) =>
      Object.keys(ALLOWED).flatMap((label) =>
        (supplier[label] ?? []).map((title) => ({ supplier, label, title })),
      ),
    );
    expect(cases.length).toBeGreaterThan(30);
    for (const { supplier, label, title } of cases) {
      expect(ALLOWED[label], `${supplier.name} and ${title}`).toContain(verdict(supplier, title));
    }
  });
});
