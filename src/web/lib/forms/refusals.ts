import type { FieldProblem } from '#shared/api/replies.ts';
import { type Fields, isFields } from '#shared/fields.ts';
import { ApiError } from '../api/request.ts';

/** What a form calls each field, by its path in the API: `name`, `tiles.credit`, and `legs.to` for any leg's. */
export type Labels = Record<string, string>;

const PLACE_IN_LIST = /\.\d+(?=\.|$)/g;
const VERB = /^(must|is|are|has|have|needs|can|cannot|may|should|does|takes)\b/;

export function labelOf(path: string, labels: Labels): string {
  const known = new Map(Object.entries(labels));
  const label = known.get(path) ?? known.get(path.replace(PLACE_IN_LIST, ''));
  if (label) return label;
  const words = path
    .replace(/\.(\d+)/g, (_, index) => ` ${Number(index) + 1}`)
    .replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
    .replaceAll('_', ' ')
    .replaceAll('.', ', ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** The fields that were refused, each with a whole sentence. */
export function problemsOf(error: unknown, labels: Labels): FieldProblem[] {
  const problems = error instanceof ApiError ? error.details.problems : undefined;
  if (!Array.isArray(problems)) return [];
  return problems.map(({ field, message }: FieldProblem) => {
    const sentence = `${labelOf(field, labels)}${VERB.test(message) ? '' : ':'} ${message}`;
    return { field, message: /[.?]$/.test(sentence) ? sentence : `${sentence}.` };
  });
}

/** Why something failed, for a place that has no fields to put the reasons beside. */
export function reasonOf(error: { message: string }, labels: Labels = {}): string {
  const sentences = problemsOf(error, labels).map(({ message }) => message);
  return sentences.join(' ') || error.message;
}

/** The fields that a colleague changed too, and the thing as it now is. */
export function clashIn(error: unknown): { fields: string[]; current: Fields } | null {
  if (!(error instanceof ApiError) || error.status !== 409) return null;
  const { fields, current } = error.details;
  return Array.isArray(fields) && isFields(current) ? { fields, current } : null;
}
