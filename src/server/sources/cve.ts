import { asFields, asList, asNumber, replyJson } from './reading/json.ts';
import { asCveId } from './reference-set.ts';
import { type Reply, wrongFormat } from './source-kind.ts';

/** Version 3.1 leads because most records have it, which keeps an article's scores comparable. */
const VERSIONS = ['cvssV3_1', 'cvssV4_0', 'cvssV3_0', 'cvssV2_0'];

/** The base score in a CVE record (format 5). The assigner's own comes before those that others added. */
export function readCvss(reply: Reply, cve: string): number | null {
  const record = asFields(replyJson(reply));
  const { cveId, state } = asFields(record.cveMetadata);
  if (asCveId(cveId) !== cve) throw wrongFormat("that CVE's record");
  if (state === 'REJECTED') return null;

  const { cna, adp } = asFields(record.containers);
  for (const container of [cna, ...asList(adp)]) {
    const metrics = asList(asFields(container).metrics).map(asFields);
    const scores = VERSIONS.flatMap((version) =>
      metrics.flatMap((metric) => asNumber(asFields(metric[version]).baseScore) ?? []),
    );
    const score = scores.find((each) => each >= 0 && each <= 10);
    if (score !== undefined) return score;
  }
  return null;
}
