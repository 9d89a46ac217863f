import type { Fields } from '#shared/fields.ts';
import { actorRow, readCluster } from './galaxy.ts';
import { asFields, asList, asText } from './reading/json.ts';
import { DAY_IN_MINUTES, type ReferenceRow } from './reference-set.ts';
import { type ReferenceSourceKind, wrongFormat } from './source-kind.ts';

/** The source that its actors are stored under. */
export const ATTACK_SOURCE = 'MITRE ATT&CK';

const TECHNIQUE_ID = /^T\d{4}(\.\d{3})?$/;
const ID_AFTER_NAME = / - [GT]\d{4}(\.\d{3})?$/;
/** Such as `attack-Windows:initial-access`. The retired PRE-ATT&CK has `pre-attack:`. */
const CURRENT_TACTIC = /^(?:mobile-)?attack-[^:]*:([a-z-]+)$/;

export const attack: ReferenceSourceKind = {
  label: 'MITRE ATT&CK',
  collection: 'reference',
  credit: { text: 'MITRE ATT&CK®, © The MITRE Corporation', url: 'https://attack.mitre.org/' },
  intervalMinutes: DAY_IN_MINUTES,
  // ATT&CK has two releases a year.
  quietDays: 365,
  parse(reply) {
    const { type, values } = readCluster(reply);
    if (type === 'mitre-attack-pattern') {
      // The file lists the tactics too.
      const techniques = values.filter(({ meta }) => !asText(asFields(meta).external_id).startsWith('TA'));
      return { name: 'techniques', rows: techniques.map(techniqueRow) };
    }
    if (type !== 'mitre-intrusion-set') {
      throw wrongFormat("the MISP galaxy's file of ATT&CK techniques or of intrusion sets");
    }
    // A revoked group was merged into another, and would make their shared name look ambiguous.
    const groups = values.filter(({ revoked }) => revoked !== true);
    return {
      name: 'attack-groups',
      rows: groups.map((group) => actorRow(group, nameOf(group), ATTACK_SOURCE)),
    };
  },
};

function nameOf({ value }: Fields): string {
  return asText(value).replace(ID_AFTER_NAME, '');
}

/** Older reports still cite retired techniques, so those keep their name, and have no tactic. */
function techniqueRow(value: Fields): ReferenceRow<'techniques'> {
  const meta = asFields(value.meta);
  const id = asText(meta.external_id);
  const name = nameOf(value);
  if (!TECHNIQUE_ID.test(id) || name === '') return { problem: 'The technique has no id or no name.' };

  const phases = asList(meta.kill_chain).map(asText);
  if (value.revoked === true || phases.some((phase) => phase.startsWith('pre-attack:'))) {
    return { key: id, entry: { name: `${name} (retired)`, tactics: [] } };
  }
  const tactics = phases.flatMap((phase) => CURRENT_TACTIC.exec(phase)?.[1] ?? []);
  return { key: id, entry: { name, tactics: [...new Set(tactics)] } };
}
