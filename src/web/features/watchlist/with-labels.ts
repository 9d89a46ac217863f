import { type FormField, PLACE_LABELS } from './form-values.ts';

/** The API begins each complaint with a path, such as `domain`, `otherNames.2` or `legs.0.to`. */
const PATH = /(?<=^|; )(?:legs\.(\d+)\.)?(\w+)(?:\.\d+)?(?=: )/g;

/** The API's refusal of a watch, with each field called what the form calls it. */
export function withLabels(message: string, fields: FormField[]): string {
  const labels = new Map(Object.entries({ ...PLACE_LABELS, legs: 'Legs' }));
  for (const { name, label } of fields) labels.set(name, label);

  return message.replace(PATH, (path, leg: string | undefined, name: string) => {
    const label = labels.get(name);
    if (!label) return path;
    return leg ? `Leg ${Number(leg) + 1}, ${label}` : label;
  });
}
