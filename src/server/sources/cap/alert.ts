import { parseDate } from '../reading/dates.ts';
import { eventItem, gdacsIdentity } from '../reading/events.ts';
import { geoRssPosition } from '../reading/positions.ts';
import type { XmlElement } from '../reading/xml.ts';
import type { ParsedItem } from '../source-kind.ts';
import { infosOf, parameter, reportOf, value } from './info.ts';

export interface Message {
  item: ParsedItem;
  /** ISO 8601, or ''. */
  sent: string;
}

/** `entry` is the feed's element that holds the alert, and `address` where the alert itself can be read. */
export function readAlert(alert: XmlElement, address: string | null, entry?: XmlElement): Message {
  const sent = parseDate(value(alert, 'sent')) ?? '';
  const type = value(alert, 'msgtype').toLowerCase();
  const [info = alert] = infosOf(alert);
  const report = reportOf(info, alert);
  const position = report.position ?? (entry ? geoRssPosition(entry) : null);
  const item = eventItem({ ...identityOf(alert, info), ...report, position, link: report.link ?? address });

  const problem = reasonToSkip(value(alert, 'status'), type);
  if (problem) return { sent, item: { ...item, problem } };
  const supersedes = type === 'alert' ? [] : referencesOf(alert);
  if (!item.key || (type !== 'cancel' && supersedes.length === 0)) return { sent, item };
  if (type === 'update' && position) return { sent, item: { ...item, supersedes } };

  // A cancellation, or an update that doesn't repeat the area, leaves the rest of the alert as it was.
  const restated = Object.entries(info === alert ? {} : item.fields).filter(([, field]) => field !== null);
  const fields = type === 'cancel' ? { ended: true } : Object.fromEntries(restated);
  const previewOnly = { title: report.title || `${value(alert, 'msgtype')} of an earlier alert` };
  return { sent, item: { key: item.key, supersedes, onlyAmends: true, fields, previewOnly } };
}

function keyOf(sender: string, identifier: string): string {
  return identifier && `cap:${sender.toLowerCase()},${identifier}`;
}

function identityOf(alert: XmlElement, info: XmlElement): Pick<ParsedItem, 'key' | 'aliases'> {
  const identifier = value(alert, 'identifier');
  // GDACS sends each episode of an event as a new alert that references none.
  const [, type, id] = /^GDACS_([A-Z]+)_(\d+)_/.exec(identifier) ?? [];
  if (type && id) return gdacsIdentity(type, id, parameter(info, 'eventname'));
  return { key: keyOf(value(alert, 'sender'), identifier) };
}

/** Each is 'sender,identifier,sent' (CAP 1.2 §3.2.1), though some senders give only the identifier. */
function referencesOf(alert: XmlElement): string[] {
  const references = value(alert, 'references').replaceAll(', ', ',').split(' ');
  const keys = references.map((reference) => {
    const [first = '', identifier] = reference.split(',');
    return identifier === undefined ? keyOf(value(alert, 'sender'), first) : keyOf(first, identifier);
  });
  return keys.filter(Boolean);
}

function reasonToSkip(status: string, type: string): string | null {
  if (status.toLowerCase() !== 'actual') return `The alert's status is ${status || 'missing'}, not Actual.`;
  return ['alert', 'update', 'cancel'].includes(type)
    ? null
    : 'The message is not an alert, update or cancellation.';
}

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

/** The last message is one that no other replaces, whatever time it gives for its sending. */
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
