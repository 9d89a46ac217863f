import { describe, expect, it } from 'vitest';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { replyOf } from '#server/testing/replies.ts';
import { australia } from './australia.ts';
import { canada } from './canada.ts';
import { govuk } from './govuk.ts';
import { reasonsFrom } from './reading/reasons.ts';
import { usState } from './us-state.ts';

const itemsOf = (kind, content) => kind.parse(replyOf(content)).items.filter(({ advice }) => advice);

it('parts the sentences and areas that the Australian export runs together', () => {
  const [{ reasons, body }] = itemsOf(australia, [
    {
      title: 'Fiji',
      field_overall_advice_level: 'Exercise a high degree of caution',
      field_last_update:
        'Roads are shut (see &amp;**Safety&amp;**).Ferries run.Ask the U.S. desk at help.example.com.',
      field_advice_levels:
        'Exercise a high degree of caution Exercise a high degree of caution in Fiji due to storms., Do not travel to Tarn. Do not travel to Tarn, Vell or Osk due to floods.',
    },
  ]);
  expect(reasons).toEqual([
    'Exercise a high degree of caution in Fiji due to storms.',
    'Do not travel to Tarn, Vell or Osk due to floods.',
  ]);
  expect(body?.summary).toBe(
    `Roads are shut (see 'Safety'). Ferries run. Ask the U.S. desk at help.example.com. ${reasons?.join(' ')}`,
  );
});

it('takes the paragraphs of a US advisory that advise, with their lists of areas', () => {
  const Summary = `<p>Reissued after review. Reconsider travel to Fiji due to storms. Read the entire Travel Advisory.</p>
    <p>A health notice was issued due to fever.</p><p>Do Not Travel To:</p>
    <ul><li>Tarn due to floods</li><li>Vell due to crime.</li></ul><p>Country Summary: Roads are poor due to rain.</p>
    <p>Tarn – Level 4: Do Not Travel</p><p>Do not travel to Tarn due to deep floods.</p>`;
  expect(itemsOf(usState, [{ Title: 'Fiji - Level 3', Summary }])[0].reasons).toEqual([
    'Reconsider travel to Fiji due to storms.',
    'Do Not Travel To: Tarn due to floods. Vell due to crime.',
  ]);
});

it("takes the UK's warnings first, then the dangers that it names, and nothing that every page says", () => {
  const body = `<p>Your travel insurance could be invalidated, at your own risk.</p><p>There is a risk of storms.</p>
    <h2>Areas where FCDO advises against travel</h2><p>FCDO advises against all travel to:</p>
    <ul><li>Tarn</li> <li>Vell </li></ul><p>Most visits are pleasant.</p>`;
  const details = {
    country: { slug: 'fiji' },
    alert_status: [],
    parts: [{ slug: 'warnings-and-insurance', body }],
  };
  expect(itemsOf(govuk, { details })[0].reasons).toEqual([
    'FCDO advises against all travel to: Tarn; Vell.',
    'There is a risk of storms.',
  ]);
});

it("takes Canada's note only if it gives a reason", () => {
  const entry = (note) => ({ 'advisory-state': 2, eng: { name: 'Named', 'recent-updates': note } });
  const data = { FJ: entry('Editorial change.'), TO: entry('Risk level raised due to storms.') };
  expect(itemsOf(canada, { data }).map(({ reasons }) => reasons)).toEqual([
    [],
    ['Risk level raised due to storms.'],
  ]);
});

it('marks where long reasons are cut', () => {
  const kept = reasonsFrom(['First.', 'First.', 'Tarn, '.repeat(1000), 'Last.']);
  expect(kept).toEqual(['First.', expect.stringMatching(/^(Tarn, ){390,400}\[…\]$/)]);
});

describe.skipIf(capturesAreMissing())('real captures', () => {
  const captured = (kind, path) => itemsOf(kind, readCapture(`sources/${path}`));

  it.each([
    ['us-state/TAsTWs-2021-03-01.xml', usState],
    ['australia/destinations-export-2026-04-10.json', australia],
  ])('%s says why, wherever the level is 3 or 4', (path, kind) => {
    const strict = captured(kind, path).filter(({ advice }) => advice.level >= 3);
    expect(strict.length).toBeGreaterThan(20);
    expect(strict.filter(({ reasons }) => !/due to|because/.test(reasons.join()))).toEqual([]);
  });

  it('no Australian sentence runs into the next, and no heading into its text', () => {
    const texts = captured(australia, 'australia/destinations-export-2026-04-10.json').map(
      ({ body }) => body.wholeText ?? body.summary,
    );
    expect(
      texts.flatMap((text) => text.match(/.{20}([a-z)'’]\.[A-Z]|\.,|(travel|caution) (Do|Rec|Exe))/g) ?? []),
    ).toEqual([]);
  });

  it("Turkey's page gives the UK's warnings and the threat of terrorism", () => {
    const [{ reasons }] = captured(govuk, 'govuk/example-alt-country.json');
    expect(reasons[1]).toMatch(/essential travel to: the remaining areas .*; the provinces of Siirt/);
    expect(reasons.join()).toContain('high threat from terrorism');
  });
});
