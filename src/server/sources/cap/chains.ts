import type { ParsedItem } from '../source-kind.ts';
import type { Message } from './alert.ts';

/** Folds the messages that reference each other into the last of them, whatever their order in the reply. */
export function resolveChains(messages: Message[]): ParsedItem[] {
  const joined = new Map<string, string>();
  const chainOf = (key: string): string => {
    let head = key;
    for (let next = joined.get(head); next !== undefined; next = joined.get(head)) head = next;
    if (head !== key) joined.set(key, head);
    return head;
  };
  const usable = messages.filter(({ item }) => !item.problem);
  for (const { item } of usable) {
    for (const earlier of item.supersedes ?? []) {
      if (chainOf(earlier) !== chainOf(item.key)) joined.set(chainOf(earlier), chainOf(item.key));
    }
  }

  const chains = new Map<string | ParsedItem, Message[]>();
  for (const message of messages) {
    const name = message.item.problem ? message.item : chainOf(message.item.key);
    const chain = chains.get(name) ?? [];
    chain.push(message);
    chains.set(name, chain);
  }
  return [...chains.values()].map((chain) => inSequence(chain).reduce(followedBy));
}

/** References outrank clocks: a message that nothing replaces is last, whenever it says that it was sent. */
function inSequence(chain: Message[]): ParsedItem[] {
  const replaced = new Set(chain.flatMap(({ item }) => item.supersedes ?? []));
  const place = ({ item, sent }: Message): string =>
    [replaced.has(item.key) ? 0 : 1, item.supersedes ? 1 : 0, sent, item.key].join(' ');
  return chain.toSorted((one, other) => (place(one) < place(other) ? -1 : 1)).map(({ item }) => item);
}

function followedBy(earlier: ParsedItem, later: ParsedItem): ParsedItem {
  const keys = new Set([...(earlier.supersedes ?? []), earlier.key, ...(later.supersedes ?? [])]);
  keys.delete(later.key);
  const supersedes = [...keys].sort();
  if (!later.onlyAmends) return { ...later, supersedes };
  return { ...earlier, key: later.key, supersedes, fields: { ...earlier.fields, ...later.fields } };
}
