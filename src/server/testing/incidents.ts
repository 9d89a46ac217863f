import type { Incident, IncidentChanges, RollCallState } from '#shared/api/incidents.ts';
import type { Fields } from '#shared/fields.ts';
import type { Answer, Client } from './client.ts';

export const PLANT = { id: 'plant', name: 'Plant', latitude: 38, longitude: 27, people: '380 people' };
const KM_PER_DEGREE = 111.195;

/** So many kilometres north of the plant. */
export function north(km: number): { latitude: number; longitude: number } {
  return { latitude: PLANT.latitude + km / KM_PER_DEGREE, longitude: PLANT.longitude };
}

export async function add(client: Client, collection: string, ...documents: Fields[]): Promise<void> {
  for (const document of documents) {
    const answer = await client.post(`/api/collections/${collection}`, document);
    if (answer.status >= 300) throw new Error(`${collection} answered ${JSON.stringify(answer.body)}`);
  }
}

/** An invented earthquake, which happened `minutes` after `start`. */
export function quake(id: string, magnitude: number, km: number, start: number, minutes = 0): Fields {
  return {
    id,
    title: `M ${magnitude.toFixed(1)} - ${id}`,
    category: 'Geological',
    level: ['minor', 'moderate', 'severe'][Math.max(0, Math.floor(magnitude) - 4)] ?? 'extreme',
    magnitude,
    source: 'Example Survey',
    event_date: new Date(start + minutes * 60_000).toISOString(),
    ...north(km),
  };
}

export async function incidentsOf(client: Client, query = ''): Promise<Incident[]> {
  return (await client.get(`/api/incidents?${query}`)).body.items;
}

export function changeIncident(
  client: Client,
  { id, seen }: Incident,
  changes: IncidentChanges,
): Promise<Answer> {
  return client.post('/api/incidents/bulk', { incidents: [{ id, seen }], changes });
}

export function callRoll(
  client: Client,
  incident: Incident,
  name: string,
  state: RollCallState | null,
): Promise<Answer> {
  const { watchId, watchCollection, rollCall } = incident.people.find((person) => person.name === name) ?? {};
  const edit = { watchId, watchCollection, state, was: rollCall?.state ?? null, seen: incident.seen };
  return client.post(`/api/incidents/${incident.id}/roll-call`, edit);
}
