import type { Flaw, FlawEdit, FlawFilters, FlawPage } from '#shared/api/flaws.ts';
import { MOST_FLAWS_NAMED } from '#shared/flaws.ts';
import { at, get, type Range, request } from './request.ts';

const list = (query: FlawFilters & Range): Promise<FlawPage> => get('/vulnerabilities', query);

let gathering: { cves: string[]; page: Promise<FlawPage> } | undefined;

/** Those that are asked for at once, as by the cards of the inbox, share one request. */
async function find(cve: string): Promise<Flaw> {
  if (!gathering || gathering.cves.length === MOST_FLAWS_NAMED) {
    const cves: string[] = [];
    const page = Promise.resolve().then(() => {
      gathering = undefined;
      return list({ cve: cves, stage: 'all', limit: cves.length, offset: 0 });
    });
    gathering = { cves, page };
  }
  gathering.cves.push(cve);
  const flaw = (await gathering.page).items.find((each) => each.cve === cve);
  if (!flaw) throw new Error(`The server said nothing of ${cve}.`);
  return flaw;
}

/** Not part of `api`, so that it stays out of the first bundle. */
export const flawsApi = {
  list,
  find,
  change: (cve: string, body: FlawEdit): Promise<Flaw> =>
    request('PATCH', at`/vulnerabilities/${cve}`, { body }),
};
