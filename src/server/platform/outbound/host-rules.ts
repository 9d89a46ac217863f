import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { Refusal } from '../refusal.ts';
import { RequestFailure } from './failures.ts';

export interface HostRules {
  offline: boolean;
  /** `host` or `host:port`. These may be contacted even when they are private, or we are offline. */
  allowed: readonly string[];
}

export function parseAllowedHosts(list: string): string[] {
  const entries = list.split(',').map((entry) => entry.trim());
  return entries.filter(Boolean).map((entry) => {
    const authority = ipaddr.IPv6.isValid(entry) ? `[${entry}]` : entry;
    if (/[/@*?#]/.test(authority) || !URL.canParse(`http://${authority}`)) {
      throw new Refusal('invalid', `WATCHFLOOR_ALLOW_HOSTS: "${entry}" is not a host or host:port.`);
    }
    const url = new URL(`http://${authority}`);
    return /:\d+$/.test(authority) ? hostAndPort(url) : url.hostname;
  });
}

export function hostAndPort(url: URL): string {
  return `${url.hostname}:${url.port || (url.protocol === 'https:' ? 443 : 80)}`;
}

export function isAllowedHost(url: URL, rules: HostRules): boolean {
  return rules.allowed.includes(url.hostname) || rules.allowed.includes(hostAndPort(url));
}

/** Why the address may not be requested, as far as can be told without looking its name up. */
export function objectionTo(url: URL, rules: HostRules): string | null {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    return `Only http and https addresses are requested, not ${url.protocol}`;
  }
  if (isAllowedHost(url, rules)) return null;
  if (rules.offline) return `The portal is offline, and ${url.host} is not in WATCHFLOOR_ALLOW_HOSTS.`;
  if (/\.onion\.?$/.test(url.hostname)) return 'Tor addresses are never requested.';

  const literal = url.hostname.replace(/^\[|\]$/g, '');
  return ipaddr.isValid(literal) ? objectionToAddresses(url.host, [literal]) : null;
}

/** Only public unicast addresses pass: not private, loopback, link-local or reserved ones, however written. */
export function objectionToAddresses(host: string, addresses: readonly string[]): string | null {
  if (addresses.every((address) => ipaddr.process(address).range() === 'unicast')) return null;
  return `${host} is a private or local address. Add it to WATCHFLOOR_ALLOW_HOSTS to allow it.`;
}

/** Checks the very addresses that the socket then uses, so a name can't change between check and use. */
export const guardedLookup: LookupFunction = (hostname, options, callback) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return callback(error, found, family);
    const addresses = typeof found === 'string' ? [found] : found.map((entry) => entry.address);
    const objection = objectionToAddresses(hostname, addresses);
    callback(objection ? new RequestFailure(objection) : null, found, family);
  });
};

/** A proxy looks names up itself, so we check them first. A name that we can't resolve is left to the proxy. */
export function refusePrivateName(hostname: string): Promise<void> {
  return new Promise((resolve, reject) => {
    guardedLookup(hostname, { all: true }, (error) =>
      error instanceof RequestFailure ? reject(error) : resolve(),
    );
  });
}
