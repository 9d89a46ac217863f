/** A JSON object whose shape is not known in full: documents keep the fields that we have no name for. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value at `title` or `body.political`. */
export function valueAt(document: Fields, path: string): unknown {
  if (!path.includes('.')) return document[path];
  const [name = '', section = ''] = path.split('.');
  const value = document[name];
  return isFields(value) ? value[section] : undefined;
}

export function textAt(document: Fields, path: string): string {
  const value = valueAt(document, path);
  return typeof value === 'string' ? value : '';
}

/** Turns `{ 'body.legal': 'x' }` into `{ body: { legal: 'x' } }`. */
export function nestPaths(valuesByPath: Fields): Fields {
  const document: Fields = {};
  for (const [path, value] of Object.entries(valuesByPath)) {
    const [name = '', section] = path.split('.');
    const siblings = document[name];
    document[name] =
      section === undefined ? value : { ...(isFields(siblings) && siblings), [section]: value };
  }
  return document;
}
