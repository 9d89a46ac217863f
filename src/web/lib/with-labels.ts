/** The API begins each complaint with a path, such as `domain`, `legs.0.to` or `otherNames.2`. */
const PATH = /(?<=^|; )[\w.]+(?=: )/g;
const PLACE_IN_LIST = /\.\d+$/;

/** The API's refusal, with each field called what the form calls it. `labels` go by path. */
export function withLabels(message: string, labels: Record<string, string>): string {
  const known = new Map(Object.entries(labels));
  return message.replace(PATH, (path) => known.get(path.replace(PLACE_IN_LIST, '')) ?? path);
}
