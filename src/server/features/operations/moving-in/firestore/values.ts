import { Refusal } from '#server/platform/refusal.ts';
import { fromEpoch, parseDate } from '#server/sources/reading/dates.ts';
import { type Fields, isFields } from '#shared/fields.ts';

/** Firestore itself allows 20 levels. */
const MAX_DEPTH = 30;

type Decoder = (value: unknown, depth: number) => unknown;

/** The fields as plain JSON: times in ISO 8601, points as `{latitude, longitude}`, references as paths. */
export function decodeFields(fields: Fields, isTyped: boolean): Fields {
  return decodeEach(fields, isTyped ? decodeTyped : decodeMarked, 0);
}

function decodeEach(fields: Fields, decode: Decoder, depth: number): Fields {
  if (Object.hasOwn(fields, '__proto__')) throw new Refusal('unreadable', 'a field is named __proto__');
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, decode(value, depth + 1)]));
}

function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new Refusal('unreadable', `it is nested deeper than ${MAX_DEPTH} levels`);
}

/** Plain JSON in which each exporter marks Firestore's own types in its own way. */
function decodeMarked(value: unknown, depth: number): unknown {
  checkDepth(depth);
  if (Array.isArray(value)) return value.map((part) => decodeMarked(part, depth + 1));
  if (!isFields(value)) return value;

  switch (Object.keys(value).sort().join(' ')) {
    case '__datatype__ value':
      return decodeMarked(value.value, depth + 1);
    case '_nanoseconds _seconds':
      return timeOfParts(value._seconds, value._nanoseconds);
    case 'nanoseconds seconds':
      return timeOfParts(value.seconds, value.nanoseconds);
    case 'nanoseconds seconds type':
      // The web SDK's `Timestamp.toJSON`.
      if (String(value.type).startsWith('firestore/timestamp'))
        return timeOfParts(value.seconds, value.nanoseconds);
      break;
    case '__time__':
      return timeOfText(value.__time__);
    case '_latitude _longitude':
      return { latitude: value._latitude, longitude: value._longitude };
    case '__lat__ __lon__':
      return { latitude: value.__lat__, longitude: value.__lon__ };
    case '__ref__':
      return value.__ref__;
  }
  return decodeEach(value, decodeMarked, depth);
}

/** The REST API's `Value`. As in all protobuf JSON, whatever is empty or zero may be left out. */
function decodeTyped(value: unknown, depth: number): unknown {
  checkDepth(depth);
  const [type, content] =
    Object.entries(isFields(value) ? value : {}).find(([key]) => key !== 'valueType') ?? [];
  const parts = isFields(content) ? content : {};
  switch (type) {
    case 'nullValue':
      return null;
    case 'booleanValue':
    case 'stringValue':
    case 'bytesValue':
    case 'doubleValue':
      return decodeMarked(content, depth);
    case 'integerValue':
      return Number.isSafeInteger(Number(content)) ? Number(content) : String(content);
    case 'timestampValue':
      return isFields(content) ? timeOfParts(parts.seconds ?? 0, parts.nanos ?? 0) : timeOfText(content);
    case 'referenceValue':
      return pathOf(String(content));
    case 'geoPointValue':
      return { latitude: parts.latitude ?? 0, longitude: parts.longitude ?? 0 };
    case 'arrayValue':
      return [parts.values ?? []].flat().map((part) => decodeTyped(part, depth + 1));
    case 'mapValue':
      return decodeEach(isFields(parts.fields) ? parts.fields : {}, decodeTyped, depth);
    default:
      throw new Refusal('unreadable', "a value has none of Firestore's types");
  }
}

/** A resource name without its project and database. */
export function pathOf(name: string): string {
  return name.replace(/^projects\/[^/]+\/databases\/[^/]+\/documents\//, '');
}

function timeOfParts(seconds: unknown, nanoseconds: unknown): string {
  const isNumeric = [seconds, nanoseconds].every((part) => /^-?\d+$/.test(String(part)));
  return required(
    isNumeric ? fromEpoch(Number(seconds) * 1000 + Math.floor(Number(nanoseconds) / 1e6)) : null,
  );
}

function timeOfText(text: unknown): string {
  return required(parseDate(String(text)));
}

function required(time: string | null): string {
  if (time === null) throw new Refusal('unreadable', 'a timestamp is not a time');
  return time;
}
