import { plainText } from '../reading/plain-text.ts';
import { childrenNamed, textOf, type XmlElement } from '../reading/xml.ts';

/** Some senders leave out CAP's namespace. */
export function all(parent: XmlElement, name: string): XmlElement[] {
  return childrenNamed(parent, `cap:${name}`, name);
}

export function values(parent: XmlElement, name: string): string[] {
  return all(parent, name)
    .map((element) => plainText(textOf(element)))
    .filter(Boolean);
}

export function value(parent: XmlElement, name: string): string {
  return values(parent, name)[0] ?? '';
}

export function parameter(info: XmlElement, name: string): string {
  const found = all(info, 'parameter').find((one) => value(one, 'valuename').toLowerCase() === name);
  return found ? value(found, 'value') : '';
}
