/** A JSON object whose shape is not known in full: documents keep the fields that we have no name for. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
