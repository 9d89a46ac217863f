import { expect, it } from 'vitest';
import { capturesAreMissing, readCapture } from '#server/testing/captures.ts';
import { replyOf } from '#server/testing/replies.ts';
import { readCvss } from './cve.ts';
import { UnreadableReply } from './source-kind.ts';

const ID = 'CVE-2099-0001';
const scoreOf = (containers, state = 'PUBLISHED') =>
  readCvss(replyOf({ cveMetadata: { cveId: ID, state }, containers }), ID);
const scored = (version, baseScore) => ({ metrics: [{ other: {} }, { [version]: { baseScore } }] });

it("prefers the assigner's score to one that was added", () => {
  const adp = [{}, scored('cvssV3_1', 7.5)];
  expect(scoreOf({ cna: scored('cvssV4_0', 9.3), adp })).toBe(9.3);
  expect(scoreOf({ cna: {}, adp })).toBe(7.5);
});

it('has no score for a withdrawn record, or one off the scale', () => {
  expect(scoreOf({ cna: scored('cvssV3_1', 5) }, 'REJECTED')).toBeNull();
  expect(scoreOf({ cna: scored('cvssV3_1', 55) })).toBeNull();
});

it("refuses another CVE's record", () => {
  expect(() => readCvss(replyOf({ cveMetadata: { cveId: 'CVE-2099-0002' } }), ID)).toThrow(UnreadableReply);
});

it.skipIf(capturesAreMissing()).each([
  ['CVE-2023-22527', 10],
  ['CVE-2023-35866', null],
  ['CVE-2024-21762', 9.6],
  ['CVE-2024-3094', 10],
  ['CVE-2024-3400', 10],
  ['CVE-2024-38112', 7.5],
  ['CVE-2024-4577', 9.8],
  ['CVE-2024-47575', 9.8],
])('reads the real record of %s', (id, score) => {
  expect(readCvss(replyOf(readCapture(`sources/cve/${id}.json`)), id)).toBe(score);
});
