import { actorRow, readCluster } from './reading/clusters.ts';
import { asText } from './reading/json.ts';
import { wrongFormat } from './reading/recognised.ts';
import { DAY_IN_MINUTES } from './reference-set.ts';
import type { ReferenceSourceKind } from './source-kind.ts';

export const galaxy: ReferenceSourceKind = {
  label: 'MISP galaxy actors',
  collection: 'reference',
  credit: { text: 'MISP galaxy (CC0)', url: 'https://www.misp-galaxy.org/' },
  intervalMinutes: DAY_IN_MINUTES,
  quietDays: 180,
  parse(reply) {
    const { type, values } = readCluster(reply);
    const rowsFrom = (source: string): ReturnType<typeof actorRow>[] =>
      values.map((value) => actorRow(value, asText(value.value), source));

    if (type === 'threat-actor') return { name: 'threat-actors', rows: rowsFrom('MISP galaxy') };
    if (type === 'ransomware') {
      return { name: 'ransomware-groups', rows: rowsFrom('MISP galaxy (ransomware)') };
    }
    throw wrongFormat("the MISP galaxy's file of threat actors or of ransomware");
  },
};
