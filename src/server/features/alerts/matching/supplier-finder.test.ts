import { describe, expect, test } from 'vitest';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { checkWatch } from '../../watchlist/index.ts';
import { confidenceOf, createSupplierFinder } from './supplier-finder.ts';

async function verdict({ name, domain, otherNames }, title) {
  const find = await createSupplierFinder([checkWatch('suppliers', { id: 'a', name, domain, otherNames })]);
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
  ['The Company', null, 'Tarn Company', 'possible'],
])('%s (%s) and "%s": %s', async (name, domain, title, expected) => {
  expect(await verdict({ name, domain }, title)).toBe(expected);
});

test('another name counts as the name does', async () => {
  expect(await verdict({ name: 'Tarn Freight', otherNames: ['Mere Logistics'] }, 'Mere Logistics Inc.')).toBe(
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

  test('all hold', async () => {
    const { suppliers } = JSON.parse(readCapture('supplier-matches.json'));
    const cases = suppliers.flatMap((supplier) =>
      Object.keys(ALLOWED).flatMap((label) =>
        (supplier[label] ?? []).map((title) => ({ supplier, label, title })),
      ),
    );
    expect(cases.length).toBeGreaterThan(30);
    for (const { supplier, label, title } of cases) {
      expect(ALLOWED[label], `${supplier.name} and ${title}`).toContain(await verdict(supplier, title));
    }
  });
});
